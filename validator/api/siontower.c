#include "siontower.h"

#include "base/path.h"
#include "rules/run.h"

#include <stdlib.h>

// The caller's pointer is to the first member.
typedef struct {
    union {
        siontower_project project;
        siontower_level level;
        siontower_report report;
    };
    st_arena arena;
    const char *media, *id;
} result;

void siontower_free(const void *handed_out) {
    result *self = (result *)handed_out;
    if (self)
        st_arena_clear(&self->arena);
    free(self);
}

static void *make(void (*fill)(void *), const char *media, const char *id, siontower_error *error) {
    result *self = malloc(sizeof *self);
    st_error failure = {"out of memory"};
    if (self)
        *self = (result){.media = media, .id = id};
    if (self && st_try(fill, self, &failure))
        return self;
    snprintf(error->message, sizeof error->message, "%s", failure.message);
    siontower_free(self);
    return NULL;
}

static st_project *project_of(result *self) {
    const char *media = st_path_tidy(&self->arena, st_os_path(&self->arena, self->media));
    return st_project_around(&self->arena, st_path_join(&self->arena, media, ST_INDEX_FILE), media);
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static void fill_project(void *context) {
    result *self = context;
    st_arena *arena = &self->arena;
    st_project *project = project_of(self);
    st_xml *xml = st_xml_new(arena);
    const st_index *index = st_project_index(project, xml);
    st_document_require(&index->document);
    ST_LIST(siontower_listing) levels = {0};
    ST_EACH (entry, index->levels) {
        const char *path =
            st_project_level_path(project, arena, st_path_name(entry->id), ST_INFO_SUFFIX);
        const st_info *info = st_project_info(project, xml, path);
        ST_PUSH(arena, levels,
                (siontower_listing){entry->id, or_empty(info->name), or_empty(info->description),
                                    or_empty(info->song)});
    }
    self->project = (siontower_project){project->layout.media, levels.items, levels.count};
}

static const char *scene_path(result *self) {
    return st_project_level_path(project_of(self), &self->arena, st_path_name(self->id),
                                 ST_SCENE_SUFFIX);
}

static void fill_level(void *context) {
    result *self = context;
    const st_scene *scene =
        st_scene_read(st_xml_new(&self->arena), &self->arena, &st_disk, scene_path(self));
    st_document_require(&scene->document);
    siontower_node *nodes = ST_ARRAY(&self->arena, siontower_node, scene->nodes.count),
                   *next = nodes;
    ST_EACH (node, scene->nodes)
        *next++ = st_node_view(node);
    self->level = (siontower_level){nodes, scene->nodes.count};
}

static void fill_report(void *context) {
    static const st_check_options defaults;
    result *self = context;
    const char *path = scene_path(self);
    if (!st_disk.exists(&st_disk, path))
        st_fail("%s: no such file", path);
    st_report report = st_check_files(&self->arena, &st_disk,
                                      &(st_strings){.items = &path, .count = 1}, &defaults);
    siontower_finding *findings = ST_ARRAY(&self->arena, siontower_finding, report.findings.count);
    for (size_t i = 0; i < report.findings.count; i++) {
        const st_finding *found = report.findings.items[i];
        findings[i] = (siontower_finding){.rule = found->rule,
                                          .file = found->file,
                                          .message = found->message,
                                          .help = found->help,
                                          .node = found->node,
                                          .line = found->place.line,
                                          .column = found->place.column,
                                          .is_error = found->severity == ST_ERROR};
    }
    self->report = (siontower_report){.findings = findings,
                                      .finding_count = report.findings.count,
                                      .errors = report.errors,
                                      .warnings = report.warnings};
}

const siontower_project *siontower_open(const char *media, siontower_error *error) {
    return make(fill_project, media, NULL, error);
}

const siontower_level *siontower_load(const siontower_project *project, const char *id,
                                      siontower_error *error) {
    return make(fill_level, project->media, id, error);
}

const siontower_report *siontower_check(const siontower_project *project, const char *id,
                                        siontower_error *error) {
    return make(fill_report, project->media, id, error);
}
