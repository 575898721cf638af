#include "formats/song.h"

#include "base/path.h"
#include "files/input_limits.h"

#include <strings.h>

#define CONVERT ST_WORDS("convert it to Ogg Vorbis, in a file whose name ends in .ogg")

typedef enum { OGG, WAV, FLAC, MIDI, MP3, TRACKER, UNKNOWN } format;

// SDL_mixer goes by a name's ending, and by the first bytes only if it does not know the ending.
static const struct {
    const char *name, *endings[6], *openings[3];
} formats[UNKNOWN] = {
    [OGG] = {"Ogg", {".ogg"}, {"OggS"}},
    [WAV] = {"WAV", {".wav"}, {"RIFF", "FORM"}},
    [FLAC] = {"FLAC", {".flac"}, {"fLaC"}},
    [MIDI] = {"MIDI", {".mid", ".midi", ".kar"}, {"MThd"}},
    [MP3] = {"MP3", {".mp3", ".mpg", ".mpeg", ".mad"}, {"ID3"}},
    [TRACKER] = {"tracker", {".mod", ".xm", ".it", ".s3m", ".669"}, {"Extended Module", "IMPM"}},
};

static format format_by_name(const char *path) {
    const char *ending = strrchr(st_path_name(path), '.');
    for (format each = 0; ending && each < UNKNOWN; each++)
        for (const char *const *known = formats[each].endings; *known; known++)
            if (strcasecmp(ending, *known) == 0)
                return each;
    return UNKNOWN;
}

static bool opens_with_mp3_frame(st_span head) {
    enum { SYNC_BITS = 0xFFE0 };
    const unsigned char *at = (const unsigned char *)head.data, *end = at + head.size;
    while (at < end && !*at) // padding
        at++;
    return end - at >= 2 && ((at[0] << 8 | at[1]) & SYNC_BITS) == SYNC_BITS;
}

static format format_by_content(st_span head) {
    for (format each = 0; each < UNKNOWN; each++)
        for (const char *const *opening = formats[each].openings; *opening; opening++)
            if (st_span_starts_with(head, *opening))
                return each;
    return opens_with_mp3_frame(head) ? MP3 : UNKNOWN;
}

// An Ogg page is a header that ends with a count of segments, their sizes, and then the segments.
enum { OGG_HEADER_BYTES = 27, FULL_SEGMENT_BYTES = 255, VORBIS_HEADER_PACKETS = 3 };

static bool has_vorbis_headers(st_span file) {
    const unsigned char *bytes = (const unsigned char *)file.data;
    size_t packets = 0, at = 0;
    while (packets < VORBIS_HEADER_PACKETS && at + OGG_HEADER_BYTES <= file.size) {
        size_t sizes = at + OGG_HEADER_BYTES, count = bytes[sizes - 1];
        at = sizes + count;
        for (size_t i = sizes; i < sizes + count && i < file.size; i++) {
            at += bytes[i];
            packets += bytes[i] < FULL_SEGMENT_BYTES;
        }
    }
    return packets >= VORBIS_HEADER_PACKETS && at <= file.size;
}

static bool holds_vorbis(st_span head) {
    enum { FIRST_PACKET = OGG_HEADER_BYTES + 1 };
    return head.size > FIRST_PACKET &&
           st_span_starts_with((st_span){head.data + FIRST_PACKET, head.size - FIRST_PACKET},
                               "\1vorbis");
}

static void judge(st_document *song, st_span head, bool is_whole_file) {
    format named = format_by_name(song->path), held = format_by_content(head);
    st_place whole = {0};
    // Many tracker formats have no opening to know them by.
    if (held == UNKNOWN && named != TRACKER)
        st_document_refuse(song, ST_FLAW_SONG, whole, CONVERT,
                           "it is not Ogg Vorbis, WAV, FLAC, MP3 or MIDI audio");
    else if (held == OGG && !holds_vorbis(head))
        st_document_refuse(
            song, ST_FLAW_SONG, whole, CONVERT,
            "it is an Ogg file, but holds Opus or something else that is not Vorbis");
    else if (held == OGG && is_whole_file && !has_vorbis_headers(head))
        st_document_refuse(song, ST_FLAW_SONG, whole, st_words("restore it from version control"),
                           "it is cut off before its sound begins");
    else if (named < TRACKER && named != held)
        st_document_refuse(song, ST_FLAW_SONG, whole,
                           st_format(song->arena,
                                     st_words("end its name in %s, or convert it to Ogg Vorbis"),
                                     formats[held].endings[0]),
                           "it holds %s audio, but its name makes the game read it as %s",
                           formats[held].name, formats[named].name);
}

const st_document *st_song_read(st_arena *arena, st_files *files, const char *path) {
    st_document *song = ST_NEW(arena, st_document);
    st_arena *scratch = st_subarena(arena);
    st_input input;
    char head[8192];
    if (st_document_open(song, arena, files, path, ST_MAX_FILE_BYTES, scratch, &input)) {
        size_t size = st_input_read(&input, head, sizeof head);
        judge(song, (st_span){head, size}, size < sizeof head);
    }
    st_arena_clear(scratch);
    return song;
}
