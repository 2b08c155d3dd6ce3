#include "core/read/voice.h"

#include <unicase.h>
#include <unistr.h>

#include "core/definition/template.h"
#include "core/read/people.h"

/* Phrases nest, so a world's own could make a sentence of any length. Past either limit,
 * placeholders print nothing. */
enum { SENTENCE_BYTES_MAX = 32768, PLACEHOLDERS_MAX = 1024 };
enum { PRINTED_MAX = 8 };

af_term *af_template_term(const af_voice *voice, const char *text, const af_blank *blanks)
{
    size_t count = 1;
    while (blanks[count - 1].name)
        count++;
    af_term term = {AF_TERM_PHRASE, text,
                    .blanks = af_arena_copy(voice->arena, blanks, count * sizeof *blanks)};
    return af_arena_copy(voice->arena, &term, sizeof term);
}

af_term *af_phrase_term(const af_voice *voice, const char *key, const af_blank *blanks)
{
    const char *text = af_phrase_text(&voice->world->definition->phrases, key);
    return text ? af_template_term(voice, text, blanks) : NULL;
}

typedef struct {
    af_voice voice;
    af_buffer text;
    bool wants_capital;
    unsigned *placeholders; /* So far, counting those of trials. */
} writer;

/* One phrase that is being filled in. */
typedef struct {
    const af_blank *blanks;
    af_stretch form;
    af_buffer *marks; /* Where its own features go, or NULL. */
    /* A verb agrees with a person as printed, though it would be a pronoun by now. */
    struct {
        const af_term *person, *as;
    } printed[PRINTED_MAX];
    size_t count;
} filling;

static void write_term(writer *w, const af_term *term, af_stretch form, af_buffer *marks);

static void write_text(writer *w, af_stretch text, bool keeps_case)
{
    if (text.at == text.end)
        return;
    if (w->wants_capital && !keeps_case) {
        ucs4_t first;
        uint8_t capital[6];
        text.at += u8_mbtouc(&first, (const uint8_t *)text.at, af_stretch_size(text));
        af_buffer_append(&w->text, capital,
                         (size_t)u8_uctomb(capital, uc_totitle(first), sizeof capital));
    }
    w->wants_capital = false;
    af_buffer_append(&w->text, text.at, af_stretch_size(text));
}

static const af_term *term_of(const filling *f, af_stretch name)
{
    for (const af_blank *blank = f->blanks; blank->name; blank++)
        if (af_stretch_is(name, blank->name))
            return blank->term;
    return NULL;
}

static bool is_spent(writer *w)
{
    return ++*w->placeholders > PLACEHOLDERS_MAX || w->text.size > SENTENCE_BYTES_MAX;
}

static void list_letters(const af_buffer *text, af_buffer *features)
{
    if (!text->size)
        return;
    ucs4_t letter;
    u8_mbtouc(&letter, text->bytes, text->size);
    if (u8_strchr((const uint8_t *)"aeiouàáâäæèéêëìíîïòóôöœùúûü", uc_tolower(letter)))
        af_buffer_printf(features, "vowel ");
    const uint8_t *end = text->bytes + text->size, *last = u8_prev(&letter, end, text->bytes);
    if (last)
        af_buffer_printf(features, "*%.*s", (int)(end - last), (const char *)last);
}

/* A mark or a letter shows only once it is written, so for those it is written on trial. */
static void list_features(writer *w, const filling *f, const af_term *term, bool needs_letter,
                          af_buffer *features)
{
    for (size_t i = f->count; i-- > 0;)
        term = f->printed[i].person == term ? f->printed[i].as : term;
    if (!term || is_spent(w))
        return;
    if (term->kind == AF_TERM_PERSON)
        term = af_person_now(&w->voice, &term->person);
    af_buffer_printf(features, "%s ", term->features ? term->features : "");
    if (!needs_letter && (term->kind != AF_TERM_PHRASE || !strstr(term->text, "{=")))
        return;
    writer trial = {w->voice, .placeholders = w->placeholders};
    write_term(&trial, term, f->form, features);
    list_letters(&trial.text, features);
    af_buffer_free(&trial.text);
}

/* Any of the tests between commas, each of all its words between plus signs. */
static bool holds(af_stretch tests, const char *features)
{
    for (af_stretch test; af_next_part(&tests, ',', &test);) {
        bool all = true;
        for (af_stretch word; all && af_next_part(&test, '+', &word);)
            all = af_has_word(features, word);
        if (all)
            return true;
    }
    return false;
}

static void add_words(af_buffer *words, af_stretch joined)
{
    for (af_stretch word; af_next_part(&joined, '+', &word);)
        af_buffer_printf(words, "%.*s ", (int)af_stretch_size(word), word.at);
}

static bool tests_letters(af_stretch branches)
{
    size_t size = af_stretch_size(branches);
    return memchr(branches.at, '*', size) || memmem(branches.at, size, "vowel", strlen("vowel"));
}

static bool choose(writer *w, const filling *f, af_piece choice, af_stretch *branch)
{
    af_buffer features = {0};
    af_buffer_printf(&features, " ");
    if (af_stretch_is(choice.name, "form"))
        add_words(&features, f->form);
    else
        list_features(w, f, term_of(f, choice.name), tests_letters(choice.body), &features);
    bool found = false;
    while (!found && af_next_part(&choice.body, '|', branch)) {
        af_stretch test = af_take_test(branch);
        found = !af_stretch_size(test) || holds(test, (char *)features.bytes);
    }
    af_buffer_free(&features);
    return found;
}

static bool has_values(const filling *f, af_stretch rest, bool allow_missing)
{
    for (af_piece piece; af_next_piece(&rest, &piece);) {
        if (piece.kind != AF_PIECE_PLACEHOLDER)
            continue;
        const af_term *term = term_of(f, piece.name);
        if (!term || (term->is_missing && !allow_missing))
            return false;
    }
    return true;
}

/* The last of several makes do with "someone". */
static bool opt(const filling *f, af_stretch branches, af_stretch *branch)
{
    for (size_t i = 0; af_next_part(&branches, '|', branch); i++)
        if (has_values(f, *branch, i && !branches.at))
            return true;
    return false;
}

static void write_placeholder(writer *w, filling *f, af_piece piece)
{
    const af_term *term = term_of(f, piece.name);
    if (!term || is_spent(w))
        return;
    if (term->kind == AF_TERM_PERSON) {
        const af_term *as = af_person_now(&w->voice, &term->person);
        if (f->count < PRINTED_MAX) {
            f->printed[f->count].person = term;
            f->printed[f->count++].as = as;
        }
        term = as;
    }
    write_term(w, term, af_stretch_size(piece.body) ? piece.body : f->form, NULL);
}

static void write_pieces(writer *w, filling *f, af_stretch rest)
{
    af_stretch branch;
    for (af_piece piece; af_next_piece(&rest, &piece);) {
        if (piece.kind == AF_PIECE_PLACEHOLDER)
            write_placeholder(w, f, piece);
        else if (piece.kind == AF_PIECE_TEXT)
            write_text(w, piece.body, false);
        else if (piece.kind == AF_PIECE_MARK && f->marks)
            add_words(f->marks, piece.name);
        else if ((piece.kind == AF_PIECE_OPTION && opt(f, piece.body, &branch)) ||
                 (piece.kind == AF_PIECE_CHOICE && choose(w, f, piece, &branch)))
            write_pieces(w, f, branch);
    }
}

static void write_term(writer *w, const af_term *term, af_stretch form, af_buffer *marks)
{
    if (term->kind == AF_TERM_PERSON)
        term = af_person_now(&w->voice, &term->person);
    if (term->kind == AF_TERM_TEXT) {
        write_text(w, af_stretch_of(term->text), term->keeps_case);
        return;
    }
    if (term->person.name && term->person.name == term->person.subject)
        form =
            af_stretch_of(AF_KEY(&w->voice, "%.*s+reflexive", (int)af_stretch_size(form), form.at));
    write_pieces(w, &(filling){term->blanks, form, .marks = marks}, af_stretch_of(term->text));
    if (term->person.name)
        af_mention_add(&w->voice.mentions, term->person.name);
}

static char *text_of(af_voice *voice, const af_term *term, bool wants_capital)
{
    writer w = {*voice, .wants_capital = wants_capital, .placeholders = &(unsigned){0}};
    if (term)
        write_term(&w, term, af_stretch_of(""), NULL);
    af_buffer_append(&w.text, "", 1);
    char *text = af_arena_text(voice->arena, (char *)w.text.bytes);
    af_buffer_free(&w.text);
    *voice = w.voice;
    return text;
}

char *af_sentence(af_voice *voice, const af_term *term)
{
    voice->mentions.sentence++;
    return text_of(voice, term, true);
}

char *af_sentence_after(af_voice *voice, const char *text, const af_term *term)
{
    const char *next = af_sentence(voice, term),
               *separator = *text && *next ? af_fragment(voice, AF_TERM(voice, "separator")) : "";
    return af_arena_printf(voice->arena, "%s%s%s", text, separator, next);
}

char *af_fragment(const af_voice *voice, const af_term *term)
{
    af_voice aside = *voice;
    return text_of(&aside, term, false);
}
