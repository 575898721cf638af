#include "python/rules.h"

#include "game/ground.h"
#include "game/journey.h"
#include "game/path.h"
#include "python/interpreter.h"

// One request of Python's about the level that is being checked, and the reply to it.
typedef struct {
    st_check *check;
    const st_level *level;
    st_arena *scratch; // lasts for this request
    st_packet request, reply;
    // Made when they are first needed:
    st_field *field;
    const st_ground *ground;
    bool is_surveyed;
} exchange;

static vec3s take_point(st_packet *request) {
    vec3s point;
    for (int i = 0; i < 3; i++)
        point.raw[i] = (float)st_packet_number(request);
    return point;
}

static st_field *field_of(exchange *self) {
    if (!self->field)
        self->field = st_field_of(self->check->scratch, self->level, ST_PLAYTEST_EFFORT);
    return self->field;
}

static void require_effort(const st_field *field) {
    if (!field->effort.left)
        st_fail("the rules are past the limit of what can be simulated for one level");
}

// In metres along the path between two points, or INFINITY.
static void distance(exchange *self) {
    vec3s start = st_flat(take_point(&self->request)), goal = st_flat(take_point(&self->request));
    st_field *field = field_of(self);
    st_path path = {.arena = self->scratch};
    bool has_way = field->routes && st_path_lay(&path, field->routes, start, goal, &field->effort);
    require_effort(field);
    ST_PACKET_ADD(&self->reply, has_way ? st_path_length(&path) : INFINITY);
}

// An enemy's run from its marker to a player with the second marker.
static void journey(exchange *self) {
    vec3s start = take_point(&self->request), goal = take_point(&self->request);
    const st_enemy_kind *kind = st_enemy_kind_in_play(st_packet_text(&self->request));
    st_field *field = field_of(self);
    st_journey run = {.end = ST_HAS_NO_WAY, .seconds = INFINITY, .trail.latest = goal};
    if (field->routes) {
        run = st_travel(self->scratch, field, kind, start, st_player_start(goal));
        require_effort(field);
    }
    const st_obstacle *crossed = run.trespass.obstacle;
    ST_PACKET_ADD(&self->reply, run.seconds, run.trail.metres, run.end == ST_STALLS,
                  crossed ? (double)(crossed->node - self->level->scene->nodes.items) : -1,
                  ST_XYZ(run.trail.latest));
}

// Whether the player can get to a point.
static void walkable(exchange *self) {
    vec3s goal = take_point(&self->request);
    st_field *field = field_of(self);
    if (!self->is_surveyed && self->level->player)
        self->ground = st_survey_ground(self->check->scratch, field, (st_obstacle_list){0});
    self->is_surveyed = true;
    require_effort(field);
    ST_PACKET_ADD(&self->reply, self->ground && st_is_walkable(self->ground, goal));
}

static void flag(exchange *self) {
    st_packet *request = &self->request;
    const st_level *level = self->level;
    st_rule rule = {.name = st_packet_text(request),
                    .severity = st_packet_number(request) ? ST_ERROR : ST_WARNING};
    const char *message = st_packet_text(request), *help = st_packet_text(request);
    double node = st_packet_number(request);
    if (!st_is_custom_rule(rule.name))
        st_fail("a rule is called <team>/<rule>, in small letters, digits and hyphens");
    bool has_node = node >= 0 && node < (double)level->scene->nodes.count;
    st_at at =
        has_node ? st_at_node(level, &level->scene->nodes.items[(size_t)node]) : st_at_scene(level);
    st_help(self->check, st_flag_rule(self->check, &rule, at, message), "%s", help);
}

static void answer(void *context) {
    static const struct {
        const char *subject;
        void (*answer)(exchange *);
    } answers[] = {
        {"distance", distance}, {"journey", journey}, {"walkable", walkable}, {"flag", flag}};
    exchange *self = context;
    for (size_t i = 0; i < ST_COUNT(answers); i++)
        if (st_equal(self->request.texts.data, answers[i].subject))
            answers[i].answer(self);
}

// Until Python is done. A failure goes to it, so that the traceback shows which rule was running.
static void serve(st_process *python, st_check *check, const st_level *level) {
    st_arena *scratch = st_subarena(check->scratch);
    exchange self = {.check = check, .level = level, .scratch = scratch};
    for (;; st_arena_clear(scratch)) {
        self.request = st_receive(python, scratch);
        if (st_equal(st_packet_text(&self.request), "done"))
            return;
        self.reply = st_packet_new(scratch, "answer");
        st_error error;
        if (!st_try(answer, &self, &error)) {
            self.reply = st_packet_new(scratch, "failure");
            st_packet_add_text(&self.reply, error.message);
        }
        st_send(python, &self.reply);
    }
}

static void add_optional_text(st_packet *message, const char *text) {
    ST_PACKET_ADD(message, text != NULL);
    st_packet_add_text(message, text ? text : "");
}

static void add_node(st_packet *message, const st_level *level, const st_node *node) {
    const st_transform *at = &node->transform;
    const st_body *body = st_level_body(level, node);
    siontower_node view = st_node_view(node);
    bool has_time = node->role == ST_ROLE_ENEMY && st_node_seconds(node, &view.seconds);
    st_packet_add_text(message, view.name);
    st_packet_add_text(message, view.role);
    add_optional_text(message, view.kind);
    add_optional_text(message, view.mesh);
    ST_PACKET_ADD(message, ST_XYZ(at->position), ST_XYZ(at->rotation), at->rotation.w,
                  ST_XYZ(at->scale), node->place.line, has_time, view.seconds,
                  st_node_is_relic(node), body != NULL);
    if (!body)
        return;
    ST_PACKET_ADD(message, body->is_obstacle, (double)body->shapes.count);
    ST_EACH (shape, body->shapes) {
        st_shape placed = st_shape_in_game(shape, at);
        st_bounds bounds = st_shape_bounds(&placed);
        st_packet_add_text(message, st_shape_names[shape->kind]);
        ST_PACKET_ADD(message, ST_XYZ(bounds.min), ST_XYZ(bounds.max));
    }
}

static void run_rules(void *python, st_check *check, const st_level *level) {
    st_arena *scratch = st_subarena(check->scratch);
    st_packet message = st_packet_new(scratch, "check");
    st_packet_add_text(&message, level->id ? level->id : "");
    st_packet_add_text(&message, level->scene->document.path);
    ST_PACKET_ADD(&message, st_is_playable(check, level), (double)level->scene->nodes.count);
    ST_EACH (node, level->scene->nodes)
        add_node(&message, level, node);
    st_send(python, &message);
    st_arena_clear(scratch);
    serve(python, check, level);
}

void st_load_python_rules(st_arena *arena, const st_strings *paths, st_check_options *options) {
    st_process *python = st_start_python(arena);
    ST_EACH (path, *paths) {
        st_packet message = st_packet_new(arena, "load");
        st_packet_add_text(&message, *path);
        st_send(python, &message);
        st_receive(python, arena);
    }
    options->extra_rules = run_rules;
    options->extra_context = python;
}
