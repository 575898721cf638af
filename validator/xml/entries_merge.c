#include "xml/entries_merge.h"

#include "base/conflict.h"

// An entry, or a comment between entries, with the comments that follow it on its line. What comes
// before the first and after the last is a part too.
typedef struct {
    st_span lead[ST_VERSIONS]; // the blanks before it
    st_span text[ST_VERSIONS]; // no data in a version that lacks it
    size_t gap[ST_VERSIONS];   // how many of the kept parts come before it
    bool is_entry, is_written;
} part;

typedef ST_LIST(part *) parts;

typedef struct {
    st_arena *arena;
    st_list_format format;
    st_map by_key;
    part head, tail;
    parts all[ST_VERSIONS];
    parts kept[ST_VERSIONS]; // those that every version has
    st_text out;
    bool has_conflict;
} merger;

// Namesakes are paired in the order that they come.
static part *part_for(merger *self, int version, const char *key) {
    typedef struct {
        parts namesakes;
        size_t seen[ST_VERSIONS];
    } family;
    family *known = st_map_ensure(self->arena, &self->by_key, st_span_of(key), sizeof *known);
    if (known->seen[version] == known->namesakes.count)
        ST_PUSH(self->arena, known->namesakes, ST_NEW(self->arena, part));
    return known->namesakes.items[known->seen[version]++];
}

static const char *past(const char *at, const char *end, const char *blanks) {
    while (at < end && strchr(blanks, *at))
        at++;
    return at;
}

// Of the comment that starts here. Anything else runs to the end.
static const char *end_of_comment(const char *at, const char *end) {
    if (st_span_starts_with(st_span_between(at, end), "<!--"))
        for (at += strlen("<!--"); at < end; at++)
            if (st_span_starts_with(st_span_between(at, end), "-->"))
                return at + strlen("-->");
    return end;
}

static const char *past_comments_on_line(const char *at, const char *end) {
    while (st_span_starts_with(st_span_between(past(at, end, " \t"), end), "<!--"))
        at = end_of_comment(past(at, end, " \t"), end);
    return at;
}

static st_span unix_text(const merger *self, const char *from, const char *to) {
    return st_span_of(
        st_copy(self->arena, st_without_returns(self->arena, st_span_between(from, to))));
}

static void split(merger *self, int version, const st_editor *file) {
    st_arena *arena = self->arena;
    st_span content = file->root->content;
    if (!content.data)
        st_fail("cannot merge %s by entry: its root is an empty element", file->path);
    const char *at = content.data, *end = st_span_end(content);
    self->head.text[version] = unix_text(self, file->file->text.data, at);
    const st_xml_element *next = file->root->first;
    for (const char *start; (start = past(at, end, " \t\r\n")) < end;) {
        const st_xml_element *element = next && next->whole.data == start ? next : NULL;
        next = element ? element->next : next;
        const char *limit = next ? next->whole.data : end,
                   *stop = element ? st_span_end(element->whole) : end_of_comment(start, limit),
                   *key = element ? st_entry_key(arena, element, self->format) : NULL;
        stop = past_comments_on_line(stop, limit);
        st_span text = unix_text(self, start, stop);
        part *found = part_for(self, version, key ? st_format(arena, " %s", key) : text.data);
        found->is_entry = key != NULL;
        found->lead[version] = unix_text(self, at, start);
        found->text[version] = text;
        ST_PUSH(arena, self->all[version], found);
        at = stop;
    }
    self->tail.lead[version] = unix_text(self, at, end);
    self->tail.text[version] = unix_text(self, end, st_span_end(file->file->text));
}

static bool is_kept(const part *each) {
    return each->text[ST_BASE].size && each->text[ST_OURS].size && each->text[ST_THEIRS].size;
}

static void find_kept(merger *self, int version) {
    ST_EACH (each, self->all[version]) {
        (*each)->gap[version] = self->kept[version].count;
        if (is_kept(*each))
            ST_PUSH(self->arena, self->kept[version], *each);
    }
}

// The side whose version stands, or ST_BASE if they changed it in two ways.
static int winner(const st_span versions[ST_VERSIONS]) {
    if (st_span_equals(versions[ST_THEIRS], versions[ST_BASE]) ||
        st_span_equals(versions[ST_THEIRS], versions[ST_OURS]))
        return ST_OURS;
    return st_span_equals(versions[ST_OURS], versions[ST_BASE]) ? ST_THEIRS : ST_BASE;
}

static void add_span(st_text *out, st_span span) {
    st_text_bytes(out, span.data, span.size);
}

// Markers need lines of their own.
static void add_lines(st_text *out, st_span text) {
    if (text.size && text.data[0] != '\n' && out->size)
        st_text_add(out, "\n");
    add_span(out, text);
}

static void write_conflict(merger *self, const parts sides[ST_VERSIONS]) {
    self->has_conflict = true;
    for (int side = ST_OURS; side <= ST_THEIRS; side++) {
        add_lines(&self->out, st_span_of(side == ST_OURS ? ST_CONFLICT_MARKER " ours" : "======="));
        st_text text = {.arena = self->arena};
        ST_EACH (each, sides[side]) {
            add_span(&text, (*each)->lead[side]);
            add_span(&text, (*each)->text[side]);
        }
        add_lines(&self->out, st_text_span(&text));
    }
    st_text_add(&self->out, "\n>>>>>>> theirs\n");
}

static void write_part(merger *self, part *each) {
    int side = winner(each->text);
    if (side == ST_BASE) {
        parts alone = {.items = &each, .count = 1};
        write_conflict(self, (parts[]){alone, alone, alone});
    } else if (each->text[side].data) {
        bool has_their_lead = winner(each->lead) == ST_THEIRS || !each->text[ST_OURS].data;
        st_span lead = each->lead[has_their_lead ? ST_THEIRS : ST_OURS];
        if (lead.size && lead.data[0] == '\n' && st_ends_with(st_text_string(&self->out), "\n"))
            st_take_line(&lead);
        add_span(&self->out, lead);
        add_span(&self->out, each->text[side]);
    }
    each->is_written = true;
}

static bool is_added_at_two_places(const part *each) {
    return !each->text[ST_BASE].data && each->text[ST_OURS].data && each->text[ST_THEIRS].data &&
           each->gap[ST_OURS] != each->gap[ST_THEIRS];
}

// Each place goes to the part that either side has put there. NULL if the sides disagree.
static const parts *merged_order(const merger *self) {
    parts *order = ST_NEW(self->arena, parts);
    bool *is_placed = ST_ARRAY(self->arena, bool, self->kept[ST_BASE].count + 1);
    for (size_t i = 0; i < self->kept[ST_BASE].count; i++) {
        part *base = self->kept[ST_BASE].items[i], *ours = self->kept[ST_OURS].items[i],
             *theirs = self->kept[ST_THEIRS].items[i], *chosen = ours == base ? theirs : ours;
        if ((theirs != base && theirs != chosen) || is_placed[chosen->gap[ST_BASE]])
            return NULL;
        is_placed[chosen->gap[ST_BASE]] = true;
        ST_PUSH(self->arena, *order, chosen);
    }
    ST_EACH (each, self->all[ST_OURS])
        if ((*each)->is_entry && is_added_at_two_places(*each))
            return NULL;
    return order;
}

// Whether one side has removed an entry that the other has put in another place.
static bool removes_what_was_moved(const merger *self) {
    ST_EACH (each, self->all[ST_BASE])
        for (int side = ST_OURS; side <= ST_THEIRS; side++)
            if ((*each)->is_entry && !is_kept(*each) && (*each)->text[side].data &&
                (*each)->gap[side] != (*each)->gap[ST_BASE])
                return true;
    return false;
}

// A rename is a removal and an addition in one gap. If the other side has changed that gap in its
// own way, there is no telling whether the new entry is still wanted, nor in which order.
static bool may_meet_a_rename(const merger *self) {
    typedef struct {
        bool adds[ST_VERSIONS], removes[ST_VERSIONS], sides_differ;
    } changes;
    changes *gaps = ST_ARRAY(self->arena, changes, self->kept[ST_BASE].count + 1);
    for (int version = 0; version < ST_VERSIONS; version++)
        ST_EACH (each, self->all[version]) {
            const part *entry = *each;
            if (!entry->is_entry)
                continue;
            changes *gap = &gaps[entry->gap[version]];
            gap->adds[version] |= !entry->text[ST_BASE].data;
            for (int side = ST_OURS; side <= ST_THEIRS; side++)
                gap->removes[side] |= version == ST_BASE && !entry->text[side].data;
            gap->sides_differ |= !entry->text[ST_OURS].data != !entry->text[ST_THEIRS].data;
        }
    for (size_t i = 0; i <= self->kept[ST_BASE].count; i++) {
        int ours = gaps[i].adds[ST_OURS] + gaps[i].removes[ST_OURS],
            theirs = gaps[i].adds[ST_THEIRS] + gaps[i].removes[ST_THEIRS];
        if (gaps[i].sides_differ && ours + theirs > 2)
            return true;
    }
    return false;
}

// In each gap between the kept parts come our others, and then theirs.
static void write_in_order(merger *self, const parts *order) {
    size_t next[ST_VERSIONS] = {0};
    for (size_t gap = 0; gap <= order->count; gap++) {
        for (int side = ST_OURS; side <= ST_THEIRS; side++)
            while (next[side] < self->all[side].count) {
                part *each = self->all[side].items[next[side]++];
                if (is_kept(each))
                    break;
                if (!each->is_written || (!each->is_entry && is_added_at_two_places(each)))
                    write_part(self, each);
            }
        if (gap < order->count)
            write_part(self, order->items[gap]);
    }
}

st_merged st_merge_entries(st_editor *const files[ST_VERSIONS], st_list_format format) {
    st_editor *ours = files[ST_OURS];
    st_arena *arena = ours->file->arena;
    merger self = {.arena = arena, .format = format, .out.arena = arena};
    for (int version = 0; version < ST_VERSIONS; version++)
        if (files[version])
            split(&self, version, files[version]);
    for (int version = 0; version < ST_VERSIONS; version++)
        find_kept(&self, version);
    const parts *order = merged_order(&self);
    write_part(&self, &self.head);
    if (!format.is_sorted && (!order || removes_what_was_moved(&self) || may_meet_a_rename(&self)))
        write_conflict(&self, self.all);
    else
        write_in_order(&self, order ? order : &self.kept[ST_OURS]);
    write_part(&self, &self.tail);
    st_editor_write(ours, ours->file->text, st_text_string(&self.out));
    return (st_merged){.bytes = st_rewritten(ours->file), .has_conflict = self.has_conflict};
}
