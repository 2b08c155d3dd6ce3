#include "core/read/people.h"

#include <string.h>

#include "core/read/terms.h"
#include "core/rules/memory/ties.h"
#include "core/rules/social/bereavement.h"
#include "core/world/death.h"
#include "core/world/people/labels.h"

af_term *af_person_as(const af_voice *voice, af_naming naming)
{
    if (naming.name && naming.name != AF_STRANGER)
        return af_arena_copy(voice->arena, &(af_term){AF_TERM_PERSON, .person = naming},
                             sizeof(af_term));
    af_term *someone = AF_TERM(voice, "someone");
    if (naming.is_pronoun)
        someone = AF_TERM(voice, "pronoun.they", {"named", someone});
    someone->features = "someone";
    someone->is_missing = true;
    return someone;
}

af_term *af_person(const af_voice *voice, af_name name)
{
    return af_person_as(voice, (af_naming){.name = name});
}

af_term *af_person_by_name(const af_voice *voice, af_name name)
{
    return af_person_as(voice, (af_naming){name, .is_untied = true, .never_pronoun = true});
}

af_term *af_pronoun(const af_voice *voice, af_name name)
{
    return af_person_as(voice, (af_naming){name, .is_pronoun = true});
}

af_term *af_person_called(const af_voice *voice, const char *name)
{
    af_name known = af_name_find(&voice->world->names, name);
    return known || !*name ? af_person(voice, known)
                           : AF_TERM(voice, "person.named", {"name", af_players_text(voice, name)});
}

static bool is_me(const af_voice *voice, af_name name)
{
    return voice->is_first_person && name == voice->who;
}

af_term *af_people(const af_voice *voice, const af_name *names, size_t count, bool is_pronoun)
{
    if (count < 2)
        return af_person_as(voice, (af_naming){count ? *names : 0, .is_pronoun = is_pronoun});
    const af_term **each = af_arena_alloc(voice->arena, count * sizeof(af_term *));
    size_t others = 0;
    for (size_t i = 0; i < count; i++)
        if (names[i] != voice->who)
            each[others++] = af_person_as(voice, (af_naming){names[i], .never_pronoun = true});
    bool has_me = others < count && voice->is_first_person;
    if (others < count) { /* "Tom and I", but "he and Tom". */
        size_t at = has_me ? others : 0;
        memmove(each + at + 1, each + at, (others++ - at) * sizeof(af_term *));
        each[at] = af_person(voice, voice->who);
    }
    af_term *all = is_pronoun ? AF_TERM(voice, has_me ? "pronoun.we" : "pronoun.many")
                              : af_series(voice, each, others);
    all->features = has_me ? "me many plural" : "many plural";
    return all;
}

af_term *af_crowd(const af_voice *voice, const af_term **each, size_t named, size_t all)
{
    if (named < all)
        each[named] = AF_TERM(voice, "history.others", {"n", af_number(voice, all - named)});
    af_term *series = af_series(voice, each, named + (named < all));
    series->features = "many plural";
    return series;
}

static bool is_group(const af_voice *voice, af_name name)
{
    return af_catalog_get(&voice->world->definition->groups, name);
}

/* The end of its pronoun's key; NULL if the game has not said. */
static const char *pronoun_of(const af_voice *voice, af_name name)
{
    static const char *const words[] = {NULL, "he", "she", "they", "it"};
    AfPronouns given = af_voice_label(voice, name).pronouns;
    return given && given < AF_COUNT(words) ? words[given] : is_group(voice, name) ? "many" : NULL;
}

static const af_mention *mention_of(const af_voice *voice, af_name name)
{
    for (size_t i = 0; i < AF_MENTIONS_MAX; i++)
        if (voice->mentions.items[i].name == name)
            return &voice->mentions.items[i];
    return NULL;
}

void af_mention_add(af_mentions *mentions, af_name name)
{
    size_t at = 0;
    while (at < AF_MENTIONS_MAX - 1 && mentions->items[at].name != name)
        at++;
    memmove(mentions->items + 1, mentions->items, at * sizeof *mentions->items);
    mentions->items[0] = (af_mention){name, mentions->sentence};
}

static bool is_they(const char *pronoun)
{
    return !pronoun || !strcmp(pronoun, "they") || !strcmp(pronoun, "many");
}

/* Whether a reader could take the pronoun `own` for someone whose pronoun is `other`. */
static bool may_confuse(const char *own, const char *other)
{
    return !other || (is_they(own) ? is_they(other) : !strcmp(own, other));
}

static bool is_subject(const af_naming *naming, af_name name)
{
    AF_EACH (actor, &naming->joint)
        if (*actor == name)
            return true;
    return name == naming->subject;
}

/* It was named in this sentence or the last, and nobody else there could be meant. A clause's
 * subject could not, since that would be "himself". Without known pronouns, only the one whose
 * point of view it is becomes "they", and only within a sentence. */
static bool is_clear(const af_voice *voice, const af_naming *naming)
{
    const char *own = pronoun_of(voice, naming->name);
    const af_mention *last = mention_of(voice, naming->name);
    uint32_t now = voice->mentions.sentence;
    if (!last || now - last->sentence > (own ? 1 : 0) || (!own && naming->name != voice->who))
        return false;
    for (size_t i = 0; i < AF_MENTIONS_MAX; i++) {
        const af_mention *other = &voice->mentions.items[i];
        if (other->name && other != last && now - other->sentence <= 1 &&
            !is_subject(naming, other->name) && !is_me(voice, other->name) &&
            may_confuse(own, pronoun_of(voice, other->name)))
            return false;
    }
    return true;
}

static const char *features_of(const af_voice *voice, af_name name, bool is_pronoun)
{
    const char *own = pronoun_of(voice, name);
    bool me = is_me(voice, name),
         is_plural = !me && (is_pronoun ? is_they(own) : own && !strcmp(own, "many"));
    return AF_KEY(voice, "%s%s%s%s%s", own ? own : "they", me ? " me" : "",
                  is_pronoun ? " pronoun" : "", is_plural ? " plural" : "",
                  af_is_dead(voice->world, name) ? " dead" : "");
}

static af_term *name_of(const af_voice *voice, af_name name)
{
    af_term *called = af_name_term(voice, name);
    called->features = features_of(voice, name, false);
    return called;
}

static af_term *named(const af_voice *voice, af_name name)
{
    return AF_TERM(voice, "person.named", {"name", name_of(voice, name)});
}

af_term *af_tie_word(const af_voice *voice, af_name name)
{
    const af_tie_kind *tie = voice->who ? af_tie(voice->world, voice->who, name) : NULL;
    if (!tie)
        return NULL;
    af_term *word =
        AF_TERM(voice, AF_KEY(voice, "kin.%s", tie->name), {"name", name_of(voice, name)});
    return word ? word : af_designers_name(voice, tie->name);
}

static af_term *in_full(const af_voice *voice, const af_naming *naming)
{
    af_name name = naming->name;
    af_term *tie = naming->is_untied || mention_of(voice, name) ? NULL : af_tie_word(voice, name);
    if (!tie)
        return named(voice, name);
    bool is_late = (voice->is_first_person ? af_believes_dead(voice->world, voice->who, name)
                                           : af_is_dead(voice->world, name)) &&
                   !naming->is_not_late;
    af_naming owner = {voice->who, .is_pronoun = naming->subject == voice->who};
    return AF_TERM(voice, is_late ? "person.late" : "person.tied",
                   {"owner", af_person_as(voice, owner)}, {"tie", tie},
                   {"named", named(voice, name)}, {"name", name_of(voice, name)});
}

const af_term *af_person_now(const af_voice *voice, const af_naming *naming)
{
    af_name name = naming->name;
    bool me = is_me(voice, name), is_pronoun = me || naming->is_pronoun ||
                                               name == naming->subject ||
                                               (!naming->never_pronoun && is_clear(voice, naming));
    const char *own = me ? "i" : pronoun_of(voice, name);
    af_term *term = is_pronoun ? AF_TERM(voice, AF_KEY(voice, "pronoun.%s", own ? own : "they"),
                                         {"named", named(voice, name)})
                               : in_full(voice, naming);
    term->features = features_of(voice, name, is_pronoun);
    term->person = *naming;
    return term;
}
