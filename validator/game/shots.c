#include "game/shots.h"

static const float FLIGHT_STEP = ST_SPELL_SPEED * ST_FRAME;

// A spell this near an enemy's middle touches it, whichever way it faces.
static float touching_distance(const st_enemy_kind *kind) {
    return kind->half_size.z + ST_SPELL_RADIUS;
}

static bool stops_spell(st_field *field, vec3s player, vec3s spot) {
    st_shape spell = {.kind = ST_SPHERE,
                      .centre = st_vec3(spot.x, player.y + ST_SPELL_LIFT, spot.z),
                      .extent = glms_vec3_fill(ST_SPELL_RADIUS)};
    return st_obstacle_stopping(&field->obstacles, &spell, &field->effort);
}

bool st_has_clear_shot(st_field *field, vec3s from, const st_enemy_kind *kind, vec3s to) {
    vec3s direction = st_direction(st_flat(from), st_flat(to));
    float distance = st_flat_distance(from, to) - touching_distance(kind);
    // However near its mark is, a spell flies for one frame.
    for (size_t frames = 1; field->effort.left; frames++) {
        if (stops_spell(field, from, st_moved(from, direction, (float)frames * FLIGHT_STEP)))
            return false;
        if ((float)frames * FLIGHT_STEP >= distance)
            break;
    }
    return true;
}

// A flight is clear both ways or neither, so rays go outwards from the enemy. Their stride shares
// no factor with their count, which spreads the first few all round.
bool st_find_shot(st_field *field, const st_ground *ground, const st_enemy_kind *kind, vec3s enemy,
                  float nearest, vec3s *spot) {
    enum { RAYS = 360, STRIDE = 137 };
    float furthest = st_flat_distance(enemy, st_bounds_centre(ground->area)) +
                     st_flat_distance(ground->area.min, ground->area.max) / 2;
    for (int ray = 0; ray < RAYS; ray++) {
        vec3s direction = st_compass(ray * STRIDE % RAYS, RAYS);
        for (size_t frames = 0; field->effort.left; frames++) {
            float distance = touching_distance(kind) + (float)frames * FLIGHT_STEP;
            *spot = st_moved(enemy, direction, distance);
            if (distance > furthest || stops_spell(field, field->start, *spot))
                break;
            if (distance >= nearest && st_is_walkable(ground, *spot))
                return true;
        }
    }
    return false;
}
