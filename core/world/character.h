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
    AF_BAR_SCALE = 250,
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

    af_feeling *feelings;         /* Live ones, ended ones and prospects, oldest first. */
    uint64_t concern_places : 48; /* A bit for each of them that is a concern. */
    uint8_t concerns;
    /* If it is not 0, the character has all the passing feelings that it can, and until
     * next_step_ms each stays above this, in AF_BAR_SCALE. It saves work, and never changes an
     * outcome. */
    uint8_t bar;
} af_character;

_Static_assert(sizeof(af_character) == 64, "one cache line");
_Static_assert(AF_ENTRIES_MAX <= 48, "each has a bit in concern_places");

#define AF_EACH_FEELING(feeling, character) /* NOLINTNEXTLINE: declares it */                      \
    for (af_feeling *feeling = (character)->feelings;                                              \
         (feeling) && (feeling) < (character)->feelings + (character)->count; (feeling)++)

/* Those that have a bit in `places`. */
#define AF_EACH_FEELING_AT(feeling, character, places)                                             \
    for (uint64_t left_ = (places), once_ = 1; once_; once_ = 0) /* NOLINTNEXTLINE: declares it */ \
        for (af_feeling * feeling;                                                                 \
             left_ &&                                                                              \
             ((feeling) = (character)->feelings + (unsigned)__builtin_ctzll(left_), true);         \
             left_ &= left_ - 1)

#define AF_EACH_CONCERN(concern, character)                                                        \
    AF_EACH_FEELING_AT (concern, character, (character)->concern_places)

/* Of passing feelings, live or ended, and of prospects. */
static inline uint64_t af_passing_places(const af_character *character)
{
    return ((UINT64_C(1) << character->count) - 1) ^ character->concern_places;
}

/* True only if a passing feeling with that peak would be the weakest of too many. */
static inline bool af_is_below_bar(const af_character *character, float peak)
{
    return peak * AF_BAR_SCALE < (float)character->bar;
}

extern const af_table_type af_characters_type;

static inline const af_profile *af_profile_of(const af_world *world, const af_character *character)
{
    return af_overrides_at(world, character->overrides)->resolved.profile;
}

/* NULL if that name is no character. */
static inline const af_character *af_character_find(const af_world *world, af_name name)
{
    return af_table_find(&world->characters, name, sizeof(af_character), AF_PAGE_SHIFT_MAX);
}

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
/* Adds a passing feeling, unless it would be the weakest of too many. `ended` is an earlier episode
 * that then goes, or NULL. */
void af_self_admit(af_self *self, const af_feeling *feeling, af_feeling *ended);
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

/* Enters the character in the indexes of its profile's facts and ties, or takes it out. */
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
