// A file that has been read, and what was wrong with the way it is written.
#pragma once

#include "files/correction.h"
#include "files/files.h"

// From 1, with columns in characters. Line 0 stands for the whole file.
typedef struct {
    uint32_t line, column;
} st_place;

typedef enum {
    ST_FLAW_UNREADABLE,
    ST_FLAW_LIMIT,
    ST_FLAW_SYNTAX,
    ST_FLAW_ROOT,
    ST_FLAW_ELEMENT,
    ST_FLAW_ATTRIBUTE,
    ST_FLAW_VALUE,
    ST_FLAW_MISSING,
    ST_FLAW_NUMBER,
    ST_FLAW_DIALECT,
    ST_FLAW_NESTED_NODE,
    ST_FLAW_ROTATION,
    ST_FLAW_EXTRA_CONTENT,
    ST_FLAW_METADATA,
    ST_FLAW_NAME_TAKEN,
    ST_FLAW_SHAPE,
    ST_FLAW_SHAPE_VALUES,
    ST_FLAW_NAVMESH,
    ST_FLAW_MESH,
    ST_FLAW_SCRIPT,
    ST_FLAW_SCRIPT_FATAL,
    ST_FLAW_SCRIPT_CONFLICT,
    ST_FLAW_SONG,
    ST_FLAW_NAVMESH_STRAY,
    ST_FLAW_IGNORED, // by Ogre's own loader, though it seems to be meant for it
    ST_FLAW_OGRE,    // that loader fails on it
    ST_FLAW_KINDS
} st_flaw_kind;

typedef struct {
    st_flaw_kind kind;
    const char *message;
    const char *help;    // may be NULL
    const char *subject; // flaws with one subject have one cause: "node/scale", "light@type"
    st_place place;
    const char *node;
    st_correction correction;
} st_flaw;

typedef ST_LIST(st_flaw) st_flaws;

typedef struct {
    st_arena *arena;
    const char *path;
    bool is_missing;
    bool is_readable;    // if not, the reader's model is empty and one flaw says why
    const char *refusal; // that flaw's message and help, as one
    st_flaws flaws;      // only the first thousands
    st_flaws unworded;   // of the rest, those that have a correction
    size_t flaw_count;
    size_t count_of[ST_FLAW_KINDS];
} st_document;

// Starts a document and opens its file in `scratch`. Returns false if there is nothing to read.
bool st_document_open(st_document *document, st_arena *arena, st_files *files, const char *path,
                      size_t size_limit, st_arena *scratch, st_input *input);

// Why a file could not be read, and how to mend it if that is known. Or else its first flaw.
const char *st_document_trouble(const st_document *document);
// Fails, with the path and that reason, if it could not.
void st_document_require(const st_document *document);

// Whether another flaw of this kind would be kept, and so is worth wording.
bool st_document_has_room(const st_document *document, st_flaw_kind kind);

// The flaw's strings must last as long as the document.
void st_document_add(st_document *document, st_flaw flaw);

// Gives up on the file, with this as its only flaw. The first refusal stands.
void st_document_refuse(st_document *document, st_flaw_kind kind, st_place place, const char *help,
                        const char *format, ...) ST_PRINTF(5, 6);

// Refuses text that holds a merge conflict, and returns whether it did.
bool st_document_refuse_conflict(st_document *document, st_flaw_kind kind, st_span text);

// Refuses a Git LFS pointer, and returns whether it was one.
bool st_document_refuse_pointer(st_document *document, st_flaw_kind kind, st_span start_of_file);
