#include "rules/run.h"

#include "base/path.h"
#include "level/locations.h"
#include "rules/families.h"

#include <stdatomic.h>

static st_checker *const checker_of[] = {
    [ST_OTHER_FILE] = st_check_scene,
    [ST_SCENE_FILE] = st_check_scene,
    [ST_INFO_FILE] = st_check_info,
    [ST_CATALOG] = st_check_catalog,
    [ST_INDEX] = st_check_index,
    [ST_NAVMESH_FILE] = st_check_xml_mesh,
    [ST_MESH_FILE] = st_check_mesh,
    [ST_SCRIPT_FILE] = st_check_script,
    [ST_SKELETON_FILE] = st_check_skeleton,
};

typedef struct {
    st_task task;
    st_check check;
} job;

typedef struct {
    st_arena *arena;
    st_xml *xml;
} worker;

typedef struct {
    st_arena *arena;
    st_files *files;
    const st_check_options *options;
    st_map projects, configs, planned;
    ST_LIST(job *) jobs;
    size_t jobs_done;
    bool is_of_before;
    const st_map *baseline; // for the jobs that are still to be done
    worker *workers;
    size_t worker_count, threads;
    atomic_size_t next_job, next_worker;
} run;

bool st_is_level_file(const char *path, const st_check_options *options) {
    st_file_kind kind = st_file_kind_of(path);
    if (options->dialect == ST_OGRE_DIALECT)
        return kind == ST_SCENE_FILE || st_ends_with(path, ".scene") || st_is_asset_kind(kind);
    return kind == ST_SCENE_FILE || kind == ST_INFO_FILE || kind == ST_CATALOG || kind == ST_INDEX;
}

static void plan(run *self, st_task task, st_project *project, const st_config *config) {
    if (!st_set_add(self->arena, &self->planned,
                    st_format(self->arena, "%zx %p %s", (size_t)task.checker, (void *)project,
                              task.subject)))
        return;
    st_check check = {.arena = st_subarena(self->arena),
                      .project = project,
                      .config = config,
                      .options = self->options};
    ST_PUSH(self->arena, self->jobs, ST_MAKE(self->arena, job, .task = task, .check = check));
}

static st_project *project_of(run *self, const char *path) {
    st_arena *arena = self->arena;
    bool is_alone = st_equal(path, ST_STDIN_NAME) && !self->options->media;
    st_layout layout = is_alone ? (st_layout){0}
                                : st_layout_around(arena, self->files, path, self->options->media);
    layout.dialect = self->options->dialect;
    layout.own_folder = layout.dialect == ST_OGRE_DIALECT ? st_own_folder(arena, path) : NULL;
    const char *key = is_alone ? "" : layout.own_folder ? path : layout.levels;
    void **slot = st_map_slot(arena, &self->projects, st_span_of(key));
    if (!*slot)
        *slot = st_project_new(arena, self->files, layout);
    return *slot;
}

static void plan_file(run *self, const char *written) {
    const char *path = st_path_tidy(self->arena, written),
               *folder = st_path_folder(self->arena, path);
    void **config = st_map_slot(self->arena, &self->configs, st_span_of(folder));
    if (!*config)
        *config = (void *)st_config_find(self->arena, self->files, folder);
    st_task task = {checker_of[st_file_kind_of(path)], path};
    if (task.checker == st_check_scene && self->options->dialect == ST_OGRE_DIALECT)
        task.checker = st_check_ogre_scene;
    st_project *project = project_of(self, path);
    // The file that was named is checked, even if --media holds another of its kind.
    if ((task.checker == st_check_catalog || task.checker == st_check_index) &&
        !st_equal(folder, project->layout.levels))
        project = st_project_new(self->arena, self->files,
                                 (st_layout){.media = project->layout.media, .levels = folder});
    plan(self, task, project, *config);
}

static void work(void *context) {
    run *self = context;
    worker *own = &self->workers[self->next_worker++];
    if (!own->xml)
        own->xml = st_xml_new(own->arena);
    st_arena *scratch = st_subarena(own->arena), *momentary = st_subarena(own->arena);
    for (size_t i; (i = self->next_job++) < self->jobs.count;) {
        job *taken = self->jobs.items[i];
        taken->check.scratch = scratch;
        taken->check.momentary = momentary;
        taken->check.xml = own->xml;
        taken->check.has_spare_core = self->worker_count >= 2 * self->threads;
        taken->check.is_of_before = self->is_of_before;
        taken->check.baseline = self->baseline;
        taken->task.checker(&taken->check, taken->task.subject);
        st_arena_clear(scratch);
    }
}

// Starting a thread, with DTDs of its own, costs about as much as checking a few levels.
static size_t threads_for(const run *self, size_t first_job) {
    size_t scenes = 0;
    for (size_t i = first_job; i < self->jobs.count; i++) {
        st_checker *checker = self->jobs.items[i]->task.checker;
        scenes += checker == st_check_scene || checker == st_check_ogre_scene;
    }
    bool is_worth_it = scenes > 1 || self->jobs.count - first_job > 100;
    return is_worth_it && !self->options->extra_rules ? self->worker_count : 1;
}

// Each round's jobs ask for the next round's, which are planned in order once it is over.
static void run_jobs(run *self) {
    while (self->jobs_done < self->jobs.count) {
        self->next_job = self->jobs_done;
        self->next_worker = 0;
        self->threads = threads_for(self, self->jobs_done);
        st_os_parallel(self->threads, work, self);
        for (size_t end = self->jobs.count; self->jobs_done < end; self->jobs_done++) {
            const st_check *check = &self->jobs.items[self->jobs_done]->check;
            ST_EACH (task, check->further)
                plan(self, *task, check->project, check->config);
        }
    }
}

static int compare_findings(const void *first, const void *second) {
    const st_finding *a = *(st_finding *const *)first, *b = *(st_finding *const *)second;
    int order = strcmp(a->file, b->file);
    return order                            ? order
           : a->place.line != b->place.line ? ST_ORDER(a->place.line, b->place.line)
                                            : ST_ORDER(a->place.column, b->place.column);
}

// Two jobs meet the same fault if a script is both named and used.
static void merge(st_arena *arena, st_report *into, const st_report *from, st_map *seen) {
    into->errors += from->errors;
    into->warnings += from->warnings;
    into->omitted += from->omitted;
    ST_EACH (proposal, from->proposals)
        ST_PUSH(arena, into->proposals, *proposal);
    ST_EACH (note, from->notes)
        if (!st_strings_have(&into->notes, *note))
            ST_PUSH(arena, into->notes, *note);
    ST_EACH (each, from->findings) {
        st_finding *finding = *each;
        if (st_set_add(arena, seen,
                       st_format(arena, "%s:%u:%u:%s:%s", finding->file, finding->place.line,
                                 finding->place.column, finding->rule, finding->message)))
            ST_PUSH(arena, into->findings, finding);
        else
            --*(finding->severity == ST_ERROR ? &into->errors : &into->warnings);
    }
}

static run *new_run(st_arena *arena, st_files *files, const st_check_options *options) {
    run *self = ST_MAKE(arena, run, .arena = arena, .files = files, .options = options,
                        .worker_count = st_os_core_count());
    self->workers = ST_ARRAY(arena, worker, self->worker_count);
    for (size_t i = 0; i < self->worker_count; i++)
        self->workers[i].arena = st_subarena(arena);
    // libxml2 must be set up before any thread uses it.
    self->workers[0].xml = st_xml_new(self->workers[0].arena);
    return self;
}

typedef struct {
    st_arena *arena, *scratch;
    const st_change *change;
    const st_check_options *options;
    st_strings paths;
    st_map found;
} look_back;

static void check_before(void *context) {
    look_back *self = context;
    st_files *files = self->change->open_before(self->scratch, self->change->context);
    run *earlier = new_run(self->scratch, files, self->options);
    earlier->is_of_before = true;
    ST_EACH (path, self->paths)
        if (files->exists(files, *path))
            plan_file(earlier, *path);
    run_jobs(earlier);
    ST_EACH (each, earlier->jobs)
        ST_EACH (identity, (*each)->check.identities)
            ++*(size_t *)st_map_ensure(self->arena, &self->found, st_span_of(*identity),
                                       sizeof(size_t));
}

// What the files of the waiting jobs had before the change.
static const st_map *baseline_for(const run *self, const st_change *change) {
    look_back *asked =
        ST_MAKE(self->arena, look_back, .arena = self->arena, .scratch = st_subarena(self->arena),
                .change = change, .options = self->options);
    for (size_t i = self->jobs_done; i < self->jobs.count; i++)
        ST_PUSH(self->arena, asked->paths, self->jobs.items[i]->task.subject);
    // A change may mend what stops a check, such as a broken config. All findings are then new.
    st_error ignored;
    st_try(check_before, asked, &ignored);
    st_arena_clear(asked->scratch);
    return &asked->found;
}

// The change's own files go first, so that a file which both kinds use answers for everything.
st_report st_check_change(st_arena *arena, const st_change *change,
                          const st_check_options *options) {
    run *self = new_run(arena, change->files, options);
    ST_EACH (path, change->own)
        plan_file(self, *path);
    run_jobs(self);
    ST_EACH (path, change->affected)
        plan_file(self, *path);
    if (self->jobs_done < self->jobs.count)
        self->baseline = baseline_for(self, change);
    run_jobs(self);
    st_report report = {0};
    st_map seen = {0};
    ST_EACH (each, self->jobs)
        merge(arena, &report, &(*each)->check.report, &seen);
    ST_SORT(report.findings, compare_findings);
    return report;
}

st_report st_check_files(st_arena *arena, st_files *files, const st_strings *paths,
                         const st_check_options *options) {
    return st_check_change(arena, &(st_change){.files = files, .own = *paths}, options);
}
