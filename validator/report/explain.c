// The rule table, for people.
#include "report/report.h"

static bool opens_family(const st_rule *rule) {
    return rule == st_rules || !st_equal(rule->family, rule[-1].family);
}

void st_explain_rule(st_text *out, const st_rule *rule) {
    st_text_format(out, "%s (%s)\n\n%s\n\nIn the game: %s.\nTo mend it: %s.\n", rule->name,
                   st_severity_names[rule->severity], rule->summary, rule->effect, rule->mend);
    if (st_rule_fix(rule))
        st_text_format(out, "--fix %s.\n", st_rule_fix(rule));
    st_text_format(out,
                   "\nTo switch it off, pass --ignore %s, or put this in stvalidate.json:\n"
                   "  {\"rules\": {\"%s\": \"off\"}}\n",
                   rule->name, rule->name);
}

void st_explain_all(st_text *out) {
    for (const st_rule *rule = st_rules; rule < st_rules + ST_RULE_COUNT; rule++) {
        if (opens_family(rule))
            st_text_format(out, "%s%s\n", rule == st_rules ? "" : "\n", rule->family);
        st_text_format(out, "  %-21s %-7s  %s%s\n", rule->name, st_severity_names[rule->severity],
                       rule->summary, st_rule_fix(rule) ? " [--fix]" : "");
    }
}

// Outside `code`, Markdown would take <id> for a tag.
static void add_cell(st_text *out, const char *text) {
    bool is_code = false;
    for (; *text; text++) {
        is_code ^= *text == '`';
        st_text_format(out, "%s%c", *text == '<' && !is_code ? "\\" : "", *text);
    }
    st_text_add(out, " | ");
}

void st_explain_markdown(st_text *out) {
    st_text_add(
        out,
        "# Rules\n\n"
        "<!-- `make docs` writes this page from validator/rules/table.def. -->\n\n"
        "An **error** means that the game stops, that the level lacks a required part, or that the "
        "game\n"
        "reads something other than what the file says. A **warning** means that the level loads,\n"
        "probably not as meant. [The config](stvalidate.md#config) changes either.\n"
        "The last column says what [`--fix`](stvalidate.md#mending) does, where there is one right "
        "answer.\n");
    for (const st_rule *rule = st_rules; rule < st_rules + ST_RULE_COUNT; rule++) {
        if (opens_family(rule))
            st_text_format(out,
                           "\n## %s\n\n| Rule | Severity | What is wrong | In the game | To mend "
                           "it | `--fix` |\n|---|---|---|---|---|---|\n",
                           rule->family);
        st_text_format(out, "| `%s` | %s | ", rule->name, st_severity_names[rule->severity]);
        add_cell(out, rule->summary);
        add_cell(out, rule->effect);
        add_cell(out, rule->mend);
        add_cell(out, st_rule_fix(rule) ? st_rule_fix(rule) : "");
        out->data[out->size - 1] = '\n';
    }
}
