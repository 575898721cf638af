// Names that collide, or that miss their role.
#include "base/distinct.h"
#include "level/near_miss.h"
#include "rules/families.h"

static const char *const forms[ST_ROLES] = {
    [ST_ROLE_BODY] = "scene-<type>.<number>",
    [ST_ROLE_ENEMY] = ST_WORDS("enemy.<kind>.<whole seconds>, with at most one .<number> after it"),
    [ST_ROLE_PARTICLE] = "particle.<template>.<number>"};

static const char *const meanings[ST_ROLES] = {
    [ST_ROLE_BODY] = ST_WORDS("a body"),         [ST_ROLE_ENEMY] = ST_WORDS("an enemy"),
    [ST_ROLE_PARTICLE] = ST_WORDS("a particle"), [ST_ROLE_PLAYER] = ST_WORDS("the player"),
    [ST_ROLE_RELIC] = ST_WORDS("the relic"),     [ST_ROLE_NAVMESH] = ST_WORDS("the navMesh")};

static bool is_taken_role(const st_level *level, st_role role) {
    return (role == ST_ROLE_PLAYER && level->player) || (role == ST_ROLE_RELIC && level->relic) ||
           (role == ST_ROLE_NAVMESH && level->navmesh_node);
}

static st_role check_near_miss(st_check *check, const st_level *level, const st_node *node,
                               const st_vocabulary *known) {
    st_near_miss miss = st_near_miss_of(check->scratch, known, node->content_name);
    if (miss.role == ST_ROLE_PROP)
        return miss.role;
    bool is_taken = is_taken_role(level, miss.role);
    st_finding *finding =
        st_flag(check, miss.role == ST_ROLE_BODY ? ST_BODY_NEAR_MISS : ST_NAME_NEAR_MISS,
                st_at_misnamed(level, node, miss.is_sure && !is_taken ? miss.name : NULL),
                "\"%s\" is not read as %s", node->content_name, st_words(meanings[miss.role]));
    if (!finding)
        return miss.role;
    if (is_taken) {
        st_help(check, finding,
                "the level already has its %s: delete this one, or call it something else",
                miss.name);
    } else if (miss.name) {
        st_help(check, finding, "did you mean \"%s\"?", miss.name);
        finding->meant_name = miss.is_sure ? st_copy_string(check->arena, miss.name) : NULL;
    } else {
        st_help(check, finding, "name it %s", st_words(forms[miss.role]));
    }
    return miss.role;
}

static void check_node_name(st_check *check, const st_level *level, const st_node *node) {
    if (node->name == node->content_name || node->content == ST_LIGHT ||
        node->content == ST_CAMERA || node->is_flawed)
        return;
    st_role promised = st_name_parse(node->name).role;
    if (promised != ST_ROLE_PROP && node->role == ST_ROLE_PROP)
        st_flag(check, ST_NODE_ROLE_IGNORED, st_at_node(level, node),
                "the node \"%s\" has no entity with the role %s", node->name,
                st_role_names[promised]);
}

// Ogre keeps the names of each of these apart.
typedef enum { NODE, ENTITY, LIGHT, PARTICLE_SYSTEM, UNNAMED } name_kind;

static const char *const kind_names[] = {[NODE] = ST_WORDS("node"),
                                         [ENTITY] = ST_WORDS("entity"),
                                         [LIGHT] = ST_WORDS("light"),
                                         [PARTICLE_SYSTEM] = ST_WORDS("particle")};

// Cameras, and markers other than particles, make nothing that has a name.
static name_kind kind_of_content(const st_node *node) {
    if (node->content != ST_ENTITY)
        return node->content == ST_LIGHT ? LIGHT : UNNAMED;
    return st_role_is_drawn(node->role)     ? ENTITY
           : node->role == ST_ROLE_PARTICLE ? PARTICLE_SYSTEM
                                            : UNNAMED;
}

// Returns whether the name was free.
static bool claim(st_check *check, const st_level *level, const st_node *node, name_kind kind,
                  uint32_t *first_line) {
    if (!*first_line) {
        *first_line = (kind == NODE ? node->place : node->content_place).line;
        return true;
    }
    st_at at = (kind == NODE ? st_at_node : st_at_content)(level, node);
    const char *what = kind_names[kind], *name = kind == NODE ? node->name : node->content_name;
    if (name[0])
        st_flag(check, ST_NAME_DUPLICATE, at, "the %s name \"%s\" is already used%s",
                st_words(what), name, st_line_note(check, *first_line));
    else
        st_flag(check, ST_NAME_DUPLICATE, at,
                "this %s's name is empty, like that of another%s" ST_MEND
                "give each a name of its own",
                st_words(what), st_line_note(check, *first_line));
    return false;
}

// Numbering the names all at once is several times faster than a map of them.
static void check_unique(st_check *check, const st_level *level) {
    const char **names = ST_ARRAY(check->scratch, const char *, 2 * level->scene->nodes.count);
    size_t count = 0, distinct;
    ST_EACH (node, level->scene->nodes) {
        names[count++] = node->name;
        if (node->content_name != node->name)
            names[count++] = node->content_name;
    }
    const uint32_t *numbers = st_number_distinct_strings(check->scratch, names, count, &distinct);
    uint32_t *first_lines[UNNAMED];
    for (name_kind kind = 0; kind < UNNAMED; kind++)
        first_lines[kind] = ST_ARRAY(check->scratch, uint32_t, distinct);
    ST_EACH (node, level->scene->nodes) {
        uint32_t of_node = *numbers++;
        uint32_t of_content = node->content_name != node->name ? *numbers++ : of_node;
        name_kind kind = kind_of_content(node);
        // A second relic, and a name that is left out altogether, have rules of their own.
        bool is_second_relic =
            node->role == ST_ROLE_RELIC && node != level->relic && st_is_playable(check, level);
        if (kind == UNNAMED || is_second_relic ||
            (node->is_flawed && !(node->name[0] && node->content_name[0])))
            continue;
        bool was_free =
            kind == PARTICLE_SYSTEM || claim(check, level, node, NODE, &first_lines[NODE][of_node]);
        if (was_free || node->name != node->content_name)
            claim(check, level, node, kind, &first_lines[kind][of_content]);
    }
}

const uint8_t *st_check_names(st_check *check, const st_level *level) {
    uint8_t *meant_roles = ST_ARRAY(check->scratch, uint8_t, level->scene->nodes.count);
    st_vocabulary known = {.enemy_kinds = &check->config->enemy_kinds};
    if (level->has_media) {
        known.templates = &st_project_library(check->project)->particles.names;
        known.body_types = &level->catalog->names;
    }
    for (size_t i = 0; i < level->scene->nodes.count; i++) {
        const st_node *node = &level->scene->nodes.items[i];
        bool is_prop = node->content == ST_ENTITY && node->role == ST_ROLE_PROP;
        meant_roles[i] =
            is_prop ? (uint8_t)check_near_miss(check, level, node, &known) : node->role;
        if (meant_roles[i] == node->role)
            check_node_name(check, level, node);
    }
    check_unique(check, level);
    return meant_roles;
}
