#include "native/assets/icon.h"

#include "native/assets/canvas.h"
#include "native/convert/lighting.h"
#include "native/convert/slots.h"

// The menu shows it at 110 pixels on the game's default screen, and 165 on one of 1920 x 1080.
enum { PIXELS = 160, SAMPLES = 2 * PIXELS };
// In a level with more, a mesh that takes over its share is drawn as a box.
enum { MOST_TRIANGLES = 1000000 };

static const float YAW = 0.5F, PITCH = 0.95F;      // radians
static const float ROOF_HEIGHT = 2.6F, MARGIN = 1; // metres, above the floor and round the navmesh
static const float CROP = 1.05F; // the view's empty corners are not worth their room
static const float DOT_RADIUS = SAMPLES / 42.0F, OUTLINE_STEP = 3;
static const float AMBIENT = 0.38F, SUNLIGHT = 0.62F, FLOOR_SHADE = 0.72F, FLOOR_THICKNESS = 0.3F;
static const vec3s TO_SUN = {{-0.4F, 0.8F, 0.45F}};
static const vec3s SKY_LOW = {{0.07F, 0.08F, 0.15F}}, SKY_HIGH = {{0.2F, 0.25F, 0.42F}};
// Images are not decoded, so whatever has one looks like stone, a little tinted.
static const vec3s STONE = {{0.9F, 0.8F, 0.66F}};
static const float TINT = 0.25F, SAME_COLOUR = 0.01F;
static const vec3s dot_colours[ST_ROLES] = {[ST_ROLE_ENEMY] = {{0.95F, 0.22F, 0.18F}},
                                            [ST_ROLE_PLAYER] = {{0.25F, 0.7F, 1}},
                                            [ST_ROLE_RELIC] = {{1, 0.85F, 0.2F}}};

typedef struct {
    const st_plan *plan;
    st_arena *scratch;
    st_canvas canvas;
    mat4s view; // from the world to the canvas
    float floor;
    vec3s *colours; // by st_material_number
} painter;

static vec3s corner_of(st_bounds box, unsigned corner) {
    return st_vec3(corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                   corner & 4 ? box.max.z : box.min.z);
}

static st_bounds mapped_box(mat4s map, st_bounds box) {
    st_bounds mapped = st_no_bounds();
    for (unsigned corner = 0; corner < 8; corner++)
        mapped = st_bounds_add(mapped, glms_mat4_mulv3(map, corner_of(box, corner), 1));
    return mapped;
}

// Where the level is played, not all of the scenery round it.
static st_bounds play_area(const painter *self, st_triangles new_navmesh) {
    st_bounds area = st_no_bounds();
    ST_EACH (each, self->plan->nodes) {
        const st_planned_node *node = *each;
        st_role role = node->parsed.role;
        if (role == ST_ROLE_NAVMESH && node->object->kind == ST_OBJECT_MESH) {
            st_triangles placed =
                new_navmesh.triangle_count
                    ? new_navmesh
                    : st_world_triangles(self->scratch, self->plan->snapshot, node->object);
            area = st_bounds_join(area, st_bounds_of(placed.vertices, placed.vertex_count));
        } else if (role == ST_ROLE_PLAYER || role == ST_ROLE_ENEMY || role == ST_ROLE_RELIC) {
            area = st_bounds_add(area, node->placement.node.position);
        }
    }
    if (area.min.x > area.max.x)
        area = st_bounds_add(area, st_vec3(0, self->floor, 0));
    return st_bounds_grow(area, MARGIN);
}

static vec3s material_colour(const st_plan *plan, const st_blender_material *material) {
    vec3s own = glms_vec3_add(glms_vec3(material->diffuse), material->emissive);
    // A mesh without a material has this grey once it has been imported, and must look the same.
    vec3s grey = glms_vec3(st_numbered_material(plan->snapshot, 0)->diffuse);
    if (material->image == ST_NONE && glms_vec3_distance(own, grey) < SAME_COLOUR)
        return STONE;
    own = glms_vec3_clamp(st_screen_colour(own, plan->options->has_classic_lighting), 0, 1);
    return material->image == ST_NONE ? own : glms_vec3_lerp(STONE, own, TINT);
}

static vec3s *material_colours(st_arena *arena, const st_plan *plan) {
    vec3s *colours = ST_ARRAY(arena, vec3s, plan->snapshot->materials.count + 1);
    for (size_t number = 0; number <= plan->snapshot->materials.count; number++)
        colours[number] = material_colour(plan, st_numbered_material(plan->snapshot, number));
    return colours;
}

static vec3s colour_of(const painter *self, const st_blender_mesh *mesh, size_t triangle) {
    uint32_t number = st_material_number(mesh, st_triangle_slot(mesh, triangle));
    if (!number || !mesh->corner_colours ||
        !self->plan->snapshot->materials.items[number - 1].uses_vertex_colours)
        return self->colours[number];
    return st_screen_colour(glms_vec3(mesh->corner_colours[mesh->triangle_corners[3 * triangle]]),
                            self->plan->options->has_classic_lighting);
}

static mat4s world_matrix(const st_planned_node *node) {
    const st_transform *transform = &node->placement.node;
    return glms_scale(
        glms_quat_rotate(glms_translate_make(transform->position), transform->rotation),
        transform->scale);
}

// `shape` is in the node's space. A box has the colour of its mesh's first triangle.
static void paint(painter *self, const st_planned_node *node, st_triangles shape, bool is_box) {
    mat4s world = world_matrix(node);
    st_triangles mesh = shape;
    mesh.vertices = ST_ARRAY(self->scratch, vec3s, mesh.vertex_count);
    vec3s *seen = ST_ARRAY(self->scratch, vec3s, mesh.vertex_count);
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        mesh.vertices[i] = glms_mat4_mulv3(world, shape.vertices[i], 1);
        seen[i] = glms_mat4_mulv3(self->view, mesh.vertices[i], 1);
    }
    if (st_bounds_of(mesh.vertices, mesh.vertex_count).min.y > self->floor + ROOF_HEIGHT)
        return; // it hangs overhead
    for (size_t i = 0; i < mesh.triangle_count; i++) {
        const uint32_t *at = &mesh.indices[3 * i];
        vec3s normal = glms_vec3_normalize(st_triangle_normal(&mesh, i));
        float light = AMBIENT + SUNLIGHT * glm_max(glms_vec3_dot(normal, TO_SUN), 0);
        if (st_triangle_centre(&mesh, i).y < self->floor + FLOOR_THICKNESS)
            light *= FLOOR_SHADE;
        st_canvas_triangle(
            &self->canvas, (vec3s[]){seen[at[0]], seen[at[1]], seen[at[2]]},
            glms_vec3_scale(colour_of(self, node->mesh->source, is_box ? 0 : i), light));
    }
}

static st_triangles box_of(st_arena *arena, st_bounds bounds) {
    static uint32_t faces[] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                               2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    st_triangles box = {.vertices = ST_ARRAY(arena, vec3s, 8),
                        .indices = faces,
                        .vertex_count = 8,
                        .triangle_count = ST_COUNT(faces) / 3};
    for (unsigned corner = 0; corner < box.vertex_count; corner++)
        box.vertices[corner] = corner_of(bounds, corner);
    return box;
}

// A large level has much scenery that is out of the picture.
static bool may_show(const painter *self, const st_planned_node *node, st_bounds shape) {
    const float margin = 2; // for rounding
    st_bounds seen = mapped_box(glms_mat4_mul(self->view, world_matrix(node)), shape);
    return seen.max.x > -margin && seen.min.x < SAMPLES + margin && seen.max.y > -margin &&
           seen.min.y < SAMPLES + margin;
}

static size_t triangles_of(const st_drawn_mesh *mesh) {
    return mesh->source->triangle_count * mesh->nodes.count;
}

static void paint_meshes(painter *self, st_arena *arena) {
    const st_plan *plan = self->plan;
    st_arena *shape_memory = st_subarena(arena);
    size_t total = 0;
    ST_EACH (mesh, plan->meshes)
        total += triangles_of(*mesh);
    ST_EACH (each, plan->meshes) {
        const st_drawn_mesh *mesh = *each;
        bool is_boxed =
            total > MOST_TRIANGLES && triangles_of(mesh) > MOST_TRIANGLES / plan->meshes.count;
        st_bounds bounds =
            st_bounds_of(st_drawn_points(shape_memory, mesh), mesh->source->vertex_count);
        st_triangles shape = {0};
        ST_EACH (node, mesh->nodes) {
            if (!may_show(self, *node, bounds))
                continue;
            if (!shape.vertices)
                shape = is_boxed ? box_of(shape_memory, bounds)
                                 : st_drawn_triangles(shape_memory, mesh);
            paint(self, *node, shape, is_boxed);
            st_arena_clear(self->scratch);
        }
        st_arena_clear(shape_memory);
    }
}

static void paint_dots(painter *self, st_role role) {
    ST_EACH (node, self->plan->nodes)
        if ((*node)->parsed.role == role)
            st_canvas_dot(&self->canvas,
                          glms_mat4_mulv3(self->view, (*node)->placement.node.position, 1),
                          DOT_RADIUS, dot_colours[role]);
}

st_blender_image st_draw_icon(st_arena *arena, const st_plan *plan, st_triangles new_navmesh) {
    painter self = {.plan = plan,
                    .scratch = st_subarena(arena),
                    .canvas = st_canvas_new(arena, SAMPLES, SKY_LOW, SKY_HIGH),
                    .floor = st_floor_height(plan),
                    .colours = material_colours(arena, plan)};
    mat4s turn = glms_rotate_y(glms_rotate_x(glms_mat4_identity(), PITCH), -YAW);
    self.view =
        st_canvas_view(&self.canvas, turn, mapped_box(turn, play_area(&self, new_navmesh)), CROP);
    paint_meshes(&self, arena);
    st_canvas_outline(&self.canvas, OUTLINE_STEP);
    paint_dots(&self, ST_ROLE_ENEMY);
    paint_dots(&self, ST_ROLE_RELIC);
    paint_dots(&self, ST_ROLE_PLAYER);
    return st_canvas_image(arena, &self.canvas, true);
}
