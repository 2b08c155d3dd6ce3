#include "core/read/terms.h"

#include <inttypes.h>
#include <unictype.h>
#include <unistr.h>

#include "core/definition/template.h"
#include "core/rules/memory/memory.h"
#include "core/world/character.h"
#include "core/world/people/labels.h"

enum { ZERO_WIDTH_NON_JOINER = 0x200c, ZERO_WIDTH_JOINER = 0x200d, APOSTROPHE = 0x2019 };
enum { PLAIN_WORDS_MAX = 4 }; /* More could be a sentence. */

af_term *af_verbatim(const af_voice *voice, const char *text)
{
    return af_arena_copy(voice->arena, &(af_term){AF_TERM_TEXT, .text = text}, sizeof(af_term));
}

af_term *af_flag(const af_voice *voice, bool holds)
{
    return holds ? af_verbatim(voice, "") : NULL;
}

static bool is_letter_or_digit(ucs4_t character)
{
    return uc_is_general_category_withtable(character, UC_CATEGORY_MASK_L | UC_CATEGORY_MASK_M |
                                                           UC_CATEGORY_MASK_N);
}

/* Letters, digits, hyphens and underscores, with single spaces and apostrophes between them. */
static bool is_plain(const char *text)
{
    unsigned words = 1;
    bool in_word = false;
    ucs4_t character;
    for (const uint8_t *at = (const uint8_t *)text; (at = u8_next(&character, at));) {
        bool is_between = character == ' ' || character == '\'' || character == APOSTROPHE;
        if (is_between ? !in_word
                       : character != '-' && character != '_' && !is_letter_or_digit(character))
            return false;
        in_word = !is_between;
        words += character == ' ';
    }
    return in_word && words <= PLAIN_WORDS_MAX;
}

static bool needs_escape(ucs4_t character)
{
    if (character == '\'' || character == APOSTROPHE || character == ZERO_WIDTH_JOINER ||
        character == ZERO_WIDTH_NON_JOINER)
        return false; /* Real names are spelt with these. */
    return (character < 0x80 && strchr("{}<>[]`", (int)character)) ||
           uc_is_property_quotation_mark(character) ||
           uc_is_general_category_withtable(character, UC_CATEGORY_MASK_Cc | UC_CATEGORY_MASK_Cf |
                                                           UC_CATEGORY_MASK_Zl |
                                                           UC_CATEGORY_MASK_Zp);
}

static void append_escape(af_buffer *text, ucs4_t character)
{
    uint16_t units[2];
    int count = u16_uctomb(units, character, AF_COUNT(units));
    for (int i = 0; i < count; i++)
        af_buffer_printf(text, "\\u%04x", units[i]);
}

/* As in JSON, so that nothing in it can end the quotation, start a line, or pass for markup. */
static char *escaped(const char *text, af_arena *arena)
{
    af_buffer safe = {0};
    ucs4_t character;
    for (const uint8_t *at = (const uint8_t *)text, *end; (end = u8_next(&character, at));
         at = end) {
        if (character == '"' || character == '\\' || character == '\n')
            af_buffer_printf(&safe, "\\%c", character == '\n' ? 'n' : (int)character);
        else if (needs_escape(character))
            append_escape(&safe, character);
        else
            af_buffer_append(&safe, at, (size_t)(end - at));
    }
    af_buffer_append(&safe, "", 1);
    char *kept = af_arena_text(arena, (char *)safe.bytes);
    af_buffer_free(&safe);
    return kept;
}

static af_term *quoted_unless(const af_voice *voice, const char *text, bool is_safe)
{
    bool is_quoted = voice->quotes_all || !is_safe;
    af_term *term = af_verbatim(voice, is_quoted ? escaped(text, voice->arena) : text);
    term->keeps_case = true;
    return is_quoted ? AF_TERM(voice, "quoted", {"text", term}) : term;
}

af_term *af_players_text(const af_voice *voice, const char *text)
{
    return quoted_unless(voice, text, is_plain(text));
}

static char *spaced(const af_voice *voice, const char *name)
{
    char *text = af_arena_text(voice->arena, name);
    for (char *at = text; (at = strchr(at, '_'));)
        *at = ' ';
    return text;
}

af_term *af_designers_name(const af_voice *voice, const char *name)
{
    return af_verbatim(voice, spaced(voice, name));
}

/* NULL if it has only its name. */
static af_term *label_of(const af_voice *voice, af_name name)
{
    const af_world *world = voice->world;
    af_known_label known = af_voice_label(voice, name);
    const char *label = known.text;
    if (label && known.came_in_play) {
        af_term *given = af_players_text(voice, label);
        given->keeps_case = false;
        return given;
    }
    af_term *phrase = AF_TERM(voice, AF_KEY(voice, "name.%s", af_text(world, name)));
    if (!phrase && label)
        phrase = AF_TERM(voice, AF_KEY(voice, "label.%s", label));
    return phrase || !label ? phrase : af_verbatim(voice, label);
}

af_term *af_name_term(const af_voice *voice, af_name name)
{
    af_term *label = label_of(voice, name);
    const char *text = af_text(voice->world, name);
    /* A label was given to be spoken. A name of several words may have been chosen to mislead. */
    return label ? label : quoted_unless(voice, text, is_plain(text) && !strchr(text, ' '));
}

static af_term *noun(const af_voice *voice, const char *key, af_name name)
{
    const char *text = af_text(voice->world, name);
    af_term *term = label_of(voice, name);
    if (!term) {
        const char *words = spaced(voice, text);
        ucs4_t first;
        u8_next(&first, (const uint8_t *)text);
        bool is_common = uc_is_property_lowercase(first) && is_plain(words) &&
                         !strpbrk(text, "0123456789") && !af_character_find(voice->world, name);
        term = af_players_text(voice, is_common ? words : text);
        if (is_common &&
            !af_has_word(af_phrase_text(&voice->world->definition->phrases, "determiners"),
                         (af_stretch){words, words + strcspn(words, " ")}))
            term->features = "bare";
    }
    return AF_TERM(voice, key, {"name", term});
}

af_term *af_thing(const af_voice *voice, af_name name)
{
    af_term *thing = name ? noun(voice, "thing", name) : AF_TERM(voice, "something");
    thing->is_missing = !name;
    return thing;
}

af_term *af_place(const af_voice *voice, af_name name)
{
    return name ? noun(voice, "place", name) : NULL;
}

af_term *af_word_for(const af_voice *voice, const char *name)
{
    af_term *word = AF_TERM(voice, AF_KEY(voice, "act.%s", name));
    word = word ? word : AF_TERM(voice, AF_KEY(voice, "goal.%s", name));
    if (word)
        return word;
    const af_definition *definition = voice->world->definition;
    af_name id = af_name_find(&voice->world->names, name);
    const af_act *act = af_act_find(&voice->world->names, definition, name);
    bool is_act = act ? !act->is_standard || !af_catalog_get(&definition->goals, id)
                      : af_happening_named(definition->happenings, id) != NULL;
    return is_act ? af_designers_name(voice, name) : af_players_text(voice, name);
}

af_term *af_emotion_word(const af_voice *voice, AfEmotion emotion)
{
    return AF_TERM(voice, AF_KEY(voice, "emotion.%s", AF_WORD(emotion, emotion)));
}

const char *af_aim_of(const af_feeling *feeling)
{
    enum {
        FOR_OTHERS = AF_BIT(AF_EMOTION_HAPPY_FOR) | AF_BIT(AF_EMOTION_PITY) |
                     AF_BIT(AF_EMOTION_LIKING) | AF_BIT(AF_EMOTION_DISLIKING) |
                     AF_BIT(AF_EMOTION_ADMIRATION) | AF_BIT(AF_EMOTION_LOVE),
        TOWARD_OTHERS = AF_BIT(AF_EMOTION_GLOATING) | AF_BIT(AF_EMOTION_RESENTMENT) |
                        AF_BIT(AF_EMOTION_REPROACH) | AF_BIT(AF_EMOTION_GRATITUDE) |
                        AF_BIT(AF_EMOTION_ANGER) | AF_BIT(AF_EMOTION_HATE) |
                        AF_BIT(AF_EMOTION_JEALOUSY),
    };
    uint32_t kind = AF_BIT(feeling->emotion);
    return kind & FOR_OTHERS || af_is_mourning(feeling) ? "for"
           : kind & TOWARD_OTHERS                       ? "toward"
                                                        : NULL;
}

static af_term *digits(const af_voice *voice, const char *text)
{
    af_term *term = af_verbatim(voice, text);
    term->features = text;
    return term;
}

af_term *af_number(const af_voice *voice, uint64_t number)
{
    af_term *n = digits(voice, AF_KEY(voice, "%" PRIu64, number)),
            *term = AF_TERM(voice, "number", {"n", n});
    term->features = n->features;
    return term;
}

static af_term *with_point(const af_voice *voice, char *text)
{
    char *point = strchr(text, '.');
    if (!point)
        return digits(voice, text);
    *point = 0;
    return AF_TERM(voice, "decimal", {"whole", digits(voice, text)},
                   {"fraction", digits(voice, point + 1)});
}

af_term *af_figure(const af_voice *voice, double number, int decimals)
{
    return with_point(voice, AF_KEY(voice, "%.*f", decimals, number));
}

af_term *af_signed_figure(const af_voice *voice, double number)
{
    return with_point(voice, AF_KEY(voice, "%+.2f", number));
}

af_term *af_percent(const af_voice *voice, double share)
{
    return AF_TERM(voice, "percent", {"n", af_figure(voice, 100 * share, 0)});
}

af_term *af_times(const af_voice *voice, uint64_t count)
{
    return AF_TERM(voice, "times", {"n", af_number(voice, count)});
}

typedef struct {
    const char *unit;
    uint64_t count;
} rounded;

static rounded roughly(int64_t span_ms)
{
    static const struct {
        const char *name;
        int64_t from_ms, ms;
    } units[] = {{"years", 350 * AF_DAY_MS, AF_YEAR_MS},
                 {"months", 60 * AF_DAY_MS, AF_YEAR_MS / 12},
                 {"weeks", 27 * AF_DAY_MS / 2, 7 * AF_DAY_MS},
                 {"days", 47 * AF_HOUR_MS / 2, AF_DAY_MS},
                 {"hours", 119 * AF_MINUTE_MS / 2, AF_HOUR_MS},
                 {"minutes", 119 * AF_SECOND_MS / 2, AF_MINUTE_MS},
                 {"seconds", INT64_MIN, AF_SECOND_MS}};
    size_t i = 0;
    while (span_ms < units[i].from_ms)
        i++;
    int64_t count = span_ms / units[i].ms + (span_ms % units[i].ms >= units[i].ms / 2);
    return (rounded){units[i].name, (uint64_t)AF_GREATER(count, 1)};
}

af_term *af_span(const af_voice *voice, int64_t span_ms)
{
    rounded span = roughly(span_ms);
    return AF_TERM(voice, AF_KEY(voice, "span.%s", span.unit), {"n", af_number(voice, span.count)});
}

static af_term *about_span(const af_voice *voice, const char *key, int64_t span_ms)
{
    return AF_TERM(voice, key, {"span", af_span(voice, span_ms)},
                   {"n", af_number(voice, roughly(span_ms).count)});
}

af_term *af_when(const af_voice *voice, int64_t then_ms)
{
    int64_t age_ms = voice->world->header.now_ms - then_ms;
    const char *unit = roughly(age_ms).unit;
    if (age_ms < AF_MINUTE_MS)
        unit = "now";
    else if (age_ms >= 15 * AF_MINUTE_MS && !strcmp(unit, "minutes"))
        unit = "while";
    return about_span(voice, AF_KEY(voice, "when.%s", unit), age_ms);
}

af_term *af_after(const af_voice *voice, int64_t last_ms, int64_t then_ms)
{
    int64_t gap_ms = then_ms - last_ms;
    return about_span(voice,
                      gap_ms < AF_HOUR_MS        ? "after.soon"
                      : gap_ms < 16 * AF_HOUR_MS ? "after.hours"
                      : gap_ms < 36 * AF_HOUR_MS ? "after.day"
                                                 : "after.long",
                      gap_ms);
}

af_term *af_series(const af_voice *voice, const af_term *const *items, size_t count)
{
    af_term *list = count ? af_arena_copy(voice->arena, *items, sizeof *list) : NULL;
    for (size_t i = 1; i < count; i++)
        list = AF_TERM(voice, i + 1 < count ? "list.more" : "list.last", {"first", list},
                       {"next", items[i]});
    return list;
}
