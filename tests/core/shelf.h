/* Keeps the latest record of each page, as state.db does, in the fixture's arena. */
#pragma once

#include "core/engine.h"

enum { SHELF_PAGES = 512 };

/* All zeroes is empty. */
typedef struct {
    af_reader pages[AF_RECORD_KINDS][SHELF_PAGES];
    size_t received[AF_RECORD_KINDS]; /* Records, by kind. */
} shelf;

/* Takes about `size` bytes of the cut that has been begun. True if they were the last. */
bool shelf_take(shelf *store, af_world *source, size_t size);
/* Begins a cut and takes all of it. */
void shelf_cut(shelf *store, af_world *source, bool whole);
size_t shelf_items(const shelf *store, af_record_kind kind);
bool shelf_holds(const shelf *store, const char *text);
/* NULL if the records are refused. */
af_world *shelf_load(const shelf *store);
/* Replaces the fixture's world with a copy that has been stored and loaded. */
void reload(void);
