#include "core/world/character.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/world/job/touched.h"
#include "core/world/mood.h"
#include "core/world/notes.h"
#include "core/world/timers.h"
#include "core/world/validation.h"

#define STORED_BYTES offsetof(af_character, feelings)

af_pad af_character_mood(const af_world *world, const af_character *character)
{
    const af_model *model = &world->definition->model;
    int64_t now_ms = world->header.now_ms;
    af_pad mood = af_mood_at(model, &af_profile_of(world, character)->nature, character, now_ms);
    return character->concerns ? af_mood_shifted(model, character, mood, 1, now_ms) : mood;
}

double af_anger_felt(const af_character *character, af_name toward, int64_t now_ms)
{
    double strongest = 0;
    AF_EACH_FEELING (feeling, character)
        if (af_feeling_is(feeling, AF_EMOTION_ANGER, toward))
            strongest = af_max(strongest, af_feeling_intensity(feeling, now_ms));
    return strongest;
}

static bool has_ended(const af_self *self, const af_feeling *feeling)
{
    return !(feeling->is_prospect | af_feeling_is_live(feeling, self->now_ms));
}

static void catch_up(af_self *self)
{
    af_character *character = self->character;
    const af_nature *nature = &self->profile->nature;
    character->mood = af_mood_at(&self->world->definition->model, nature, character, self->now_ms);
    character->next_step_ms = af_mood_step_after(nature, self->now_ms);
    character->bar = 0;
    for (size_t i = character->count; i-- > 0;)
        if (af_feeling_has_settled(&character->feelings[i], self->now_ms, nature->half_life_ms))
            af_self_remove(self, &character->feelings[i]);
}

af_self af_self_open(af_world *world, af_name name)
{
    af_character *character = af_table_edit(&world->characters, name);
    af_self self = {world, name, character, af_profile_of(world, character), world->header.now_ms,
                    {{0}}};
    if (self.now_ms >= character->next_step_ms)
        catch_up(&self);
    const af_definition *definition = world->definition;
    af_pad mood = character->mood;
    if (character->concerns)
        mood = af_mood_shifted(&definition->model, character, mood, 1, self.now_ms);
    self.mood_traits = af_mood_as_traits(&definition->mood_tables, mood);
    af_world_touch(world, name);
    return self;
}

static void enter(af_world *world, af_name who, const af_feeling *feeling)
{
    af_names_hold(&world->names, feeling->names, af_feeling_name_count(feeling));
    if (feeling->is_prospect && feeling->cause)
        af_index_add(&world->derived.awaiting, feeling->cause, who);
}

static void leave(af_world *world, af_name who, const af_feeling *feeling)
{
    if (feeling->is_prospect && feeling->cause)
        af_index_remove(&world->derived.awaiting, feeling->cause, who);
    af_names_drop(&world->names, feeling->names, af_feeling_name_count(feeling));
}

static void note_place(af_character *character, size_t place, const af_feeling *feeling)
{
    character->concern_places |= (uint64_t)feeling->is_concern << place;
    character->concerns += feeling->is_concern;
}

static bool is_passing(const af_self *self, const af_feeling *feeling)
{
    return !feeling->is_concern && af_feeling_is_live(feeling, self->now_ms);
}

/* The highest bar, up to that one, that the feeling stays above. */
static uint8_t bar_under(const af_character *character, const af_feeling *feeling, uint8_t bar)
{
    const double margin = 0.01; /* For a floor that was rounded up past its peak. */
    double least = af_min(af_feeling_intensity(feeling, character->next_step_ms), feeling->peak);
    return (uint8_t)af_min(least * AF_BAR_SCALE - margin, bar);
}

void af_self_add(af_self *self, const af_feeling *feeling)
{
    af_character *character = self->character;
    assert(character->count < AF_ENTRIES_MAX);
    if (character->count == character->capacity) {
        character->capacity += character->capacity < 4 ? 1 : 4;
        character->feelings = af_enlarge(character->feelings, character->count * sizeof *feeling,
                                         character->capacity * sizeof *feeling);
    }
    note_place(character, character->count, feeling);
    character->feelings[character->count++] = *feeling;
    enter(self->world, self->name, feeling);
}

void af_self_remove(af_self *self, af_feeling *feeling)
{
    assert((size_t)(feeling - self->character->feelings) < self->character->count);
    af_character *character = self->character;
    af_feeling gone = *feeling;
    character->concerns -= gone.is_concern;
    size_t place = (size_t)(feeling - character->feelings), later = --character->count - place;
    uint64_t places = character->concern_places, earlier = (UINT64_C(1) << place) - 1;
    character->concern_places = (places & earlier) | (places >> 1 & ~earlier);
    if (is_passing(self, &gone))
        character->bar = 0;
    memmove(feeling, feeling + 1, later * sizeof *feeling);
    if (!character->count) {
        free(character->feelings);
        character->feelings = NULL;
        character->capacity = 0;
    }
    leave(self->world, self->name, &gone);
}

void af_self_replace(af_self *self, af_feeling *old, const af_feeling *feeling)
{
    assert(old->is_concern == feeling->is_concern);
    if (is_passing(self, old))
        self->character->bar = bar_under(self->character, feeling, self->character->bar);
    if (memcmp(old->names, feeling->names, sizeof old->names) != 0) {
        enter(self->world, self->name, feeling);
        leave(self->world, self->name, old);
    }
    *old = *feeling;
}

static af_feeling *least_influential(const af_self *self)
{
    af_feeling *least = NULL;
    double least_sway = INFINITY;
    AF_EACH_FEELING (feeling, self->character) {
        if (!has_ended(self, feeling))
            continue;
        double sway = af_feeling_sway(feeling, self->now_ms, self->profile->nature.half_life_ms);
        if (sway < least_sway) {
            least = feeling;
            least_sway = sway;
        }
    }
    return least;
}

void af_self_trim(af_self *self)
{
    size_t ended = 0;
    AF_EACH_FEELING (feeling, self->character)
        ended += has_ended(self, feeling);
    for (; ended > AF_ENDED_MAX; ended--)
        af_self_remove(self, least_influential(self));
}

/* The oldest of the weakest passing feelings, or NULL if there is room for another. */
static af_feeling *weakest_of_too_many(const af_self *self)
{
    const af_character *character = self->character;
    if (character->count - character->concerns < AF_FEELINGS_MAX)
        return NULL;
    af_feeling *weakest = NULL;
    double least = INFINITY;
    size_t live = 0;
    AF_EACH_FEELING_AT (feeling, character, af_passing_places(character)) {
        if (!is_passing(self, feeling))
            continue;
        double intensity = af_live_intensity(feeling, self->now_ms);
        weakest = intensity < least ? feeling : weakest;
        least = af_min(intensity, least);
        live++;
    }
    return live < AF_FEELINGS_MAX ? NULL : weakest;
}

static uint8_t find_bar(const af_self *self)
{
    uint8_t bar = UINT8_MAX;
    AF_EACH_FEELING_AT (feeling, self->character, af_passing_places(self->character))
        if (is_passing(self, feeling))
            bar = bar_under(self->character, feeling, bar);
    return bar;
}

void af_self_admit(af_self *self, const af_feeling *feeling, af_feeling *ended)
{
    af_character *character = self->character;
    af_feeling *weakest = weakest_of_too_many(self);
    uint8_t bar = character->bar;
    if (weakest &&
        af_live_intensity(weakest, self->now_ms) > af_live_intensity(feeling, self->now_ms)) {
        character->bar = bar ? bar : find_bar(self);
        return;
    }
    if (weakest)
        af_self_remove(self, weakest);
    if (ended)
        af_self_remove(self, ended - (weakest && weakest < ended));
    af_self_trim(self);
    af_self_add(self, feeling);
    character->bar = bar_under(character, feeling, bar);
}

void af_condition_clear(af_self *self)
{
    self->character->condition = 0;
    af_note_remove(self->world, self->name, (af_note){.kind = AF_NOTE_SORROW});
    af_timer_set(self->world, AF_TIMER_SORROW, self->name, AF_NEVER);
}

void af_self_reset(af_self *self)
{
    af_character *character = self->character;
    while (character->count)
        af_self_remove(self, &character->feelings[character->count - 1]);
    af_condition_clear(self);
    character->mood = af_home_mood(&self->world->definition->model, character);
}

void af_character_limit_lives(af_character *character, const af_nature *nature, int64_t now_ms)
{
    int64_t latest_ms = now_ms + (AF_MOOD_STEPS_MAX + 1) * (int64_t)nature->step_ms;
    character->bar = 0;
    AF_EACH_FEELING (feeling, character)
        if (af_feeling_end(feeling) > latest_ms && !feeling->is_concern)
            feeling->life = latest_ms - feeling->onset_ms;
}

void af_carers_update(af_world *world, af_name who, const af_profile *profile, bool enters)
{
    AF_EACH (fact, &profile->facts)
        (enters ? af_index_add : af_index_remove)(&world->derived.carers, *fact, who);
    AF_EACH (tie, &profile->ties.entries)
        (enters ? af_index_add : af_index_remove)(&world->derived.tied, tie->name, who);
}

static void encode(const void *owner, const void *item, af_buffer *out)
{
    const af_world *world = owner;
    const af_character *character = item;
    const af_overrides *overrides = af_overrides_at(world, character->overrides);
    af_buffer_append(out, character, STORED_BYTES);
    af_buffer_append(out, &overrides->resolved.profile->nature, sizeof(af_nature));
    af_buffer_append(out, &overrides->resolved.archetype, sizeof(af_name));
    af_buffer_append(out, character->feelings, character->count * sizeof(af_feeling));
}

bool af_character_read(af_stored_character *stored, af_reader *in)
{
    af_character *character = &stored->character;
    character->feelings = stored->feelings;
    if (!af_read(in, character, STORED_BYTES) || character->count > AF_ENTRIES_MAX ||
        !af_read(in, &stored->nature, sizeof stored->nature) ||
        !af_read(in, &stored->archetype, sizeof stored->archetype) ||
        !af_read(in, stored->feelings, character->count * sizeof(af_feeling)))
        return false;
    character->concern_places = character->concerns = character->bar = 0;
    AF_EACH_FEELING (feeling, character) {
        if (!feeling->emotion || feeling->emotion >= AF_EMOTION_END)
            return false;
        note_place(character, (size_t)(feeling - character->feelings), feeling);
    }
    return true;
}

static bool is_valid_feeling(const af_world *world, const af_feeling *feeling)
{
    return feeling->emotion && feeling->emotion < AF_EMOTION_END &&
           af_is_past(world, feeling->onset_ms) &&
           (feeling->is_prospect
                ? !feeling->life && !feeling->is_concern && af_are_amounts(&feeling->peak, 1)
                : af_is_within(feeling->peak, 0, 2));
}

bool af_body_is_valid(const af_traits *traits, af_pad mood, int64_t condition)
{
    bool ok = af_are_amounts(mood.axis, AF_AXES) && condition >= 0 &&
              condition <= AF_CONDITION_DEPRESSED - AF_CONDITION_WELL;
    for (int i = 0; i < AF_TRAITS; i++)
        ok &= fabsf(traits->trait[i]) <= 1;
    return ok;
}

bool af_feelings_are_valid(const af_world *world, const af_feeling *feelings, size_t count)
{
    size_t prospects = 0, concerns = 0, live = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_valid_feeling(world, &feelings[i]))
            return false;
        prospects += feelings[i].is_prospect;
        concerns += feelings[i].is_concern;
        live += !feelings[i].is_concern && af_feeling_is_live(&feelings[i], world->header.now_ms);
    }
    return prospects <= AF_PROSPECTS_MAX && concerns <= AF_CONCERNS_MAX && live <= AF_FEELINGS_MAX;
}

static bool is_valid(const af_world *world, const af_character *character)
{
    return af_time_is_valid(character->next_step_ms) &&
           af_body_is_valid(&character->traits, character->mood, character->condition) &&
           af_feelings_are_valid(world, character->feelings, character->count);
}

static bool decode(void *owner, uint32_t id, void *item, af_reader *in)
{
    af_world *world = owner;
    af_stored_character stored;
    if (!af_character_read(&stored, in) || !is_valid(world, &stored.character) ||
        !af_name_restore(&world->names, id) ||
        !af_table_has(&world->overrides, stored.character.overrides))
        return false;
    AF_EACH_FEELING (feeling, &stored.character) {
        if (!af_names_exist(&world->names, feeling->names, af_feeling_name_count(feeling)))
            return false;
        enter(world, id, feeling);
    }
    af_character *character = item;
    *character = stored.character;
    character->capacity = character->count;
    character->feelings =
        character->count ? af_copy(stored.feelings, character->count * sizeof(af_feeling)) : NULL;
    af_overrides_hold(world, character->overrides);
    af_carers_update(world, id, af_profile_of(world, character), true);
    return true;
}

static void destroy(void *item)
{
    free(((af_character *)item)->feelings);
}

const af_table_type af_characters_type = {
    sizeof(af_character), AF_PAGE_SHIFT_MAX, true, encode, decode, destroy, NULL};
