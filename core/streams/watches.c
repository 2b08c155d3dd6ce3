#include "core/streams/watches.h"

#include <math.h>
#include <string.h>

#include "core/language/dependencies.h"
#include "core/language/evaluate.h"
#include "core/language/expression.h"
#include "core/language/parse.h"
#include "core/streams/drift.h"
#include "core/streams/next_look.h"
#include "core/streams/others.h"
#include "core/world/bonds.h"

enum { OUTBOX_BYTES_PER_TURN = 32 << 10 };

static const af_expression *parse(af_world *world, const char *text, af_arena *arena,
                                  af_error *error)
{
    const af_expression *expression = af_expression_parse(
        &(af_scope){.world = world, .arena = arena, .has_roles = true}, text, error);
    if (expression && expression->type != AF_TYPE_NUMBER)
        return expression;
    if (expression)
        af_error_set(
            error, AF_CODE_INVALID,
            "a watch must be true or false, or a word; compare it, as in `anger(ann) > 0.5`");
    af_error_prepend(error, "expression");
    return NULL;
}

static bool read_watch(af_world *world, const AfWatch *request, af_dependencies *reads,
                       bool *gives_word, af_error *error)
{
    if (!af_name_check("toward", request->toward, false, error))
        return false;
    af_arena arena = {0};
    const af_expression *expression = parse(world, request->expression, &arena, error);
    *gives_word = expression && expression->type == AF_TYPE_WORD;
    af_dependencies_add(world, expression, AF_SELF, AF_OTHER, reads);
    af_name toward = af_name_keep(&world->names, &reads->held, request->toward);
    if (toward)
        af_dependencies_add(world, expression, AF_SELF, toward, reads);
    af_arena_free(&arena);
    af_ids_dedupe(&reads->subjects);
    if (!expression)
        return false;
    if (!reads->self && (request->n_who || (reads->other && !*request->toward)))
        return af_fail_at(
            error, "expression", AF_CODE_INVALID,
            "write `self` for the character that is watched, as in `anger(self) > 0.5`");
    if (*gives_word && request->hysteresis != 0)
        return af_fail_at(error, "hysteresis", AF_CODE_INVALID,
                          "hysteresis is for a truth, and this expression gives a word");
    return af_check_range("hysteresis", request->hysteresis, 0, 1e9, error) &&
           af_observer_read_scope(world, request->who, request->n_who, error);
}

/* Apart from the world's names, which are stored. */
static af_names *open_words(const af_world *world)
{
    af_names *words = af_alloc(sizeof *words);
    memcpy(words->key, world->names.key, sizeof words->key);
    words->table =
        (af_table){.type = &af_names_type, .item_size = sizeof(af_name_entry), .page_shift = 3};
    return words;
}

af_stream *af_watch(af_world *world, uint64_t id, const AfWatch *request, af_error *error)
{
    af_dependencies reads = {0};
    bool gives_word;
    af_observer *observer =
        read_watch(world, request, &reads, &gives_word, error)
            ? af_observer_open(world, id, reads.self && !request->n_who, &reads.subjects, error)
            : NULL;
    af_dependencies_free(world, &reads);
    if (!observer)
        return NULL;
    observer->expression = af_arena_text(&observer->texts, request->expression);
    observer->threshold = request->hysteresis;
    observer->options.toward = af_name_intern(&world->names, request->toward);
    observer->per_character = reads.self;
    observer->any_other = reads.other && !observer->options.toward;
    observer->ignores_other = reads.ignores_other;
    observer->reads_fate = reads.unlisted_fate;
    observer->words = gives_word ? open_words(world) : NULL;
    return &observer->stream;
}

typedef struct {
    af_world *world;
    af_observer *observer;
    const af_expression *expression;
    double steady_ms; /* Of all that has been tried for one character. */
    af_error error;
} turn;

/* A verdict is a truth, or one of the observer's words, which it holds. It is 0 for the word that
 * goes without saying, `usual`, and where there is no value. */
typedef struct {
    uint32_t was, is;
    uint32_t usual_was, usual_is;
} change;

static uint32_t verdict_of(const turn *t, af_value value)
{
    return t->observer->words ? af_name_intern(t->observer->words, value.word) : value.number != 0;
}

static void release(const turn *t, uint32_t verdict)
{
    if (t->observer->words)
        af_name_release(t->observer->words, verdict);
}

static void post(const turn *t, AfFired *fired)
{
    fired->time_ms = t->world->header.now_ms;
    fired->initial = t->observer->starting;
    AfReply reply = AF_REPLY__INIT;
    reply.kind_case = AF_REPLY__KIND_FIRED;
    reply.fired = fired;
    af_observer_post(t->world, t->observer, &reply);
}

static void fire(const turn *t, af_name who, af_name toward, change c)
{
    AfFired fired = AF_FIRED__INIT;
    if (t->observer->words) {
        fired.word = af_name_text(t->observer->words, c.is ? c.is : c.usual_is);
        fired.was = af_name_text(t->observer->words, c.was ? c.was : c.usual_was);
    }
    fired.truth = c.is;
    fired.who = af_text(t->world, who);
    fired.toward = af_text(t->world, toward);
    post(t, &fired);
}

static af_scope scope_of(const turn *t, af_name who, af_name toward, bool was)
{
    return (af_scope){.world = t->world,
                      .arena = &t->world->streams->arena,
                      .self = who,
                      .other = toward ? toward : AF_STRANGER,
                      .slack = was ? t->observer->threshold : 0};
}

static double steady_ms_of(const turn *t, af_name who, af_name toward, bool truth)
{
    af_scope scope = scope_of(t, who, toward, truth);
    return af_expression_steady_ms(&scope, t->expression, 0);
}

/* It is 0 for a character that has gone, and for a pair for which it has no value. */
static uint32_t judge(turn *t, af_name who, af_name toward, bool was)
{
    AF_BOND_SCOPE(t->world);
    if (!af_observer_covers(t->world, t->observer, who))
        return 0;
    af_scope scope = scope_of(t, who, toward, was);
    af_value value;
    uint32_t verdict =
        af_evaluate_on_credit(&scope, t->expression, &value, &t->error) ? verdict_of(t, value) : 0;
    t->steady_ms = fmin(t->steady_ms, steady_ms_of(t, who, toward, verdict));
    return verdict;
}

/* Fills in `is`, and returns it in place of `was`. */
static uint32_t try_pair(turn *t, af_name who, af_name toward, change c)
{
    c.is = judge(t, who, toward, c.was);
    if (c.is == c.usual_is) {
        release(t, c.is);
        c.is = 0;
    }
    if (c.is != c.was)
        fire(t, who, toward, c);
    release(t, c.was);
    t->observer->verdict |= c.is != 0;
    return c.is;
}

static void try_others(turn *t, af_interest *interest)
{
    AF_BOND_SCOPE(t->world);
    af_world *world = t->world;
    bool try_all = af_others_are_due(world, interest->others);
    if (!interest->others)
        interest->others = af_alloc(sizeof *interest->others);
    af_others *others = interest->others;
    change c = {.usual_was = others->usual};
    c.usual_is = others->usual = t->observer->words ? judge(t, interest->name, 0, false) : 0;
    others->try_all = try_all || c.usual_is != c.usual_was;
    c.usual_was = c.usual_was ? c.usual_was : af_name_hold(t->observer->words, c.usual_is);
    af_ids names = {0};
    af_others_list(world, t->observer, interest->name, others, &names);
    af_ids_dedupe(&names);
    af_names_hold(&world->names, names.items, names.count);
    AF_EACH (name, &names) {
        if (*name && *name != interest->name) {
            c.was = af_map_get(&others->holds, *name);
            af_others_set(world, &others->holds, *name, try_pair(t, interest->name, *name, c));
        }
        af_others_set(world, &others->untried, *name, false);
    }
    release(t, c.usual_was);
    /* A feeling may end before the next look, and would then name nobody. */
    if (!af_others_retry_held(t->observer, others))
        AF_EACH_FEELING (feeling, af_character_find(world, interest->name))
            if (af_feeling_toward(feeling))
                af_others_set(world, &others->untried, af_feeling_toward(feeling), true);
    af_names_release(&world->names, &names);
    others->tried_all_ms = others->try_all ? world->header.now_ms : others->tried_all_ms;
    others->try_all = false;
    t->steady_ms = fmin(t->steady_ms, af_memories_steady_ms(world, interest->name, 0));
}

static void end_start(const turn *t)
{
    AfFired fired = AF_FIRED__INIT;
    fired.truth = t->observer->verdict;
    post(t, &fired);
}

static bool serve_each(turn *t)
{
    af_observer *observer = t->observer;
    size_t looked = 0;
    for (uint32_t id;
         observer->stream.outbox.size < OUTBOX_BYTES_PER_TURN &&
         af_afford_others(t->world, observer) && (id = af_observer_next(t->world, observer));
         looked++) {
        af_interest *interest = af_interest_at(t->world, id);
        t->steady_ms = INFINITY;
        if (observer->any_other)
            try_others(t, interest);
        else
            interest->verdict = try_pair(t, interest->name, observer->options.toward,
                                         (change){.was = interest->verdict});
        af_interest_schedule(t->world, id, 0, t->steady_ms);
    }
    if (observer->starting && !observer->initial_left)
        end_start(t);
    return af_observer_end_turn(t->world, observer) || looked;
}

static void end(turn *t)
{
    AfReply reply = AF_REPLY__INIT;
    reply.kind_case = AF_REPLY__KIND_ERROR;
    reply.error = af_error_to_message(&t->error, &t->world->streams->arena);
    t->observer->stream.ended = true;
    af_observer_post(t->world, t->observer, &reply);
}

static bool serve_one(turn *t)
{
    af_observer *observer = t->observer;
    size_t looked = 0;
    for (uint32_t id; (id = af_observer_next(t->world, observer)); looked++)
        af_interest_schedule(t->world, id, 0, INFINITY);
    observer->stale = true;
    af_scope scope = scope_of(t, 0, observer->options.toward, observer->verdict);
    af_value value;
    bool ok = !t->world->job.paused && af_evaluate(&scope, t->expression, NULL, &value, &t->error);
    if (t->world->job.paused)
        return looked;
    change c = {.was = observer->verdict, .is = ok ? verdict_of(t, value) : 0};
    observer->verdict = c.is;
    if (!ok)
        end(t);
    else if (observer->starting || c.is != c.was)
        fire(t, 0, 0, c);
    release(t, c.was);
    /* A look at any one interest tries the whole expression. */
    if (ok && observer->interests.count)
        af_interest_hasten(t->world, observer->interests.items[0],
                           steady_ms_of(t, 0, observer->options.toward, observer->verdict));
    observer->stale = false;
    af_observer_end_turn(t->world, observer);
    return true;
}

/* It is parsed at each turn, since what its names stand for may have changed. */
bool af_watch_serve(af_world *world, af_observer *observer)
{
    turn t = {.world = world, .observer = observer};
    if (!af_afford(world, (int64_t)strlen(observer->expression) / 4))
        return false;
    t.expression = parse(world, observer->expression, &world->streams->arena, &t.error);
    if (t.expression && (t.expression->type == AF_TYPE_WORD) != (observer->words != NULL))
        af_error_set(&t.error, AF_CODE_INVALID,
                     "the expression now gives another kind of value; open the watch again");
    else if (t.expression)
        return observer->per_character ? serve_each(&t) : serve_one(&t);
    if (!world->job.paused)
        end(&t);
    return !world->job.paused;
}
