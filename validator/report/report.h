// A report in each format.
#pragma once

#include "files/files.h"
#include "rules/finding.h"

// Like a compiler's, with the source line. `files` supplies it, and may be NULL.
void st_report_text(st_text *out, const st_report *report, st_files *files, bool in_colour);
void st_report_json(st_text *out, const st_report *report);
void st_report_sarif(st_text *out, const st_report *report);
void st_report_github(st_text *out, const st_report *report);

// The message, effect, help and repeats, a line each.
const char *st_finding_paragraph(st_arena *arena, const st_finding *finding);
// "2 errors, 1 warning", and how many are not shown.
const char *st_summary_line(st_arena *arena, const st_report *report);

// "keep_scene.xml: mended 2 places [file-case]"
const char *st_mended_line(st_arena *arena, const st_mended *mended);

// One file's part of a unified diff. `before.data` is NULL for a new file. For a terminal, bytes
// that it would obey are escaped, and the diff is then only for reading.
void st_report_diff(st_text *out, const char *path, st_span before, st_span after,
                    bool is_for_terminal);

// One rule in full, or the list of all.
void st_explain_rule(st_text *out, const st_rule *rule);
void st_explain_all(st_text *out);
// docs/rules.md
void st_explain_markdown(st_text *out);
