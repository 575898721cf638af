// Lists a project's levels from their info alone, then loads and checks the first.
//
//     cc list_levels.c $(pkg-config --cflags --libs siontower) -o list_levels
//     ./list_levels media
#include <siontower.h>
#include <stdio.h>
#include <string.h>

static bool describe(const siontower_project *project, const char *id, siontower_error *error) {
    const siontower_level *level = siontower_load(project, id, error);
    const siontower_report *report = level ? siontower_check(project, id, error) : NULL;
    bool succeeded = report != NULL;
    if (succeeded) {
        size_t enemies = 0;
        for (size_t i = 0; i < level->node_count; i++)
            enemies += strcmp(level->nodes[i].role, "enemy") == 0;
        printf("%s has %zu nodes, %zu enemies and %zu errors\n", id, level->node_count, enemies,
               report->errors);
    }
    siontower_free(report);
    siontower_free(level);
    return succeeded;
}

int main(int count, char **arguments) {
    siontower_error error;
    const siontower_project *project = siontower_open(count > 1 ? arguments[1] : ".", &error);
    for (size_t i = 0; project && i < project->level_count; i++)
        printf("%s: %s\n", project->levels[i].id, project->levels[i].name);
    bool succeeded =
        project && (!project->level_count || describe(project, project->levels[0].id, &error));
    if (!succeeded)
        fprintf(stderr, "%s\n", error.message);
    siontower_free(project);
    return !succeeded;
}
