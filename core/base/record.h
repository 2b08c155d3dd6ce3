/* Reads and writes records. A stored world is a set of records, each of which is one page of
 * one of its tables. Most items are stored as their structs lie in memory, so a change to any of
 * those structs is a new storage format. Readers trust no size that they read. */
#pragma once

#include "proto/wire/arena.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "records are little-endian");

/* Stored, and loaded in this order: each kind refers only to those before it. */
typedef enum {
    AF_RECORD_HEADER,
    AF_RECORD_NAMES,
    AF_RECORD_DEFINITION,
    AF_RECORD_OVERRIDES,
    AF_RECORD_MEMBERSHIPS,
    AF_RECORD_CHARACTERS,
    AF_RECORD_DEED_IDS,
    AF_RECORD_BOND_STORES,
    AF_RECORD_SHELVES,
    AF_RECORD_NOTES,
    AF_RECORD_ABSENCES,
    AF_RECORD_TIMERS,
    AF_RECORD_TICKETS,
    AF_RECORD_KINDS
} af_record_kind;

/* Other kinds of record have only the ids of names, and no text that an erase must reach. */
static inline bool af_record_holds_text(uint32_t kind)
{
    return kind == AF_RECORD_NAMES || kind == AF_RECORD_DEFINITION || kind == AF_RECORD_OVERRIDES ||
           kind == AF_RECORD_ABSENCES || kind == AF_RECORD_TICKETS;
}

/* Bytes being read from the front. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
} af_reader;

bool af_read(af_reader *reader, void *value, size_t size);
/* A piece follows its size. Begin one, append to the buffer, then end it. */
size_t af_piece_begin(af_buffer *buffer);
void af_piece_end(af_buffer *buffer, size_t begun);
void af_piece_append(af_buffer *buffer, const void *bytes, size_t size);
bool af_read_piece(af_reader *reader, af_reader *piece);
/* A copy that ends in a NUL. */
char *af_read_text(af_arena *arena, af_reader bytes);

/* A record's content is the id and the piece of each item; with none, the page is gone. */
typedef struct {
    uint32_t kind, page;
    af_reader content;
} af_record;

size_t af_record_begin(af_buffer *records, af_record_kind kind, uint32_t page);
bool af_read_record(af_reader *records, af_record *record);
size_t af_item_begin(af_buffer *records, uint32_t id);
bool af_read_item(af_reader *content, uint32_t *id, af_reader *item);
