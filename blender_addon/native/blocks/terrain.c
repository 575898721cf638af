#include "native/blocks/terrain.h"

#include "base/map.h"

#include <stb/stb_perlin.h>
#include <stdlib.h>

// In blocks.
enum {
    WAY = 2,      // the width of the narrowest way
    CLEARING = 3, // from the middle to its edge
    // From the middle to the end of the open ground. More would need a navmesh that the game cannot
    // load.
    FURTHEST = 24,
};

// In squares.
enum {
    SMALLEST_HOLLOW = 6, // a smaller hollow is filled, and a larger one gets a way to it
    ROOM_TO_PLAY = 64,   // the clearing grows until the open area has this, or half of the chunk
};

// A square is WAY by WAY columns, and goes by its lowest.
typedef struct {
    int x, y;
} column;

typedef struct {
    st_arena *arena;
    int width, depth;
    column middle;
    bool *is_open;   // by column
    bool *is_joined; // by square: it is in the area round the middle
    ST_LIST(column) found;
} layout;

static const column steps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

static column moved(column from, column step, int times) {
    return (column){from.x + step.x * times, from.y + step.y * times};
}

static bool is_inside(const layout *self, column at) {
    return at.x >= 0 && at.y >= 0 && at.x < self->width && at.y < self->depth;
}

static int index_of(const layout *self, column at) {
    return at.y * self->width + at.x;
}

static column column_at(const layout *self, int index) {
    return (column){index % self->width, index / self->width};
}

static column in_square(column square, int number) {
    return (column){square.x + number % WAY, square.y + number / WAY};
}

static bool holds_for_square(const layout *self, const bool *flags, column square) {
    for (int i = 0; i < WAY * WAY; i++)
        if (!is_inside(self, in_square(square, i)) || !flags[index_of(self, in_square(square, i))])
            return false;
    return true;
}

static void open_square(layout *self, column square) {
    for (int i = 0; i < WAY * WAY; i++)
        self->is_open[index_of(self, in_square(square, i))] = true;
}

// Marks the open squares that are joined to one, and returns how many were new.
static size_t flood(layout *self, bool *marks, column start) {
    self->found.count = 0;
    ST_PUSH(self->arena, self->found, start);
    size_t count = 0;
    for (size_t done = 0; done < self->found.count; done++) {
        column square = self->found.items[done];
        if (!holds_for_square(self, self->is_open, square) || marks[index_of(self, square)])
            continue;
        marks[index_of(self, square)] = true;
        count++;
        for (size_t i = 0; i < ST_COUNT(steps); i++)
            ST_PUSH(self->arena, self->found, moved(square, steps[i], 1));
    }
    return count;
}

// Towards the middle, until it meets the area there. From the edge it goes straight in first.
static void dig_way(layout *self, column start) {
    for (column at = start; !self->is_joined[index_of(self, at)];) {
        open_square(self, at);
        column left = {self->middle.x - at.x, self->middle.y - at.y};
        bool is_at_side = at.x == 0 || at.x == self->width - WAY,
             is_at_end = at.y == 0 || at.y == self->depth - WAY;
        if (is_at_side || (!is_at_end && abs(left.x) > abs(left.y)))
            at.x += ST_ORDER(left.x, 0);
        else
            at.y += ST_ORDER(left.y, 0);
    }
    flood(self, self->is_joined, start);
}

static bool has_block(const st_chunk *blocks, const st_chunk *chunk, column at, int layer) {
    return st_chunk_has(blocks, st_cell_add(chunk->origin, (st_cell){{at.x, at.y, layer}}));
}

// Whether a column at the edge faces a wall that has a floor, and open ground behind it.
static bool faces_open_ground(const st_chunk *around, const st_chunk *chunk, column at,
                              column out) {
    return has_block(around, chunk, moved(at, out, 1), 0) &&
           has_block(around, chunk, moved(at, out, 2), 0) &&
           !has_block(around, chunk, moved(at, out, 2), 1);
}

static bool is_at_edge(const layout *self, column at) {
    return !at.x || !at.y || at.x == self->width - 1 || at.y == self->depth - 1;
}

// Opens one side wherever the noise and the neighbour allow, or else at one place that the
// neighbour does. Corners stay.
static void open_side(layout *self, const st_chunk *chunk, const st_chunk *around, column out) {
    column along = {abs(out.y), abs(out.x)},
           first = {out.x > 0 ? self->width - 1 : 0, out.y > 0 ? self->depth - 1 : 0};
    int length = along.x ? self->width : self->depth;
    ST_LIST(column) gates = {0}, natural = {0};
    for (int place = 1; place + WAY < length; place++) {
        bool is_allowed = true, is_natural = true;
        for (int i = 0; i < WAY; i++) {
            column at = moved(first, along, place + i);
            is_allowed &= faces_open_ground(around, chunk, at, out);
            is_natural &= !has_block(chunk, chunk, at, 1);
        }
        column gate = moved(moved(first, along, place), out, out.x + out.y > 0 ? 1 - WAY : 0);
        if (is_allowed)
            ST_PUSH(self->arena, gates, gate);
        if (is_allowed && is_natural)
            ST_PUSH(self->arena, natural, gate);
    }
    if (gates.count && !natural.count)
        ST_PUSH(self->arena, natural, gates.items[gates.count / 2]);
    ST_EACH (gate, natural)
        dig_way(self, *gate);
}

static void join_hollows(layout *self) {
    bool *is_seen = ST_ARRAY(self->arena, bool, (size_t)(self->width * self->depth));
    for (int i = 0; i < self->width * self->depth; i++)
        if (!self->is_joined[i] && flood(self, is_seen, column_at(self, i)) >= SMALLEST_HOLLOW)
            dig_way(self, column_at(self, i));
}

static void build_columns(const layout *self, st_chunk *chunk) {
    int area = self->width * self->depth;
    bool *is_walked = ST_ARRAY(self->arena, bool, (size_t)area);
    for (int i = 0; i < area; i++)
        for (int part = 0; part < WAY * WAY && self->is_joined[i]; part++)
            is_walked[index_of(self, in_square(column_at(self, i), part))] = true;
    for (int i = 0; i < area; i++)
        chunk->cells[area + i] = !is_walked[i];
    for (size_t i = 2 * (size_t)area; i < st_chunk_count(chunk); i++)
        chunk->cells[i] = chunk->cells[i] && chunk->cells[i - (size_t)area];
}

// Returns how many squares the open area has.
static int lay_out(layout *self, const st_chunk *chunk, int clearing) {
    int area = self->width * self->depth, squares = 0;
    for (int i = 0; i < area; i++) {
        column at = column_at(self, i);
        float from_middle = glm_max(fabsf((float)(at.x - self->middle.x) - 0.5F),
                                    fabsf((float)(at.y - self->middle.y) - 0.5F));
        self->is_open[i] = !is_at_edge(self, at) && from_middle < FURTHEST &&
                           (from_middle < (float)clearing || !has_block(chunk, chunk, at, 1));
        self->is_joined[i] = false;
    }
    flood(self, self->is_joined, self->middle);
    join_hollows(self);
    for (int i = 0; i < area; i++)
        squares += self->is_joined[i];
    return squares;
}

const st_cell st_least_playable_size = {{WAY + 2, WAY + 2, 2}};

bool st_has_room_to_play(const st_chunk *chunk) {
    for (int axis = 0; axis < 3; axis++)
        if (chunk->size.at[axis] < st_least_playable_size.at[axis])
            return false;
    return true;
}

void st_open_gates(st_chunk *neighbour, const st_chunk *chunk) {
    for (size_t i = 0; i < st_chunk_count(neighbour); i++) {
        st_cell cell = st_chunk_cell(neighbour, i);
        int height = cell.at[2] - chunk->origin.at[2];
        cell.at[2] = chunk->origin.at[2] + 1;
        if (height < 1 || st_chunk_at(chunk, cell))
            continue;
        for (size_t side = 0; side < ST_COUNT(steps); side++) {
            const uint8_t *facing =
                st_chunk_at(chunk, st_cell_add(cell, (st_cell){{steps[side].x, steps[side].y, 0}}));
            if (facing && !*facing)
                neighbour->cells[i] = 0;
        }
    }
}

// The chunk's lowest layer is its floor. Each column over it becomes either empty, or a stack that
// stands on the floor. The empty ones form one area, nowhere under two blocks wide, with a clearing
// at the middle and a wall all round.
//
// The wall is left open only where the outer wall of one of `others` has open ground behind it. A
// chunk with no room for all this is left as it is.
static void make_playable(st_arena *arena, st_chunk *chunk, const st_chunk *others, size_t count) {
    int width = chunk->size.at[0], depth = chunk->size.at[1];
    if (!st_has_room_to_play(chunk))
        return;
    size_t area = (size_t)width * (size_t)depth;
    layout self = {.arena = arena,
                   .width = width,
                   .depth = depth,
                   .middle = {width / 2 - 1, depth / 2 - 1},
                   .is_open = ST_ARRAY(arena, bool, area),
                   .is_joined = ST_ARRAY(arena, bool, area)};
    int half = (width - WAY - 1) * (depth - WAY - 1) / 2;
    for (int clearing = CLEARING; clearing <= FURTHEST; clearing++)
        if (lay_out(&self, chunk, clearing) >= (half < ROOM_TO_PLAY ? half : ROOM_TO_PLAY))
            break;
    st_chunk around = st_chunk_widen(arena, chunk, 2, others, count);
    for (size_t i = 0; i < ST_COUNT(steps); i++)
        open_side(&self, chunk, &around, steps[i]);
    build_columns(&self, chunk);
}

void st_generate_terrain(st_arena *arena, st_chunk *chunk, st_terrain_options options,
                         const st_chunk *others, size_t count) {
    // stb takes eight bits of a seed, so the rest shift the noise, which also keeps cells off its
    // zeros.
    uint64_t mixed = st_hash(st_span_of("terrain"), options.seed);
    vec3s shift;
    for (int axis = 0; axis < 3; axis++)
        shift.raw[axis] = (float)(uint16_t)(mixed >> (8 + 16 * axis)) / 256;
    for (size_t i = 0; i < st_chunk_count(chunk); i++) {
        st_cell cell = st_chunk_cell(chunk, i);
        vec3s at =
            glms_vec3_add(glms_vec3_divs(st_cell_point(cell), glm_max(options.scale, 1)), shift);
        chunk->cells[i] =
            (options.has_floor && cell.at[2] == chunk->origin.at[2]) ||
            stb_perlin_noise3_seed(at.x, at.y, at.z, 0, 0, 0, (uint8_t)mixed) > options.threshold;
    }
    if (options.has_floor)
        make_playable(arena, chunk, others, count);
    st_chunk around = st_chunk_widen(arena, chunk, 1, others, count);
    for (size_t i = 0; i < st_chunk_count(chunk); i++)
        chunk->cells[i] = chunk->cells[i] && st_chunk_mask(&around, st_chunk_cell(chunk, i));
}
