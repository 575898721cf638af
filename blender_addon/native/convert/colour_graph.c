// Ogre combines screen values, and clamps each step. The graph does the same, once in full light
// and once in the dark. What shows in the dark is the emission, and the rest is the base colour.
#include "native/convert/colour_graph.h"

#include "native/convert/lighting.h"
#include "native/convert/looks.h"
#include "native/convert/uv_maps.h"

typedef uint32_t value; // a node's number
enum { ZERO, ONE };     // the first two nodes

typedef struct {
    st_arena *arena;
    st_graph_options options;
    st_colour_graph *graph;
} builder;

typedef struct {
    value colour, alpha;
} fragment;

static const st_colour_node *node_of(const builder *self, value number) {
    return &self->graph->nodes.items[number];
}

static bool is_same_node(const st_colour_node *a, const st_colour_node *b) {
    return a->operation == b->operation && a->first == b->first && a->second == b->second &&
           a->factor == b->factor && a->unit == b->unit && glms_vec3_eqv(a->constant, b->constant);
}

static value add_node(builder *self, st_colour_node node) {
    ST_EACH (other, self->graph->nodes)
        if (is_same_node(other, &node))
            return (value)(other - self->graph->nodes.items);
    ST_PUSH(self->arena, self->graph->nodes, node);
    return (value)self->graph->nodes.count - 1;
}

static value constant(builder *self, vec3s colour) {
    return add_node(self, (st_colour_node){.operation = ST_NODE_CONSTANT,
                                           .constant = glms_vec3_clamp(colour, 0, 1)});
}

static value grey(builder *self, float level) {
    return constant(self, glms_vec3_fill(level));
}

static bool is_constant(const builder *self, value number) {
    return node_of(self, number)->operation == ST_NODE_CONSTANT;
}

static value apply(builder *self, st_node_operation operation, value first, value second) {
    vec3s a = node_of(self, first)->constant, b = node_of(self, second)->constant;
    if (is_constant(self, first) && is_constant(self, second)) {
        if (operation == ST_NODE_ADD)
            return constant(self, glms_vec3_add(a, b));
        if (operation == ST_NODE_SUBTRACT)
            return constant(self, glms_vec3_sub(a, b));
        if (operation == ST_NODE_MULTIPLY)
            return constant(self, glms_vec3_mul(a, b));
        if (operation == ST_NODE_TO_LINEAR)
            return constant(self, st_linear_colour(a, false));
    }
    return add_node(self,
                    (st_colour_node){.operation = operation, .first = first, .second = second});
}

static value add(builder *self, value a, value b) {
    return a == ZERO || b == ONE ? b : b == ZERO || a == ONE ? a : apply(self, ST_NODE_ADD, a, b);
}

static value subtract(builder *self, value a, value b) {
    return b == ZERO                         ? a
           : a == b || a == ZERO || b == ONE ? ZERO
                                             : apply(self, ST_NODE_SUBTRACT, a, b);
}

static value multiply(builder *self, value a, value b) {
    return a == ONE || b == ZERO   ? b
           : b == ONE || a == ZERO ? a
                                   : apply(self, ST_NODE_MULTIPLY, a, b);
}

static value divide(builder *self, value a, value b) {
    return b == ONE || a == ZERO ? a : apply(self, ST_NODE_DIVIDE, a, b);
}

static value twice(builder *self, value a) {
    return add(self, a, a);
}

// a + b - ab
static value screen(builder *self, value a, value b) {
    return add(self, a, multiply(self, subtract(self, ONE, a), b));
}

// From `a` at 0 to `b` at 1.
static value mix(builder *self, value factor, value a, value b) {
    if (factor == ZERO || factor == ONE || a == b)
        return factor == ONE ? b : a;
    return add_node(self, (st_colour_node){
                              .operation = ST_NODE_MIX, .first = a, .second = b, .factor = factor});
}

static value to_linear(builder *self, value a) {
    const st_colour_node *node = node_of(self, a);
    return a == ONE || a == ZERO                  ? a
           : node->operation == ST_NODE_TO_SCREEN ? node->first
                                                  : apply(self, ST_NODE_TO_LINEAR, a, ZERO);
}

static value input(builder *self, st_node_operation operation, const st_texture_unit *unit) {
    st_colour_node node = {.operation = operation, .unit = unit};
    if (unit) {
        node.uv_map = unit->uv_set ? st_uv_map_name(self->arena, unit->uv_set) : NULL;
        node.address_mode = unit->address_mode;
        node.v_address_mode = unit->v_address_mode;
        node.is_pixelated = unit->is_pixelated;
        node.uv_transform = st_blender_uv_transform(self->arena, unit->uv_transform);
    }
    return add_node(self, node);
}

static fragment texture_of(builder *self, const st_texture_unit *unit) {
    if (!unit->files.count)
        return (fragment){.colour = ONE, .alpha = ONE};
    value colour = apply(self, ST_NODE_TO_SCREEN, input(self, ST_NODE_IMAGE, unit), ZERO);
    value alpha = input(self, ST_NODE_IMAGE_ALPHA, unit);
    if (st_has_own_border(unit, false)) {
        value border = constant(self, glms_vec3(unit->border_colour));
        colour = mix(self, input(self, ST_NODE_IMAGE_BORDER, unit), colour, border);
    }
    if (st_has_own_border(unit, true)) {
        value border = grey(self, unit->border_colour.w);
        alpha = mix(self, input(self, ST_NODE_IMAGE_BORDER, unit), alpha, border);
    }
    return (fragment){.colour = colour, .alpha = alpha};
}

// Under classic lighting, an import leaves them as screen values.
static fragment vertex_colours(builder *self) {
    value colour = input(self, ST_NODE_VERTEX_COLOUR, NULL);
    if (!self->options.is_classic)
        colour = apply(self, ST_NODE_TO_SCREEN, colour, ZERO);
    return (fragment){.colour = colour, .alpha = input(self, ST_NODE_VERTEX_ALPHA, NULL)};
}

// What the pass has before its first texture unit.
static fragment lit_colour(builder *self, const st_pass *pass, value light) {
    fragment white = {.colour = ONE, .alpha = ONE},
             painted = self->options.has_vertex_colours ? vertex_colours(self) : white;
    if (pass->is_unlit)
        return painted;
    fragment own = painted;
    if (!pass->uses_vertex_colours) {
        own.colour = constant(self, glms_vec3(pass->diffuse));
        own.alpha = grey(self, pass->diffuse.w);
    }
    value emitted = pass->emits_vertex_colours ? painted.colour : constant(self, pass->emissive);
    own.colour = add(self, emitted, multiply(self, light, own.colour));
    return own;
}

// `from` has a fragment for each source but the manual one.
static value combine(builder *self, const st_combiner *how, const fragment *from, bool is_alpha) {
    value sources[2];
    for (size_t i = 0; i < 2; i++)
        sources[i] = how->sources[i] == ST_FROM_MANUAL ? constant(self, how->manual[i])
                     : is_alpha                        ? from[how->sources[i]].alpha
                                                       : from[how->sources[i]].colour;
    value a = sources[0], b = sources[1];
    switch (how->operation) {
    case ST_COMBINE_SOURCE1:
        return a;
    case ST_COMBINE_MODULATE:
        return multiply(self, a, b);
    case ST_COMBINE_MODULATE_X2:
        return twice(self, multiply(self, a, b));
    case ST_COMBINE_MODULATE_X4:
        return twice(self, twice(self, multiply(self, a, b)));
    case ST_COMBINE_ADD:
        return add(self, a, b);
    case ST_COMBINE_ADD_SIGNED: { // in halves, so that the sum is not clamped too soon
        value mean = mix(self, grey(self, 0.5F), a, b);
        return twice(self, subtract(self, mean, grey(self, 0.25F)));
    }
    case ST_COMBINE_ADD_SMOOTH:
        return screen(self, a, b);
    case ST_COMBINE_SUBTRACT:
        return subtract(self, a, b);
    case ST_COMBINE_BY_DIFFUSE_ALPHA:
        return mix(self, from[ST_FROM_DIFFUSE].alpha, b, a);
    case ST_COMBINE_BY_TEXTURE_ALPHA:
        return mix(self, from[ST_FROM_TEXTURE].alpha, b, a);
    case ST_COMBINE_BY_CURRENT_ALPHA:
        return mix(self, from[ST_FROM_CURRENT].alpha, b, a);
    case ST_COMBINE_BY_MANUAL:
        return mix(self, grey(self, how->factor), b, a);
    case ST_COMBINE_BY_DIFFUSE_COLOUR: {
        value share = from[ST_FROM_DIFFUSE].colour, rest = subtract(self, ONE, share);
        value first = multiply(self, a, share);
        return add(self, first, multiply(self, b, rest));
    }
    default:
        ST_ASSERT(how->operation == ST_COMBINE_SOURCE2);
        return b;
    }
}

static fragment draw_pass(builder *self, const st_pass *pass, value light) {
    fragment from[ST_FROM_MANUAL] = {[ST_FROM_SPECULAR] = {.colour = ZERO, .alpha = ONE}};
    from[ST_FROM_CURRENT] = from[ST_FROM_DIFFUSE] = lit_colour(self, pass, light);
    ST_EACH (unit, pass->units) {
        from[ST_FROM_TEXTURE] = texture_of(self, unit);
        value colour = combine(self, &unit->colour, from, false);
        value alpha = combine(self, &unit->alpha, from, true);
        from[ST_FROM_CURRENT] = (fragment){.colour = colour, .alpha = alpha};
    }
    return from[ST_FROM_CURRENT];
}

static value blend_factor(builder *self, st_blend_factor factor, fragment source, value dest) {
    enum { OPPOSITES = ST_BLEND_ONE_MINUS_DEST_COLOUR - ST_BLEND_DEST_COLOUR };
    if (factor >= ST_BLEND_ONE_MINUS_DEST_COLOUR)
        return subtract(self, ONE, blend_factor(self, factor - OPPOSITES, source, dest));
    return (value[]){[ST_BLEND_ONE] = ONE,          [ST_BLEND_ZERO] = ZERO,
                     [ST_BLEND_DEST_COLOUR] = dest, [ST_BLEND_SOURCE_COLOUR] = source.colour,
                     [ST_BLEND_DEST_ALPHA] = ONE,   [ST_BLEND_SOURCE_ALPHA] = source.alpha}[factor];
}

static value blend(builder *self, st_scene_blend how, fragment source, value dest) {
    value own = multiply(self, source.colour, blend_factor(self, how.source, source, dest));
    return add(self, own, multiply(self, dest, blend_factor(self, how.dest, source, dest)));
}

// 1 where the pass's alpha_rejection keeps it, and 0 elsewhere.
static value kept_part(builder *self, const st_pass *pass, value alpha) {
    if (!pass->rejects_alpha)
        return ONE;
    value edge = grey(self, ((float)pass->alpha_threshold + 0.5F) / UINT8_MAX);
    return pass->keeps_low_alpha ? apply(self, ST_NODE_ABOVE, edge, alpha)
                                 : apply(self, ST_NODE_ABOVE, alpha, edge);
}

// Blender has alpha alone. For another blend, this is the alpha that hides as much of a white
// background, and the colour that is right over a black one.
static fragment as_alpha_blend(builder *self, const st_pass *pass, fragment drawn, value lit) {
    fragment bright = {.colour = lit, .alpha = drawn.alpha};
    value over_black = blend(self, pass->blend, bright, ZERO);
    value hidden = subtract(self, ONE, blend(self, pass->blend, bright, ONE));
    value alpha = apply(self, ST_NODE_BRIGHTEST, add(self, over_black, hidden), ZERO);
    return (fragment){.colour = divide(self, blend(self, pass->blend, drawn, ZERO), alpha),
                      .alpha = alpha};
}

static fragment draw_first_pass(builder *self, const st_pass *pass, value light) {
    fragment drawn = draw_pass(self, pass, light);
    value kept = kept_part(self, pass, drawn.alpha);
    if (st_is_opaque_blend(pass->blend))
        drawn.alpha = ONE;
    else if (!st_is_alpha_blend(pass->blend))
        drawn = as_alpha_blend(self, pass, drawn, draw_pass(self, pass, ONE).colour);
    drawn.alpha = multiply(self, drawn.alpha, kept);
    return drawn;
}

static fragment draw_over(builder *self, const st_pass *pass, value light, fragment under) {
    fragment drawn = draw_pass(self, pass, light);
    value cover = kept_part(self, pass, drawn.alpha);
    if (st_is_alpha_blend(pass->blend))
        cover = multiply(self, cover, drawn.alpha);
    if (st_is_alpha_blend(pass->blend) || st_is_opaque_blend(pass->blend)) {
        value alpha = screen(self, under.alpha, cover);
        return (fragment){.colour =
                              mix(self, divide(self, cover, alpha), under.colour, drawn.colour),
                          .alpha = alpha};
    }
    under.colour = mix(self, cover, under.colour, blend(self, pass->blend, drawn, under.colour));
    return under;
}

static fragment draw(builder *self, const st_technique *technique, value light) {
    fragment drawn = draw_first_pass(self, technique->passes.items, light);
    for (size_t i = 1; i < technique->passes.count; i++)
        drawn = draw_over(self, &technique->passes.items[i], light, drawn);
    return drawn;
}

// How many textures a product of colours, textures and vertex colours has. Over 1 for anything
// else.
static size_t textures_in_product(const builder *self, value number, size_t depth) {
    enum { DEEPEST = 3, NO_PRODUCT = 2 };
    const st_colour_node *node = node_of(self, number);
    if (node->operation == ST_NODE_MULTIPLY && depth < DEEPEST)
        return textures_in_product(self, node->first, depth + 1) +
               textures_in_product(self, node->second, depth + 1);
    if (node->operation == ST_NODE_TO_SCREEN)
        return node_of(self, node->first)->operation == ST_NODE_IMAGE;
    return is_constant(self, number) ? 0 : NO_PRODUCT;
}

// A product with one texture stays a product, which an export need not bake.
static value product_to_linear(builder *self, value colour) {
    st_colour_node node = *node_of(self, colour);
    if (node.operation != ST_NODE_MULTIPLY || self->options.is_classic ||
        textures_in_product(self, colour, 0) > 1)
        return to_linear(self, colour);
    value first = product_to_linear(self, node.first);
    return multiply(self, first, product_to_linear(self, node.second));
}

st_shown_material st_show_material(st_arena *arena, st_project *project,
                                   const st_definition *material, st_graph_options options) {
    st_shown_material shown = {0};
    if (material->look.has_exported_passes)
        return shown;
    st_technique technique = st_drawn_passes(arena, project, &material->technique, &shown.unshown);
    if (!technique.passes.count || st_look_says(&material->look, &technique))
        return shown;
    builder self = {.arena = arena, .options = options, .graph = ST_NEW(arena, st_colour_graph)};
    grey(&self, 0);
    grey(&self, 1);
    fragment lit = draw(&self, &technique, ONE), dark = draw(&self, &technique, ZERO);
    value whole = product_to_linear(&self, lit.colour);
    self.graph->emission = product_to_linear(&self, dark.colour);
    self.graph->colour = subtract(&self, whole, self.graph->emission);
    self.graph->alpha = lit.alpha;
    shown.graph = self.graph;
    return shown;
}

const char *st_graph_key(st_arena *arena, st_project *project, const st_definition *material) {
    const st_colour_graph *graph =
        st_show_material(arena, project, material, (st_graph_options){.has_vertex_colours = true})
            .graph;
    if (!graph)
        return NULL;
    st_text all = {.arena = arena};
    ST_EACH (node, graph->nodes) {
        uint32_t parts[] = {node->operation, node->first,        node->second,
                            node->factor,    node->address_mode, node->is_pixelated};
        st_text_bytes(&all, parts, sizeof parts);
        st_text_bytes(&all, node->constant.raw, sizeof node->constant.raw);
        if (!node->unit)
            continue;
        st_text_format(&all, "%u %u %s", node->unit->uv_set, node->v_address_mode,
                       node->unit->files.items->name);
        st_text_bytes(&all, &node->unit->uv_transform, sizeof node->unit->uv_transform);
    }
    return st_format(arena, "%016llx", (unsigned long long)st_hash(st_text_span(&all), 0));
}
