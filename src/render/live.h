/* The live view. While it moves it draws drafts. At rest it holds the last one on the screen, and takes a
 * still at high quality behind it, a little in each frame, so that a move never waits for more than that. */
#ifndef ES_RENDER_LIVE_H
#define ES_RENDER_LIVE_H

#include "render/live_meter.h"

/* Zero is a new one. */
typedef struct es_live {
    es_live_meter meter;
    es_refinement refinement;
    es_target held;     /* the picture on the screen at rest */
    es_readout readout; /* of the picture on the screen */

    es_frame still;
    bool begun;     /* `still` is under way, and nothing else has used its memory */
    double pace_px; /* drawn in each frame; 0 until it is first needed */
    bool kept_pace; /* the last frame drew that many */
    bool stalled;   /* it was cut short by patches, maps or data */
    int stalls;     /* how many of this still's frames were */
} es_live;

/* As es_renderer_draw. */
es_status es_live_draw(es_live *live, es_frame_memory *memory, const es_shot *shot, es_live_change change,
                       unsigned framebuffer, double elapsed_s, es_error *error);

#endif
