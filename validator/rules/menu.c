// How a level looks in the level menu.
#include "game/menu.h"
#include "base/unicode.h"
#include "rules/families.h"

static const char *const field_names[] = {
    [ST_MENU_NAME] = ST_WORDS("name"), [ST_MENU_DESCRIPTION] = ST_WORDS("description")};

static void check_characters(st_check *check, st_at at, const char *what,
                             const st_menu_reading *reading) {
    if (reading->colour_code.size)
        st_flag(check, ST_MENU_TEXT_GARBLED, at,
                "\"%.*s\" in the %s is read as a colour, and is not shown",
                ST_SPAN_ARGS(reading->colour_code), what);
    if (reading->missing_glyph.size) {
        // The number tells of a space or an accent that looks like any other.
        st_span glyph = reading->missing_glyph, rest = glyph;
        st_finding *finding =
            st_flag(check, ST_MENU_TEXT_GARBLED, at,
                    "the menu's font has no \"%.*s\" (U+%04X), so the %s shows a box in its place",
                    ST_SPAN_ARGS(glyph), (unsigned)st_take_character(&rest), what);
        st_help(check, finding,
                "use plain quotes, hyphens and spaces, and Western European or Cyrillic letters");
    }
    if (reading->unbroken_line.size)
        st_flag(check, ST_MENU_TEXT_GARBLED, at,
                "the %s shows \\n as those two characters" ST_MEND
                "remove it: only a description can have several lines",
                what);
}

static void check_size(st_check *check, st_at at, st_menu_field field,
                       const st_menu_reading *reading) {
    const char *what = st_words(field_names[field]);
    if (reading->long_line.size)
        st_flag(check, ST_MENU_TEXT_CUT_OFF, at,
                "the %s is too wide for the menu, which cuts \"%.*s\" off \"%.*s\"" ST_MEND
                "shorten it%s: a line holds about 50 characters",
                what, ST_SPAN_ARGS(reading->lost), ST_SPAN_ARGS(reading->long_line),
                field == ST_MENU_NAME ? "" : st_words(", or break the line with \\n"));
    if (reading->line_count > st_menu_most_lines(field))
        st_flag(
            check, ST_MENU_TEXT_CUT_OFF, at,
            "the %s has %zu lines, and the menu shows %zu" ST_MEND
            "shorten it, and start it right after <%s>: a line end in the file is one in the menu",
            what, reading->line_count, st_menu_most_lines(field), field_names[field]);
}

static void check_text(st_check *check, st_at at, const char *text, st_menu_field field) {
    if (!text)
        return;
    if (st_is_blank(st_span_of(text))) {
        st_flag(check, field == ST_MENU_NAME ? ST_INFO_NAME_EMPTY : ST_INFO_DESCRIPTION_EMPTY, at,
                "the level has no %s", st_words(field_names[field]));
        return;
    }
    st_menu_reading reading = st_menu_read(text, field);
    check_characters(check, at, st_words(field_names[field]), &reading);
    check_size(check, at, field, &reading);
}

void st_check_menu_text(st_check *check, const st_info *info) {
    const char *path = info->document.path, *id = st_level_id(check->scratch, path);
    if (id && st_config_is_backdrop(check->config, id))
        return;
    check_text(check, (st_at){.file = path, .place = info->name_place}, info->name, ST_MENU_NAME);
    check_text(check, (st_at){.file = path, .place = info->description_place}, info->description,
               ST_MENU_DESCRIPTION);
}

void st_check_icon(st_check *check, st_at at, const char *id) {
    if (st_id_fault(check->scratch, id)) // renaming the level names its icon too
        return;
    const char *name = st_icon_name(check->scratch, id),
               *path = st_project_find(check->project, name);
    if (path) {
        st_require_opaque_file(check, ST_ICON_MISSING, at, st_words("icon"), name);
        return;
    }
    st_finding *finding = st_flag(check, ST_ICON_MISSING, at, "there is no textures/%s", name);
    const char *other = finding ? st_match_case(name, st_known_files(check, "")).any : NULL;
    if (other)
        st_help(check, finding, "rename %s to %s: case counts on Linux", other, name);
}
