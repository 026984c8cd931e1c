/* A view's photograph in strips, with what an image file should say about it. earthshine/image.h writes such
 * files; this is for a host with an encoder of its own. */
#ifndef EARTHSHINE_PHOTOGRAPH_H
#define EARTHSHINE_PHOTOGRAPH_H

#include "earthshine/earthshine.h"
#include "earthshine/raster.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Where pixels lie on the sky: the gnomonic (TAN) projection of FITS, in the ICRS. It will not grow. */
typedef struct es_sky_plane {
    double ra_deg, dec_deg; /* CRVAL */
    double pixel[2];        /* CRPIX: the bottom left pixel's centre is 1, 1 */
    double degrees[2][2];   /* CD: east and north, for a pixel to the right and one up */
} es_sky_plane;

enum { ES_SIP_ORDER = 7 };

/* What EXIF and a FITS header say of the camera. All zero says nothing. It will not grow. */
typedef struct es_capture {
    char camera[96], lens[96]; /* or empty */
    double focal_mm, full_frame_focal_mm, fstop, pixel_um;
    double shutter_s, iso; /* that give the picture's exposure; the shutter is 0 for a composite */
    int frames;            /* of a stack */
    char local_time[64];   /* ISO 8601, with its offset */
    bool has_site;         /* on the Earth */
    double latitude_deg, longitude_deg, altitude_m, heading_deg, pitch_deg;
} es_capture;

/* Of samples that are a sensor's counts, the same in each channel. It will not grow. */
typedef struct es_counts {
    int bits;       /* 0 if they are not */
    int frames;     /* whose mean they are */
    char mosaic[8]; /* from the top left, such as "RGGB"; or empty */
    double black, white;
    double exposed_white;    /* the green count of an exposed value of 1 */
    double gain, read_noise; /* electrons a count, and electrons */
    double of_xyz[3][3];     /* the red, green and blue responses */
    double neutral[3];       /* those to what is to come out grey */
} es_counts;

/* Members are only ever appended. Set `size` to sizeof(es_image_info); the rest may be left zero. */
typedef struct es_image_info {
    size_t size;
    int width, height;
    es_sample_kind samples;
    bool display_p3;   /* the primaries of integer samples, which are otherwise sRGB's. Floats are Rec. 709 */
    bool cd_m2;        /* the samples are radiance, in that unit */
    bool whole_sphere; /* equirectangular */
    double exposure_s; /* 0 for an instant */

    /* What tells the place and the time. With the `metadata` field off, a photograph has none of it. */
    const char *link;
    char utc[64]; /* ISO 8601, or empty */
    bool has_sky_plane;
    es_sky_plane sky_plane;

    const char *mark; /* a host's own ASCII, up to 64 characters, stored verbatim near the file's start */

    char credit[512]; /* es_view_credit's: what the picture owes to services, in ASCII; or empty */

    es_capture capture;
    es_counts counts;
    /* A distorted picture's A, B, AP and BP of the SIP convention, by the powers of u and v. */
    bool has_sip;
    double sip[4][ES_SIP_ORDER + 1][ES_SIP_ORDER + 1];
} es_image_info;

/* A star in a photograph, half way through the shutter's time. Members are only ever appended. */
typedef struct es_drawn_star {
    double x, y;                      /* pixels from the picture's top left corner */
    double ra_icrs_deg, dec_icrs_deg; /* astrometric, at the picture's time */
    double vmag;                      /* above the air */
    const char *name;                 /* empty if it has none; it lasts for the call */
    bool projected;                   /* invented, and not from a catalogue */
} es_drawn_star;

typedef es_status es_star_sink(void *user, const es_drawn_star *star, es_error *error);

/* Members are only ever appended. Set `size` to sizeof(es_photograph_options); the rest may be left zero. */
typedef struct es_photograph_options {
    size_t size;
    int width, height;    /* both 0 take the `size` field */
    double metered_cd_m2; /* above 0, it stands in for the meter, as a time-lapse's smoothed reading does */
    const char *mark;     /* goes into es_image_info */
    es_star_sink *stars;  /* after the last row, it is given every star that was drawn and is not hidden */
    void *stars_user;
    bool raw; /* counts, whatever the `view` field says */
} es_photograph_options;

/* Hands `sink` the picture from the top down, so that memory does not grow with its height. `*info` is filled
 * before the first rows, and its link lasts until the next call on the view. `options` may be NULL. Needs a
 * current context. After ES_PENDING, discard the rows and call again when more data has come. */
ES_API es_status es_view_photograph_rows(es_view *view, const es_photograph_options *options,
                                         es_sample_kind samples, es_image_info *info, es_row_sink *sink,
                                         void *user, es_error *error);

#ifdef __cplusplus
}
#endif

#endif
