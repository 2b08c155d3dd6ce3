#include "core/read/speech.h"

#include <assert.h>
#include <string.h>

#include "core/world/labels.h"
#include "proto/wire/words.h"

/* After Slater, Moreton and Buckley. The slack keeps a membership of 0.2 from rounding below it. */
#define SURE_FROM (0.9 - 1e-6)
#define RUNNER_UP_FROM (0.2 - 1e-6)

af_voice af_speech_voice(const af_speech *speech)
{
    return (af_voice){speech->world, speech->who, speech->arena, .quotes_all = speech->is_long};
}

const char *af_speech_phrase(const af_speech *speech, const char *key, const char *const *fillings)
{
    af_voice voice = af_speech_voice(speech);
    af_blank blanks[8] = {0};
    for (af_blank *blank = blanks; *fillings; fillings += 2)
        *blank++ = (af_blank){fillings[0], af_verbatim(&voice, fillings[1])};
    return af_fragment(&voice, af_phrase_term(&voice, key, blanks));
}

const char *af_speech_name(const af_speech *speech, const char *name)
{
    af_voice voice = af_speech_voice(speech);
    voice.who = 0;
    return af_fragment(&voice, af_person_called(&voice, name));
}

const char *af_speech_pronoun(const af_speech *speech, const char *name)
{
    af_voice voice = af_speech_voice(speech);
    return af_fragment(&voice, af_pronoun(&voice, af_name_find(&speech->world->names, name)));
}

const char *af_speech_word(const af_speech *speech, const char *name)
{
    af_voice voice = af_speech_voice(speech);
    return af_fragment(&voice, af_word_for(&voice, name));
}

const char *af_speech_emotion(const af_speech *speech, AfEmotion emotion)
{
    return AF_PHRASE(speech, AF_KEY(speech, "emotion.%s", AF_WORD(emotion, emotion)), NULL);
}

const char *af_speech_rating(const af_speech *speech, const char *subject, double rating)
{
    static const char *const sets[] = {"low", "mid", "high"};
    af_memberships is = af_fuzzify(rating, &(af_traits){0});
    int outer = is.of[AF_LOW] > is.of[AF_HIGH] ? AF_LOW : AF_HIGH;
    int first = is.of[outer] > is.of[AF_MID] ? outer : AF_MID,
        second = first == AF_MID ? outer : AF_MID;
    if (is.of[first] >= SURE_FROM)
        return AF_KEY(speech, "%s.%s", subject, sets[first]);
    return AF_KEY(speech, "%s.%s.%s", subject, sets[first],
                  is.of[second] >= RUNNER_UP_FROM ? sets[second] : "hedged");
}

void af_say(af_speech *speech, af_topic topic, double importance, const char *text)
{
    AF_PUSH(&speech->remarks) = (af_remark){topic, importance, text, .is_aside = false};
}

void af_say_aside(af_speech *speech, double share, const char *text)
{
    assert(speech->remarks.count);
    af_remark last = speech->remarks.items[speech->remarks.count - 1];
    AF_PUSH(&speech->remarks) =
        (af_remark){last.topic, share * last.importance, text, .is_aside = true};
}

/* Returns the size of the kept remarks once joined and, given a place, writes them there. */
static size_t join(const af_speech *speech, const char *separator, char *out)
{
    size_t size = 0;
    for (af_topic topic = 0; topic < AF_TOPICS; topic++) {
        const char *before = !size ? "" : speech->is_long ? "\n" : separator;
        AF_EACH (remark, &speech->remarks) {
            if (!remark->kept || remark->topic != topic)
                continue;
            if (out)
                stpcpy(stpcpy(out + size, before), remark->text);
            size += strlen(before) + strlen(remark->text);
            before = separator;
        }
    }
    return size;
}

static af_remark *least_important(af_speech *speech)
{
    af_remark *least = NULL;
    AF_EACH (remark, &speech->remarks)
        if (remark->kept && (!least || remark->importance <= least->importance))
            least = remark;
    return least;
}

/* One that could never fit must not push out the rest. Returns how many there are of those. */
static uint32_t keep_possible(af_speech *speech, size_t bytes_max)
{
    uint32_t omitted = 0;
    bool lead_is_kept = false;
    AF_EACH (remark, &speech->remarks) {
        bool fits = strlen(remark->text) <= bytes_max;
        remark->kept = *remark->text && fits && (!remark->is_aside || lead_is_kept);
        lead_is_kept = remark->is_aside ? lead_is_kept : remark->kept;
        omitted += *remark->text && !remark->kept;
    }
    return omitted;
}

AfDescription *af_speech_end(af_speech *speech, size_t bytes_max)
{
    AfDescription *description = AF_NEW(speech->arena, description);
    const char *separator = AF_PHRASE(speech, "separator", NULL);
    bytes_max = bytes_max ? bytes_max : SIZE_MAX;
    description->omitted = keep_possible(speech, bytes_max);
    size_t size;
    for (af_remark *least;
         (size = join(speech, separator, NULL)) > bytes_max && (least = least_important(speech));
         description->omitted++)
        least->kept = false;
    description->text = af_arena_alloc(speech->arena, size + 1);
    join(speech, separator, description->text);
    free(speech->remarks.items);
    return description;
}
