// A player who casts only with time to spare, runs when there is none, and rests when its mana is
// low. It goes by what a person sees, and thinks five times a second.
#include "game/shots.h"
#include "playtest/components.h"
#include "playtest/footwork.h"

enum {
    FRAMES_A_THOUGHT = ST_FRAMES_A_SECOND / 5,
    RESTED_MANA = 30,
    PLENTY_OF_MANA = 60,
    FRAMES_BEFORE_HUNTING = 8 * ST_FRAMES_A_SECOND,
};

static const float CAST_SECONDS = ST_CAST_LENGTH / ST_PLAYER_PACE, SPARE_SECONDS = 0.3F;
// Enemies slow down for each dot of their path, and make about this part of their top speed.
static const float ENEMY_PACE = 0.6F;

typedef struct {
    st_component component;
    st_footwork feet;
    float range;
    bool is_resting;
    size_t next_thought, last_busy;
} pilot;

// The soonest that an enemy's blow could land on a player who stays where it is.
static float seconds_to_blow(const st_actor *enemy, const st_actor *player) {
    const st_enemy_kind *kind = enemy->kind;
    float gap = glms_vec3_distance(enemy->position, player->position) - ST_ATTACK_RANGE;
    float windup = ST_BLOW_MOMENT * kind->attack_length, busy = 0;
    if (!enemy->health || (enemy->has_no_way && gap > 0))
        return INFINITY;
    if (enemy->activity == ST_ATTACKING && enemy->elapsed <= windup && gap <= 0)
        return windup - enemy->elapsed;
    if (enemy->activity >= ST_ATTACKING)
        busy = (enemy->activity == ST_HURT ? kind->flinch_length : kind->attack_length) -
               enemy->elapsed;
    return busy + glm_max(gap, 0) / (kind->speed * ENEMY_PACE) + windup;
}

// A spell that lands first makes its target flinch, which buys that much time.
static bool has_time_to_cast(const st_world *world, const st_actor *target) {
    for (size_t i = 0; i < world->enemy_count; i++) {
        const st_actor *enemy = world->enemies[i];
        float seconds = seconds_to_blow(enemy, &world->player),
              flight = st_flat_distance(enemy->position, world->player.position) / ST_SPELL_SPEED;
        if (enemy == target && flight < seconds)
            seconds =
                flight + enemy->kind->flinch_length + ST_BLOW_MOMENT * enemy->kind->attack_length;
        else if (seconds < CAST_SECONDS + SPARE_SECONDS)
            return false;
        if (seconds < CAST_SECONDS)
            return false;
    }
    return true;
}

// A little ahead of one that runs.
static vec3s mark_of(const st_actor *enemy, const st_actor *player) {
    const float lead = 0.7F;
    float flight = st_flat_distance(enemy->position, player->position) / ST_SPELL_SPEED;
    return st_moved(enemy->position, enemy->velocity,
                    enemy->activity == ST_RUNNING ? lead * flight : 0);
}

static bool is_worth_a_spell(st_world *world, const st_actor *target) {
    vec3s from = st_flat(world->player.position), mark = st_flat(mark_of(target, &world->player));
    for (size_t i = 0; i < world->enemy_count; i++) {
        const st_actor *other = world->enemies[i];
        vec3s spot = st_flat(other->position);
        // One that flinches or lies dead soaks spells up.
        if (other->activity >= ST_HURT &&
            (other == target || glms_vec3_distance(spot, st_nearest_on_segment(spot, from, mark)) <
                                    other->kind->half_size.x + ST_SPELL_RADIUS))
            return false;
    }
    return st_has_clear_shot(world->field, world->player.position, target->kind, mark);
}

// Range is no reason to spare one that cannot come.
static const st_actor *choose_target(const pilot *self, st_world *world) {
    const st_actor *best = NULL;
    float least = INFINITY;
    for (size_t i = 0; i < world->enemy_count; i++) {
        const st_actor *enemy = world->enemies[i];
        float distance = st_flat_distance(enemy->position, world->player.position);
        if (distance < least && (distance < self->range || enemy->has_no_way) &&
            has_time_to_cast(world, enemy) && is_worth_a_spell(world, enemy)) {
            best = enemy;
            least = distance;
        }
    }
    return best;
}

// The cheapest way to kill, where each cast costs its mana and a price for its time.
static int cost_to_kill(int health, int mana, int price, const st_spell **first) {
    int least = health > 0 ? INT32_MAX / 2 : 0;
    for (const st_spell *spell = st_spells; health > 0 && spell < st_spells + ST_SPELLS; spell++) {
        const st_spell *next;
        int cost =
            spell->mana + price + cost_to_kill(health - spell->damage, INT32_MAX, price, &next);
        if (spell->mana <= mana && cost <= least) {
            least = cost;
            *first = spell;
        }
    }
    return least;
}

static void cast_at(st_world *world, const st_actor *target) {
    const st_spell *spell = &st_spells[ST_FIRE];
    int mana = world->player.mana;
    cost_to_kill(target->health, mana, mana >= PLENTY_OF_MANA ? 3 : 1, &spell);
    st_world_send(world, (st_message){.type = ST_TOLD_TO_CAST,
                                      .actor = &world->player,
                                      .spell = spell,
                                      .vector = mark_of(target, &world->player)});
}

// Goes after the enemies that do not come, one after the other.
static void hunt(pilot *self, st_world *world) {
    const st_actor *quarry =
        world->enemies[world->frame / FRAMES_BEFORE_HUNTING % world->enemy_count];
    vec3s spot;
    for (int i = 0; i < 2 && self->feet.ground; i++) {
        float nearest = i ? 0 : glm_min(self->range, 2 * ST_ATTACK_RANGE);
        if (st_find_shot(world->field, self->feet.ground, quarry->kind, quarry->position, nearest,
                         &spot)) {
            st_head_for(&self->feet, world, spot);
            break;
        }
    }
    self->last_busy = world->frame;
}

static void think(pilot *self, st_world *world) {
    int mana = world->player.mana;
    self->is_resting = mana < (self->is_resting ? RESTED_MANA : st_spells[ST_FIRE].mana);
    const st_actor *target = self->is_resting ? NULL : choose_target(self, world);
    if (target || !world->enemy_count) {
        st_halt(&self->feet);
        self->last_busy = world->frame;
        if (target)
            cast_at(world, target);
    } else if (!has_time_to_cast(world, NULL)) {
        st_run_away(&self->feet, world);
    } else if (!self->feet.way.count) {
        st_halt(&self->feet);
        if (world->frame - self->last_busy > FRAMES_BEFORE_HUNTING && !self->is_resting)
            hunt(self, world);
    }
}

static void update(st_component *component, st_world *world) {
    pilot *self = (pilot *)component;
    if (world->player.activity > ST_RUNNING)
        return;
    if (world->frame >= self->next_thought) {
        think(self, world);
        self->next_thought = world->frame + FRAMES_A_THOUGHT;
    }
    st_take_step(&self->feet, world);
}

void st_add_kiting_pilot(st_world *world, st_playtest_options options) {
    pilot *self =
        ST_MAKE(world->arena, pilot, .component = {.priority = ST_PILOT_PRIORITY, .update = update},
                .feet = st_footwork_new(world), .range = options.range);
    st_world_add(world, &self->component);
}
