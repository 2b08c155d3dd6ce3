/* Keeps the text of each name in a world once; the rest of the engine uses its id. Whatever
 * keeps an id must hold it, and release it once for each hold. A name with no holders is
 * forgotten, and its id may then pass to another name. */
#pragma once

#include "core/base/table.h"
#include "proto/wire/error.h"

typedef uint32_t af_name; /* 0 is no name. */

/* Stands for a name that the world has never met: it equals no other. */
#define AF_STRANGER UINT32_MAX

/* In a record, for a name that is not stored. None can equal it, and it is swept away on loading.
 */
#define AF_STAND_IN "\xff"

enum { AF_HASH_KEY_BYTES = 16 };

typedef struct {
    uint32_t holders;
    uint32_t first_membership;
    /* The number of the first snapshot to have it, which tells it from earlier users of its id. 0
     * if it is not stored. */
    uint32_t born;
    uint8_t length;
    char text[19]; /* For a longer text, a pointer to it. */
} af_name_entry;

_Static_assert(sizeof(af_name_entry) == 32, "two to a cache line");

typedef struct {
    af_table table;
    af_map by_hash;
    uint8_t key[AF_HASH_KEY_BYTES]; /* Secret, or players could choose names that collide. */
    uint32_t snapshots;             /* How many the world has begun, which dates each new name. */
    uint32_t spelling_left; /* Names that the job in hand may yet try against a misspelt one. */
} af_names;

extern const af_table_type af_names_type;

static inline af_name_entry *af_name_at(const af_names *names, af_name name)
{
    return af_table_at(&names->table, name);
}

uint32_t af_names_hash(const af_names *names, const void *bytes, size_t size);
/* 0 if the world does not know it. */
af_name af_name_find(const af_names *names, const char *text);
bool af_name_is(const af_names *names, af_name name, const char *text);
/* Empty for no name. Valid while the name is held. Not const, since messages point to it. */
char *af_name_text(const af_names *names, af_name name);

/* Fails, within `field`, if the text is too long, or is empty and required. */
bool af_name_check(const char *field, const char *text, bool required, af_error *error);
/* Holds a checked name, adding it if it is new. Empty text is no name. */
af_name af_name_intern(af_names *names, const char *text);
/* The slow path of af_name_release. */
void af_name_forget(af_names *names, af_name name);

static inline af_name af_name_hold(af_names *names, af_name name)
{
    if (name)
        af_name_at(names, name)->holders++;
    return name;
}

static inline void af_name_release(af_names *names, af_name name)
{
    if (name && !--af_name_at(names, name)->holders)
        af_name_forget(names, name);
}

static inline void af_names_hold(af_names *names, const af_name *list, size_t count)
{
    for (size_t i = 0; i < count; i++)
        af_name_hold(names, list[i]);
}

static inline void af_names_drop(af_names *names, const af_name *list, size_t count)
{
    for (size_t i = 0; i < count; i++)
        af_name_release(names, list[i]);
}

/* Interns text that af_name_find has just been asked for, and gave `found`. */
af_name af_name_claim(af_names *names, af_name found, const char *text);
/* Keeps an erased name, which only streams still hold, out of the records until it is next
 * interned. */
void af_name_unstore(af_names *names, af_name name);

/* Gives it another text, which no name has. What was worked out from the old one is not redone. */
void af_name_respell(af_names *names, af_name name, const char *text);

/* Interns it for as long as `held` lasts. */
af_name af_name_keep(af_names *names, af_ids *held, const char *text);
/* Releases them all, unless `names` is NULL because the whole world is going; frees the list. */
void af_names_release(af_names *names, af_ids *held);

/* Whether ids that were read from a record are names, or 0. */
bool af_names_exist(const af_names *names, const af_name *list, size_t count);
/* Holds an id that was read from a record; false if there is no such name. */
bool af_name_restore(af_names *names, af_name name);
/* After loading: frees those that only a subscription was holding. */
void af_names_sweep(af_names *names);
