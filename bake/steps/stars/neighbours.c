/* What the packages lack about the Sun's neighbours. The figures are those of the RECONS census of nearby
 * stars and of SIMBAD, as commonly published; positions are for J2000. */
#include "astro/stars/star_physics.h"
#include "stars.h"

typedef struct neighbour_row {
    const char *names;
    double ra_deg, dec_deg, east_mas, north_mas, parallax_mas, radial_km_s, vmag, b_v;
    const char *spectrum;
} neighbour_row;

/* Ids come from these positions, so a change to one renames its star. Sirius B and Procyon B are held a few
 * arcseconds from their primaries: no star here follows an orbit. */
static const neighbour_row neighbours[] = {
    {"Wolf 359|CN Leonis|GJ 406", 164.12046, 7.01478, -3828, -2720, 415.3, 19, 13.53, 1.92, "M6V"},
    {"Sirius B|GJ 244B", 101.28829, -16.71681, -546, -1223, 379.2, -5.5, 8.44, -0.03, "DA2"},
    {"Luyten 726-8 A|Luyten 726-8|BL Ceti|GJ 65A|GJ 65", 24.75604, -17.95056, 3321, 562, 373.7, 29, 12.61,
     1.81, "M5.5V"},
    {"Luyten 726-8 B|UV Ceti|GJ 65B", 24.75642, -17.95011, 3321, 562, 373.7, 29, 13.06, NAN, "M6V"},
    {"Ross 248|HH Andromedae|GJ 905", 355.47917, 44.17747, 85, -1615, 316.4, -77.7, 12.29, 1.90, "M5.5V"},
    {"EZ Aquarii|Luyten 789-6|GJ 866", 339.63996, -15.29981, 2364, 2236, 289.5, -60, 12.38, 1.96, "M5V"},
    {"Procyon B|GJ 280B", 114.82667, 5.22556, -717, -1035, 285.1, -3.2, 10.70, 0.40, "DQZ"},
    {"Groombridge 34 B|GQ Andromedae|GJ 15B", 4.60754, 44.02725, 2882, 415, 279.9, 11.3, 11.06, 1.79,
     "M3.5V"},
    {"DX Cancri|GJ 1111", 127.45558, 26.77603, -1141, -602, 275.8, NAN, 14.90, 1.97, "M6.5V"},
    {"GJ 1061", 53.99883, -44.51264, 728, -400, 272.0, NAN, 13.09, 1.84, "M5.5V"},
    {"Teegarden's Star", 43.25375, 16.88139, 3403, -3806, 261.0, 68, 15.14, NAN, "M7V"},
    {"SCR 1845-6357", 281.27208, -63.96333, 2591, 617, 249.7, NAN, 17.40, NAN, "M8.5V"},
    {"DENIS 1048-3956", 162.06125, -39.93500, -1158, -1000, 248.5, NAN, 17.39, NAN, "M8.5V"},
    {"Wolf 424|FL Virginis|GJ 473", 188.32254, 9.02103, -1796, 233, 227.9, NAN, 12.49, 1.81, "M5.5V"},
    {"TZ Arietis|GJ 83.1", 30.05400, 13.05200, 1117, -1774, 224.8, -31, 12.31, 1.77, "M4.5V"},
    {"LHS 292", 162.05250, -11.33722, 603, -1530, 220.3, NAN, 15.73, NAN, "M6.5V"},
    {"GJ 1245|V1581 Cygni", 298.47704, 44.41481, 439, -585, 220.2, NAN, 13.46, 1.85, "M5.5V"},
    {"GJ 1002", 1.67996, -7.53806, -817, -1870, 213.0, -42, 13.77, 1.96, "M5.5V"},
    {"LHS 288", 161.08833, -61.21000, -350, 1605, 209.7, NAN, 13.92, NAN, "M5.5V"},
    {"WX Ursae Majoris|GJ 412B", 166.37875, 43.52167, -4434, 934, 205.7, NAN, 14.44, NAN, "M5.5V"},
    {"AD Leonis|GJ 388", 154.90117, 19.87003, -503, -53, 204.6, 12.3, 9.29, 1.54, "M3V"},
    {"40 Eridani B|GJ 166B", 63.84083, -7.65817, -2182, -3439, 200.6, NAN, 9.52, 0.03, "DA3"},
    {"40 Eridani C|GJ 166C", 63.83987, -7.65592, -2182, -3439, 200.6, NAN, 11.24, 1.60, "M4.5V"},
    {"EI Cancri|GJ 1116", 134.56300, 19.76306, -873, -35, 191.2, NAN, 13.65, 1.84, "M5.5V"},
    {"G 99-49", 90.01458, 2.70667, 310, -41, 190.8, NAN, 11.31, NAN, "M3.5V"},
    {"LHS 1723", 75.48917, -6.94639, -561, -525, 187.9, NAN, 12.22, NAN, "M4V"},
    {"Van Biesbroeck's Star|VB 10|GJ 752B", 289.24004, 5.15044, -573, -1344, 171.0, NAN, 17.45, 2.15, "M8V"},
    {"GJ 754", 290.19992, -45.55825, 647, -2873, 169.2, 16, 12.23, 1.68, "M4V"},
    {"GJ 1221", 267.03342, 70.87667, -1246, 1083, 164.7, NAN, 14.22, 0.33, "DXP9"},
    {"LHS 2090", 135.09833, 21.83472, -510, -582, 156.9, NAN, 16.10, NAN, "M6V"},
    {"LHS 337", 189.70458, -38.38167, -651, -1311, 156.8, NAN, 12.75, NAN, "M4V"},
    {"GJ 223.2", 88.78971, -4.16864, 551, -2312, 156.1, NAN, 14.47, 1.03, "DZ9"},
    {"GJ 1128", 145.69317, -68.88503, -63, 1118, 153.0, NAN, 12.74, 1.77, "M4V"},
    {"GJ 1156", 184.74754, 11.12608, -1285, 206, 152.9, NAN, 13.80, 1.89, "M4.5V"},
    {"LHS 3003", 224.16042, -28.16417, -484, -835, 152.5, NAN, 17.05, NAN, "M7V"},
    {"Ross 619|GJ 299", 122.98983, 8.77303, 1163, -5079, 146.3, NAN, 12.82, 1.78, "M4V"},
    {"TRAPPIST-1", 346.62238, -5.04139, 931, -479, 80.2, -52, 18.80, NAN, "M8V"},
    {"GJ 1214|Orkaria", 258.82887, 4.96392, 580, -750, 68.3, 21, 14.71, 1.73, "M4.5V"},
};

static const struct {
    uint32_t hip;
    const char *names;
} common_names[] = {{70890, "Proxima Centauri|GJ 551"},
                    {87937, "Barnard's Star|GJ 699"},
                    {54035, "Lalande 21185|GJ 411"},
                    {71683, "Rigil Kentaurus|Alpha Centauri A|α Cen A|Rigil Kent|Rigel Kent"},
                    {71681, "Toliman|Alpha Centauri B|α Cen B"},
                    {32349, "Sirius|Sirius A|Dog Star"},
                    {37279, "Procyon|Procyon A"},
                    {11767, "Polaris|North Star|Pole Star"},
                    {3179, "Schedar"},
                    {8102, "Tau Ceti"},
                    {108870, "Epsilon Indi"},
                    {104214, "61 Cygni A"},
                    {104217, "61 Cygni B"},
                    {92403, "Ross 154|GJ 729"},
                    {114046, "Lacaille 9352|GJ 887"},
                    {57548, "Ross 128|GJ 447"},
                    {91768, "Struve 2398 A|Struve 2398|GJ 725A"},
                    {91772, "Struve 2398 B|GJ 725B"},
                    {1475, "Groombridge 34 A|Groombridge 34|GJ 15A"},
                    {5643, "YZ Ceti|GJ 54.1"},
                    {36208, "Luyten's Star|GJ 273"},
                    {24186, "Kapteyn's Star|GJ 191"},
                    {105090, "Lacaille 8760|GJ 825"},
                    {110893, "Kruger 60|GJ 860"},
                    {30920, "Ross 614|GJ 234"},
                    {80824, "Wolf 1061|GJ 628"},
                    {3829, "Van Maanen's Star|GJ 35"},
                    {439, "GJ 1"},
                    {86162, "GJ 687"},
                    {85523, "GJ 674"},
                    {57367, "GJ 440"},
                    {113020, "GJ 876|Ross 780"},
                    {54211, "Lalande 21258|GJ 412A"},
                    {49908, "Groombridge 1618|GJ 380"},
                    {106440, "GJ 832"},
                    {86214, "GJ 682"},
                    {112460, "EV Lacertae|GJ 873"},
                    {57544, "GJ 445"},
                    {67155, "Wolf 498|GJ 526"},
                    {21088, "Stein 2051"},
                    {33226, "Wolf 294|GJ 251"},
                    {25878, "GJ 205"},
                    {29295, "GJ 229"},
                    {26857, "Ross 47|GJ 213"},
                    {94761, "Wolf 1055|GJ 752A"},
                    {74995, "GJ 581"},
                    {82817, "Wolf 630|GJ 644"},
                    {89825, "GJ 710"},
                    {57087, "GJ 436"}};

/* Of the near and the bright stars, whose approach shows soonest. */
static const struct {
    uint32_t hip;
    double km_s;
} radial_velocities[] = {
    {70890, -22.2}, {71683, -22.3},  {87937, -110.5}, {54035, -84.7},  {32349, -5.5},  {92403, -10.7},
    {16537, 16.4},  {114046, 8.8},   {57548, -31.0},  {104214, -65.9}, {37279, -3.2},  {91768, -0.6},
    {1475, 11.8},   {108870, -40.0}, {8102, -16.6},   {5643, 28.1},    {36208, 18.2},  {24186, 245.2},
    {105090, 20.7}, {110893, -33.1}, {30920, 16.7},   {80824, -21.2},  {439, 25.3},    {86162, -28.8},
    {113020, -1.5}, {54211, 68.9},   {49908, -25.9},  {106440, 13.2},  {19849, -42.4}, {88601, -6.9},
    {97649, -26.1}, {57544, -111.7}, {67155, 15.8},   {25878, 8.7},    {26857, 105.8}, {96100, 26.6},
    {73184, 27.0},  {3821, 8.4},     {99461, -129.3}, {15510, 87.9},   {99240, -21.7}, {57939, -98.0},
    {89825, -14.5}, {30438, 20.3},   {69673, -5.2},   {91262, -13.9},  {24608, 29.9},  {24436, 17.8},
    {7588, 16.0},   {27989, 21.9},   {21421, 54.3},   {80763, -3.4},   {65474, 1.0},   {37826, 3.2},
    {113368, 6.5},  {102098, -4.5},  {49669, 5.9},    {36850, 5.4},    {11767, -16.4}, {61084, 20.6},
    {57632, -0.2}};

int neighbour_count(void) {
    return ES_COUNT(neighbours);
}

star neighbour(int index, const char **names) {
    const neighbour_row *row = &neighbours[index];
    const es_vec3 direction = es_direction(row->ra_deg * ES_DEGREE, row->dec_deg * ES_DEGREE);
    const double absolute_vmag = row->vmag - es_distance_modulus(ES_AU_M / (row->parallax_mas * ES_MAS));
    if (names) *names = row->names;
    return (star){.id = es_id_of_position(direction),
                  .direction = direction,
                  .motion = motion_of(direction, row->east_mas, row->north_mas),
                  .parallax = row->parallax_mas * ES_MAS,
                  .radial_m_s = isnan(row->radial_km_s) ? 0 : row->radial_km_s * 1000,
                  .vmag = row->vmag,
                  .b_v = isnan(row->b_v) ? es_dwarf_b_v(absolute_vmag) : row->b_v,
                  .spectrum = row->spectrum,
                  .has_parallax = true,
                  .has_radial_velocity = !isnan(row->radial_km_s),
                  .has_colour = !isnan(row->b_v),
                  .is_neighbour = true};
}

void add_radial_velocities(star *by_number) {
    for (int i = 0; i < ES_COUNT(radial_velocities); i++) {
        by_number[radial_velocities[i].hip].radial_m_s = radial_velocities[i].km_s * 1000;
        by_number[radial_velocities[i].hip].has_radial_velocity = true;
    }
}

const char *extra_names(int index, uint32_t *hip) {
    if (index >= ES_COUNT(common_names)) return NULL;
    *hip = common_names[index].hip;
    return common_names[index].names;
}
