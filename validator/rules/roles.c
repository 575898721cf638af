// What every playable level has: one player, one relic, one navmesh, and enemies.
#include "base/suggest.h"
#include "rules/families.h"

typedef struct {
    st_role role;
    st_rule_id missing, duplicate;
} required_role;

static const required_role required[] = {
    {ST_ROLE_PLAYER, ST_PLAYER_MISSING, ST_PLAYER_DUPLICATE},
    {ST_ROLE_RELIC, ST_RELIC_MISSING, ST_RELIC_DUPLICATE},
    {ST_ROLE_NAVMESH, ST_NAVMESH_MISSING, ST_NAVMESH_DUPLICATE},
    {ST_ROLE_ENEMY, ST_ENEMY_MISSING, ST_RULE_COUNT},
};

static void flag_missing(st_check *check, const st_level *level, const required_role *wanted) {
    const char *name = st_role_names[wanted->role];
    const st_node *misspelt = NULL;
    size_t alike = 0;
    ST_EACH (node, level->scene->nodes)
        if (wanted->role != ST_ROLE_ENEMY && node->content == ST_ENTITY &&
            node->role == ST_ROLE_PROP && st_resembles(node->content_name, name) && !alike++)
            misspelt = node;
    // A layer, a prayer and a planter are props.
    bool is_sure = alike == 1 && st_is_mistyping(misspelt->content_name, name);
    st_finding *finding = st_flag(check, wanted->missing,
                                  misspelt ? st_at_misnamed(level, misspelt, is_sure ? name : NULL)
                                           : st_at_scene(level),
                                  "the level has no %s", name);
    if (finding && misspelt) {
        st_help(check, finding, "did you mean \"%s\" for \"%s\"?", name, misspelt->content_name);
        finding->meant_name = is_sure ? name : NULL;
    }
}

static void check_role(st_check *check, const st_level *level, const uint8_t *meant_roles,
                       const required_role *wanted) {
    const st_node *first = NULL;
    bool is_attempted = false;
    ST_EACH (node, level->scene->nodes) {
        bool has_role =
            wanted->role == ST_ROLE_RELIC ? st_node_is_relic(node) : node->role == wanted->role;
        is_attempted |= has_role || *meant_roles == wanted->role;
        meant_roles++;
        if (has_role && first && wanted->duplicate != ST_RULE_COUNT)
            st_flag(check, wanted->duplicate, st_at_content(level, node),
                    "the level already has a %s, \"%s\"%s", st_role_names[wanted->role],
                    st_node_label(first), st_line_note(check, first->content_place.line));
        else if (has_role && !first)
            first = node;
    }
    if (!is_attempted)
        flag_missing(check, level, wanted);
}

void st_check_roles(st_check *check, const st_level *level, const uint8_t *meant_roles) {
    for (size_t i = 0; i < ST_COUNT(required); i++)
        check_role(check, level, meant_roles, &required[i]);
}
