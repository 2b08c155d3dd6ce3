/* A parcel is a whole character as bytes that mean the same in any world: names are text, and
 * times are ages. Parcels are stored and journalled, so their layout must not change. They may
 * come from a file, so unpacking checks every value. */
#pragma once

#include "core/world/world.h"

/* A packed trace has its hops in `account`, and this bit if its deed's parties follow it. */
enum { AF_WITH_PARTIES = 1 << 16 };

/* Follows the name. past/aliases/parcels.c knows the layout too. */
typedef struct {
    af_traits traits;
    af_pad mood;
    int64_t expires_in_ms, condition;
} af_parcel_body;

/* Appends what it feels and remembers, with times counted from `origin_ms`. */
void af_parcel_append_life(const af_world *world, af_name who, int64_t origin_ms, af_buffer *out);

/* Only its notes, which any name may have. */
void af_parcel_append_notes(const af_world *world, af_name owner, int64_t origin_ms,
                            af_buffer *out);

/* Pays for packing it, with its ties: see af_afford. */
bool af_afford_packing(af_world *world, af_name who);
void af_parcel_pack(af_world *world, af_name who, af_buffer *out);
/* The same for a world that must not change. Feelings that have settled stay in the parcel. */
void af_parcel_copy(const af_world *world, af_name who, af_buffer *out);
/* The name that it was packed under, in the arena; NULL if these are no parcel's bytes. */
char *af_parcel_name(af_reader parcel, af_arena *arena);
/* Such a parcel says that its character has ended. */
bool af_parcel_is_only_a_name(af_reader parcel);
/* The character's own keys, or NULL. */
const AfProfile *af_parcel_keys(af_reader parcel, af_arena *arena);
/* Makes it the character of that name, in place of any other. It joins those of its groups that
 * exist here and, if it `travelled`, those of its profile that it has not left. False if the bytes
 * are wrong. */
bool af_parcel_unpack(af_world *world, af_reader parcel, const char *name, bool travelled);
/* Has a character take over what is new in the parcel of a copy that was made of it at that time:
 * see inheritance.h. False if the bytes are wrong. */
bool af_parcel_bequeath(af_world *world, af_reader parcel, af_name who, int64_t copied_ms);
/* Pays for unpacking so many bytes: see af_afford. */
bool af_afford_unpacking(af_world *world, size_t size);
