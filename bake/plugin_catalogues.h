/* The catalogues of Stellarium's plug-ins, which are compiled into its program. */
#ifndef BAKE_PLUGIN_CATALOGUES_H
#define BAKE_PLUGIN_CATALOGUES_H

/* Where the stream of each begins in the build that setup/data.list pins. */
typedef enum plugin_catalogue {
    PLUGIN_EXOPLANETS = 13881328,
    PLUGIN_METEOR_SHOWERS = 14186823,
    PLUGIN_SATELLITE_MAGNITUDES = 16249333,
} plugin_catalogue;

/* Its text with a final NUL, which the caller frees. */
char *bake_read_plugin_catalogue(plugin_catalogue catalogue);

#endif
