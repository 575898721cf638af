// A piece's picture, with its textures.
#include "level/project.h"
#include "native/assets/canvas.h"
#include "native/convert/axes.h"
#include "native/convert/scene_path.h"

#include <stb/stb_image.h>

static const float YAW = 0.55F, PITCH = 0.42F, FILL = 0.94F;
// Brighter than life, since the game's textures are dark and so is the sidebar.
static const float AMBIENT = 0.8F, SUNLIGHT = 0.75F;
static const vec3s TO_SUN = {{-0.3F, 0.65F, 0.7F}};
static const vec3s FLAME = {{1, 0.55F, 0.1F}}, FLAME_HEART = {{1, 0.92F, 0.5F}};
static const float FLAME_HEIGHT = 0.42F; // metres

typedef struct {
    st_look look;
    const stbi_uc *texels; // RGBA, top row first; or NULL
    int width, height;
} skin;

typedef struct {
    const skin *skin;
    vec2s uvs[3];
    vec3s colour;
} face;

static skin skin_of(st_arena *arena, st_project *project, const char *material) {
    enum { LONGEST_SIDE = 8192 };
    const st_definition *found = st_project_material(project, material);
    skin made = {.look = found ? found->look : st_plain_look()};
    const char *path = made.look.texture ? st_project_find(project, made.look.texture) : NULL;
    st_span file = path ? st_files_read(&st_disk, arena, path) : (st_span){0};
    const stbi_uc *bytes = (const stbi_uc *)file.data;
    int channels;
    if (!file.size ||
        !stbi_info_from_memory(bytes, (int)file.size, &made.width, &made.height, &channels) ||
        made.width > LONGEST_SIDE || made.height > LONGEST_SIDE)
        return made;
    stbi_uc *texels =
        stbi_load_from_memory(bytes, (int)file.size, &made.width, &made.height, &channels, 4);
    st_defer(arena, stbi_image_free, texels);
    made.texels = texels;
    return made;
}

static size_t wrapped(float place, int size) {
    float part = place - floorf(place);
    return part >= 0 && part < 1 ? (size_t)((double)part * size) : 0;
}

static bool shade(const void *context, vec3s weights, vec3s *colour) {
    enum { FULL = 255 };
    const face *self = context;
    const skin *worn = self->skin;
    *colour = self->colour;
    if (!worn->texels)
        return true;
    vec2s uv = glms_vec2_zero();
    for (int i = 0; i < 3; i++)
        uv = glms_vec2_muladds(self->uvs[i], weights.raw[i], uv);
    const stbi_uc *texel = &worn->texels[4 * (wrapped(uv.y, worn->height) * (size_t)worn->width +
                                              wrapped(uv.x, worn->width))];
    *colour = glms_vec3_mul(*colour, glms_vec3_divs(st_vec3(texel[0], texel[1], texel[2]), FULL));
    return worn->look.alpha == ST_OPAQUE || texel[3] > FULL / 2;
}

// From the mesh's space to the canvas.
static mat4s view_of(const st_canvas *canvas, const st_triangles *mesh, const st_fire *fire) {
    mat4s turn = glms_rotate_y(glms_rotate_x(glms_mat4_identity(), PITCH), -YAW);
    st_bounds seen = st_no_bounds();
    for (size_t i = 0; i < mesh->vertex_count; i++)
        seen = st_bounds_add(seen, glms_mat4_mulv3(turn, mesh->vertices[i], 1));
    if (fire) {
        vec3s foot = glms_mat4_mulv3(turn, st_from_blender(fire->flame_at), 1);
        seen = st_bounds_add(seen, st_moved(foot, st_vec3(0, 1, 0), FLAME_HEIGHT));
    }
    return st_canvas_view(canvas, turn, seen, FILL);
}

// Both sides are drawn, so that a flat piece shows whichever way it faces.
static void paint(st_canvas *canvas, mat4s view, const st_unpacked_mesh *mesh, size_t triangle,
                  const skin *worn) {
    const uint32_t *at = &mesh->triangles.indices[3 * triangle];
    vec3s normal = glms_vec3_normalize(st_triangle_normal(&mesh->triangles, triangle)), corners[3];
    bool is_reversed = glms_mat4_mulv3(view, normal, 0).z < 0;
    float sun = glms_vec3_dot(normal, TO_SUN) * (is_reversed ? -1.0F : 1.0F);
    vec4s own =
        worn->look.uses_vertex_colours && mesh->colours ? mesh->colours[at[0]] : worn->look.diffuse;
    face drawn = {.skin = worn,
                  .colour = glms_vec3_muladds(glms_vec3(own), AMBIENT + SUNLIGHT * glm_max(sun, 0),
                                              worn->look.emissive)};
    if (!worn->texels)
        drawn.colour = glms_vec3_divs(drawn.colour, AMBIENT + SUNLIGHT);
    for (int i = 0; i < 3; i++) {
        uint32_t vertex = at[is_reversed ? 2 - i : i];
        corners[i] = glms_mat4_mulv3(view, mesh->triangles.vertices[vertex], 1);
        drawn.uvs[i] = mesh->uv_sets.count ? st_uv_set(mesh, 0)[vertex] : glms_vec2_zero();
    }
    st_canvas_shaded(canvas, corners, shade, &drawn);
}

// A kite, in front of all else.
static void paint_flame(st_canvas *canvas, vec3s middle, float height, vec3s colour) {
    vec3s left = st_vec3(middle.x - height / 3, middle.y, middle.z),
          right = st_vec3(middle.x + height / 3, middle.y, middle.z), up = st_vec3(0, height, 0);
    st_canvas_triangle(canvas, (vec3s[]){left, right, st_moved(middle, up, 1)}, colour);
    st_canvas_triangle(canvas, (vec3s[]){right, left, st_moved(middle, up, -0.4F)}, colour);
}

st_blender_image st_do_thumbnail(st_arena *arena, const st_thumbnail_call *call) {
    enum { LONGEST_SIDE = 512 };
    if (!call->side || call->side > LONGEST_SIDE)
        st_fail("a thumbnail may be 1 to %d pixels wide", LONGEST_SIDE);
    st_project *project = st_project_around(arena, st_scene_path(arena, call->path), NULL);
    st_canvas canvas =
        st_canvas_new(arena, 2 * (int)call->side, glms_vec3_zero(), glms_vec3_zero());
    const char *path = st_project_find(project, st_format(arena, "%s.mesh", call->piece.mesh));
    const st_mesh *file = path ? st_mesh_read(arena, arena, &st_disk, path) : NULL;
    if (file && file->document.is_readable && st_mesh_shows(file)) {
        st_unpacked_mesh mesh = st_mesh_unpack(arena, file);
        mat4s view = view_of(&canvas, &mesh.triangles, call->piece.fire);
        st_arena *scratch = st_subarena(arena);
        skin worn = {0};
        for (size_t i = 0; i < mesh.triangles.triangle_count; i++) {
            if (!i || mesh.submesh_of[i] != mesh.submesh_of[i - 1]) {
                st_arena_clear(scratch);
                worn =
                    skin_of(scratch, project, file->submeshes.items[mesh.submesh_of[i]].material);
            }
            paint(&canvas, view, &mesh, i, &worn);
        }
        if (call->piece.fire) {
            vec3s middle = glms_mat4_mulv3(view, st_from_blender(call->piece.fire->flame_at), 1);
            float height = FLAME_HEIGHT * glms_vec3_norm(glms_vec3(view.col[0]));
            middle.z += height;
            paint_flame(&canvas, middle, height, FLAME);
            middle.z += height;
            paint_flame(&canvas, middle, height / 2, FLAME_HEART);
        }
    }
    for (int i = 0; i < canvas.size * canvas.size; i++)
        canvas.colours[i] = glms_vec3_clamp(canvas.colours[i], 0, 1);
    return st_canvas_image(arena, &canvas, false);
}
