// A character is drawn one unit tall, standing on its origin and facing +z.
#include "native/play/session.h"

#include <assert.h>

#define PAINT(red, green, blue)                                                                    \
    {                                                                                              \
        { red, green, blue, 1 }                                                                    \
    }

typedef struct {
    float height, girth; // the girth is that of its trunk, in heights
    vec4s skin, trunk, eyes;
    vec3s horn; // from the side of the head to the tip of a horn or an ear, or zero
    float head;
} build;

static const build WIZARD = {.height = 1.55F,
                             .girth = 0.15F,
                             .skin = PAINT(1, 0.8F, 0.64F),
                             .trunk = PAINT(0.45F, 0.36F, 1),
                             .eyes = PAINT(0.1F, 0.1F, 0.2F),
                             .head = 0.11F};
// In the order of st_enemy_kinds, and in the colours of their routes.
static const build ENEMIES[] = {{.height = 1.15F,
                                 .girth = 0.19F,
                                 .skin = PAINT(0.5F, 0.88F, 0.3F),
                                 .trunk = PAINT(0.6F, 0.42F, 0.22F),
                                 .eyes = PAINT(1, 0.15F, 0.1F),
                                 .horn = {{0.2F, 0.07F, -0.03F}},
                                 .head = 0.17F},
                                {.height = 1.85F,
                                 .girth = 0.17F,
                                 .skin = PAINT(1, 0.35F, 0.15F),
                                 .trunk = PAINT(0.75F, 0.15F, 0.12F),
                                 .eyes = PAINT(1, 1, 0.3F),
                                 .horn = {{0.07F, 0.2F, 0.03F}},
                                 .head = 0.11F},
                                {.height = 2.4F,
                                 .girth = 0.28F,
                                 .skin = PAINT(0.76F, 0.62F, 0.78F),
                                 .trunk = PAINT(0.62F, 0.48F, 0.68F),
                                 .eyes = PAINT(0.4F, 1, 1),
                                 .head = 0.11F}};
static_assert(ST_COUNT(ENEMIES) == ST_COUNT(st_enemy_kinds), "each kind has a build");

static const float SHOULDER = 0.68F, HIP = 0.36F, ARM = 0.33F;
static const float SECONDS_TO_FALL = 0.5F, STRIDES_A_SECOND = 2.2F;

// Angles are forwards, from hanging straight down.
typedef struct {
    float stride, arms, lean, flash;
} pose;

static const build *build_of(const st_actor *actor) {
    return actor->kind ? &ENEMIES[actor->kind - st_enemy_kinds] : &WIZARD;
}

float st_character_height(const st_actor *actor) {
    return build_of(actor)->height;
}

static pose falling(float seconds) {
    return (pose){.lean = -GLM_PI_2f * glm_smoothstep(0, SECONDS_TO_FALL, seconds)};
}

// An enemy's arms go up until its blow lands. The player's are out from the start.
static pose attacking(const st_actor *actor) {
    if (!actor->kind)
        return (pose){.arms =
                          1.4F * (1 - glm_smoothstep(0.6F, 1, actor->elapsed / ST_CAST_LENGTH))};
    float part = actor->elapsed / actor->kind->attack_length;
    float raised = glm_smoothstep(0, ST_BLOW_MOMENT * 0.7F, part),
          struck = glm_smoothstep(ST_BLOW_MOMENT * 0.8F, ST_BLOW_MOMENT, part),
          left = 1 - glm_smoothstep(0.5F, 1, part);
    return (pose){.arms = (2.8F * raised - 1.6F * struck) * left,
                  .lean = (0.6F * struck - 0.2F * raised) * left};
}

static pose pose_of(const st_play_session *session, const st_actor *actor) {
    if (!actor->kind && !actor->health)
        return falling((float)st_seconds(session->frames_fallen));
    if (actor->activity >= ST_DYING)
        return falling(actor->elapsed);
    if (actor->activity == ST_HURT)
        return (pose){.arms = 0.6F, .lean = -0.3F, .flash = glm_max(0.9F - actor->elapsed, 0.2F)};
    if (actor->activity == ST_ATTACKING)
        return attacking(actor);
    float pace = actor->activity == ST_RUNNING ? glm_min(glms_vec3_norm(actor->velocity), 1) : 0;
    float phase =
        2 * GLM_PIf * STRIDES_A_SECOND * actor->elapsed / (actor->kind ? 1 : ST_PLAYER_PACE);
    return (pose){.stride = 0.7F * pace * sinf(phase), .lean = 0.12F * pace};
}

// Returns where its end is.
static vec3s draw_swung(st_brush *brush, vec3s joint, float length, float angle, float radius,
                        vec4s colour) {
    vec3s end = st_moved(joint, st_vec3(joint.x / 2, -cosf(angle), sinf(angle)), length);
    st_brush_limb(brush, joint, radius, end, radius * 0.8F, colour);
    return end;
}

static void draw_side(st_brush *brush, const build *look, pose held, float side, vec3s *hand) {
    float thick = look->girth * 0.36F, brow = 1 - look->head;
    draw_swung(brush, st_vec3(side * look->girth / 2, HIP, 0), HIP, side * held.stride, thick,
               look->skin);
    vec3s shoulder = st_vec3(side * look->girth, SHOULDER, 0);
    st_brush_ball(brush, shoulder, glms_vec3_fill(thick * 1.2F), look->trunk);
    *hand = draw_swung(brush, shoulder, ARM, held.arms - side * held.stride, thick * 0.85F,
                       look->trunk);
    st_brush_ball(brush, *hand, glms_vec3_fill(thick), look->skin);
    st_brush_ball(brush, st_vec3(side * look->head * 0.4F, brow, look->head * 0.85F),
                  glms_vec3_fill(look->head * 0.2F), look->eyes);
    vec3s temple = st_vec3(side * look->head * 0.6F, brow + look->head * 0.2F, 0);
    if (look->horn.x)
        st_brush_limb(brush, temple, look->head * 0.4F,
                      glms_vec3_add(temple, glms_vec3_mul(look->horn, st_vec3(side, 1, 1))), 0,
                      look->skin);
}

static void draw_robe_hat_and_staff(st_brush *brush, vec3s hand, st_spell_id spell) {
    const vec4s wood = PAINT(0.62F, 0.42F, 0.22F), gold = PAINT(1, 0.82F, 0.3F);
    st_brush_limb(brush, st_vec3(0, 0.14F, 0), 0.23F, st_vec3(0, 0.6F, 0), 0.12F, WIZARD.trunk);
    st_brush_limb(brush, st_vec3(0, 0.94F, 0), 0.19F, st_vec3(0, 0.98F, 0), 0.1F, WIZARD.trunk);
    st_brush_limb(brush, st_vec3(0, 0.97F, 0), 0.115F, st_vec3(0, 1, 0), 0.105F, gold);
    st_brush_limb(brush, st_vec3(0, 0.99F, 0), 0.1F, st_vec3(0, 1.22F, -0.06F), 0, WIZARD.trunk);
    vec3s along = st_vec3(0, 1, 0.2F), tip = st_moved(hand, along, 0.45F);
    st_brush_limb(brush, st_moved(hand, along, -0.3F), 0.016F, tip, 0.02F, wood);
    st_brush_ball(brush, tip, glms_vec3_fill(0.06F), glms_vec4(st_spell_colours[spell], 1));
}

void st_draw_character(st_brush *brush, const st_play_session *session, const st_actor *actor,
                       st_spell_id spell) {
    const build *look = build_of(actor);
    pose held = pose_of(session, actor);
    mat4s turned = glms_rotate_y(glms_translate_make(actor->position),
                                 atan2f(actor->facing.x, actor->facing.z));
    brush->place = glms_scale_uni(glms_rotate_x(turned, held.lean), look->height);
    brush->tint =
        actor->kind ? (vec4s){{1, 1, 1, held.flash}} : (vec4s){{1, 0.1F, 0.1F, held.flash}};
    st_brush_ball(brush, st_vec3(0, 0.54F, 0), st_vec3(look->girth, 0.27F, look->girth * 0.85F),
                  look->trunk);
    st_brush_ball(brush, st_vec3(0, 1 - look->head, 0), glms_vec3_fill(look->head), look->skin);
    vec3s hand;
    draw_side(brush, look, held, 1, &hand);
    draw_side(brush, look, held, -1, &hand);
    if (!actor->kind)
        draw_robe_hat_and_staff(brush, hand, spell);
}
