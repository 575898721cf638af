#include "base/json.h"
#include "report/report.h"

// A finding about a whole file is given its first line, which every consumer can open.
static void add_place(st_arena *arena, cJSON *item, st_place place, const char *node) {
    st_json_number(item, "line", place.line ? place.line : 1);
    st_json_number(item, "column", place.column ? place.column : 1);
    st_json_string(arena, item, "node", node);
}

static void add_edit(st_arena *arena, cJSON *item, const st_edit *edit) {
    st_json_string(arena, item, "file", edit->file);
    st_json_number(item, "offset", (double)edit->offset);
    st_json_number(item, "length", (double)edit->size);
    st_json_string(arena, item, "text", edit->text);
    st_json_string(arena, item, "encoding", edit->encoding);
    if (edit->creates_file)
        st_json_bool(item, "createsFile", true);
}

static void add_mended(st_arena *arena, cJSON *item, const st_mended *mended) {
    st_json_string(arena, item, "file", mended->file);
    st_json_string(arena, item, "rule", mended->rule);
    st_json_number(item, "count", (double)mended->places);
}

static void add_finding(st_arena *arena, cJSON *item, const st_finding *finding) {
    st_json_string(arena, item, "rule", finding->rule);
    st_json_string(arena, item, "severity", st_severity_names[finding->severity]);
    st_json_string(arena, item, "file", finding->file);
    add_place(arena, item, finding->place, finding->node);
    st_json_string(arena, item, "message", finding->message);
    st_json_string(arena, item, "effect", finding->effect);
    st_json_string(arena, item, "help", finding->help);
    if (finding->has_position) {
        cJSON *position = st_json_array(item, "position");
        for (int i = 0; i < 3; i++)
            st_json_number(position, NULL, finding->position.raw[i]);
    }
    st_json_number(item, "count", (double)finding->repeats + 1);
    cJSON *others = finding->repeats ? st_json_array(item, "others") : NULL;
    ST_EACH (other, finding->others)
        add_place(arena, st_json_object(others, NULL), other->place, other->node);
    cJSON *edits = finding->edits.count ? st_json_array(item, "edits") : NULL;
    ST_EACH (edit, finding->edits)
        add_edit(arena, st_json_object(edits, NULL), edit);
}

void st_report_json(st_text *out, const st_report *report) {
    cJSON *root = st_json_root(out->arena), *diagnostics = st_json_array(root, "diagnostics");
    ST_EACH (finding, report->findings)
        add_finding(out->arena, st_json_object(diagnostics, NULL), *finding);
    cJSON *notes = st_json_array(root, "notes"), *summary = st_json_object(root, "summary");
    ST_EACH (note, report->notes)
        st_json_string(out->arena, notes, NULL, *note);
    st_json_number(summary, "errors", (double)report->errors);
    st_json_number(summary, "warnings", (double)report->warnings);
    st_json_number(summary, "omitted", (double)report->omitted);
    if (report->mendable)
        st_json_number(root, "mendable", (double)report->mendable);
    cJSON *all_mended = report->mended.count ? st_json_array(root, "mended") : NULL;
    ST_EACH (mended, report->mended)
        add_mended(out->arena, st_json_object(all_mended, NULL), mended);
    st_text_json(out, root);
}
