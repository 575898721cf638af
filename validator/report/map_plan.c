// The ground plan of a map: x to the right and z down, as the game's camera has it.
#include "report/map_canvas.h"

#include "base/number.h"
#include "geometry/outline.h"

vec3s st_map_point(const st_map_plan *self, vec3s point) {
    return st_flat(glms_vec3_scale(glms_vec3_sub(point, self->origin), self->scale));
}

void st_add_path(const st_map_plan *self, const vec3s *points, size_t count, const char *ending) {
    for (size_t i = 0; i < count; i++) {
        vec3s at = st_map_point(self, points[i]);
        st_text_add(self->out, i ? "L" : "M");
        st_text_number(self->out, rint(at.x * 10.0) / 10);
        st_text_add(self->out, " ");
        st_text_number(self->out, rint(at.z * 10.0) / 10);
    }
    st_text_add(self->out, ending);
}

void st_open_circle(const st_map_plan *self, const char *class, vec3s at, float radius) {
    st_text_format(self->out, "<circle class=\"%s\" cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\"", class,
                   at.x, at.z, radius);
}

static void draw_shape(const st_map_plan *self, const char *class, const st_shape *shape,
                       const char *title) {
    vec3s corners[8], hull[16];
    if (shape->kind == ST_SPHERE) {
        st_open_circle(self, class, st_map_point(self, shape->centre),
                       fabsf(shape->extent.x) * self->scale);
        st_close_titled(self->canvas, "circle", title);
        return;
    }
    for (int i = 0; i < 8; i++)
        corners[i] = st_shape_corner(shape, i);
    st_text_format(self->out, "<path class=\"%s\" d=\"", class);
    st_add_path(self, hull, st_convex_hull(corners, 8, hull), "z\"");
    st_close_titled(self->canvas, "path", title);
}

// Pale where it does nothing: beyond the game's reach, or clear of the player and its spells.
static void draw_obstacle(const st_map_plan *self, const st_collider *collider, size_t number) {
    st_obstacle obstacle = {collider->shape, collider->node->transform.position, collider->node};
    st_obstacle_use use = st_obstacle_use_at(&obstacle, self->field->start.y);
    const char *name = st_node_label(collider->node);
    draw_shape(self, use.is_in_play && !use.excess ? "obstacle" : "idle", &collider->shape, name);
    if (!use.is_in_play || !use.excess)
        return;
    st_text_format(self->out, "<clipPath id=\"reach%zu\">", number);
    st_open_circle(self, "", st_map_point(self, obstacle.origin), use.reach * self->scale);
    st_text_format(self->out, "/></clipPath><g clip-path=\"url(#reach%zu)\">", number);
    draw_shape(self, "obstacle", &collider->shape, name);
    st_text_add(self->out, "</g>\n");
}

// A floor's collider is an endless plane, so its mesh shows where it is.
static st_colliders find_floors(st_arena *arena, const st_level *level) {
    st_colliders floors = {0};
    ST_EACH (node, level->scene->nodes) {
        const st_body *body = st_level_body(level, node);
        const st_mesh *mesh = body && !body->is_obstacle ? st_level_mesh(level, node) : NULL;
        if (mesh)
            ST_PUSH(arena, floors, (st_collider){.shape = st_drawn_box(mesh, node), .node = node});
    }
    return floors;
}

static void draw_navmesh(const st_map_plan *self, const st_surface *surface) {
    const st_triangles *mesh = &surface->mesh;
    uint32_t home = st_level_home_island(self->level);
    for (int is_home = 0; is_home < 2; is_home++) {
        st_text_format(self->out, "<path class=\"%s\" d=\"", is_home ? "navmesh" : "island");
        for (size_t i = 0; i < mesh->triangle_count; i++)
            if ((surface->island_of[i] == home) == is_home)
                st_add_path(
                    self,
                    (vec3s[]){st_corner(mesh, i, 0), st_corner(mesh, i, 1), st_corner(mesh, i, 2)},
                    3, "z");
        st_text_add(self->out, "\"/>\n");
    }
    st_text_add(self->out, "<path class=\"outline\" d=\"");
    for (uint32_t side = 0; side < 3 * mesh->triangle_count; side++)
        if (surface->ring[side] == side)
            st_add_path(self,
                        (vec3s[]){st_corner(mesh, side / 3, side % 3),
                                  st_corner(mesh, side / 3, (side + 1) % 3)},
                        2, "");
    st_text_add(self->out, "\"/>\n");
}

static bool try_label(st_map_plan *self, vec3s at, const char *text) {
    vec3s half = st_vec3(3.3F * (float)strlen(text), 0, 6);
    st_bounds box = {glms_vec3_sub(at, half), glms_vec3_add(at, half)};
    ST_EACH (other, self->taken)
        if (st_bounds_meet(*other, box))
            return false;
    if (box.min.x < ST_MAP_MARGIN || box.max.x > ST_MAP_MARGIN + ST_PLAN_WIDTH)
        return false;
    ST_PUSH(self->out->arena, self->taken, box);
    st_draw_text(self->canvas, "label halo", at.x, at.z + 4, text);
    st_draw_text(self->canvas, "label", at.x, at.z + 4, text);
    return true;
}

static void draw_label(st_map_plan *self, st_bounds beside, const char *text) {
    vec3s centre = st_bounds_centre(beside), half = glms_vec3_scale(st_bounds_size(beside), 0.5F);
    float across = half.x + 3.3F * (float)strlen(text) + 3, down = half.z + 8;
    vec3s offsets[] = {{{0, 0, -down}},   {{0, 0, down}},       {{across, 0, 0}},
                       {{-across, 0, 0}}, {{0, 0, -down - 13}}, {{0, 0, down + 13}}};
    for (size_t i = 0;
         i < ST_COUNT(offsets) && !try_label(self, glms_vec3_add(centre, offsets[i]), text); i++) {
    }
}

// Spawns that are close together share one label of their times.
typedef struct {
    st_bounds bounds;
    st_text times;
    float last;
    size_t count;
} cluster;

typedef ST_LIST(cluster) clusters;

static void add_to_cluster(st_map_plan *self, clusters *all, st_bounds spot, float seconds) {
    enum { MOST_CLUSTERS = 200, MOST_TIMES = 5 };
    cluster *found = NULL;
    ST_EACH (each, *all)
        if (!found && st_bounds_meet(st_bounds_grow(each->bounds, 8), spot))
            found = each;
    if (!found && all->count == MOST_CLUSTERS)
        return;
    if (!found) {
        ST_PUSH(self->out->arena, *all,
                (cluster){.bounds = spot, .times = {.arena = self->out->arena}, .last = -1});
        found = ST_LAST(*all);
    }
    found->bounds = st_bounds_join(found->bounds, spot);
    if (seconds != found->last && found->count++ <= MOST_TIMES)
        st_text_format(&found->times,
                       found->count > MOST_TIMES ? ", ..."
                       : found->count > 1        ? ", %g"
                                                 : "%g",
                       seconds);
    found->last = seconds;
}

// A spawn on top of another is drawn a little aside, so that both show.
static void draw_spawns(st_map_plan *self) {
    st_arena *arena = self->out->arena;
    st_spawns spawns = st_level_spawns(arena, self->level);
    clusters all = {0};
    st_map stacks = {0};
    ST_EACH (spawn, spawns) {
        vec3s at = st_map_point(self, spawn->node->transform.position);
        size_t *height = st_map_ensure(
            arena, &stacks, st_span_of(st_format(arena, "%.0f %.0f", at.x / 4, at.z / 4)),
            sizeof *height);
        at.x += 5 * (float)((*height)++ % 4);
        st_open_circle(self, st_format(arena, "enemy %s", st_kind_of(spawn->node)->name), at, 5.5F);
        st_close_titled(self->canvas, "circle", spawn->node->content_name);
        add_to_cluster(self, &all, st_bounds_grow(st_bounds_of(&at, 1), 5), spawn->seconds);
    }
    ST_EACH (each, all)
        ST_PUSH(arena, self->taken, each->bounds);
    ST_EACH (each, all)
        draw_label(self, each->bounds, st_format(arena, "%s s", each->times.data));
}

static void draw_markers(const st_map_plan *self) {
    if (self->level->relic) {
        vec3s at = st_map_point(self, self->level->relic->transform.position);
        st_text_format(self->out, "<path class=\"relic\" d=\"M%.1f %.1fl8 10-8 10-8-10z\"/>\n",
                       at.x, at.z - 10);
    }
    if (self->level->player) {
        st_open_circle(self, "player", st_map_point(self, self->level->player->transform.position),
                       8);
        st_text_add(self->out, "/>\n");
    }
    const st_report *report = self->canvas->subject->report;
    for (size_t i = 0; i < report->findings.count && i < ST_MOST_MAPPED_FINDINGS; i++) {
        const st_finding *finding = report->findings.items[i];
        ST_EACH (other, finding->others) {
            if (!finding->has_position)
                break;
            st_open_circle(self, st_severity_names[finding->severity],
                           st_map_point(self, other->position), 3);
            st_text_add(self->out, "/>\n");
        }
        if (finding->has_position)
            st_draw_pin(self->canvas, st_map_point(self, finding->position).x,
                        st_map_point(self, finding->position).z, finding, i + 1);
    }
}

static void draw_scale(const st_map_plan *self, float bottom) {
    float metres = (float)st_round_step(100 / self->scale), left = ST_MAP_MARGIN + 14;
    st_text_format(self->out, "<path class=\"bar\" d=\"M%.0f %.0fv5h%.1fv-5\"/>\n", left,
                   bottom - 17, metres * self->scale);
    st_draw_text(self->canvas, "quiet", left + metres * self->scale + 8, bottom - 10,
                 st_format(self->out->arena, "%g m", metres));
}

static st_bounds find_extent(const st_level *level, const st_colliders *colliders,
                             const st_colliders *floors) {
    const st_surface *surface = st_level_surface(level);
    st_bounds bounds =
        surface ? st_bounds_of(surface->mesh.vertices, surface->mesh.vertex_count) : st_no_bounds();
    ST_EACH (collider, *colliders)
        bounds = st_bounds_join(bounds, st_shape_bounds(&collider->shape));
    ST_EACH (floor, *floors)
        bounds = st_bounds_join(bounds, st_shape_bounds(&floor->shape));
    ST_EACH (node, level->scene->nodes)
        if (node->role == ST_ROLE_ENEMY || node == level->player || node == level->relic)
            bounds = st_bounds_add(bounds, node->transform.position);
    return st_bounds_grow(bounds.min.x <= bounds.max.x ? bounds : (st_bounds){0}, 0.5F);
}

void st_draw_plan(st_map_canvas *canvas) {
    const float padding = 34, tallest = 720, shortest = 460;
    const st_level *level = canvas->subject->level;
    st_colliders colliders = st_level_colliders(canvas->out->arena, level),
                 floors = find_floors(canvas->out->arena, level);
    st_bounds extent = find_extent(level, &colliders, &floors);
    vec3s size = st_bounds_size(extent);
    st_map_plan self = {
        .canvas = canvas,
        .out = canvas->out,
        .level = level,
        .playtest = canvas->subject->playtest,
        .field = st_field_of(canvas->out->arena, level, ST_CHECK_EFFORT),
        .scale = glm_min((ST_PLAN_WIDTH - 2 * padding) / size.x, (tallest - 2 * padding) / size.z)};
    float height = glm_max(size.z * self.scale + 2 * padding, shortest);
    vec3s middle = st_vec3(ST_MAP_MARGIN + ST_PLAN_WIDTH / 2.0F, 0, canvas->y + height / 2);
    self.origin = glms_vec3_sub(st_bounds_centre(extent), glms_vec3_divs(middle, self.scale));
    const char *frame =
        st_format(canvas->out->arena, "x=\"%d\" y=\"%.0f\" width=\"%d\" height=\"%.0f\" rx=\"6\"",
                  ST_MAP_MARGIN, canvas->y, ST_PLAN_WIDTH, height);
    st_text_format(self.out,
                   "<clipPath id=\"plan\"><rect %s/></clipPath><rect class=\"ground\" %s/>\n<g "
                   "clip-path=\"url(#plan)\">\n",
                   frame, frame);
    ST_EACH (floor, floors)
        draw_shape(&self, "floor", &floor->shape, floor->node->content_name);
    if (st_level_surface(level))
        draw_navmesh(&self, st_level_surface(level));
    if (level->player)
        st_draw_walkable(&self);
    ST_EACH (collider, colliders)
        if (collider->is_obstacle && collider->shape.kind != ST_PLANE)
            draw_obstacle(&self, collider, (size_t)(collider - colliders.items));
    if (self.playtest)
        st_draw_routes(&self);
    draw_spawns(&self);
    draw_markers(&self);
    if (self.playtest && canvas->subject->is_animated)
        st_draw_replay(&self);
    canvas->y += height;
    draw_scale(&self, canvas->y);
    st_text_add(self.out, "</g>\n");
}
