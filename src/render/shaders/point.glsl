// The narrowest Gaussian whose samples add up to the same light, within 1%, wherever it falls in a pixel.
const float POINT_SIGMA = 0.55;
