// stvalidate explain [RULE]
#include "cli/cli.h"
#include "report/report.h"

int st_command_explain(st_invocation *call) {
    if (call->format == ST_FORMAT_MARKDOWN)
        st_explain_markdown(&call->out);
    else if (!call->operands.count)
        st_explain_all(&call->out);
    ST_EACH (name, call->operands) {
        st_require_rule(call->arena, *name, "");
        if (st_is_custom_rule(*name))
            st_fail(
                "\"%s\" would be one of a team's own rules: see the file that is given to --rules",
                *name);
        st_text_add(&call->out, call->out.size ? "\n" : "");
        st_explain_rule(&call->out, st_rule_named(*name));
    }
    return ST_EXIT_OK;
}
