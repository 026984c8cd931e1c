#include "overlay/font.h"

#include "base/text/utf8.h"

es_status es_font_open(const es_pack *pack, es_font *font, es_error *error) {
    ES_TRY(es_table_read(pack, ES_FONT_FILE, ES_FONT_ATLAS_WIDTH, sizeof(es_glyph), font, error));
    return font->group_count && es_table_find(font, sizeof(es_glyph), '?')
               ? ES_OK
               : es_pack_damaged(error, ES_FONT_FILE);
}

const es_glyph *es_font_next(const es_font *font, const char **cursor) {
    int32_t code = 0;
    if (!**cursor) return NULL;
    *cursor += es_next_character(*cursor, &code);
    const es_glyph *glyph = es_table_find(font, sizeof *glyph, (uint32_t)code);
    return glyph ? glyph : es_table_find(font, sizeof *glyph, '?');
}

double es_font_width(const es_font *font, const char *text, double spacing) {
    double width = -spacing;
    for (const es_glyph *glyph = es_font_next(font, &text); glyph; glyph = es_font_next(font, &text))
        width += glyph->advance / ES_FONT_EM + spacing;
    return width;
}
