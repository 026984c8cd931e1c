// The volumetric clouds' shape, from the volumes of atmosphere/clouds/field.h. Places are in its voxels.
uniform sampler3D cloud_voxels, cloud_detail;
uniform mat3 globe_to_cloud;
uniform vec3 cloud_voxel_m, cloud_eye, cloud_coarse, cloud_fine;
uniform vec4 cloud_layer; // the eye's distance from the centre and its height; extinction; presence
uniform float cloud_deck; // 0 for separate heaps, 1 for an overcast

const vec3 CLOUD_SIZE = vec3(256.0, 256.0, 24.0);
const float CLOUD_BASE = 1.0, CLOUD_DEPTH = 3.0, CLOUD_LONGEST = 64.0;
const float COARSE_DETAIL = 17.0, FINE_DETAIL_SIDE = 3.9;

struct Voxel {
    float depth;              // inside the smooth shape
    float clearance;          // to any cloud
    float overhead, to_light; // paths through cloud
};

Voxel voxel_at(vec3 place) {
    vec4 codes = textureLod(cloud_voxels, place / CLOUD_SIZE, 0.0);
    vec2 paths = codes.ba * codes.ba * CLOUD_LONGEST;
    return Voxel((2.0 * codes.r - 1.0) * CLOUD_DEPTH, codes.g * (255.0 / 16.0), paths.x, paths.y);
}

struct Shape {
    float depth;  // inside the eroded shape
    float edge;   // the depth at which the cloud is solid
    float solid;  // its density from there on
    float relief; // how far the detail stands out here
    float vault;  // how far a deck's base is over its mean here
};

// Rising tops are crisp and billow. Lower down, and in the smallest clouds, the edge frays.
Shape eroded(vec3 place, float smooth_depth, float fineness) {
    vec4 coarse = textureLod(cloud_detail, place / COARSE_DETAIL + cloud_coarse, 0.0) - 0.5;
    float solid = square(saturate(0.5 + 0.5 * smooth_depth + 0.03 * place.z));
    float crisp = saturate(0.2 * (place.z - CLOUD_BASE) + 2.0 * coarse.a - 0.2);
    float relief = mix(2.0 * coarse.r + 2.2 * coarse.g, 4.6 * coarse.r, crisp);
#ifdef CLOUD_FINE
    vec3 swirl = coarse.gba * mix(0.55, 0.15, crisp);
    vec4 fine = textureLod(cloud_detail, place / FINE_DETAIL_SIDE + cloud_fine + swirl, 0.0) - 0.5;
    relief += fineness * mix(2.6 * fine.g - 1.0 * fine.r, 1.4 * fine.r + 0.6 * fine.g, crisp);
#endif
    float vault = 0.0;
#ifdef CLOUD_DECK
    // A deck's base hangs in rolls, which the wind draws out.
    vec4 rolls = textureLod(cloud_detail, vec3(place.xy / vec2(128.0, 64.0), 0.3), 0.0) - 0.5;
    vault = cloud_deck * clamp(7.0 * rolls.a - 4.0 * rolls.r, -2.0, 2.0);
#endif
    float over_base =
        2.0 * (place.z - CLOUD_BASE) + (0.5 + 0.7 * cloud_deck) * relief - 1.6 * (vault + 2.0 * cloud_deck);
    return Shape(min(smooth_depth + relief, over_base), mix(0.8, 0.14, crisp), solid, relief, vault);
}

// The smallest wisps, which show on a near edge and cast no shadows.
Shape frayed(Shape shape, vec3 place, float share) {
#ifdef CLOUD_FINE
    vec4 finest = textureLod(cloud_detail, 3.0 * (place / FINE_DETAIL_SIDE + cloud_fine), 0.0) - 0.5;
    shape.depth += share * (0.4 * finest.r + (0.25 + 0.9 * shape.edge) * finest.b);
#endif
    return shape;
}

float density_of(Shape shape) {
    return shape.solid * ease(0.0, shape.edge, shape.depth);
}
