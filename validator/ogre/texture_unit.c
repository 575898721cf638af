#include "ogre/texture_unit.h"

const char *const st_address_mode_names[ST_ADDRESS_MODES] = {"wrap", "clamp", "border", "mirror"};
const size_t st_places_in_matrix[6] = {0, 1, 3, 4, 5, 7};

static const char *const type_names[ST_TEXTURE_TYPES] = {"2d", "1d", "3d", "cubic", "2d_array"};
static const char *const source_names[ST_COMBINE_SOURCES] = {
    "src_current", "src_texture", "src_diffuse", "src_specular", "src_manual"};
static const char *const operation_names[ST_COMBINE_OPERATIONS] = {"source1",
                                                                   "source2",
                                                                   "modulate",
                                                                   "modulate_x2",
                                                                   "modulate_x4",
                                                                   "add",
                                                                   "add_signed",
                                                                   "add_smooth",
                                                                   "subtract",
                                                                   "blend_diffuse_alpha",
                                                                   "blend_texture_alpha",
                                                                   "blend_current_alpha",
                                                                   "blend_manual",
                                                                   "dotproduct",
                                                                   "blend_diffuse_colour"};
static const char *const face_suffixes[] = {"fr", "bk", "lf", "rt", "up", "dn"};
static const char *const axis_suffixes[] = {"pz", "nz", "nx", "px", "py", "ny"};
enum { FACES = ST_COUNT(face_suffixes) };

typedef struct {
    st_arena *arena;
    st_script_tree *tree;
    st_texture_unit unit;
    st_span alias;
    const st_word *names; // as they are written
    size_t name_count;
    bool has_faces; // it is a cube, or six textures for a sky box
    vec2s scale, scroll;
    float angle;
} unit_reader;

st_reference st_reference_to(st_arena *arena, const st_word *word) {
    return (st_reference){.name = st_copy(arena, word->text),
                          .path = st_copy_string(arena, word->origin->path),
                          .place = word->origin->place};
}

static void name_files(unit_reader *self, const st_statement *line, size_t count) {
    self->names = &line->words[1];
    self->name_count = count;
    self->unit.frame_count = 0;
    self->has_faces = self->unit.is_rendered = false;
}

static void read_texture(unit_reader *self, const st_statement *line) {
    name_files(self, line, 1);
    self->unit.type = ST_TEXTURE_2D;
    self->unit.has_gamma = false;
    for (size_t i = 2; i < line->count; i++) {
        st_texture_type type = st_word_among(line, i, type_names, ST_TEXTURE_TYPES);
        self->unit.type = type < ST_TEXTURE_TYPES ? type : self->unit.type;
        self->unit.has_gamma |= st_word_is(line, i, "gamma");
    }
    self->has_faces = self->unit.type == ST_TEXTURE_CUBE;
}

// "flame.png 5 2.5", or "a.png b.png 2.5". The last number is the duration.
static void read_frames(unit_reader *self, const st_statement *line) {
    float frames;
    if (line->count < 4)
        return;
    bool is_counted = st_read_numbers(line, 2, &frames, 1);
    name_files(self, line, is_counted ? 1 : line->count - 2);
    self->unit.frame_count = is_counted ? (size_t)glm_clamp(frames, 1, 1e9F) : self->name_count;
}

// "sky.png combinedUVW", or with six names.
static void read_faces(unit_reader *self, const st_statement *line) {
    if (line->count != 3 && line->count != 2 + FACES)
        return;
    name_files(self, line, line->count - 2);
    self->has_faces = true;
    self->unit.type =
        st_word_is(line, line->count - 1, "combinedUVW") ? ST_TEXTURE_CUBE : ST_TEXTURE_2D;
}

// A name without an ending is of a texture that a program makes, and stays as it is.
static const char *with_suffix(st_arena *arena, const char *name, const char *suffix) {
    const char *ending = strrchr(name, '.');
    return suffix && ending
               ? st_format(arena, "%.*s_%s%s", (int)(ending - name), name, suffix, ending)
               : name;
}

const char *st_aliased_file(st_arena *arena, const st_texture_unit *unit, const char *texture) {
    return with_suffix(arena, texture, unit->frame_count > 1 ? "0" : NULL);
}

static void add_file(unit_reader *self, const st_word *name, const char *suffix) {
    if (!name->text.size ||
        !st_script_spend(self->tree, ST_STEPS_FOR_A_BLOCK + name->text.size / 8))
        return;
    st_reference file = st_reference_to(self->arena, name);
    file.name = with_suffix(self->arena, file.name, suffix);
    ST_PUSH(self->arena, self->unit.files, file);
}

// Ogre 14 goes by the axes where there is no sky_rt.png. Where there is neither, the usual names
// are the ones to miss.
static const char *face_suffix(const unit_reader *self, size_t face) {
    st_arena *scratch = self->tree->arena;
    st_file_finder finder = self->tree->finder;
    const char *name = st_copy(scratch, self->names->text);
    return self->tree->dialect == ST_OGRE_DIALECT &&
                   !finder.path_of(finder.context, with_suffix(scratch, name, "rt")) &&
                   finder.path_of(finder.context, with_suffix(scratch, name, "px"))
               ? axis_suffixes[face]
               : face_suffixes[face];
}

// Only two kinds of file hold a whole cube. Ogre 1.7 goes by the kind, and Ogre 14 by what is
// there.
static bool is_one_of_six(const unit_reader *self) {
    st_arena *scratch = self->tree->arena;
    st_file_finder finder = self->tree->finder;
    const char *name = st_copy(scratch, self->names->text);
    if (!strchr(name, '.'))
        return false;
    bool may_be_whole =
        st_ends_with(name, ".dds") || st_ends_with(name, ".DDS") || st_ends_with(name, ".ktx");
    if (self->tree->dialect == ST_GAME_DIALECT)
        return !may_be_whole || self->unit.type != ST_TEXTURE_CUBE;
    return !finder.path_of(finder.context, name) &&
           (!may_be_whole ||
            finder.path_of(finder.context, with_suffix(scratch, name, face_suffix(self, 0))));
}

// Ogre makes the names of frames and faces from one name: flame_0.png, sky_up.png.
static void list_files(unit_reader *self) {
    if (self->name_count == 1 && self->unit.frame_count)
        for (size_t i = 0; i < self->unit.frame_count && !self->tree->is_past_limit; i++)
            add_file(self, self->names, st_format(self->tree->arena, "%zu", i));
    else if (self->name_count == 1 && self->has_faces && is_one_of_six(self))
        for (size_t i = 0; i < FACES; i++)
            add_file(self, self->names, face_suffix(self, i));
    else
        for (size_t i = 0; i < self->name_count && !self->tree->is_past_limit; i++)
            add_file(self, &self->names[i], NULL);
}

static st_combiner with_texture(st_combine_operation operation) {
    return (st_combiner){.operation = operation, .sources = {ST_FROM_TEXTURE, ST_FROM_CURRENT}};
}

static void read_colour_op(unit_reader *self, const st_statement *line) {
    static const char *const names[] = {"replace", "add", "modulate", "alpha_blend"};
    static const st_combine_operation meanings[] = {
        ST_COMBINE_SOURCE1, ST_COMBINE_ADD, ST_COMBINE_MODULATE, ST_COMBINE_BY_TEXTURE_ALPHA};
    size_t found = st_word_among(line, 1, names, ST_COUNT(names));
    if (found < ST_COUNT(names))
        self->unit.colour = with_texture(meanings[found]);
}

// The operation and two sources; then a factor and each source's value, if they are manual.
static void read_combiner(const st_statement *line, size_t channels, st_combiner *into) {
    st_combiner made = {.operation =
                            st_word_among(line, 1, operation_names, ST_COMBINE_OPERATIONS)};
    size_t next = 4;
    if (made.operation == ST_COMBINE_BY_MANUAL)
        next += st_read_numbers(line, next, &made.factor, 1);
    for (size_t i = 0; i < 2; i++) {
        made.sources[i] = st_word_among(line, 2 + i, source_names, ST_COMBINE_SOURCES);
        made.manual[i] = channels > 1 ? glms_vec3_one() : glms_vec3_zero();
        if (made.sources[i] == ST_FROM_MANUAL)
            next += st_read_numbers(line, next, made.manual[i].raw, channels);
        if (channels == 1)
            made.manual[i] = glms_vec3_fill(made.manual[i].x);
    }
    if (made.operation < ST_COMBINE_OPERATIONS && made.sources[0] < ST_COMBINE_SOURCES &&
        made.sources[1] < ST_COMBINE_SOURCES)
        *into = made;
}

// Ogre scales about the texture's middle, then scrolls, then turns about the middle.
static st_uv_transform composed_transform(const unit_reader *self) {
    float u = 1 / self->scale.x, v = 1 / self->scale.y, x = self->scroll.x - u / 2,
          y = self->scroll.y - v / 2, c = cosf(self->angle), s = sinf(self->angle);
    return (st_uv_transform){
        {c * u, -s * v, c * x - s * y + 0.5F, s * u, c * v, s * x + c * y + 0.5F}};
}

// A `transform` replaces the other three, and any of them replaces it.
static void read_transform(unit_reader *self, const st_statement *line) {
    const float least_scale = 1e-9F;
    float values[ST_MATRIX_NUMBERS];
    size_t count = st_read_numbers(line, 1, values, ST_MATRIX_NUMBERS);
    if (st_word_is(line, 0, "transform") && count == ST_MATRIX_NUMBERS) {
        for (size_t i = 0; i < ST_COUNT(st_places_in_matrix); i++)
            self->unit.uv_transform.raw[i] = values[st_places_in_matrix[i]];
        return;
    }
    if (st_word_is(line, 0, "scale") && count == 2 && fabsf(values[0]) > least_scale &&
        fabsf(values[1]) > least_scale)
        self->scale = (vec2s){{values[0], values[1]}};
    else if (st_word_is(line, 0, "scroll") && count == 2)
        self->scroll = (vec2s){{values[0], values[1]}};
    else if (st_word_is(line, 0, "rotate") && count == 1)
        self->angle = glm_rad(values[0]);
    else
        return;
    self->unit.uv_transform = composed_transform(self);
}

static void read_address_mode(st_texture_unit *unit, const st_statement *line) {
    st_address_mode mode = st_word_among(line, 1, st_address_mode_names, ST_ADDRESS_MODES);
    if (mode == ST_ADDRESS_MODES)
        return;
    st_address_mode second = st_word_among(line, 2, st_address_mode_names, ST_ADDRESS_MODES);
    unit->address_mode = mode;
    unit->v_address_mode = second < ST_ADDRESS_MODES ? second : mode;
}

static void read_property(unit_reader *self, const st_statement *line) {
    st_texture_unit *unit = &self->unit;
    st_span keyword = line->words[0].text;
    float number;
    if (st_span_is(keyword, "texture"))
        read_texture(self, line);
    else if (st_span_is(keyword, "anim_texture"))
        read_frames(self, line);
    else if (st_span_is(keyword, "cubic_texture"))
        read_faces(self, line);
    else if (st_span_is(keyword, "texture_alias"))
        self->alias = line->words[1].text;
    else if (st_span_is(keyword, "content_type"))
        unit->is_rendered = !st_word_is(line, 1, "named");
    else if (st_span_is(keyword, "tex_coord_set") && st_read_numbers(line, 1, &number, 1))
        unit->uv_set = (uint32_t)glm_clamp(number, 0, UINT8_MAX);
    else if (st_span_is(keyword, "tex_address_mode"))
        read_address_mode(unit, line);
    else if (st_span_is(keyword, "tex_border_colour"))
        st_read_numbers(line, 1, unit->border_colour.raw, 4);
    else if (st_span_is(keyword, "filtering")) // of three, the second is for a texture close by
        unit->is_pixelated = st_word_is(line, line->count > 2 ? 2 : 1, "none") ||
                             st_word_is(line, line->count > 2 ? 2 : 1, "point");
    else if (st_span_is(keyword, "colour_op"))
        read_colour_op(self, line);
    else if (st_span_is(keyword, "colour_op_ex"))
        read_combiner(line, 3, &unit->colour);
    else if (st_span_is(keyword, "alpha_op_ex"))
        read_combiner(line, 1, &unit->alpha);
    else if (st_span_is(keyword, "env_map"))
        unit->is_environment_map = !st_word_is(line, 1, "off");
    else if (st_span_is(keyword, "scroll_anim") || st_span_is(keyword, "rotate_anim") ||
             st_span_is(keyword, "wave_xform"))
        unit->is_animated = true;
    else
        read_transform(self, line);
}

st_texture_unit st_read_texture_unit(st_arena *arena, st_script_tree *tree,
                                     const st_script_block *block, const st_map *aliases) {
    unit_reader self = {.arena = arena,
                        .tree = tree,
                        .unit = {.name = st_copy(arena, block->name),
                                 .uv_transform = {{1, 0, 0, 0, 1, 0}},
                                 .border_colour = {{0, 0, 0, 1}},
                                 .colour = with_texture(ST_COMBINE_MODULATE),
                                 .alpha = with_texture(ST_COMBINE_MODULATE)},
                        .alias = block->name,
                        .scale = {{1, 1}}};
    ST_EACH (line, block->properties)
        if ((*line)->count > 1)
            read_property(&self, *line);
    ST_EACH_BLOCK (stages, block, "rtshader_system")
        ST_EACH (line, (*stages)->properties)
            self.unit.is_normal_map |= st_word_is(*line, 0, "normal_map");
    self.unit.alias = st_copy(arena, self.alias);
    const st_word *aliased = self.alias.size ? st_map_get(aliases, self.alias) : NULL;
    if (aliased) {
        self.names = aliased;
        self.name_count = 1;
        self.unit.frame_count = self.unit.frame_count > 1 ? self.unit.frame_count : 0;
    }
    if (!self.unit.is_rendered)
        list_files(&self);
    self.unit.is_animated |= self.unit.frame_count > 1;
    return self.unit;
}
