/* The labels' typeface. */
#include <string.h>

#include <stb_truetype.h>

#include "overlay/font.h"
#include "table_writer.h"

/* Latin with its accents, the okina, small Greek, quotes and superscripts. */
static const int ranges[][2] = {{0x20, 0x7e},   {0xb0, 0xb9},     {0xc0, 0x17f},   {0x2bb, 0x2bc},
                                {0x3b1, 0x3c9}, {0x2018, 0x2019}, {0x2074, 0x2079}};

typedef struct shelves {
    table_writer table;
    int x, y; /* where the next glyph goes */
} shelves;

static int rows_of(const shelves *atlas) {
    return (int)(atlas->table.groups.size / ES_FONT_ATLAS_WIDTH);
}

static void add_glyph(shelves *atlas, const stbtt_fontinfo *face, int code) {
    const int index = stbtt_FindGlyphIndex(face, code == 0x2bb ? 0x2018 : code);
    if (!index) return;
    const float scale = stbtt_ScaleForMappingEmToPixels(face, ES_FONT_EM);
    int width = 0, height = 0, left = 0, down = 0, advance = 0;
    uint8_t *texels = stbtt_GetGlyphSDF(face, scale, index, ES_FONT_SPREAD, 128, 128.0F / ES_FONT_SPREAD,
                                        &width, &height, &left, &down);
    stbtt_GetGlyphHMetrics(face, index, &advance, NULL);

    if (atlas->x + width > ES_FONT_ATLAS_WIDTH) atlas->x = 0, atlas->y = rows_of(atlas);
    while (rows_of(atlas) < atlas->y + height) growing_add(&atlas->table.groups, ES_FONT_ATLAS_WIDTH);
    for (int row = 0; row < height; row++)
        memcpy(atlas->table.groups.bytes + (atlas->y + row) * ES_FONT_ATLAS_WIDTH + atlas->x,
               texels + row * width, width);
    *(es_glyph *)growing_add(&atlas->table.rows, sizeof(es_glyph)) =
        (es_glyph){code, atlas->x, atlas->y, width, height, left, -down, advance * scale};
    atlas->x += width;
    stbtt_FreeSDF(texels, NULL);
}

void bake_step(void) {
    stbtt_fontinfo face;
    if (!stbtt_InitFont(&face, bake_read("fonts-open-sans/OpenSans-Regular.ttf").data, 0))
        bake_fail("Open Sans is not a TrueType font");
    shelves atlas = {.table = {.group_size = ES_FONT_ATLAS_WIDTH, .row_size = sizeof(es_glyph)}};
    for (int range = 0; range < ES_COUNT(ranges); range++)
        for (int code = ranges[range][0]; code <= ranges[range][1]; code++) add_glyph(&atlas, &face, code);
    table_write(&atlas.table, ES_FONT_FILE, BAKE_LATER);
}
