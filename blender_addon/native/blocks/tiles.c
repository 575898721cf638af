// The built-in tile is a cube with a face on each open side, and a bevel where two open sides meet.
// A bevel runs on into a neighbour that has the same one, and narrows to nothing before one that
// has not. Both blocks see the same thing, so they always meet without a gap.
#include "native/blocks/tiles.h"

#include "geometry/topology.h"
#include "native/convert/meshes.h"
#include "native/convert/slots.h"
#include "native/convert/uv_maps.h"

static const float BEVEL = 0.125F;

enum { MOST_TRIANGLES = 4000000 };

typedef struct {
    st_arena *arena;
    const st_chunk *around;
    float block_size;
    st_block_mesh mesh;
    ST_LIST(vec3s) corners;
    st_cell cell;
    vec3s low; // the cell's corner, from the chunk's
} mesher;

// Corner 0 to 7 of a cell has bit `axis` set if it is on that axis's high side.
static st_cell step_towards(st_cell cell, int corner, int axis) {
    cell.at[axis] += corner & 1 << axis ? 1 : -1;
    return cell;
}

static bool is_open(const mesher *self, st_cell cell, int corner, int axis) {
    return !st_chunk_has(self->around, step_towards(cell, corner, axis));
}

// Whether the edge between the faces across `a` and `b` is still bevelled at this corner.
static bool is_bevelled(const mesher *self, int corner, int a, int b) {
    st_cell next = step_towards(self->cell, corner, 3 - a - b);
    return is_open(self, self->cell, corner, a) && is_open(self, self->cell, corner, b) &&
           (!st_chunk_has(self->around, next) ||
            (is_open(self, next, corner, a) && is_open(self, next, corner, b)));
}

// Where the face across `axis` has this corner.
static vec3s face_point(const mesher *self, int corner, int axis) {
    vec3s point = self->low;
    for (int along = 0; along < 3; along++) {
        float inset = along != axis && is_bevelled(self, corner, axis, along) ? BEVEL : 0;
        point.raw[along] += corner & 1 << along ? 1 - inset : inset;
    }
    return point;
}

static void add_corner(mesher *self, vec3s position, vec3s normal, vec2s uv) {
    ST_PUSH(self->arena, self->corners, position);
    ST_PUSH(self->arena, self->mesh.normals, normal);
    ST_PUSH(self->arena, self->mesh.uvs, uv);
}

// Wound to face away from the cell's middle, with one image to a block.
static void add_triangle(mesher *self, vec3s a, vec3s b, vec3s c) {
    vec3s normal = glms_vec3_normalize(glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a)));
    if (glms_vec3_norm2(normal) == 0)
        return;
    bool is_inward = glms_vec3_dot(normal, glms_vec3_sub(a, glms_vec3_adds(self->low, 0.5F))) < 0;
    vec3s points[] = {a, is_inward ? c : b, is_inward ? b : c}, lean = glms_vec3_abs(normal);
    for (int i = 0; i < 3; i++) {
        vec3s at = points[i];
        vec2s uv = lean.z >= lean.x && lean.z >= lean.y
                       ? (vec2s){{at.x, at.y}}
                       : (vec2s){{lean.x >= lean.y ? at.y : at.x, at.z}};
        add_corner(self, glms_vec3_scale(at, self->block_size),
                   is_inward ? glms_vec3_negate(normal) : normal, uv);
    }
    ST_PUSH(self->arena, self->mesh.slots, 0);
}

static void add_quad(mesher *self, vec3s a, vec3s b, vec3s c, vec3s d) {
    add_triangle(self, a, b, c);
    add_triangle(self, a, c, d);
}

static void add_built_in(mesher *self) {
    for (int corner = 0; corner < 8; corner++) {
        bool open[3];
        for (int axis = 0; axis < 3; axis++)
            open[axis] = is_open(self, self->cell, corner, axis);
        for (int axis = 0; axis < 3; axis++) {
            int a = (axis + 1) % 3, b = (axis + 2) % 3, far = corner | 1 << axis;
            if (open[axis] && !(corner & ~(1 << axis)))
                add_quad(self, face_point(self, corner, axis),
                         face_point(self, corner | 1 << a, axis),
                         face_point(self, corner | 1 << a | 1 << b, axis),
                         face_point(self, corner | 1 << b, axis));
            if (open[a] && open[b] && far != corner)
                add_quad(self, face_point(self, corner, a), face_point(self, far, a),
                         face_point(self, far, b), face_point(self, corner, b));
        }
        if (open[0] && open[1] && open[2])
            add_triangle(self, face_point(self, corner, 0), face_point(self, corner, 1),
                         face_point(self, corner, 2));
    }
}

static void add_tile(mesher *self, const st_blender_mesh *tile, const vec2s *uvs) {
    vec3s middle = glms_vec3_scale(glms_vec3_adds(self->low, 0.5F), self->block_size);
    for (size_t i = 0; i < 3 * tile->triangle_count; i++) {
        uint32_t corner = tile->triangle_corners[i];
        add_corner(self, glms_vec3_add(middle, tile->positions[tile->corner_vertices[corner]]),
                   tile->corner_normals ? tile->corner_normals[corner] : glms_vec3_zero(),
                   uvs ? uvs[corner] : (vec2s){0});
        if (i % 3 == 0)
            ST_PUSH(self->arena, self->mesh.slots,
                    st_material_number(tile, st_triangle_slot(tile, i / 3)));
    }
}

st_block_mesh st_mesh_blocks(st_arena *arena, const st_chunk *chunk, const st_chunk *around,
                             const st_tile_set *tiles) {
    mesher self = {.arena = arena, .around = around, .block_size = tiles->block_size};
    const vec2s *uvs[ST_ENCLOSED];
    for (unsigned mask = 0; mask < ST_ENCLOSED; mask++)
        uvs[mask] = tiles->by_mask[mask] ? st_corner_uvs(arena, tiles->by_mask[mask]) : NULL;
    for (size_t i = 0; i < st_chunk_count(chunk); i++) {
        self.cell = st_chunk_cell(chunk, i);
        unsigned mask = chunk->cells[i] ? st_chunk_mask(around, self.cell) : ST_ENCLOSED;
        if (mask == ST_ENCLOSED)
            continue;
        self.low = glms_vec3_sub(st_cell_point(self.cell), st_cell_point(chunk->origin));
        self.mesh.uses_built_in[mask] |= !tiles->by_mask[mask];
        if (tiles->by_mask[mask])
            add_tile(&self, tiles->by_mask[mask], uvs[mask]);
        else
            add_built_in(&self);
        if (self.mesh.slots.count > MOST_TRIANGLES)
            st_fail("the chunk is past the limit of %d triangles: make it smaller or smoother",
                    MOST_TRIANGLES);
    }
    self.mesh.triangles =
        st_weld_editable(arena, st_loose_triangles(arena, self.corners.items, self.corners.count));
    return self.mesh;
}
