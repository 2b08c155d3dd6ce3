#include "storage/views/note_rows.h"

#include "core/rules/memory/truces.h"
#include "storage/views/goal_and_anger_rows.h"

static const char *const kinds[AF_NOTE_KINDS] = {
    [AF_NOTE_FACT] = "fact",
    [AF_NOTE_BELIEF] = "belief",
    [AF_NOTE_GOAL] = "goal",
    [AF_NOTE_ENVY] = "envy",
    [AF_NOTE_USE] = "use",
    [AF_NOTE_LINK] = "link",
    [AF_NOTE_HELD] = "held",
    [AF_NOTE_FOCUS] = "focus",
    [AF_NOTE_FORMER] = "former",
    [AF_NOTE_TIE] = "tie",
    [AF_NOTE_FORMER_TIE] = "former tie",
    [AF_NOTE_DEAD] = "dead",
    [AF_NOTE_TENURE] = "tenure",
    [AF_NOTE_TRUCE] = "truce",
    [AF_NOTE_AWAY] = "away",
    [AF_NOTE_LABEL] = "label",
};

/* A note's id is its owner, its kind, then its place among those of that kind. */
enum { PLACE_BITS = 24 };
#define KEY(id)                                                                                    \
    AF_TEXT(kinds[(uint32_t)(id) >> PLACE_BITS]), AF_INT((id) >> 32),                              \
        AF_INT((id) % (1u << PLACE_BITS))

static void split_notes(uint32_t owner, af_reader item, af_row_parts *parts)
{
    for (uint32_t kind = 0; kind < AF_NOTE_KINDS; kind++) {
        uint64_t id = (uint64_t)owner << 32 | kind << PLACE_BITS;
        for (size_t at = 0; kinds[kind] && at + sizeof(af_note) <= item.size; at += sizeof(af_note))
            if (item.bytes[at + offsetof(af_note, kind)] == kind)
                AF_PUSH(parts) = (af_row_part){id++, {item.bytes + at, sizeof(af_note)}};
    }
}

static void write_note(af_row_writer *writer, uint64_t id, af_reader part)
{
    af_note note = {0};
    af_read(&part, &note, sizeof note);
    if (note.kind == AF_NOTE_ENVY)
        af_envy_row_prepare(&note);
    if (note.kind == AF_NOTE_TRUCE)
        note.at_ms = af_truce_end(&note);
    AF_ROWS(writer,
            "INSERT OR REPLACE INTO shown_notes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            KEY(id), AF_INT(writer->page), AF_INT(note.names[0]), AF_INT(note.names[1]),
            AF_INT(note.names[2]), AF_INT(note.names[3]), AF_REAL(note.value), AF_INT(note.flag),
            AF_INT(note.at_ms));
}

static void erase_note(af_row_writer *writer, uint64_t id)
{
    AF_ROWS(writer,
            "DELETE FROM shown_notes WHERE world = ? AND kind = ? AND owner = ? AND place = ?",
            KEY(id));
}

const af_row_kind af_note_rows = {write_note, erase_note, split_notes};
