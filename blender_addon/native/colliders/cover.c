#include "native/colliders/cover.h"

#include "game/facts.h"
#include "game/obstacles.h"
#include "geometry/outline.h"
#include "native/colliders/rectangles.h"

// In metres. It covers the rounding of the numbers in the files.
static const float SPARE = 0.02F;

// The square of a distance in cells: how far the catalog's shapes may be from what is drawn.
enum { LOOSEST_FIT = 13 };

// Past this many tiles, those deep inside a solid get no node, since nothing can get there.
enum { MOST_FILLED_TILES = 400 };

st_heights st_play_heights(float level_floor, float floor, float step) {
    const float hair = 0.002F; // what ends right on a limit stays outside it
    float player = st_player_start(st_vec3(0, floor + ST_PLAYER_MARKER_HEIGHT, 0)).y,
          spell = player + ST_SPELL_LIFT;
    // A marker that was put too low does not make a wall of the floor at 0.
    float ground = level_floor >= -ST_PLAYER_MARKER_HEIGHT - hair && level_floor < 0
                       ? floor - level_floor
                       : floor;
    st_band spells = {glm_max(spell - ST_SPELL_RADIUS, ground + step) + hair,
                      spell + ST_SPELL_RADIUS - hair};
    return (st_heights){.floor = floor,
                        .player = player,
                        .spell = spell,
                        .body = {player - ST_PLAYER_HALF_SIZE.y, player + ST_PLAYER_HALF_SIZE.y},
                        .spells = spells,
                        .solid = {ground + step + hair, spells.high}};
}

// How far from a node at this height a shape may end, for the game to test whatever touches it.
static float usable_reach(float height, const st_heights *heights) {
    st_obstacle node = {.origin = st_vec3(0, height, 0)};
    return glm_min(st_obstacle_reach(&node, heights->player) -
                       glms_vec3_norm(st_flat(ST_PLAYER_HALF_SIZE)),
                   st_obstacle_reach(&node, heights->spell) - ST_SPELL_RADIUS) -
           SPARE;
}

bool st_is_within_reach(const st_shapes *shapes, vec3s origin, const st_heights *heights) {
    float reach = usable_reach(origin.y, heights);
    ST_EACH (shape, *shapes) {
        st_outline outline = st_shape_slice(shape, heights->body.low, heights->spells.high);
        for (size_t i = 0; i < outline.count; i++)
            if (!(st_flat_distance(outline.corners[i], origin) <= reach))
                return false;
    }
    return true;
}

typedef struct {
    st_arena *arena, *scratch;
    const st_section *section;
    const st_heights *heights;
    float reach; // in cells
    bool fills_depths;
    st_cover parts;
} coverer;

// Cells reach past the mesh: by half a cell or so at a slanting face, and at the grid's far ends.
static st_rectangle trimmed(const st_section *section, st_rectangle rectangle) {
    const float thinnest = 0.2F;
    float *halves[] = {&rectangle.half_length, &rectangle.half_width};
    for (size_t i = 0; i < 2; i++) {
        float *centre = &rectangle.centre.raw[2 * i];
        bool is_slanting = rectangle.along.x < 1;
        float past_end = *centre + *halves[i] - section->size.raw[2 * i] / ST_CELL_SIZE,
              excess = glm_clamp(is_slanting ? 0.5F : past_end / 2, 0, *halves[i] - thinnest);
        *centre -= is_slanting ? 0 : excess;
        *halves[i] -= excess;
    }
    return rectangle;
}

// A box stands on the floor, and is no taller than the player. The game's box test goes wrong by
// rounding where two axes are parallel, unless each box holds the height of the other's middle.
static st_shape box_on(const coverer *self, st_rectangle rectangle, bool stops_spells) {
    const st_heights *heights = self->heights;
    rectangle = trimmed(self->section, rectangle);
    float top = glm_clamp(self->section->top, heights->floor + ST_SHIN_HEIGHT,
                          stops_spells ? heights->floor + 2 * ST_PLAYER_HALF_SIZE.y
                                       : heights->spells.low - SPARE);
    rectangle.centre.y = (heights->floor + top) / 2;
    vec3s along = glms_mat3_mulv(self->section->turn, rectangle.along);
    return (st_shape){.kind = ST_OBB,
                      .centre = st_from_grid(self->section, rectangle.centre),
                      .extent =
                          st_vec3(rectangle.half_length * ST_CELL_SIZE, top - rectangle.centre.y,
                                  rectangle.half_width * ST_CELL_SIZE),
                      .axes = {.col = {along, GLMS_YUP, glms_vec3_cross(along, GLMS_YUP)}}};
}

static bool is_all(const st_raster *raster, uint8_t value) {
    return !memchr(raster->cells, !value, st_window_area(raster->window));
}

// First come the boxes that stop spells, and the player too. What is left gets low ones.
static st_shapes cover_tile(const coverer *self, const st_facets *facets, st_window tile,
                            st_window window, vec3s centre) {
    st_arena *scratch = self->scratch;
    st_shapes boxes = {0};
    st_raster solid = st_draw_section(scratch, self->section, facets, self->heights->solid, window);
    if (is_all(&solid, 0) || (!self->fills_depths && is_all(&solid, 1)))
        return boxes;
    st_raster tall = st_draw_section(scratch, self->section, facets, self->heights->spells, window);
    size_t area = st_window_area(window);
    bool is_all_tall = memcmp(solid.cells, tall.cells, area) == 0;
    st_leeway for_player = {st_forbidden_cells(scratch, &solid, true), centre, self->reach},
              for_spells = for_player;
    if (!is_all_tall) {
        for_spells.forbidden = st_forbidden_cells(scratch, &tall, false);
        for (size_t i = 0; i < area; i++)
            for_spells.forbidden.cells[i] |= for_player.forbidden.cells[i] & !tall.cells[i];
    }
    st_rectangles rectangles = st_cover_cells(scratch, &tall, tile, &for_spells);
    ST_EACH (rectangle, rectangles)
        ST_PUSH(self->arena, boxes, box_on(self, *rectangle, true));
    if (is_all_tall)
        return boxes;
    st_clear_covered(scratch, &solid, &rectangles);
    rectangles = st_cover_cells(scratch, &solid, tile, &for_player);
    ST_EACH (rectangle, rectangles)
        ST_PUSH(self->arena, boxes, box_on(self, *rectangle, false));
    return boxes;
}

static float node_height(const st_heights *heights) {
    return (heights->player + heights->spell) / 2;
}

// With enough round it to see a doorway that the tile's border runs through.
static st_window surroundings(const st_section *section, st_window tile) {
    st_window wide = st_window_grow(tile, ST_NARROW_DOORWAY + 1),
              all = st_window_grow(st_section_window(section), ST_FURTHEST_CELL);
    return (st_window){st_range_within(wide.x, all.x), st_range_within(wide.z, all.z)};
}

static void add_tile(coverer *self, const st_facets *facets, st_window tile) {
    st_window window = surroundings(self->section, tile);
    st_facets near = st_facets_in(self->scratch, facets, window);
    vec3s centre = st_vec3((float)(tile.x.low + tile.x.high) / 2, node_height(self->heights),
                           (float)(tile.z.low + tile.z.high) / 2);
    st_shapes boxes = near.count ? cover_tile(self, &near, tile, window, centre) : (st_shapes){0};
    if (boxes.count)
        ST_PUSH(self->arena, self->parts,
                (st_cover_part){st_from_grid(self->section, centre), boxes});
    st_arena_clear(self->scratch);
}

typedef struct {
    int columns, rows;
} tiling;

// The fewest equal tiles that each fit in a circle of the reach.
static tiling choose_tiling(const coverer *self, st_window all) {
    const float rounding = 2; // cells
    tiling best = {1, 1};
    if (self->section->radius / ST_CELL_SIZE + rounding <= self->reach)
        return best;
    float across = 2 * (self->reach - rounding), fewest = INFINITY;
    int least = (int)((float)all.x.high / across) + 1;
    for (int columns = least; columns <= 3 * least; columns++) {
        float width = (float)all.x.high / (float)columns,
              rows = ceilf((float)all.z.high / sqrtf(across * across - width * width));
        if ((float)columns * rows < fewest) {
            fewest = (float)columns * rows;
            best = (tiling){columns, (int)rows};
        }
    }
    return best;
}

static st_range share_of(st_range all, int number, int count) {
    return (st_range){all.high * number / count, all.high * (number + 1) / count};
}

static bool try_to_join(const coverer *self, st_cover_part *kept, const st_cover_part *other) {
    const st_shapes *both[] = {&kept->boxes, &other->boxes};
    st_bounds bounds = st_no_bounds();
    for (int i = 0; i < 2; i++)
        ST_EACH (box, *both[i])
            bounds = st_bounds_join(bounds, st_shape_bounds(box));
    vec3s origin = st_bounds_centre(bounds);
    origin.y = kept->origin.y;
    if (!st_is_within_reach(both[0], origin, self->heights) ||
        !st_is_within_reach(both[1], origin, self->heights))
        return false;
    kept->origin = origin;
    ST_EACH (box, other->boxes)
        ST_PUSH(self->arena, kept->boxes, *box);
    return true;
}

// Tiles that hold little share a node.
static st_cover joined_parts(const coverer *self) {
    st_cover joined = {0};
    ST_EACH (part, self->parts) {
        bool is_joined = false;
        for (size_t i = joined.count; i-- > 0 && !is_joined;)
            is_joined =
                st_flat_distance(joined.items[i].origin, part->origin) < 3 * ST_COLLIDER_REACH &&
                try_to_join(self, &joined.items[i], part);
        if (!is_joined)
            ST_PUSH(self->arena, joined, *part);
    }
    return joined;
}

st_cover st_cover_section(st_arena *arena, const st_section *section, const st_heights *heights) {
    // In square metres of its bounds. Each tile takes some work, even one that gets no node.
    enum { LARGEST_AREA = 600 * 600 };
    if (section->size.x * section->size.z > LARGEST_AREA)
        st_refuse_section(section, LARGEST_AREA, st_words("square metres"));
    coverer self = {.arena = arena,
                    .scratch = st_subarena(arena),
                    .section = section,
                    .heights = heights,
                    .reach = usable_reach(node_height(heights), heights) / ST_CELL_SIZE};
    st_window all = st_section_window(section);
    tiling tiles = choose_tiling(&self, all);
    self.fills_depths = tiles.columns * tiles.rows <= MOST_FILLED_TILES;
    st_arena *of_column = st_subarena(arena);
    for (int column = 0; column < tiles.columns; column++) {
        st_window strip = {share_of(all.x, column, tiles.columns), all.z};
        st_facets facets = st_facets_in(of_column, &section->facets, surroundings(section, strip));
        for (int row = 0; row < tiles.rows && facets.count; row++)
            add_tile(&self, &facets, (st_window){strip.x, share_of(all.z, row, tiles.rows)});
        st_arena_clear(of_column);
        if (self.parts.count > ST_MOST_COVER_PARTS)
            st_refuse_section(section, ST_MOST_COVER_PARTS, st_words("nodes for its colliders"));
    }
    return joined_parts(&self);
}

enum { FOR_PLAYER, FOR_SPELLS, LAYERS };

struct st_footprint {
    const st_section *section;
    st_band tested[LAYERS];
    st_raster cells[LAYERS], distances[LAYERS];
};

const st_footprint *st_footprint_of(st_arena *arena, const st_section *section,
                                    const st_heights *heights) {
    if (glms_vec3_max(section->size) > 2 * ST_COLLIDER_REACH)
        return NULL;
    st_footprint *made = ST_MAKE(arena, st_footprint, .section = section,
                                 .tested = {heights->body, heights->spells});
    st_band drawn[LAYERS] = {heights->solid, heights->spells};
    st_window window = st_window_grow(st_section_window(section), ST_FURTHEST_CELL);
    for (int layer = 0; layer < LAYERS; layer++) {
        made->cells[layer] =
            st_draw_section(arena, section, &section->facets, drawn[layer], window);
        made->distances[layer] = st_raster_distances(arena, &made->cells[layer]);
    }
    return made;
}

// Returns false if a shape leaves the raster.
static bool draw_shapes(st_raster *raster, const st_section *section, const st_shapes *shapes,
                        st_band band) {
    const st_window *window = &raster->window;
    ST_EACH (shape, *shapes) {
        st_outline outline = st_shape_slice(shape, band.low, band.high);
        for (vec3s *at = outline.corners; at < outline.corners + outline.count; at++) {
            *at = st_to_grid(section, *at);
            if (!(at->x > (float)window->x.low && at->x < (float)window->x.high &&
                  at->z > (float)window->z.low && at->z < (float)window->z.high))
                return false;
        }
        st_raster_draw(raster, outline.corners, outline.count);
    }
    return true;
}

bool st_shapes_fit(st_arena *scratch, const st_shapes *shapes, const st_footprint *footprint) {
    for (int layer = 0; layer < LAYERS; layer++) {
        st_raster theirs = st_raster_new(scratch, footprint->cells[layer].window);
        if (!draw_shapes(&theirs, footprint->section, shapes, footprint->tested[layer]) ||
            !st_raster_is_within(&theirs, &footprint->distances[layer], LOOSEST_FIT))
            return false;
        st_raster distances = st_raster_distances(scratch, &theirs);
        if (!st_raster_is_within(&footprint->cells[layer], &distances, LOOSEST_FIT))
            return false;
    }
    return true;
}
