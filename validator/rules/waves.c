// The kinds and times of enemies.
#include "game/facts.h"
#include "rules/families.h"

// A kind that has a mesh of its own, or that adds to another's name, is one that the config lacks.
static const char *meant_kind(st_check *check, const st_node *node, const st_dictionary *known) {
    const char *kind = node->subject->text, *meant = st_match_spelling(kind, known);
    if (st_match_case(kind, known).any)
        return meant;
    if (st_is_mesh_named_after(check, node, kind) ||
        st_match_case(st_format(check->scratch, "%s.mesh", kind), st_known_files(check, ".mesh"))
            .any)
        return NULL;
    const char *nearest = st_look_up_nearest(kind, known);
    return meant || (nearest && strlen(kind) <= strlen(nearest) && st_is_sure_match(kind, nearest))
               ? nearest
               : NULL;
}

static void check_kind(st_check *check, const st_level *level, const st_node *node) {
    const char *kind = node->subject->text;
    const st_strings *kinds = &check->config->enemy_kinds;
    if (st_strings_have(kinds, kind))
        return;
    if (st_is_stand_in_kind(kind)) {
        if (st_is_playable(check, level))
            st_flag(check, ST_ENEMY_KIND_STAND_IN, st_at_content(level, node),
                    "the game has no enemy \"%s\" to fight", kind);
        return;
    }
    const st_dictionary *known = st_known_enemy_kinds(check);
    const char *meant = meant_kind(check, node, known);
    st_at at = st_at_wrong_subject(check, level, node, meant);
    st_finding *finding =
        st_flag(check, ST_ENEMY_KIND_UNKNOWN, at, "there is no enemy kind \"%s\"", kind);
    if (!finding)
        return;
    st_help(check, finding, "use %s", st_strings_join(check->scratch, kinds, "or"));
    st_help_nearest(check, finding, kind, known);
    finding->meant_subject = st_copy_string(check->arena, meant);
}

// enemy.goblin.2.5 is enemy number 5, if a level numbers its enemies in that short way.
static bool uses_short_numbers(const st_level *level) {
    ST_EACH (node, level->scene->nodes) {
        st_span number =
            node->role == ST_ROLE_ENEMY ? st_name_parse(node->content_name).number : (st_span){0};
        if (number.size == 1 && number.data[0] != '5')
            return true;
    }
    return false;
}

static void check_time(st_check *check, const st_level *level, const st_node *node,
                       bool has_short_numbers) {
    st_name name = st_name_parse(node->content_name);
    st_at at = st_at_content(level, node);
    float seconds;
    if (!st_node_seconds(node, &seconds))
        st_flag(check, ST_ENEMY_TIME_INVALID, at, "the enemy's time \"%.*s\" is not a number",
                ST_SPAN_ARGS(name.seconds));
    else if (!name.number.size && st_is_blender_suffix(name.seconds))
        st_flag(check, ST_ENEMY_TIME_SUFFIX, at, "\"%s\" appears after %g s", node->content_name,
                seconds);
    else if (!has_short_numbers && st_span_is(name.number, "5") && name.number.data[-1] == '.')
        st_flag(check, ST_ENEMY_TIME_FRACTION, at, "\"%s\" appears after %g s, not %g.5",
                node->content_name, seconds, seconds);
}

static void check_gaps(st_check *check, const st_level *level) {
    enum { LONGEST_WAIT = 600 };
    st_spawns spawns = st_level_spawns(check->scratch, level);
    float before = 0;
    ST_EACH (spawn, spawns) {
        if (spawn->seconds - before > LONGEST_WAIT)
            st_flag(check, ST_WAVE_LATE, st_at_content(level, spawn->node),
                    "no enemy comes between %g s and this one at %g s", before, spawn->seconds);
        before = spawn->seconds;
    }
}

void st_check_waves(st_check *check, const st_level *level) {
    // A backdrop's enemies only pose, so their times mean nothing.
    bool is_playable = st_is_playable(check, level), has_short_numbers = uses_short_numbers(level);
    ST_EACH (node, level->scene->nodes) {
        if (node->role != ST_ROLE_ENEMY)
            continue;
        check_kind(check, level, node);
        if (is_playable)
            check_time(check, level, node, has_short_numbers);
    }
    if (is_playable)
        check_gaps(check, level);
}
