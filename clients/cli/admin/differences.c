#include "clients/cli/admin/differences.h"

#include <math.h>
#include <string.h>
#include <uthash.h>

#include "clients/cli/readings.h"

enum { QUESTIONS_MAX = 1024, OUTPUTS_AT_ONCE = 64 };

typedef struct af_kept_difference {
    af_difference difference;
    af_buffer key; /* Holds `who`, `toward` and `what`. */
    char *values[AF_SIDES];
    UT_hash_handle hh;
} kept;

static kept *find_or_add(af_differences *all, const char *who, const char *toward, const char *what)
{
    af_buffer key = {0};
    af_buffer_printf(&key, "%s%c%s%c%s", who, 0, toward, 0, what);
    kept *entry;
    HASH_FIND(hh, all->kept, key.bytes, key.size, entry);
    if (entry) {
        af_buffer_free(&key);
        return entry;
    }
    entry = af_alloc(sizeof *entry);
    entry->key = key;
    entry->difference.who = (char *)key.bytes;
    entry->difference.toward = entry->difference.who + strlen(who) + 1;
    entry->difference.what = entry->difference.toward + strlen(toward) + 1;
    HASH_ADD_KEYPTR(hh, all->kept, key.bytes, key.size, entry);
    return entry;
}

static void note(af_differences *all, const char *who, const char *toward, const char *what,
                 double size, const char *const values[AF_SIDES])
{
    if (!size || size < all->threshold)
        return;
    kept *entry = find_or_add(all, who, toward, what);
    if (size <= entry->difference.size)
        return;
    entry->difference.size = size;
    entry->difference.time_ms = all->time_ms;
    for (int side = 0; side < AF_SIDES; side++) {
        free(entry->values[side]);
        entry->difference.values[side] = entry->values[side] = af_copy_text(values[side]);
    }
}

static const char *mood_text(af_arena *arena, const AfCharacterState *state)
{
    return af_arena_printf(
        arena, "%s [%s %s %s]", af_mood_text(state).text, af_signed_text(state->pleasure).text,
        af_signed_text(state->arousal).text, af_signed_text(state->dominance).text);
}

static const char *dominant_text(af_arena *arena, const AfCharacterState *state)
{
    return state->dominant ? af_arena_printf(arena, "%s %.2f", AF_WORD(emotion, state->dominant),
                                             state->intensity)
                           : "none";
}

static void compare_affect(af_differences *all, const AfCharacterState *a,
                           const AfCharacterState *b)
{
    af_arena *arena = &all->scratch;
    double distance = hypotf(hypotf(a->pleasure - b->pleasure, a->arousal - b->arousal),
                             a->dominance - b->dominance);
    double change = a->dominant == b->dominant ? fabsf(a->intensity - b->intensity)
                                               : fmaxf(a->intensity, b->intensity);
    if (distance)
        note(all, a->name, "", "mood", distance,
             (const char *[]){mood_text(arena, a), mood_text(arena, b)});
    if (change)
        note(all, a->name, "", "dominant", change,
             (const char *[]){dominant_text(arena, a), dominant_text(arena, b)});
}

static const char *output_text(af_arena *arena, const AfOutput *output)
{
    return output->value ? af_cli_value(arena, output->value) : "no value";
}

/* Outputs have scales of their own, so a large number counts by its share. */
static void compare_output(af_differences *all, const char *who, const char *toward,
                           const AfOutput *a, const AfOutput *b)
{
    const char *texts[] = {output_text(&all->scratch, a), output_text(&all->scratch, b)};
    if (strcmp(texts[AF_BEFORE], texts[AF_AFTER]) == 0)
        return;
    double size = 1;
    if (a->value && b->value && a->value->kind_case == AF_VALUE__KIND_NUMBER &&
        b->value->kind_case == AF_VALUE__KIND_NUMBER)
        size = fabs(a->value->number - b->value->number) /
               fmax(1, fmax(fabs(a->value->number), fabs(b->value->number)));
    note(all, who, toward, af_arena_printf(&all->scratch, "output %s", a->name), size, texts);
}

/* One character on both sides. */
typedef struct {
    const AfCharacterState *a, *b;
} twins;

typedef struct {
    twins alone; /* Toward nobody. */
    char *toward;
} regard;

typedef AF_ARRAY(regard) regards;

static bool is_same(af_arena *arena, const AfOutput *a, const AfOutput *b)
{
    return strcmp(output_text(arena, a), output_text(arena, b)) == 0;
}

/* An output that is just as it is toward nobody has been compared already. */
static void compare_regard(af_differences *all, const regard *asked, const AfCharacterState *a,
                           const AfCharacterState *b)
{
    note(all, a->name, asked->toward, "opinion", fabsf(a->opinion - b->opinion),
         (const char *[]){af_signed_text(a->opinion).text, af_signed_text(b->opinion).text});
    for (size_t i = 0; i < a->n_outputs; i++)
        if (!is_same(&all->scratch, a->outputs[i], asked->alone.a->outputs[i]) ||
            !is_same(&all->scratch, b->outputs[i], asked->alone.b->outputs[i]))
            compare_output(all, a->name, asked->toward, a->outputs[i], b->outputs[i]);
}

static bool ask(af_differences *all, const regard *asked, size_t count, af_arena *arena)
{
    AfQuery query = all->query;
    query.detail = AF_DETAIL_BRIEF;
    for (size_t i = 0; i < count; i++) {
        AfQuestion *question = AF_APPEND(arena, &query, questions) = AF_NEW(arena, question);
        question->kind_case = AF_QUESTION__KIND_WHO;
        question->who = asked[i].alone.a->name;
        question->toward = asked[i].toward;
    }
    AfRequest request = AF_REQUEST_OF(QUERY, query, &query);
    const AfReply *before = af_rehearsal_call(&all->worlds[AF_BEFORE], request, arena);
    const AfReply *after =
        before ? af_rehearsal_call(&all->worlds[AF_AFTER], request, arena) : NULL;
    for (size_t i = 0; after && i < count; i++) {
        const AfAnswer *a = before->answers->answers[i], *b = after->answers->answers[i];
        if (a->kind_case == AF_ANSWER__KIND_STATE && b->kind_case == AF_ANSWER__KIND_STATE)
            compare_regard(all, &asked[i], a->state, b->state);
    }
    return after;
}

static void add_regard(regards *all, size_t first, twins alone, char *toward)
{
    for (size_t i = first; i < all->count; i++)
        if (strcmp(all->items[i].toward, toward) == 0)
            return;
    if (*toward)
        AF_PUSH(all) = (regard){alone, toward};
}

static void compare_twins(af_differences *all, twins both, regards *to_ask)
{
    compare_affect(all, both.a, both.b);
    for (size_t i = 0; i < both.a->n_outputs; i++)
        compare_output(all, both.a->name, "", both.a->outputs[i], both.b->outputs[i]);
    size_t first = to_ask->count;
    for (int side = 0; side < AF_SIDES; side++) {
        const AfCharacterState *state = side == AF_BEFORE ? both.a : both.b;
        for (size_t i = 0; i < state->n_opinions; i++)
            add_regard(to_ask, first, both, state->opinions[i]->of);
        for (size_t i = 0; i < state->n_feelings; i++)
            add_regard(to_ask, first, both, state->feelings[i]->toward);
    }
}

static const AfListing *list_cast(af_differences *all, int side)
{
    AfList list = AF_LIST__INIT;
    list.detail = AF_DETAIL_FULL;
    list.n_outputs = all->query.n_outputs;
    list.outputs = all->query.outputs;
    AfListing *cast = AF_NEW(&all->scratch, listing);
    do {
        const AfReply *reply =
            af_rehearsal_call(&all->worlds[side], AF_REQUEST_OF(LIST, list, &list), &all->scratch);
        if (!reply)
            return NULL;
        for (size_t i = 0; i < reply->listing->n_characters; i++)
            AF_APPEND(&all->scratch, cast, characters) = reply->listing->characters[i];
        all->time_ms = reply->listing->time_ms;
        list.cursor = reply->listing->cursor;
    } while (list.cursor);
    af_listing_sort(cast);
    return cast;
}

static void compare_casts(af_differences *all, const AfListing *a, const AfListing *b,
                          regards *to_ask)
{
    for (size_t i = 0, k = 0; i < a->n_characters || k < b->n_characters;) {
        int order = i == a->n_characters ? 1
                    : k == b->n_characters
                        ? -1
                        : strverscmp(a->characters[i]->name, b->characters[k]->name);
        if (order < 0)
            note(all, a->characters[i++]->name, "", "cast", 1, (const char *[]){"there", "absent"});
        else if (order > 0)
            note(all, b->characters[k++]->name, "", "cast", 1, (const char *[]){"absent", "there"});
        else
            compare_twins(all, (twins){a->characters[i++], b->characters[k++]}, to_ask);
    }
}

static bool compare_worlds(af_differences *differences)
{
    const AfListing *before = list_cast(differences, AF_BEFORE);
    const AfListing *after = before ? list_cast(differences, AF_AFTER) : NULL;
    regards to_ask = {0};
    bool ok = after;
    if (ok)
        compare_casts(differences, before, after, &to_ask);
    for (size_t first = 0; ok && first < to_ask.count; first += QUESTIONS_MAX) {
        af_arena arena = {0};
        ok = ask(differences, to_ask.items + first, AF_LESSER(to_ask.count - first, QUESTIONS_MAX),
                 &arena);
        af_arena_free(&arena);
    }
    free(to_ask.items);
    af_arena_reset(&differences->scratch);
    return ok;
}

bool af_differences_sample(af_differences *differences)
{
    AfQuery *query = &differences->query;
    size_t first = 0;
    do {
        af_query__init(query);
        query->n_outputs = AF_LESSER(differences->n_outputs - first, OUTPUTS_AT_ONCE);
        query->outputs = query->n_outputs ? differences->outputs + first : NULL;
        if (!compare_worlds(differences))
            return false;
    } while ((first += OUTPUTS_AT_ONCE) < differences->n_outputs);
    return true;
}

static int by_size(const void *first, const void *second)
{
    const af_difference *a = first, *b = second;
    int order = AF_ORDER(b->size, a->size);
    order = order ? order : strverscmp(a->who, b->who);
    order = order ? order : strverscmp(a->toward, b->toward);
    return order ? order : strcmp(a->what, b->what);
}

size_t af_differences_ranked(const af_differences *differences, af_arena *arena,
                             af_difference **ranked)
{
    size_t count = 0;
    AF_NEW_ARRAY(arena, *ranked, (HASH_COUNT(differences->kept) + 1));
    for (const kept *entry = differences->kept; entry; entry = entry->hh.next)
        (*ranked)[count++] = entry->difference;
    qsort(*ranked, count, sizeof **ranked, by_size);
    return count;
}

void af_differences_free(af_differences *differences)
{
    kept *entry = differences->kept;
    HASH_CLEAR(hh, differences->kept);
    for (kept *next; entry; entry = next) {
        next = entry->hh.next;
        af_buffer_free(&entry->key);
        free(entry->values[AF_BEFORE]);
        free(entry->values[AF_AFTER]);
        free(entry);
    }
    af_arena_free(&differences->scratch);
}
