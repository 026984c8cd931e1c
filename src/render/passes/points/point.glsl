// A point's image. Its core is the narrowest Gaussian whose samples add up to the same light, within 1%,
// wherever it falls in a pixel. With WINGS, some of a bright point's light falls as Moffat's
// (1 + r^2 / width^2)^-2.5 instead, as it does through a lens: the star grows, and its rim shows its colour.
const float POINT_SIGMA = 0.55;
