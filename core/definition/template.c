#include "core/definition/template.h"

#include <unistr.h>

#include "proto/wire/words.h"

enum { PHRASE_BYTES_MAX = 1024, USES_MAX = 2, DEPTH_MAX = 8 };

#define FORMS "subject object possessive reflexive"
#define FEATURES "me he she they it many plural pronoun dead someone bare vowel"

/* Past the brace or bracket that closes the one at `at`, or NULL. */
static const char *group_end(const char *at, const char *end)
{
    int braces = 0, brackets = 0;
    for (; at < end; at++) {
        braces += (*at == '{') - (*at == '}');
        brackets += braces ? 0 : (*at == '[') - (*at == ']');
        if (!braces && !brackets)
            return at + 1;
    }
    return NULL;
}

static const char *find_any(af_stretch in, const char *wanted)
{
    size_t size = strcspn(in.at, wanted);
    return size < af_stretch_size(in) ? in.at + size : in.end;
}

static af_piece braced(af_stretch inside)
{
    size_t size = af_stretch_size(inside);
    if (size == 1 && strchr("[]|=", *inside.at))
        return (af_piece){AF_PIECE_TEXT, .body = inside};
    if (*inside.at == '=')
        return (af_piece){AF_PIECE_MARK, .name = {inside.at + 1, inside.end}};
    const char *sign = find_any(inside, "?:}");
    if (sign < inside.end)
        return (af_piece){*sign == '?' ? AF_PIECE_CHOICE : AF_PIECE_PLACEHOLDER,
                          {inside.at, sign},
                          {sign + 1, inside.end}};
    if (size > 2 && !memcmp(sign - 2, "'s", 2))
        return (af_piece){AF_PIECE_PLACEHOLDER, {inside.at, sign - 2}, af_stretch_of("possessive")};
    return (af_piece){AF_PIECE_PLACEHOLDER, inside, {sign, sign}};
}

bool af_next_piece(af_stretch *rest, af_piece *piece)
{
    const char *start = rest->at, *end = find_any(*rest, "{}[]");
    if (start == rest->end)
        return false;
    if (end > start) {
        *piece = (af_piece){AF_PIECE_TEXT, .body = {start, end}};
    } else if (strchr("{}", *start) && start + 1 < rest->end && start[1] == *start) {
        *piece = (af_piece){AF_PIECE_TEXT, .body = {start, start + 1}};
        end += 2;
    } else if (strchr("}]", *start) || !(end = group_end(start, rest->end))) {
        end = start + 1;
        *piece = (af_piece){AF_PIECE_STRAY, .body = {start, end}};
    } else if (*start == '{') {
        *piece = braced((af_stretch){start + 1, end - 1});
    } else {
        *piece = memchr(start, '{', (size_t)(end - start))
                     ? (af_piece){AF_PIECE_OPTION, .body = {start + 1, end - 1}}
                     : (af_piece){AF_PIECE_TEXT, .body = {start, end}};
    }
    rest->at = end;
    return true;
}

bool af_next_part(af_stretch *rest, char separator, af_stretch *part)
{
    const char *at = rest->at;
    if (!at)
        return false;
    while (at < rest->end && *at != separator) {
        const char *past = *at == '{' || *at == '[' ? group_end(at, rest->end) : NULL;
        at = past ? past : at + 1;
    }
    *part = (af_stretch){rest->at, at};
    rest->at = at < rest->end ? at + 1 : NULL;
    return true;
}

af_stretch af_take_test(af_stretch *branch)
{
    af_stretch test = {branch->at, find_any(*branch, "={[")};
    if (test.end == branch->end || *test.end != '=')
        return (af_stretch){test.at, test.at};
    branch->at = test.end + 1;
    return test;
}

bool af_has_word(const char *words, af_stretch word)
{
    for (size_t size; *words; words += size + (words[size] != 0)) {
        size = strcspn(words, " ");
        if (size && size == af_stretch_size(word) && !memcmp(words, word.at, size))
            return true;
    }
    return false;
}

static void list_placeholders(af_stretch rest, af_buffer *words)
{
    for (af_piece piece; af_next_piece(&rest, &piece);) {
        if ((piece.kind == AF_PIECE_PLACEHOLDER || piece.kind == AF_PIECE_CHOICE) &&
            !af_stretch_is(piece.name, "form") && !af_has_word((char *)words->bytes, piece.name))
            af_buffer_printf(words, "%.*s ", (int)af_stretch_size(piece.name), piece.name.at);
        if (piece.kind == AF_PIECE_OPTION || piece.kind == AF_PIECE_CHOICE)
            list_placeholders(piece.body, words);
    }
}

void af_template_placeholders(const char *text, af_buffer *words)
{
    af_buffer_printf(words, "%s", "");
    list_placeholders(af_stretch_of(text), words);
}

/* How often it may print that placeholder. */
static unsigned uses_of(af_stretch rest, af_stretch name)
{
    unsigned uses = 0;
    for (af_piece piece; af_next_piece(&rest, &piece);) {
        unsigned most = piece.kind == AF_PIECE_PLACEHOLDER &&
                        af_stretch_size(piece.name) == af_stretch_size(name) &&
                        !memcmp(piece.name.at, name.at, af_stretch_size(name));
        bool has_branches = piece.kind == AF_PIECE_OPTION || piece.kind == AF_PIECE_CHOICE;
        for (af_stretch branch; has_branches && af_next_part(&piece.body, '|', &branch);) {
            unsigned own = uses_of(branch, name);
            most = AF_GREATER(most, own);
        }
        uses += most;
    }
    return uses;
}

bool af_template_uses(const char *text, const char *placeholder)
{
    return uses_of(af_stretch_of(text), af_stretch_of(placeholder));
}

typedef struct {
    const char *placeholders, *words;
    af_arena arena;
    af_error *error;
} checker;

static char *copy_of(checker *c, af_stretch stretch)
{
    return af_arena_printf(&c->arena, "%.*s", (int)af_stretch_size(stretch), stretch.at);
}

/* The nearest of the words as a hint, or NULL. */
static const char *nearest(checker *c, const char *words, af_stretch wrong)
{
    af_speller speller = {.word = copy_of(c, wrong)};
    for (af_stretch rest = af_stretch_of(words), word; af_next_part(&rest, ' ', &word);)
        if (af_stretch_size(word))
            af_speller_offer(&speller, copy_of(c, word));
    return *speller.hint ? af_arena_text(&c->arena, speller.hint) : NULL;
}

static bool check_placeholder(checker *c, af_stretch name)
{
    if (af_has_word(c->placeholders, name))
        return true;
    const char *hint = nearest(c, c->placeholders, name), *choices = NULL;
    for (af_stretch rest = af_stretch_of(c->placeholders), word; af_next_part(&rest, ' ', &word);)
        if (af_stretch_size(word))
            choices = af_arena_printf(&c->arena, "%s {%s}", choices ? choices : "; use",
                                      copy_of(c, word));
    return af_fail(c->error, AF_CODE_INVALID, "unknown placeholder {%s}%s", copy_of(c, name),
                   hint      ? hint
                   : choices ? choices
                             : "; this phrase takes none");
}

/* Such as "*s". */
static bool is_last_letter(af_stretch word)
{
    return af_stretch_size(word) && *word.at == '*' &&
           u8_mbsnlen((const uint8_t *)word.at, af_stretch_size(word)) == 2;
}

/* Words joined by "+", all of which must be known. */
static bool check_words(checker *c, af_stretch rest)
{
    for (af_stretch word; af_next_part(&rest, '+', &word);) {
        size_t size = af_stretch_size(word);
        if (af_has_word(c->words, word) || is_last_letter(word) ||
            (size && strspn(word.at, "0123456789") >= size))
            continue;
        const char *hint = nearest(c, c->words, word);
        return af_fail(c->error, AF_CODE_INVALID, "unknown form or feature \"%s\"%s",
                       copy_of(c, word),
                       hint ? hint : "; list a language's own in the phrase `forms`");
    }
    return true;
}

static bool check_pieces(checker *c, af_stretch rest, int depth);

static bool check_branches(checker *c, af_piece piece, int depth)
{
    if (depth == DEPTH_MAX)
        return af_fail(c->error, AF_CODE_LIMIT, "choices nest at most %d deep", DEPTH_MAX);
    for (af_stretch branch; af_next_part(&piece.body, '|', &branch);) {
        if (piece.kind == AF_PIECE_CHOICE) {
            af_stretch tests = af_take_test(&branch);
            bool has_test = af_stretch_size(tests);
            if (!has_test && piece.body.at)
                return af_fail(c->error, AF_CODE_INVALID,
                               "in {%s?...}, \"%s\" has no test, so it must come last; a test is "
                               "written as in {%s?plural=have|has}",
                               copy_of(c, piece.name), copy_of(c, branch), copy_of(c, piece.name));
            for (af_stretch test; has_test && af_next_part(&tests, ',', &test);)
                if (!check_words(c, test))
                    return false;
        }
        if (!check_pieces(c, branch, depth + 1))
            return false;
    }
    return true;
}

static bool check_piece(checker *c, af_piece piece, int depth)
{
    switch (piece.kind) {
    case AF_PIECE_TEXT:
        return true;
    case AF_PIECE_PLACEHOLDER:
        return check_placeholder(c, piece.name) &&
               (!af_stretch_size(piece.body) || check_words(c, piece.body));
    case AF_PIECE_OPTION:
        return check_branches(c, piece, depth);
    case AF_PIECE_CHOICE:
        return (af_stretch_is(piece.name, "form") || check_placeholder(c, piece.name)) &&
               check_branches(c, piece, depth);
    case AF_PIECE_MARK:
        return check_words(c, piece.name);
    default:
        return af_fail(c->error, AF_CODE_INVALID, "%s",
                       strchr("{}", *piece.body.at)
                           ? "a brace has no partner; for a brace as text, write {{ or }}"
                           : "a bracket has no partner; for a bracket as text, write {[} or {]}");
    }
}

static bool check_pieces(checker *c, af_stretch rest, int depth)
{
    for (af_piece piece; af_next_piece(&rest, &piece);)
        if (!check_piece(c, piece, depth))
            return false;
    return true;
}

bool af_template_check(const char *text, const char *placeholders, const char *forms,
                       af_error *error)
{
    if (strlen(text) > PHRASE_BYTES_MAX)
        return af_fail(error, AF_CODE_LIMIT, "the phrase has %zu bytes; use at most %d",
                       strlen(text), PHRASE_BYTES_MAX);
    checker c = {placeholders, .error = error};
    c.words = af_arena_printf(&c.arena, FORMS " " FEATURES " %s", forms);
    bool ok = check_pieces(&c, af_stretch_of(text), 0);
    for (af_stretch rest = af_stretch_of(placeholders), name;
         ok && af_next_part(&rest, ' ', &name);)
        if (uses_of(af_stretch_of(text), name) > USES_MAX)
            ok = af_fail(error, AF_CODE_LIMIT, "use {%s} at most %d times in one phrase",
                         copy_of(&c, name), USES_MAX);
    af_arena_free(&c.arena);
    return ok;
}
