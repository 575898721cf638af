#include "changes/fix/mend.h"

#include "base/path.h"
#include "changes/fix/source.h"
#include "files/migration.h"

// Far more than a chain of mends that uncover one another can need.
enum { MOST_ROUNDS = 100 };

// The mends for one report.
typedef struct {
    st_arena *arena;
    const st_change *change;
    const st_check_options *options;
    st_map by_path, by_real_path;
    ST_LIST(st_source *) sources;
    ST_LIST(st_mend *) mends;
} plan;

static const char *path_to_change(st_arena *arena, const st_proposal *proposal) {
    st_correction correction = proposal->correction;
    if (correction.kind == ST_ADD_TO_INDEX)
        return st_path_join(arena, proposal->project->layout.levels, ST_INDEX_FILE);
    return correction.kind == ST_ADD_INFO ? correction.meant : proposal->file;
}

static st_source *source_at(plan *self, const char *path) {
    st_source **source = (st_source **)st_map_slot(self->arena, &self->by_path, st_span_of(path));
    if (*source)
        return *source;
    void **same =
        st_map_slot(self->arena, &self->by_real_path, st_span_of(st_real_path(self->arena, path)));
    if (!*same) {
        *same = st_source_open(self->arena, self->change->files, path);
        ST_PUSH(self->arena, self->sources, *same);
    }
    return *source = *same;
}

static void make_replacements(st_source *source, st_xml *xml) {
    st_file_kind kind = st_file_kind_of(source->path);
    if (source->mends.items[0]->proposal->correction.kind == ST_DROP_UNION) {
        source->file->owner = source->mends.items[0];
        st_drop_union_lines(source->file);
        return;
    }
    if (kind == ST_SCRIPT_FILE)
        st_mend_script(source);
    else if (kind == ST_MESH_FILE)
        st_mend_mesh(source);
    else if (!source->is_new)
        st_mend_markup(source, xml);
    st_mend_listing(source, xml);
}

static bool is_of_warning(const st_mend *mend) {
    return st_rule_named(mend->proposal->cause->rule)->severity != ST_ERROR;
}

// Returns whether any file was changed.
static bool stage(const plan *self, st_mended_files *mended) {
    bool is_changed = false;
    ST_EACH (source, self->sources) {
        st_span bytes = st_source_mended(*source, mended->staged->arena);
        if (bytes.data)
            st_mended_files_put(mended, (*source)->path, bytes);
        is_changed |= bytes.data != NULL;
    }
    return is_changed;
}

static st_report check_over(st_arena *arena, st_change change, st_check_options options,
                            st_mended_files *mended) {
    change.files = &mended->files;
    // A team's rules are code, which should run once, on what is reported.
    options.extra_rules = NULL;
    options.most_findings = 0;
    return st_check_change(arena, &change, &options);
}

typedef struct {
    const char *file;
    size_t before, after;
} error_count;

typedef struct {
    st_map by_rule_and_file;
    ST_LIST(error_count *) all;
} error_counts;

// Of the errors that the plan would leave, and that no further mend takes away.
static void count_errors(const plan *self, error_counts *counts, bool is_before) {
    st_arena *arena = self->arena, *scratch = st_subarena(arena);
    st_mended_files *mended = st_mended_files_new(scratch, self->change->files);
    stage(self, mended);
    st_report report = check_over(scratch, *self->change, *self->options, mended);
    ST_EACH (count, counts->all)
        (*count)->after = 0;
    ST_EACH (each, report.findings) {
        const st_finding *finding = *each;
        if (finding->severity != ST_ERROR || finding->has_correction)
            continue;
        st_span key = st_span_of(st_format(arena, "%s %s", finding->rule, finding->file));
        error_count *count = st_map_ensure(arena, &counts->by_rule_and_file, key, sizeof *count);
        if (!count->file) {
            count->file = st_copy_string(arena, finding->file);
            ST_PUSH(arena, counts->all, count);
        }
        *(is_before ? &count->before : &count->after) += 1 + finding->repeats;
    }
    st_arena_clear(scratch);
}

// A level that has only warnings plays, so their mends must bring no error, such as a player who
// now starts inside a body. Those in the error's own file are blamed first, and then all.
static void drop_harmful(plan *self) {
    ST_LIST(st_mend *) risky = {0};
    ST_EACH (mend, self->mends)
        if (!(*mend)->is_dropped && is_of_warning(*mend)) {
            ST_PUSH(self->arena, risky, *mend);
            (*mend)->is_dropped = true;
        }
    if (!risky.count)
        return;
    error_counts counts = {0};
    count_errors(self, &counts, true);
    ST_EACH (mend, risky)
        (*mend)->is_dropped = false;
    for (int trial = 0; trial < 2; trial++) {
        count_errors(self, &counts, false);
        st_map harmed = {0};
        ST_EACH (count, counts.all)
            if ((*count)->after > (*count)->before)
                st_set_add(self->arena, &harmed, (*count)->file);
        if (!harmed.entries)
            return;
        ST_EACH (mend, risky)
            (*mend)->is_dropped |= trial || st_map_get(&harmed, st_span_of((*mend)->source->path));
    }
}

static plan make_plan(st_arena *arena, const st_change *change, const st_check_options *options,
                      const st_report *report) {
    plan self = {.arena = arena, .change = change, .options = options};
    bool is_of_stdin = st_strings_have(&change->own, ST_STDIN_NAME);
    ST_EACH (proposal, report->proposals) {
        const char *path = path_to_change(arena, proposal);
        st_source *source =
            is_of_stdin && !st_equal(path, ST_STDIN_NAME) ? NULL : source_at(&self, path);
        if (!source || !source->file->text.data)
            continue;
        st_mend *mend = ST_MAKE(arena, st_mend, .proposal = proposal, .source = source);
        ST_PUSH(arena, source->mends, mend);
        ST_PUSH(arena, self.mends, mend);
    }
    st_xml *xml = self.mends.count ? st_xml_new(arena) : NULL;
    ST_EACH (source, self.sources) {
        if ((*source)->mends.count)
            make_replacements(*source, xml);
        st_source_drop_overlaps(*source);
    }
    drop_harmful(&self);
    return self;
}

void st_offer_mends(st_arena *arena, const st_change *change, const st_check_options *options,
                    st_report *report) {
    if (!report->proposals.count)
        return;
    st_arena *scratch = st_subarena(arena);
    plan mends = make_plan(scratch, change, options, report);
    ST_EACH (source, mends.sources)
        st_source_share_edits(*source, arena);
    ST_EACH (mend, mends.mends) {
        st_cause *cause = (*mend)->proposal->cause;
        report->mendable += !(*mend)->is_dropped && !cause->is_mendable;
        cause->is_mendable |= !(*mend)->is_dropped;
    }
    st_arena_clear(scratch);
}

static int compare_mended(const void *first, const void *second) {
    const st_mended *a = first, *b = second;
    int order = strcmp(a->file, b->file);
    return order ? order : strcmp(a->rule, b->rule);
}

// What the rounds have mended so far.
typedef struct {
    st_map by_rule_and_file;
    ST_LIST(st_mended *) rows;
} mend_log;

static void note_mended(st_arena *arena, const plan *mends, mend_log *log) {
    ST_EACH (each, mends->mends) {
        if ((*each)->is_dropped)
            continue;
        const char *file = (*each)->source->path, *rule = (*each)->proposal->cause->rule;
        st_span key = st_span_of(st_format(mends->arena, "%s %s", rule, file));
        st_mended *row = st_map_ensure(arena, &log->by_rule_and_file, key, sizeof *row);
        if (!row->file) {
            *row = (st_mended){.file = st_copy_string(arena, file), .rule = rule};
            ST_PUSH(arena, log->rows, row);
        }
        row->places++;
    }
}

st_mending st_mend_change(st_arena *arena, const st_change *change,
                          const st_check_options *options) {
    st_mended_files *mended = st_mended_files_new(arena, change->files);
    st_change now = *change;
    now.files = &mended->files;
    st_report report = {0};
    mend_log log = {0};
    st_check_options ours = *options;
    ours.extra_rules = NULL;
    st_arena *of_round = st_subarena(arena);
    for (int round = 0;; round++) {
        report = st_check_change(of_round, &now, &ours);
        plan mends = make_plan(of_round, &now, options, &report);
        if (round == MOST_ROUNDS || !stage(&mends, mended))
            break;
        note_mended(arena, &mends, &log);
        st_arena_clear(of_round);
    }
    if (options->extra_rules)
        report = st_check_change(arena, &now, options);
    ST_EACH (row, log.rows)
        ST_PUSH(arena, report.mended, **row);
    ST_SORT(report.mended, compare_mended);
    return (st_mending){mended, report};
}

bool st_mend_finding(st_arena *arena, const char *file, const char *rule, const char *message) {
    st_change change = {.files = &st_disk, .own = {.items = &file, .count = 1}};
    st_check_options options = {.most_findings = SIZE_MAX};
    st_strings roots = st_lock_media_around(arena, &change.own, NULL);
    st_report all = st_check_change(arena, &change, &options), chosen = {0};
    ST_EACH (proposal, all.proposals) {
        const st_finding *finding = proposal->cause->finding;
        if (st_equal(finding->file, file) && st_equal(finding->rule, rule) &&
            st_equal(finding->message, message))
            ST_PUSH(arena, chosen.proposals, *proposal);
    }
    plan mends = make_plan(arena, &change, &options, &chosen);
    st_mended_files *mended = st_mended_files_new(arena, &st_disk);
    return stage(&mends, mended) &&
           st_commit_writes(mended->staged, roots,
                            st_format(arena, st_words("the mending of %s"), st_path_name(file)));
}
