// How a file is written: the readers' flaws, as findings.
#include "base/path.h"
#include "rules/families.h"

static const st_rule_id rule_of[ST_FLAW_KINDS] = {
    [ST_FLAW_UNREADABLE] = ST_FILE_UNREADABLE,
    [ST_FLAW_LIMIT] = ST_LIMIT_EXCEEDED,
    [ST_FLAW_SYNTAX] = ST_XML_SYNTAX,
    [ST_FLAW_ROOT] = ST_DTD_ROOT,
    [ST_FLAW_ELEMENT] = ST_DTD_ELEMENT,
    [ST_FLAW_ATTRIBUTE] = ST_DTD_ATTRIBUTE,
    [ST_FLAW_VALUE] = ST_DTD_VALUE,
    [ST_FLAW_MISSING] = ST_DTD_MISSING,
    [ST_FLAW_NUMBER] = ST_NUMBER_INVALID,
    [ST_FLAW_DIALECT] = ST_SCENE_DIALECT,
    [ST_FLAW_NESTED_NODE] = ST_NODE_NESTED,
    [ST_FLAW_ROTATION] = ST_NODE_ROTATION,
    [ST_FLAW_EXTRA_CONTENT] = ST_NODE_EXTRA_CONTENT,
    [ST_FLAW_METADATA] = ST_METADATA_MISMATCH,
    [ST_FLAW_NAME_TAKEN] = ST_NAME_DUPLICATE,
    [ST_FLAW_SHAPE] = ST_SHAPE_INCOMPLETE,
    [ST_FLAW_SHAPE_VALUES] = ST_SHAPE_INVALID,
    [ST_FLAW_NAVMESH] = ST_NAVMESH_INVALID,
    [ST_FLAW_MESH] = ST_MESH_INVALID,
    [ST_FLAW_SCRIPT] = ST_SCRIPT_SYNTAX,
    [ST_FLAW_SCRIPT_FATAL] = ST_SCRIPT_INVALID,
    [ST_FLAW_SCRIPT_CONFLICT] = ST_SCRIPT_INVALID,
    [ST_FLAW_SONG] = ST_SONG_INVALID,
    [ST_FLAW_NAVMESH_STRAY] = ST_NAVMESH_STRAY,
    [ST_FLAW_IGNORED] = ST_OGRE_IGNORES,
    [ST_FLAW_OGRE] = ST_OGRE_FAILS,
};

// By the start of a flaw's subject.
static const struct {
    const char *subject, *effect;
} effects[] = {
    {"scene/nodes", ST_WORDS("the game exits while loading this level")},
    {"scene/environment", ST_WORDS("the game exits while loading this level")},
    {"node/position", ST_WORDS("the game puts the node at the origin")},
    {"node/scale", ST_WORDS("the game reads the scale as zero, so nothing is drawn")},
    {"node/quaternion",
     ST_WORDS("the game reads the rotation as all zeros: the object is not drawn, and a "
              "body blocks the player anywhere within 5 m")},
    {"nodes/", ST_WORDS("the game takes any element here for a node, and passes over text")},
    {"levels/?",
     ST_WORDS("after the first <level>, the game takes it for another, and exits at start-up")},
    {"level@id", ST_WORDS("the game exits at start-up")},
    {"light/colour", ST_WORDS("the game reads the colour as black")},
    {"environment/colour", ST_WORDS("the game reads the colour as black")},
    {"light/lightAttenuation", ST_WORDS("the game gives the light no range, so it lights nothing")},
    {"light@type", ST_WORDS("the game makes it a point light that does not fade with distance")},
    {"shape@type", ST_WORDS("the game exits at start-up")},
    {"body@type",
     ST_WORDS("the game takes 3 for the player, 4 for an enemy and 5 for a spell, and may "
              "crash; any other stops nothing")},
    {"basicInfo/song", ST_WORDS("the game stops with an exception while loading this level")},
    {"song@name", ST_WORDS("the game stops with an exception while loading this level")},
};

static void flag_flaw(st_check *check, const st_document *document, const st_flaw *flaw) {
    st_at at = {.file = document->path,
                .place = flaw->place,
                .node = flaw->node,
                .cause = flaw->subject,
                .correction = flaw->correction};
    st_rule_id damaged =
        st_file_kind_of(at.file) == ST_SKELETON_FILE ? ST_SKELETON_INVALID : ST_MESH_INVALID;
    st_finding *finding =
        flaw->kind == ST_FLAW_MESH
            ? st_flag(check, damaged, at, "%s: %s", st_path_name(at.file), flaw->message)
            : st_flag(check, rule_of[flaw->kind], at, "%s", st_words(flaw->message));
    if (flaw->help)
        st_help(check, finding, "%s", st_words(flaw->help));
    for (size_t i = 0; flaw->subject && i < ST_COUNT(effects); i++)
        if (st_starts_with(flaw->subject, effects[i].subject))
            st_effect(finding, effects[i].effect);
    if (flaw->kind == ST_FLAW_SCRIPT_CONFLICT)
        st_effect(
            finding,
            st_words("the game reads both sides and the markers, and may skip what is there"));
    if (st_file_kind_of(document->path) == ST_INFO_FILE && flaw->kind == ST_FLAW_ROOT)
        st_effect(finding, st_words("the game exits: at start-up, if levels.xml lists this level"));
}

static void flag_the_rest(st_check *check, const st_document *document, st_flaw_kind kind,
                          size_t count) {
    st_flag(check, rule_of[kind], (st_at){.file = document->path},
            "%zu more faults of this kind were counted, but not looked into", count);
    ST_EACH (flaw, document->unworded)
        if (flaw->kind == kind)
            st_also_correct(check, rule_of[kind],
                            (st_at){.file = document->path,
                                    .place = flaw->place,
                                    .node = flaw->node,
                                    .correction = flaw->correction});
}

bool st_check_document(st_check *check, const st_document *document) {
    size_t kept[ST_FLAW_KINDS] = {0};
    ST_EACH (flaw, document->flaws) {
        flag_flaw(check, document, flaw);
        kept[flaw->kind]++;
    }
    for (st_flaw_kind kind = 0; kind < ST_FLAW_KINDS; kind++)
        if (document->count_of[kind] > kept[kind])
            flag_the_rest(check, document, kind, document->count_of[kind] - kept[kind]);
    return document->is_readable;
}
