// Workflow commands, which GitHub Actions shows as annotations.
#include "base/unicode.h"
#include "report/report.h"

static void add_escaped(st_text *out, const char *text, const char *reserved) {
    for (; *text; text++)
        if (strchr(reserved, *text))
            st_text_format(out, "%%%02X", (unsigned char)*text);
        else
            st_text_bytes(out, text, 1);
}

void st_report_github(st_text *out, const st_report *report) {
    ST_EACH (each, report->findings) {
        const st_finding *finding = *each;
        st_text_format(out, "::%s file=", st_severity_names[finding->severity]);
        add_escaped(out, st_printable(out->arena, st_span_of(finding->file)), "%:,");
        if (finding->place.line)
            st_text_format(out, ",line=%u,col=%u", finding->place.line, finding->place.column);
        st_text_format(out, ",title=%s::", finding->rule);
        add_escaped(out, st_finding_paragraph(out->arena, finding), "%\r\n");
        st_text_add(out, "\n");
    }
    ST_EACH (note, report->notes)
        st_text_format(out, "::notice::%s\n", *note);
    ST_EACH (mended, report->mended) {
        st_text_add(out, "::notice::");
        add_escaped(out, st_mended_line(out->arena, mended), "%");
        st_text_add(out, "\n");
    }
    if (report->omitted)
        st_text_format(out, "::notice::%s\n", st_summary_line(out->arena, report));
}
