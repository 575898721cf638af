// Every way that Ogre stores a vertex element.
#include "ogre/mesh_bytes.h"

typedef enum { REAL, WHOLE, SIGNED, RGBA, BGRA, TEN_BITS } storage;

typedef struct {
    storage storage;
    unsigned char numbers, bytes; // the second is of them all
    bool is_fraction;             // of the largest that it can hold
} element_type;

#define ONE_TO_FOUR(first, storage, bytes)                                                         \
    [first] = {storage, 1, bytes, false}, {storage, 2, 2 * (bytes), false},                        \
    {storage, 3, 3 * (bytes), false}, {                                                            \
        storage, 4, 4 * (bytes), false                                                             \
    }

// By the numbers of Ogre's VertexElementType.
static const element_type types[] = {
    ONE_TO_FOUR(0, REAL, 4),
    [4] = {.storage = RGBA, .numbers = 4, .bytes = 4, .is_fraction = true},
    ONE_TO_FOUR(5, SIGNED, 2),
    [9] = {.storage = WHOLE, .numbers = 4, .bytes = 4},
    [ST_COLOUR_ARGB] = {.storage = BGRA, .numbers = 4, .bytes = 4, .is_fraction = true},
    [ST_COLOUR_ABGR] = {.storage = RGBA, .numbers = 4, .bytes = 4, .is_fraction = true},
    ONE_TO_FOUR(12, REAL, 8),
    ONE_TO_FOUR(16, WHOLE, 2),
    ONE_TO_FOUR(20, SIGNED, 4),
    ONE_TO_FOUR(24, WHOLE, 4),
    [28] = {.storage = SIGNED, .numbers = 4, .bytes = 4},
    [29] = {.storage = SIGNED, .numbers = 4, .bytes = 4, .is_fraction = true},
    [30] = {.storage = RGBA, .numbers = 4, .bytes = 4, .is_fraction = true},
    [31] = {.storage = SIGNED, .numbers = 2, .bytes = 4, .is_fraction = true},
    [32] = {.storage = SIGNED, .numbers = 4, .bytes = 8, .is_fraction = true},
    [33] = {.storage = WHOLE, .numbers = 2, .bytes = 4, .is_fraction = true},
    [34] = {.storage = WHOLE, .numbers = 4, .bytes = 8, .is_fraction = true},
    [35] = {.storage = TEN_BITS, .numbers = 3, .bytes = 4, .is_fraction = true},
    ONE_TO_FOUR(ST_HALF1, REAL, 2),
};

size_t st_element_numbers(unsigned type) {
    return type < ST_COUNT(types) ? types[type].numbers : 0;
}

size_t st_element_bytes(unsigned type) {
    return type < ST_COUNT(types) ? types[type].bytes : 0;
}

// IEEE 754's binary16: a sign, five bits of exponent and ten of fraction.
static float float_of_half(uint32_t bits) {
    enum { FRACTION_BITS = 10, ONE = 1 << FRACTION_BITS, BIAS = 15, NOT_FINITE = 31 };
    int exponent = (int)(bits >> FRACTION_BITS & NOT_FINITE), fraction = (int)(bits % ONE);
    float size = exponent == NOT_FINITE ? INFINITY
                 : exponent ? ldexpf((float)(ONE + fraction), exponent - BIAS - FRACTION_BITS)
                            : ldexpf((float)fraction, 1 - BIAS - FRACTION_BITS);
    return bits >> 15 ? -size : size;
}

static float float_of_double(const st_mesh *mesh, const char *at) {
    uint64_t bits;
    double value;
    memcpy(&bits, at, sizeof bits);
    bits = mesh->is_big_endian ? __builtin_bswap64(bits) : bits;
    memcpy(&value, &bits, sizeof value);
    return fabs(value) <= FLT_MAX ? (float)value : INFINITY;
}

static float float_of_whole(uint32_t bits, size_t width, const element_type *type) {
    bool is_signed = type->storage == SIGNED || type->storage == TEN_BITS;
    int64_t range = (int64_t)1 << width, largest = (range >> is_signed) - 1, value = bits % range;
    value -= value > largest ? range : 0;
    return type->is_fraction ? fmaxf((float)value / (float)largest, -1) : (float)value;
}

static float number_of(const st_mesh *mesh, const element_type *type, const char *at, size_t i) {
    size_t size = type->bytes / type->numbers;
    if (type->storage == REAL)
        return size == 2 ? float_of_half(st_mesh_number_at(mesh, at + 2 * i, 2))
                         : float_of_double(mesh, at + 8 * i);
    if (type->storage == WHOLE || type->storage == SIGNED)
        return float_of_whole(st_mesh_number_at(mesh, at + size * i, size), 8 * size, type);
    size_t width = type->storage == TEN_BITS ? 10 : 8;
    size_t field = type->storage == BGRA && i < 3 ? 2 - i : i;
    return float_of_whole(st_mesh_number_at(mesh, at, 4) >> width * field, width, type);
}

void st_mesh_read_packed(const st_mesh *mesh, unsigned type, const char *at, float *values,
                         size_t count) {
    for (size_t i = 0; i < count; i++)
        values[i] = number_of(mesh, &types[type], at, i);
}
