// SARIF 2.1.0.
#include "base/json.h"
#include "base/path.h"
#include "report/report.h"
#include "siontower.h"

#include <ctype.h>
#include <libxml/parser.h>

// In a message, single braces stand for an argument.
static void add_text(st_arena *arena, cJSON *parent, const char *key, const char *text) {
    st_text doubled = {.arena = arena};
    for (; *text; text++) {
        st_text_bytes(&doubled, text, 1);
        st_text_bytes(&doubled, text, *text == '{' || *text == '}');
    }
    st_json_string(arena, st_json_object(parent, key), "text", st_text_string(&doubled));
}

static const char *uri_of(st_arena *arena, const char *path) {
    size_t root = st_path_root_size(path);
    bool has_drive = root && path[0] != '/';
    st_text uri = {.arena = arena};
    st_text_add(&uri, has_drive ? "file:///" : root == 1 ? "file://" : root ? "file:" : "");
    for (const char *at = path; *at; at++)
        if (isalnum((unsigned char)*at) || strchr("/@-_.!~*'()", *at) ||
            (has_drive && at == path + 1))
            st_text_bytes(&uri, at, 1);
        else
            st_text_format(&uri, "%%%02X", (unsigned char)*at);
    return st_text_string(&uri);
}

static void add_location(st_arena *arena, cJSON *location, const char *uri, st_occurrence at) {
    cJSON *physical = st_json_object(location, "physicalLocation");
    st_json_string(arena, st_json_object(physical, "artifactLocation"), "uri", uri);
    cJSON *region = st_json_object(physical, "region");
    st_json_number(region, "startLine", at.place.line ? at.place.line : 1);
    st_json_number(region, "startColumn", at.place.column ? at.place.column : 1);
    if (at.node)
        st_json_string(arena, st_json_object(st_json_array(location, "logicalLocations"), NULL),
                       "name", at.node);
}

static const char *in_base64(st_arena *arena, st_span bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    st_text text = {.arena = arena};
    for (size_t at = 0; at < bytes.size; at += 3) {
        uint32_t bits = 0;
        for (size_t i = at; i < at + 3; i++)
            bits = bits << 8 | (i < bytes.size ? (unsigned char)bytes.data[i] : 0U);
        for (size_t i = 0; i < 4; i++)
            st_text_bytes(&text, at + i > bytes.size ? "=" : &digits[bits >> (18 - 6 * i) & 63], 1);
    }
    return st_text_string(&text);
}

static void add_replacement(st_arena *arena, cJSON *replacement, const st_edit *edit) {
    cJSON *region = st_json_object(replacement, "deletedRegion"),
          *content = st_json_object(replacement, "insertedContent");
    if (!edit->from.line) {
        st_json_number(region, "byteOffset", (double)edit->offset);
        st_json_number(region, "byteLength", (double)edit->size);
        st_json_string(arena, content, "binary", in_base64(arena, st_span_of(edit->text)));
        return;
    }
    st_json_number(region, "startLine", edit->from.line);
    st_json_number(region, "startColumn", edit->from.column);
    st_json_number(region, "endLine", edit->to.line);
    st_json_number(region, "endColumn", edit->to.column);
    st_json_string(arena, content, "text", edit->text);
}

static void add_fix(st_arena *arena, cJSON *fix, const st_finding *finding) {
    add_text(arena, fix, "description", finding->help);
    cJSON *change = st_json_object(st_json_array(fix, "artifactChanges"), NULL);
    st_json_string(arena, st_json_object(change, "artifactLocation"), "uri",
                   uri_of(arena, finding->edits.items->file));
    cJSON *replacements = st_json_array(change, "replacements");
    ST_EACH (edit, finding->edits)
        add_replacement(arena, st_json_object(replacements, NULL), edit);
}

static void add_result(st_arena *arena, cJSON *result, const st_finding *finding) {
    const char *uri = uri_of(arena, finding->file);
    st_json_string(arena, result, "ruleId", finding->rule);
    st_json_string(arena, result, "level", st_severity_names[finding->severity]);
    add_text(arena, result, "message", st_finding_paragraph(arena, finding));
    add_location(arena, st_json_object(st_json_array(result, "locations"), NULL), uri,
                 (st_occurrence){.place = finding->place, .node = finding->node});
    st_json_number(result, "occurrenceCount", (double)finding->repeats + 1);
    cJSON *related = finding->repeats ? st_json_array(result, "relatedLocations") : NULL;
    for (size_t i = 0; i < finding->others.count; i++) {
        cJSON *location = st_json_object(related, NULL);
        st_json_number(location, "id", (double)i);
        add_location(arena, location, uri, finding->others.items[i]);
    }
    if (finding->edits.count)
        add_fix(arena, st_json_object(st_json_array(result, "fixes"), NULL), finding);
}

static void add_rule(st_arena *arena, cJSON *item, const char *name) {
    const st_rule *rule = st_rule_named(name);
    st_json_string(arena, item, "id", name);
    if (!rule)
        return;
    add_text(arena, item, "shortDescription", rule->summary);
    add_text(arena, item, "fullDescription",
             st_format(arena, "%s Then %s.", rule->summary, rule->effect));
    add_text(arena, item, "help", rule->mend);
    st_json_string(arena, st_json_object(item, "defaultConfiguration"), "level",
                   st_severity_names[rule->severity]);
}

static void add_driver(st_arena *arena, cJSON *driver, const st_report *report) {
    st_json_string(arena, driver, "name", "stvalidate");
    st_json_string(arena, driver, "version", SIONTOWER_VERSION);
    cJSON *rules = st_json_array(driver, "rules");
    for (size_t i = 0; i < ST_RULE_COUNT; i++)
        add_rule(arena, st_json_object(rules, NULL), st_rules[i].name);
    st_map custom = {0};
    ST_EACH (finding, report->findings)
        if (st_is_custom_rule((*finding)->rule) && st_set_add(arena, &custom, (*finding)->rule))
            add_rule(arena, st_json_object(rules, NULL), (*finding)->rule);
}

void st_report_sarif(st_text *out, const st_report *report) {
    st_arena *arena = out->arena;
    cJSON *root = st_json_root(arena);
    st_json_string(arena, root, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    st_json_string(arena, root, "version", "2.1.0");
    cJSON *run = st_json_object(st_json_array(root, "runs"), NULL);
    add_driver(arena, st_json_object(st_json_object(run, "tool"), "driver"), report);
    st_json_string(arena, run, "columnKind", "unicodeCodePoints");
    cJSON *invocation = st_json_object(st_json_array(run, "invocations"), NULL);
    st_json_bool(invocation, "executionSuccessful", true);
    cJSON *notes = st_json_array(invocation, "toolExecutionNotifications");
    ST_EACH (note, report->notes)
        add_text(arena, st_json_object(notes, NULL), "message", *note);
    ST_EACH (mended, report->mended)
        add_text(arena, st_json_object(notes, NULL), "message", st_mended_line(arena, mended));
    if (report->omitted)
        add_text(arena, st_json_object(notes, NULL), "message", st_summary_line(arena, report));
    cJSON *results = st_json_array(run, "results");
    ST_EACH (finding, report->findings)
        add_result(arena, st_json_object(results, NULL), *finding);
    st_text_json(out, root);
}
