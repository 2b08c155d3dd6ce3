#include "core/past/chronicle/wording.h"

#include <math.h>
#include <string.h>

#include "core/read/narration.h"
#include "core/rules/social/joint.h"
#include "core/world/people/labels.h"

enum { PEOPLE_NAMED = 4 };

typedef struct {
    af_world *world;
    const af_incident *incident;
    const af_unsaid *unsaid;
    af_voice voice;
    af_ids held; /* The sentence maker takes ids, and the world may have forgotten a name. */
} teller;

static af_name held(teller *t, const char *text)
{
    return strlen(text) <= AF_NAME_BYTES_MAX && *text
               ? af_name_keep(&t->world->names, &t->held, text)
               : 0;
}

/* 0 for one that must not be shown, by its name or by its label. */
static af_name shown(teller *t, const char *text)
{
    af_name name = af_is_unsaid(t->unsaid, text) ? 0 : held(t, text);
    const char *label = name ? af_label(t->world, name) : NULL;
    return label && af_is_unsaid(t->unsaid, label) ? 0 : name;
}

static af_name thing(teller *t, af_incident_part part)
{
    const char *text = af_part_text(t->incident, part);
    return af_holds_unsaid(t->unsaid, text) ? 0 : shown(t, text);
}

/* Unlike a person who is not known, one who is not shown still has a place in the sentence. */
static af_term *present(af_term *term)
{
    term->is_missing = false;
    return term;
}

static af_term *people(teller *t, af_incident_part part)
{
    const af_texts *texts = &t->incident->parts[part];
    size_t all = texts->count + texts->omitted, count = all > PEOPLE_NAMED ? PEOPLE_NAMED - 1 : all;
    if (all < 2)
        return all ? present(af_person(&t->voice, shown(t, *texts->items))) : NULL;
    const af_term *each[PEOPLE_NAMED];
    for (size_t i = 0; i < count; i++)
        each[i] = present(af_person_by_name(&t->voice, shown(t, texts->items[i])));
    return af_crowd(&t->voice, each, count, all);
}

/* As it is spelt, whatever its label. */
static af_term *spelt(const teller *t, const char *text)
{
    return !*text                             ? NULL
           : af_holds_unsaid(t->unsaid, text) ? AF_TERM(&t->voice, "someone")
                                              : af_players_text(&t->voice, text);
}

static af_term *deed(teller *t)
{
    const af_incident *incident = t->incident;
    const af_texts *also = &incident->parts[AF_PART_ALSO_BY], *to = &incident->parts[AF_PART_TO];
    if (!incident->parts[AF_PART_ACT].count)
        return NULL;
    const char *by = af_part_text(incident, AF_PART_BY);
    af_deed_told told = {thing(t, AF_PART_ACT),
                         incident->of_goal,
                         shown(t, *by ? by : af_part_text(incident, AF_PART_ABOUT)),
                         .target = shown(t, af_part_text(incident, AF_PART_TO)),
                         .with = thing(t, AF_PART_WITH),
                         .at = thing(t, AF_PART_AT),
                         .accident = incident->accident};
    if (to->count > 1 || (to->count && !told.target))
        told.targets = people(t, AF_PART_TO);
    af_ids actors = {0};
    AF_PUSH(&actors) = told.actor ? told.actor : AF_STRANGER;
    for (size_t i = 0; i < also->count; i++) {
        af_name actor = shown(t, also->items[i]);
        AF_PUSH(&actors) = actor ? actor : AF_STRANGER;
    }
    af_ids_dedupe(&actors);
    told.actors = af_arena_copy(t->voice.arena, actors.items, actors.count * sizeof(af_name));
    told.actor_count = actors.count > 1 ? actors.count : 0;
    free(actors.items);
    return af_clause(&t->voice, &told);
}

/* For a phrase that chooses by it. */
static af_term *code(const af_voice *voice, int number)
{
    return af_figure(voice, number, 0);
}

static int decimals_of(double number)
{
    enum { DECIMALS_MAX = 6 };
    int decimals = 0;
    for (; decimals < DECIMALS_MAX && fabs(number - round(number)) > 1e-9; decimals++)
        number *= 10;
    return decimals;
}

static af_term *fact(const teller *t, const char *name, const af_incident_detail *detail)
{
    const af_voice *voice = &t->voice;
    const char *ending = strrchr(name, '.');
    if (af_holds_unsaid(t->unsaid, name))
        name = AF_KEY(voice, "%s%s", af_fragment(voice, AF_TERM(voice, "someone")),
                      ending && !af_is_unsaid(t->unsaid, name) ? ending : "");
    af_term *value =
        detail->kind == AF_DETAIL_TRUTH
            ? AF_TERM(voice, "history.truth", {"value", code(voice, detail->value != 0)})
            : af_figure(voice, detail->value, decimals_of(detail->value));
    return AF_TERM(voice, "history.fact", {"name", af_players_text(voice, name)}, {"value", value});
}

static af_term *detail(const teller *t, size_t index)
{
    const af_voice *voice = &t->voice;
    const af_incident_detail *given = &t->incident->details[index];
    switch (given->kind) {
    case AF_DETAIL_TAG:
        return AF_TERM(voice, "history.tag.name", {"tag", code(voice, given->which)});
    case AF_DETAIL_EMOTION:
        return AF_TERM(voice, "history.measure", {"name", af_emotion_word(voice, given->which)},
                       {"number", af_figure(voice, given->value, 2)});
    case AF_DETAIL_APPRAISAL:
        return AF_TERM(
            voice, "history.measure",
            {"name", AF_TERM(voice, "history.appraisal", {"n", code(voice, given->which)})},
            {"number", af_signed_figure(voice, given->value)});
    case AF_DETAIL_OPINION:
        return af_signed_figure(voice, given->value);
    default:
        return fact(t, t->incident->parts[AF_PART_FACTS].items[index], given);
    }
}

static af_term *details(const teller *t)
{
    const af_term *each[AF_DETAILS_MAX + 1];
    size_t count = 0;
    for (; count < t->incident->detail_count; count++)
        each[count] = detail(t, count);
    const af_texts *facts = &t->incident->parts[AF_PART_FACTS];
    if (facts->count > count) {
        af_term *more = af_number(&t->voice, facts->count + facts->omitted - --count);
        each[count++] = AF_TERM(&t->voice, "history.others", {"n", more});
    }
    return af_series(&t->voice, each, count);
}

static bool is(const teller *t, const char *phrase)
{
    return strcmp(t->incident->phrase, phrase) == 0;
}

static af_term *tie_word(teller *t, const char *kind)
{
    af_term *to = af_person_by_name(&t->voice, shown(t, af_part_text(t->incident, AF_PART_TO)));
    af_term *word = AF_TERM(&t->voice, AF_KEY(&t->voice, "kin.%s", kind), {"name", to});
    return word ? word : af_designers_name(&t->voice, kind);
}

static af_term *name(teller *t)
{
    const char *text = af_part_text(t->incident, AF_PART_NAME);
    if (is(t, "tie") || is(t, "untie"))
        return tie_word(t, text);
    bool has_word = is(t, "pardon") || is(t, "goal") || is(t, "drop_goal");
    return has_word && thing(t, AF_PART_NAME) ? af_word_for(&t->voice, text) : spelt(t, text);
}

static af_term *main_sentence(teller *t, const char *witness)
{
    const af_voice *voice = &t->voice;
    const af_incident *incident = t->incident;
    const char *key = AF_KEY(voice, "history.%s", *witness ? "act.seen" : incident->phrase);
    if (is(t, "gossip"))
        return AF_TERM(voice, "told", {"teller", people(t, AF_PART_TELLER)},
                       {"listener", people(t, AF_PART_SEEN)}, {"deed", deed(t)});
    if (is(t, "label") || is(t, "rename"))
        return AF_TERM(voice, key, {"name", spelt(t, af_part_text(incident, AF_PART_ABOUT))},
                       {"other", spelt(t, af_part_text(incident, is(t, "label") ? AF_PART_NAME
                                                                                : AF_PART_OTHER))});
    return AF_TERM(voice, key, {"deed", deed(t)}, {"by", people(t, AF_PART_BY)},
                   {"to", people(t, AF_PART_TO)}, {"seen", people(t, AF_PART_SEEN)},
                   {"about", people(t, AF_PART_ABOUT)}, {"other", people(t, AF_PART_OTHER)},
                   {"who", af_person(voice, shown(t, witness))}, {"name", name(t)},
                   {"id", spelt(t, af_part_text(incident, AF_PART_ID))}, {"details", details(t)},
                   {"span", incident->span_ms ? af_span(voice, incident->span_ms) : NULL},
                   {"cause", AF_TERM(voice, "history.cause", {"by", people(t, AF_PART_BY)},
                                     {"cause", spelt(t, af_part_text(incident, AF_PART_CAUSE))})});
}

char *af_incident_text(af_world *world, const af_incident *incident, const char *witness,
                       const af_unsaid *unsaid, af_arena *arena)
{
    teller t = {world, incident, unsaid, .voice = {world, .arena = arena}};
    char *text = af_sentence(&t.voice, main_sentence(&t, witness));
    if (is(&t, "act") && incident->parts[AF_PART_OTHER].count && !incident->hidden)
        text = af_sentence_after(
            &t.voice, text,
            AF_TERM(&t.voice, "history.act.agent", {"other", people(&t, AF_PART_OTHER)}));
    if (is(&t, "act") && incident->hidden)
        text = af_sentence_after(&t.voice, text, AF_TERM(&t.voice, "history.act.hidden"));
    af_names_release(&world->names, &t.held);
    return text;
}
