#include "core/language/probe.h"

#include <assert.h>
#include <math.h>

#include "core/world/death.h"
#include "core/world/groups.h"
#include "core/world/secrets.h"

/* State is kept in floats. Rounding off their noise lets an amount set to 0.6 equal 0.6. */
#define RESOLUTION 1e7

const af_probe af_output_probe = {.parameters = "who[, other]",
                                  .type = AF_TYPE_NUMBER,
                                  .required = 1,
                                  .takes = {AF_TAKES_CHARACTER, AF_TAKES_ANYONE}};

const af_probe af_stage_probe = {.name = "stage",
                                 .parameters = "who, of",
                                 .type = AF_TYPE_WORD,
                                 .required = 2,
                                 .takes = {AF_TAKES_CHARACTER, AF_TAKES_ANYONE}};

bool af_probe_find(const af_world *world, const char *name, af_probe_call *call)
{
    *call = (af_probe_call){.probe = &af_stage_probe};
    if (af_same_keyword(name, af_stage_probe.name))
        return true;
    for (size_t i = 0; i < world->vocabulary->count; i++) {
        const af_probe *probe = &world->vocabulary->probes[i];
        if (af_same_keyword(name, probe->name)) {
            *call = (af_probe_call){.probe = probe, .variant = probe->variant};
            return true;
        }
    }
    *call = (af_probe_call){.probe = world->vocabulary->emotion,
                            .variant = af_word_number(&af_emotion__descriptor, name)};
    return call->variant;
}

void af_probes_offer(const af_world *world, af_speller *speller)
{
    af_speller_offer(speller, af_stage_probe.name);
    for (size_t i = 0; i < world->vocabulary->count; i++)
        af_speller_offer(speller, world->vocabulary->probes[i].name);
    for (int emotion = 1; emotion < AF_EMOTION_END; emotion++)
        af_speller_offer(speller, AF_WORD(emotion, emotion));
}

bool af_probe_check_word(const af_probe *probe, const char *word, af_error *error)
{
    const ProtobufCEnumDescriptor *words = probe->words;
    bool may_be_none = words != &af_mood__descriptor && words != &af_temper__descriptor &&
                       words != &af_condition__descriptor && words != &af_demeanour__descriptor;
    return !words || (may_be_none && af_same_keyword(word, "none")) ||
           af_word_parse(probe->words, word, error);
}

af_probe_call af_probe_call_in(const af_probe_call *call, af_name self, af_name other)
{
    af_probe_call bound = *call;
    for (size_t i = 0; i < AF_ARGUMENTS_MAX; i++)
        if (bound.arguments[i] == AF_SELF || bound.arguments[i] == AF_OTHER)
            bound.arguments[i] = bound.arguments[i] == AF_SELF ? self : other;
    return bound;
}

/* A question about a mask is one about its wearer, for a character that has seen through it. */
static af_probe_call as_known(const af_world *world, af_probe_call call)
{
    for (size_t i = 1; i < AF_ARGUMENTS_MAX; i++)
        if (call.probe->takes[i] == AF_TAKES_ANYONE)
            call.arguments[i] = af_known_as(world, call.arguments[0], call.arguments[i]);
    return call;
}

static double group_mean(const af_world *world, af_probe_call call)
{
    af_name group = call.arguments[0];
    int64_t sum = 0, count = 0; /* Whole numbers add up the same in any order. */
    for (size_t place = af_group_size(world, group); place-- > 0;) {
        call.arguments[0] = af_group_member(world, group, place);
        if (af_character_find(world, call.arguments[0]) && !af_is_dead(world, call.arguments[0])) {
            af_probe_call own = as_known(world, call);
            sum += llrint(call.probe->read(world, &own) * RESOLUTION);
            count++;
        }
    }
    return count ? (double)sum / RESOLUTION / (double)count : 0;
}

bool af_probe_read(af_world *world, const af_probe_call *call, af_arena *arena, af_value *value,
                   af_error *error)
{
    assert(call->probe->read || call->probe->compute);
    bool is_group = call->probe->takes[0] == AF_TAKES_CHARACTER_OR_GROUP &&
                    af_is_group(world, call->arguments[0]);
    if (!is_group && call->probe->takes[0] != AF_TAKES_ANYONE &&
        !af_character_find(world, call->arguments[0]))
        return af_fail(
            error, AF_CODE_NOT_FOUND, "\"%s\" is no character, so it has no state to read",
            call->arguments[0] == AF_STRANGER ? "other" : af_text(world, call->arguments[0]));
    if (!af_afford_characters(world, is_group ? af_group_size(world, call->arguments[0]) : 1))
        return false;
    *value = (af_value){0};
    af_probe_call own = as_known(world, *call);
    if (call->probe->compute)
        return call->probe->compute(world, &own, arena, value, error);
    double number = is_group ? group_mean(world, *call) : call->probe->read(world, &own);
    *value = (af_value){.number = rint(number * RESOLUTION) / RESOLUTION};
    if (call->probe->words)
        value->word = af_arena_text(arena, af_word_of(call->probe->words, (int)number).text);
    return true;
}

void af_probe_explain(const af_world *world, const af_probe_call *call, AfTerm *term,
                      af_arena *arena)
{
    af_probe_call own = as_known(world, *call);
    if (call->probe->explain && af_character_find(world, call->arguments[0]))
        call->probe->explain(world, &own, term, arena);
}
