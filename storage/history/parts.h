/* Stores the bytes of a history, compressed and each part under a key of its own. */
#pragma once

#include "storage/history/history.h"

/* Stored. A base's records that may hold text lie apart, since an erase rewrites only those. */
typedef enum { AF_PART_RUN, AF_PART_TEXT, AF_PART_BULK } af_part_kind;

void af_part_write(af_history *history, af_logbook *logbook, af_part_kind kind, uint64_t place,
                   af_reader bytes);
/* Those with a place from `first` to `last`. */
void af_parts_delete(af_history *history, af_logbook *logbook, af_part_kind kind, uint64_t first,
                     uint64_t last);
void af_base_delete(af_history *history, af_logbook *logbook, int64_t base);

enum { AF_PART_KEY_BYTES = 32 };

/* Goes through one world's parts of one kind, in order. Set the first four fields. */
typedef struct {
    uint64_t world;
    af_part_kind kind;
    uint64_t place, last; /* The first moves on to that of each part. */
    int64_t id;
    uint8_t key[AF_PART_KEY_BYTES];
    af_buffer stored;
} af_part_reader;

/* False after the last. */
bool af_part_fetch(af_history *history, af_part_reader *reader);
/* Appends what has been fetched, and needs no mutex. False if it is damaged. */
bool af_part_unpack(af_part_reader *reader, af_buffer *bytes);
