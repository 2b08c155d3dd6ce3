/* A character's traits, mood and feelings, kept under the id of its name. It is changed
 * through an af_self, which first brings its mood up to the present. It never has more than
 * AF_ENTRIES_MAX feelings and prospects. */
#pragma once

#include "core/model/feeling.h"
#include "core/world/overrides.h"

enum {
    AF_FEELINGS_MAX = 16,
    AF_PROSPECTS_MAX = 16,
    AF_CONCERNS_MAX = 8,
    AF_ENDED_MAX = 4, /* Ended feelings kept to explain the mood. */
    AF_ENTRIES_MAX = AF_FEELINGS_MAX + AF_PROSPECTS_MAX + AF_CONCERNS_MAX + AF_ENDED_MAX,
};

typedef struct {
    /* Stored as they lie, up to `feelings`. */
    af_traits traits;
    af_pad mood; /* Before the step at next_step_ms, and less the shift of its concerns. */
    int64_t next_step_ms;
    uint32_t overrides;
    uint8_t count, capacity;
    uint8_t spawned;   /* By the game, so `apply` leaves it alone. */
    uint8_t condition; /* An AfCondition, less AF_CONDITION_WELL. */

    af_feeling *feelings; /* Live ones, ended ones and prospects, oldest first. */
    uint64_t concerns;    /* How many of them are. As wide as fills the cache line. */
} af_character;

_Static_assert(sizeof(af_character) == 64, "one cache line");

#define AF_EACH_FEELING(feeling, character) /* NOLINTNEXTLINE: declares it */                      \
    for (af_feeling *feeling = (character)->feelings;                                              \
         (feeling) && (feeling) < (character)->feelings + (character)->count; (feeling)++)

/* A bit for each entry that is of one of those emotions. It takes no branch that could be
 * mispredicted, which is most of what a search among feelings would cost. */
static inline uint64_t af_entries_of(const af_character *character, uint32_t emotions)
{
    uint64_t entries = 0;
    for (size_t i = 0; i < character->count; i++)
        entries |= (uint64_t)(emotions >> character->feelings[i].emotion & 1) << i;
    return entries;
}

static inline af_feeling *af_next_entry(const af_character *character, uint64_t *entries)
{
    af_feeling *feeling = *entries ? &character->feelings[__builtin_ctzll(*entries)] : NULL;
    *entries &= *entries - 1;
    return feeling;
}

#define AF_EACH_FEELING_OF(feeling, character, emotions)                                           \
    for (uint64_t left_ = af_entries_of(character, emotions), once_ = 1; once_; once_ = 0)         \
        /* NOLINTNEXTLINE: declares it */                                                          \
        for (af_feeling * feeling; ((feeling) = af_next_entry(character, &left_));)

extern const af_table_type af_characters_type;

static inline const af_profile *af_profile_of(const af_world *world, const af_character *character)
{
    return af_overrides_at(world, character->overrides)->resolved.profile;
}

/* NULL if that name is no character. */
const af_character *af_character_find(const af_world *world, af_name name);
af_pad af_character_mood(const af_world *world, const af_character *character);

/* Its strongest anger at that name. */
double af_anger_felt(const af_character *character, af_name toward, int64_t now_ms);

/* A character that is being changed: up to date, marked for the next checkpoint and for streams. */
typedef struct {
    af_world *world;
    af_name name;
    af_character *character;
    const af_profile *profile;
    int64_t now_ms;
    af_traits mood_traits; /* What its mood, when it was opened, acts as. */
} af_self;

af_self af_self_open(af_world *world, af_name name);

/* Adds a feeling or a prospect, for which there must be room under its limit. Holds its names. */
void af_self_add(af_self *self, const af_feeling *feeling);
/* Later entries move down. */
void af_self_remove(af_self *self, af_feeling *feeling);
/* Puts a new episode of the same emotion, cause and target in an old one's place. */
void af_self_replace(af_self *self, af_feeling *old, const af_feeling *feeling);
/* Drops ended feelings past their limit, starting with those that bear least on the mood. */
void af_self_trim(af_self *self);
/* Makes it well, with no sorrow. */
void af_condition_clear(af_self *self);
void af_self_reset(af_self *self);
/* Shortens feelings that began under a longer lifetime, so that catching up under a new nature
 * takes a bounded number of mood steps. */
void af_character_limit_lives(af_character *character, const af_nature *nature, int64_t now_ms);

/* Enters the character in the index of who cares for which fact, by its profile; or takes it out.
 */
void af_carers_update(af_world *world, af_name who, const af_profile *profile, bool enters);

/* A character as a record holds it: with enough of its profile to be read without the world. */
typedef struct {
    af_character character;
    af_nature nature;
    af_name archetype;
    af_feeling feelings[AF_ENTRIES_MAX];
} af_stored_character;

bool af_character_read(af_stored_character *stored, af_reader *in);

/* For what is loaded or arrives from another world: see validation.h. */
bool af_body_is_valid(const af_traits *traits, af_pad mood, int64_t condition);
bool af_feelings_are_valid(const af_world *world, const af_feeling *feelings, size_t count);
