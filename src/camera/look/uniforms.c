/* The C side of look.glsl. */
#include "base/units.h"
#include "camera/look/parameters.h"

int es_look_uniforms(const es_exposure *exposure, unsigned classes, double ceiling,
                     es_look_uniform uniforms[ES_MOST_LOOK_UNIFORMS]) {
    /* With every parameter at zero, each of the shader's formulas is the plain scale. */
    static const es_look plain = {
        .diffuse.ceiling = INFINITY, .lamps.ceiling = INFINITY, .fill = {.dark_albedo = 1, .night_sine = -1}};
    const es_look *look = exposure->look ? exposure->look : &plain;
    const double scale = exposure->scale, limb = exposure->limb_emphasis;
    es_look_uniform *next = uniforms;
    *next++ = (es_look_uniform){"look_common", scale, ceiling, look->surface.ring_compression * scale, 0};
    if (classes & ES_LIGHT_SURFACE) {
        *next++ = (es_look_uniform){"look_fill", look->fill.dark_albedo, look->fill.night_sine,
                                    look->fill.shading, 0};
        *next++ = (es_look_uniform){"look_land", exposure->land_level * ES_PI / scale, look->land.lift.power,
                                    fmax(look->land.lift.most, 1), 0};
    }
    if (classes & ES_LIGHT_DIFFUSE) {
        const double diffuse = exposure->look ? exposure->diffuse_scale : scale;
        *next++ =
            (es_look_uniform){"look_diffuse", diffuse, diffuse / look->diffuse.ceiling, exposure->veiling, 0};
    }
    if (classes & ES_LIGHT_EMISSIVE) {
        const es_rgb powers = es_rgb_scale(look->photosphere.limb_powers, limb);
        const bool as_it_is = !exposure->look && !exposure->surroundings_only;
        *next++ =
            (es_look_uniform){"look_lamps", look->lamps.scale, look->lamps.scale / look->lamps.ceiling, 0, 0};
        *next++ = (es_look_uniform){"look_disc", exposure->photosphere, as_it_is ? scale : 0, limb,
                                    1 - look->photosphere.prominence_dimming * limb};
        *next++ = (es_look_uniform){"look_limb", powers.r, powers.g, powers.b, look->photosphere.limb_start};
    }
    return (int)(next - uniforms);
}
