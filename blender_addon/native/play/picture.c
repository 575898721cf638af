// All that Play Here draws in the level.
#include "native/convert/axes.h"
#include "native/play/session.h"

const vec3s st_spell_colours[ST_SPELLS] = {[ST_FIRE] = {{1, 0.5F, 0.12F}},
                                           [ST_GEA] = {{0.35F, 0.95F, 0.3F}},
                                           [ST_BLIZZARD] = {{0.45F, 0.82F, 1}}};

enum { BURST_FRAMES = 24, TAIL_PUFFS = 6 };

// Above the floor of the game's levels, and of one that is drawn at 0.
static const float MARK_HEIGHT = 0.11F;

typedef struct {
    st_brush solid, sheer;
    mat3s screen; // right, up, and towards the camera
} layers;

static st_brush *facing_camera(layers *self, vec3s position) {
    self->sheer.place = glms_translate_make(position);
    glm_mat4_ins3(self->screen.raw, self->sheer.place.raw);
    return &self->sheer;
}

static st_brush *on_floor(layers *self, vec3s position) {
    position.y = MARK_HEIGHT;
    self->sheer.place = glms_rotate_x(glms_translate_make(position), -GLM_PI_2f);
    return &self->sheer;
}

static void draw_shadow(layers *self, vec3s position, float radius) {
    st_brush_ring(on_floor(self, position), 0, radius, (vec4s){{0, 0, 0, 0.65F}}, 0);
}

// A notch for each point of health, so that the casts that are needed can be counted.
static void draw_health(layers *self, const st_actor *enemy) {
    const float notch = 0.15F, half_height = 0.05F, rim = 0.018F, clearance = 0.45F;
    const vec4s dark = {{0.05F, 0.05F, 0.05F, 0.85F}}, red = {{1, 0.25F, 0.2F, 1}};
    st_brush *brush = facing_camera(
        self, st_moved(enemy->position, GLMS_YUP, st_character_height(enemy) + clearance));
    float half_width = notch * (float)enemy->kind->health / 2;
    st_brush_bar(brush, (vec2s){{-half_width - rim, -half_height - rim}},
                 (vec2s){{half_width + rim, half_height + rim}}, dark);
    for (int i = 0; i < enemy->health; i++) {
        float left = notch * (float)i - half_width;
        st_brush_bar(brush, (vec2s){{left + rim / 2, -half_height}},
                     (vec2s){{left + notch - rim / 2, half_height}}, red);
    }
}

static vec4s colour_of(const st_spell *spell, float opacity) {
    return glms_vec4(st_spell_colours[spell - st_spells], opacity);
}

static void draw_flight(layers *self, const st_flight *flight) {
    const float seconds_between_puffs = 0.018F;
    for (int i = TAIL_PUFFS - 1; i >= 0; i--) {
        float strength = 1 - (float)i / TAIL_PUFFS;
        vec3s at =
            st_moved(flight->ball.centre, flight->velocity, -seconds_between_puffs * (float)i);
        st_brush_ring(facing_camera(self, at), 0, ST_SPELL_RADIUS * (1 + 1.5F * strength),
                      colour_of(flight->spell, strength), 0);
    }
    st_brush_ring(facing_camera(self, flight->ball.centre), 0, ST_SPELL_RADIUS,
                  (vec4s){{1, 1, 0.95F, 1}}, 0.2F);
}

static void draw_burst(layers *self, const st_burst *burst, size_t frame) {
    if (!burst->spell || frame - burst->frame >= BURST_FRAMES)
        return;
    float part = (float)(frame - burst->frame) / BURST_FRAMES, radius = 0.4F + sqrtf(part);
    // In front of what it has hit.
    st_brush *brush = facing_camera(self, st_moved(burst->position, self->screen.col[2], 0.5F));
    st_brush_ring(brush, 0, radius, colour_of(burst->spell, 1 - part), 0);
    st_brush_ring(brush, radius * 0.7F, radius * 0.8F, colour_of(burst->spell, 0), 1 - part);
}

static void draw_aim(layers *self, vec3s aim, const st_spell *spell) {
    st_brush_ring(on_floor(self, aim), 0.26F, 0.33F, colour_of(spell, 0.9F), 0.9F);
}

st_play_picture st_do_draw_play(st_arena *arena, const st_draw_play_call *call) {
    const st_play_session *session = call->session;
    const st_world *world = session->game.world;
    layers self = {{.arena = arena},
                   {.arena = arena},
                   glms_quat_mat3(st_orbit_camera(&session->game.orbit).rotation)};
    self.solid.light = glms_vec3_normalize(glms_mat3_mulv(self.screen, st_vec3(-0.5F, 0.6F, 0.7F)));
    for (size_t i = 0; i <= world->enemy_count; i++) {
        const st_actor *actor = i < world->enemy_count ? world->enemies[i] : &world->player;
        st_draw_character(&self.solid, session, actor, call->spell);
        draw_shadow(&self, actor->position, 2 * st_actor_box(actor).extent.x);
    }
    if (call->aim && world->player.health)
        draw_aim(&self, st_from_blender(*call->aim), &st_spells[call->spell]);
    ST_EACH (flight, world->flights)
        draw_flight(&self, flight);
    for (size_t i = 0; i < ST_BURSTS_KEPT; i++)
        draw_burst(&self, &session->bursts.latest[i], world->frame);
    for (size_t i = 0; i < world->enemy_count; i++)
        if (world->enemies[i]->health)
            draw_health(&self, world->enemies[i]);
    return (st_play_picture){st_brush_layer(&self.solid), st_brush_layer(&self.sheer)};
}
