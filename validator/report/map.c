// The frame of a map: its style, title, legend and list of findings.
#include "base/path.h"
#include "base/unicode.h"
#include "report/map_canvas.h"
#include "report/playtest.h"
#include "report/report.h"

// Colours that stay apart for the colour-blind (Okabe and Ito).
static const char style[] =
    "text{font:13px 'Segoe UI',Helvetica,Arial,sans-serif;fill:#2b3038}\n"
    ".title{font-size:24px;font-weight:600}.heading{font-weight:600}.quiet{fill:#69717d;font-size:"
    "12px}\n"
    ".tick{fill:#69717d;font-size:11px;text-anchor:middle}.pin{fill:#fff;font-size:11px;font-"
    "weight:700;text-anchor:middle}\n"
    ".label{font-size:11px;font-weight:600;text-anchor:middle}.halo{stroke:#fff;stroke-width:4.5;"
    "stroke-linejoin:round}\n"
    ".paper{fill:#fbfaf7}.ground{fill:#efede7}.floor{fill:#e0dcd2}.rule{stroke:#cfccc4;fill:none}."
    "bar{stroke:#2b3038;fill:none}\n"
    ".navmesh{fill:#fff;stroke:#dfe7ee;stroke-width:.6}.island{fill:#fbd9dc}.outline{fill:none;"
    "stroke:#8fa9bf}\n"
    ".obstacle{fill:#59606c;fill-opacity:.85;stroke:#3b414b;stroke-width:.6}\n"
    ".idle{fill:#f3d9a4;fill-opacity:.7;stroke:#b57600;stroke-width:.8;stroke-dasharray:3 2}\n"
    ".walkable{fill:#56b4e9;fill-opacity:.2}.stall{fill:none;stroke:#c9252d;stroke-width:3}\n"
    ".goblin{color:#009e73}.demon{color:#d55e00}.golem{color:#a8559c}\n"
    ".route{fill:none;stroke:currentColor;stroke-width:1.5;stroke-linejoin:round;stroke-linecap:"
    "round}\n"
    ".blocked{stroke-dasharray:2 5}.enemy{fill:currentColor;stroke:#fff;stroke-width:1.2}\n"
    ".walking{fill:currentColor;fill-opacity:.5}.fighting{fill:currentColor}\n"
    ".player{fill:#0072b2;stroke:#fff;stroke-width:2}.reach{fill:#0072b2;fill-opacity:.05;stroke:#"
    "0072b2;stroke-opacity:.4;stroke-dasharray:4 4}\n"
    ".relic{fill:#f0c419;stroke:#7d6200;stroke-width:1.2}.error{fill:#c9252d;stroke:#fff}.warning{"
    "fill:#b57600;stroke:#fff}\n";

void st_draw_text(st_map_canvas *canvas, const char *class, float x, float y, const char *text) {
    st_text_format(canvas->out, "<text class=\"%s\" x=\"%.1f\" y=\"%.1f\">", class, x, y);
    st_text_xml(canvas->out, text);
    st_text_add(canvas->out, "</text>\n");
}

void st_close_titled(st_map_canvas *canvas, const char *element, const char *title) {
    st_text_add(canvas->out, "><title>");
    st_text_xml(canvas->out, title);
    st_text_format(canvas->out, "</title></%s>\n", element);
}

void st_draw_pin(st_map_canvas *canvas, float x, float y, const st_finding *finding,
                 size_t number) {
    st_text_format(canvas->out, "<circle class=\"%s\" cx=\"%.1f\" cy=\"%.1f\" r=\"9\"",
                   st_severity_names[finding->severity], x, y);
    st_close_titled(canvas, "circle", finding->message);
    st_draw_text(canvas, "pin", x, y + 4, st_format(canvas->out->arena, "%zu", number));
}

// Breaks at spaces, and returns the y below the last line.
static float draw_wrapped(st_map_canvas *canvas, float x, float y, size_t width, const char *text) {
    for (; *text; y += 17) {
        size_t size = strlen(text);
        if (size > width) {
            const char *space = st_span_last((st_span){text, width}, ' ');
            size = space ? (size_t)(space - text) : strcspn(text, " ");
        }
        st_draw_text(canvas, "", x, y, st_copy(canvas->out->arena, (st_span){text, size}));
        text += size + (text[size] == ' ');
    }
    return y;
}

static float draw_key(st_map_canvas *canvas, float x, float y, const char *mark,
                      const char *label) {
    st_text_format(canvas->out, "<g transform=\"translate(%.0f %.0f)\">%s</g>\n", x + 11, y - 4,
                   mark);
    st_draw_text(canvas, "", x + 32, y, label);
    return y + 22;
}

#define SWATCH(class) "<rect class=\"" class "\" x=\"-10\" y=\"-6\" width=\"20\" height=\"12\"/>"

static float draw_legend(st_map_canvas *canvas, float x, float y) {
    static const char *const keys[][2] = {
        {"<circle class=\"player\" r=\"7\"/>", "Player"},
        {"<circle class=\"reach\" r=\"8\"/>", "Player's range"},
        {"<path class=\"relic\" d=\"M0-8L7 0 0 8-7 0z\"/>", "Relic"},
        {SWATCH("obstacle"), "Obstacle's collider"},
        {SWATCH("idle"), "Collider that does nothing"},
        {SWATCH("walkable"), "Where the player can walk"},
        {SWATCH("navmesh") SWATCH("outline"), "Navmesh"},
        {SWATCH("island") SWATCH("outline"), "Navmesh, cut off"},
        {SWATCH("floor"), "Floor"},
        {"<path class=\"route blocked\" color=\"#59606c\" d=\"M-10 0H10\"/>",
         "Route through an obstacle"},
        {"<path class=\"stall\" d=\"M0 0" ST_STALL_MARK "\"/>", "Where an enemy stalls"},
    };
    st_arena *arena = canvas->out->arena;
    for (size_t i = 0; i < ST_COUNT(st_enemy_kinds); i++) {
        const char *kind = st_enemy_kinds[i].name;
        y = draw_key(canvas, x, y,
                     st_format(arena,
                               "<g class=\"%s\"><path class=\"route\" d=\"M-6 0H11\"/><circle "
                               "class=\"enemy\" cx=\"-6\" r=\"5.5\"/></g>",
                               kind),
                     st_format(arena, "%c%s: spawn and route", kind[0] - 'a' + 'A', kind + 1));
    }
    for (size_t i = 0; i < ST_COUNT(keys); i++)
        y = draw_key(canvas, x, y, keys[i][0], keys[i][1]);
    return y;
}

static float draw_side(st_map_canvas *canvas, float y) {
    const float x = ST_MAP_MARGIN + ST_PLAN_WIDTH + 22;
    const st_map_subject *subject = canvas->subject;
    y = draw_legend(canvas, x, y + 16) + 14;
    st_draw_text(canvas, "heading", x, y, "Playtest");
    if (!subject->playtest)
        return draw_wrapped(
            canvas, x, y + 22, 36,
            "The level cannot be played until its errors are mended, or is a backdrop.");
    st_strings lines = st_playtest_summary(canvas->out->arena, subject->playtest);
    y += 22;
    ST_EACH (line, lines)
        y = draw_wrapped(canvas, x, y, 36, *line) + 6;
    return y;
}

static void draw_findings(st_map_canvas *canvas) {
    const st_report *report = canvas->subject->report;
    size_t count = report->findings.count;
    st_arena *arena = canvas->out->arena;
    for (size_t i = 0; i < count && i < ST_MOST_MAPPED_FINDINGS; i++) {
        const st_finding *finding = report->findings.items[i];
        const char *repeats =
            finding->repeats ? st_format(arena, " (%zu places)", finding->repeats + 1) : "";
        st_draw_pin(canvas, ST_MAP_MARGIN + 9, canvas->y - 4, finding, i + 1);
        canvas->y =
            draw_wrapped(canvas, ST_MAP_MARGIN + 26, canvas->y, 140,
                         st_format(arena, "%s%s [%s]", finding->message, repeats, finding->rule)) +
            6;
    }
    if (count > ST_MOST_MAPPED_FINDINGS) {
        st_draw_text(canvas, "quiet", ST_MAP_MARGIN + 26, canvas->y,
                     st_format(arena, "and %zu more", count - ST_MOST_MAPPED_FINDINGS));
        canvas->y += 20;
    }
}

// The last line, whose hash tells whether anyone has changed the rest.
static const char *ending_for(st_arena *arena, st_span drawing) {
    return st_format(arena, "<!-- %s --></svg>\n", st_hash_text(arena, drawing));
}

void st_draw_map(st_text *out, const st_map_subject *subject) {
    st_arena *arena = out->arena;
    size_t start = out->size;
    const st_level *level = subject->level;
    const char *file = st_path_name(level->scene->document.path);
    st_text body = {.arena = arena};
    st_map_canvas canvas = {.out = &body,
                            .subject = subject,
                            .y = 84,
                            .duration =
                                subject->playtest ? fmax(subject->playtest->end * 1.02, 10) : 0};
    st_draw_text(&canvas, "title", ST_MAP_MARGIN, 44,
                 level->info && level->info->name ? level->info->name : file);
    st_draw_text(&canvas, "quiet", ST_MAP_MARGIN, 66,
                 st_format(arena, "%s \xC2\xB7 %zu nodes \xC2\xB7 %s", file,
                           level->scene->nodes.count, st_summary_line(arena, subject->report)));
    float side_bottom = draw_side(&canvas, canvas.y);
    st_draw_plan(&canvas);
    canvas.y = glm_max(canvas.y, side_bottom) + 32;
    if (subject->playtest)
        st_draw_timeline(&canvas);
    draw_findings(&canvas);
    st_text_format(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%.0f\" viewBox=\"0 0 %d "
        "%.0f\">\n"
        "<style>\n%s</style>\n<rect class=\"paper\" width=\"100%%\" height=\"100%%\" rx=\"8\"/>\n",
        ST_MAP_WIDTH, canvas.y, ST_MAP_WIDTH, canvas.y, style);
    st_text_bytes(out, body.data, body.size);
    st_text_add(out, ending_for(arena, (st_span){out->data + start, out->size - start}));
}

bool st_is_map(st_arena *arena, st_span file) {
    size_t size = strlen(ending_for(arena, st_span_of("")));
    return file.size > size &&
           st_span_is((st_span){st_span_end(file) - size, size},
                      ending_for(arena, (st_span){file.data, file.size - size}));
}
