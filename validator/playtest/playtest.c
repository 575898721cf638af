// Sets a playtest up, and runs it until it is decided or nothing happens any more.
#include "game/components.h"
#include "game/queue.h"
#include "playtest/components.h"

enum { LONGEST_SECONDS = 4 * 3600 };

const char *const st_pilot_names[] = {"idle", "stand", "kite", NULL};
const char *const st_outcome_names[3] = {"undecided", "won", "lost"};

st_hindrance st_hindrance_of(const st_level *level) {
    if (!level->scene->document.is_readable)
        return ST_UNREADABLE_SCENE;
    if (!level->player)
        return ST_WITHOUT_PLAYER;
    if (!st_level_surface(level))
        return ST_WITHOUT_NAVMESH;
    if (!st_level_routes(level))
        return ST_ENDLESS_NAVMESH;
    ST_EACH (node, level->scene->nodes) {
        float seconds;
        if (node->role == ST_ROLE_ENEMY && !st_node_seconds(node, &seconds))
            return ST_UNTIMED_ENEMY;
    }
    return ST_PLAYABLE;
}

const char *st_why_unplayable(const st_level *level) {
    const char *const reasons[] = {
        [ST_UNREADABLE_SCENE] = st_words("the scene cannot be read"),
        [ST_WITHOUT_PLAYER] = st_words("the level has no player"),
        [ST_WITHOUT_NAVMESH] = st_words("the level has no navmesh that can be read"),
        [ST_ENDLESS_NAVMESH] =
            st_words("the game takes minutes, or for ever, to load the level's navmesh"),
        [ST_UNTIMED_ENEMY] = st_words("an enemy's time is not a number")};
    return reasons[st_hindrance_of(level)];
}

st_outcome st_outcome_in(const st_world *world) {
    return !world->player.health                          ? ST_LOST
           : world->enemy_count || world->enemies_to_come ? ST_UNDECIDED
                                                          : ST_WON;
}

static bool have_all_arrived(const st_world *world, const st_playtest *results) {
    for (size_t i = 0; i < world->enemy_count; i++)
        if (!results->enemies.items[world->enemies[i]->number].has_reached)
            return false;
    return true;
}

static bool goes_on(const st_world *world, const st_playtest *results, double deadline) {
    if (!world->player.health)
        return false;
    if (world->enemies_to_come && world->enemy_count < ST_MOST_ENEMIES_ALIVE)
        return true;
    bool is_over =
        results->options.pilot == ST_IDLE ? have_all_arrived(world, results) : !world->enemy_count;
    return !is_over && st_seconds(world->frame) < deadline;
}

static void play(st_arena *arena, st_playtest *results, st_spawns spawns) {
    st_world *world = st_world_new(arena, results->field, results->field->start);
    double deadline = 0;
    if (results->options.pilot == ST_STAND)
        st_add_standing_pilot(world, results->options);
    else if (results->options.pilot == ST_KITE)
        st_add_kiting_pilot(world, results->options);
    st_add_player(world, results->options.pilot == ST_IDLE);
    st_add_contacts(world);
    st_add_spells(world);
    st_add_spawner(world, spawns, 0);
    st_add_recorder(world, results, &deadline);
    do
        results->is_cut_short = !st_world_step(world) || st_seconds(world->frame) > LONGEST_SECONDS;
    while (!results->is_cut_short && goes_on(world, results, deadline));
    results->end = st_seconds(world->frame - 1);
    results->health = world->player.health;
    results->outcome = results->is_cut_short ? ST_UNDECIDED : st_outcome_in(world);
}

const st_playtest *st_run_playtest(st_arena *arena, const st_level *level,
                                   st_playtest_options options) {
    if (st_why_unplayable(level))
        st_fail("cannot playtest: %s; check it with stvalidate", st_why_unplayable(level));
    st_playtest *results =
        ST_MAKE(arena, st_playtest, .options = options,
                .field = st_field_of(arena, level, ST_PLAYTEST_EFFORT), .peak = INFINITY);
    st_spawns spawns = st_spawn_queue(arena, level);
    ST_EACH (spawn, spawns)
        ST_PUSH(arena, results->enemies,
                (st_enemy_record){.node = spawn->node,
                                  .kind = st_kind_of(spawn->node),
                                  .due = spawn->seconds,
                                  .spawns = INFINITY,
                                  .dies = INFINITY,
                                  .vanishes = INFINITY,
                                  .arrives = INFINITY});
    play(arena, results, spawns);
    st_summarise_playtest(arena, results);
    return results;
}
