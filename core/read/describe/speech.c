#include "core/read/describe/speech.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "core/base/noise.h"
#include "core/world/cast.h"

af_remark *af_say(af_speech *speech, double importance, const af_term *term)
{
    AF_PUSH(&speech->remarks) = (af_remark){term, .importance = importance,
                                            .starts_line = speech->wants_line, .kept = true};
    speech->wants_line = false;
    return &speech->remarks.items[speech->remarks.count - 1];
}

void af_say_aside(af_speech *speech, double share, const af_term *term)
{
    assert(speech->remarks.count);
    double importance = speech->remarks.items[speech->remarks.count - 1].importance;
    af_say(speech, share * importance, term)->is_aside = true;
}

void af_speech_new_line(af_speech *speech)
{
    speech->wants_line = speech->is_long;
}

const char *af_speech_manner(const af_speech *speech, const char *key, const char *about)
{
    const af_world *world = speech->world;
    const af_phrases *phrases = &world->definition->phrases;
    const char *occasion = AF_KEY(speech, "%s %s %s", af_text(world, speech->who), key, about);
    double lean = 2 * af_noise(world->definition->seed, occasion, AF_NOISE_WORDS, 0) - 1 +
                  af_character_find(world, speech->who)->traits.trait[AF_AGREEABLENESS];
    const char *variant = AF_KEY(speech, "%s.%s", key, lean < 0 ? "blunt" : "gentle");
    /* A world that has given only the plain phrase means it to be heard. */
    bool is_offered = af_phrase_given(phrases, key) ? af_phrase_given(phrases, variant)
                                                    : af_phrase_text(phrases, variant);
    return fabs(lean) > 0.4 && is_offered ? variant : key;
}

/* Those that are kept, from `first` up to `end`. */
static char *join(const af_speech *speech, size_t first, size_t end)
{
    af_voice voice = *speech->voice;
    const char *separator = af_fragment(&voice, AF_TERM(&voice, "separator"));
    af_buffer text = {0};
    bool starts_line = false, follows = false;
    for (size_t i = first; i < end; i++) {
        const af_remark *remark = &speech->remarks.items[i];
        if (remark->starts_line) {
            starts_line = true;
            voice.mentions = (af_mentions){0};
        }
        const af_term *term = remark->alone && !follows ? remark->alone : remark->term;
        const char *sentence = remark->kept ? af_sentence(&voice, term) : "";
        follows = remark->is_aside ? follows : *sentence;
        if (!*sentence)
            continue;
        af_buffer_printf(&text, "%s%s", !text.size ? "" : starts_line ? "\n" : separator, sentence);
        starts_line = false;
    }
    char *joined = af_arena_text(speech->arena, text.size ? (char *)text.bytes : "");
    af_buffer_free(&text);
    return joined;
}

char *af_speech_since(af_speech *speech, size_t first)
{
    return join(speech, first, speech->remarks.count);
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
    for (size_t i = 0; i < speech->remarks.count; i++) {
        af_remark *remark = &speech->remarks.items[i];
        size_t size = strlen(join(speech, i, i + 1));
        remark->kept = size && size <= bytes_max && (!remark->is_aside || lead_is_kept);
        lead_is_kept = remark->is_aside ? lead_is_kept : remark->kept;
        omitted += size && !remark->kept;
    }
    return omitted;
}

void af_speech_end(af_speech *speech, size_t bytes_max, AfDescription *description)
{
    bytes_max = bytes_max ? bytes_max : SIZE_MAX;
    description->omitted = keep_possible(speech, bytes_max);
    while (strlen(description->text = af_speech_since(speech, 0)) > bytes_max) {
        least_important(speech)->kept = false;
        description->omitted++;
    }
}
