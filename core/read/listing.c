#include "core/read/listing.h"

#include <string.h>

#include "core/language/dependencies.h"
#include "core/language/evaluate.h"
#include "core/language/expression.h"
#include "core/language/outputs.h"
#include "core/language/parse.h"
#include "core/read/state.h"
#include "core/rules/emotion/demeanour.h"
#include "core/world/cast.h"
#include "core/world/death.h"
#include "core/world/groups.h"
#include "core/world/mood.h"
#include "core/world/store/workspace.h"

enum { LISTED_BY_DEFAULT = 1000, SLICE_UNITS = 12000 };
enum { MOOD_END = AF_MOOD_BORED + 1, DEMEANOUR_END = AF_DEMEANOUR_FURIOUS + 1 };

typedef struct {
    af_name name;
    double rank;
} match;

typedef struct {
    const AfList *request;
    const af_group *group;
    af_scope scope;
    const af_expression *where, *rank_by;
    size_t limit;
    AF_ARRAY(match) matches;
    uint32_t moods[MOOD_END], demeanours[DEMEANOUR_END];
    AfListing *listing;
} lister;

/* The cursor is a name's id, or a place in the group counted from 1; 0 is past the end. */
static uint64_t next_listed(const lister *s, uint64_t cursor, af_name *name)
{
    const af_world *world = s->scope.world;
    if (!s->group)
        return *name = cursor < UINT32_MAX ? af_table_next(&world->characters, cursor) : 0;
    while (cursor < af_group_size(world, s->group->name))
        if (af_character_find(world, *name = af_group_member(world, s->group->name, cursor++)))
            return cursor;
    return 0;
}

static bool parse(lister *s, const char *field, const char *text, af_type type,
                  const af_expression **expression, af_error *error)
{
    if (!*text)
        return true;
    if (!(*expression = af_expression_parse(&s->scope, text, error)))
        return af_within(error, "%s", field);
    af_dependencies reads = {0};
    af_dependencies_add(s->scope.world, *expression, AF_SELF, AF_OTHER, &reads);
    bool lacks_other = reads.other && !s->scope.other;
    af_dependencies_free(s->scope.world, &reads);
    if (lacks_other)
        return af_fail_at(error, field, AF_CODE_INVALID,
                          "%s uses `other`; give toward (--toward NAME) to say who that is", field);
    return (*expression)->type == type ||
           af_fail_at(error, field, AF_CODE_INVALID, "%s must be %s", field,
                      type == AF_TYPE_TRUTH ? "true or false, as in `anger(self) > 0.5`"
                                            : "a number, as in `anger(self)`");
}

static void tally(lister *s, af_name name)
{
    const af_world *world = s->scope.world;
    const af_character *character = af_character_find(world, name);
    af_pad mood = af_character_mood(world, character);
    s->moods[af_mood_word(mood)]++;
    if (af_is_dead(world, name))
        s->listing->dead++;
    else
        s->demeanours[af_demeanour(world, character, mood)]++;
}

static bool examine(lister *s, af_name name, af_error *error)
{
    AF_BOND_SCOPE(s->scope.world);
    af_world *world = s->scope.world;
    af_value is_wanted = {.number = 1}, rank = {.number = 0};
    s->listing->examined++;
    s->scope.self = name;
    world->job.budget--;
    if (!strcasestr(af_text(world, name), s->request->search))
        return true;
    if (s->where && !af_evaluate_on_credit(&s->scope, s->where, &is_wanted, error))
        return af_within(error, "where");
    if (is_wanted.number == 0)
        return true;
    if (s->rank_by && !af_evaluate_on_credit(&s->scope, s->rank_by, &rank, error))
        return af_within(error, "rank_by");
    world->job.budget -= 1 + world->derived.steps_max / 16;
    tally(s, name);
    AF_PUSH(&s->matches) = (match){name, rank.number};
    return true;
}

static bool examine_slice(lister *s, af_error *error)
{
    const AfList *request = s->request;
    af_world *world = s->scope.world;
    bool is_search = *request->search || s->where || s->rank_by;
    int64_t floor = world->job.budget - SLICE_UNITS;
    af_name name;
    for (uint64_t at = request->cursor, next; (next = next_listed(s, at, &name)); at = next) {
        if ((!s->rank_by && s->matches.count == s->limit) ||
            (is_search && world->job.budget < floor)) {
            s->listing->cursor = at;
            break;
        }
        if (!examine(s, name, error))
            return false;
    }
    return true;
}

static bool examine_sample(lister *s, af_error *error)
{
    const af_world *world = s->scope.world;
    size_t size = s->group ? af_group_size(world, s->group->name) : world->characters.count;
    size_t span = s->group ? size : world->characters.end;
    /* An odd stride, so that a cast that alternates is seen from both sides. */
    size_t stride = size > s->request->sample ? span / s->request->sample | 1 : 1;
    af_name name;
    for (uint64_t at = 0; (at = next_listed(s, at, &name)); at += stride - 1)
        if (!examine(s, name, error))
            return false;
    return true;
}

static int compare_ranks(const void *a, const void *b)
{
    const match *first = a, *second = b;
    if (first->rank != second->rank)
        return first->rank > second->rank ? -1 : 1;
    return first->name < second->name ? -1 : 1;
}

static void show(lister *s, const af_state_options *options)
{
    af_arena *arena = s->scope.arena;
    if (s->rank_by && s->matches.count)
        qsort(s->matches.items, s->matches.count, sizeof(match), compare_ranks);
    s->listing->matched = s->matches.count;
    for (size_t i = 0; i < AF_LESSER(s->matches.count, s->limit); i++) {
        AfCharacterState *state =
            af_state_of(s->scope.world, s->matches.items[i].name, options, arena);
        state->has_rank_case = s->rank_by ? AF_CHARACTER_STATE__HAS_RANK_RANK : 0;
        state->rank = s->matches.items[i].rank;
        AF_APPEND(arena, s->listing, characters) = state;
    }
    for (int mood = 0; mood < MOOD_END; mood++) {
        if (!s->moods[mood])
            continue;
        AfMoodCount *count = AF_APPEND(arena, s->listing, moods) = AF_NEW(arena, mood_count);
        count->mood = mood;
        count->count = s->moods[mood];
    }
    for (int word = 0; word < DEMEANOUR_END; word++) {
        if (!s->demeanours[word])
            continue;
        AfDemeanourCount *count = AF_NEW(arena, demeanour_count);
        count->demeanour = word;
        count->count = s->demeanours[word];
        AF_APPEND(arena, s->listing, demeanours) = count;
    }
}

AfListing *af_list(af_world *world, const AfList *request, af_arena *arena, af_error *error)
{
    af_state_options options = {af_name_or_stranger(world, request->toward), request->detail,
                                request->outputs, request->n_outputs, request->cues};
    lister s = {
        .request = request,
        .scope = {.world = world, .arena = arena, .has_roles = true, .other = options.toward},
        .limit = request->limit ? request->limit : LISTED_BY_DEFAULT,
        .listing = AF_NEW(arena, listing)};
    if (!request->limit && request->sample) /* The stride is rounded down. */
        s.limit = AF_LESSER(2 * (size_t)request->sample, AF_BATCH_MAX);
    s.listing->time_ms = world->header.now_ms;
    if (*request->group && !(s.group = af_catalog_require(&world->names, &world->definition->groups,
                                                          request->group, error))) {
        af_error_prepend(error, "group");
        return NULL;
    }
    size_t cast = world->characters.count;
    bool ok = af_check_range("limit", (double)s.limit, 1, AF_BATCH_MAX, error) &&
              af_check_range("sample", request->sample, 0, AF_BATCH_MAX, error) &&
              af_outputs_check(world, options.outputs, options.output_count, error) &&
              parse(&s, "where", request->where, AF_TYPE_TRUTH, &s.where, error) &&
              parse(&s, "rank_by", request->rank_by, AF_TYPE_NUMBER, &s.rank_by, error) &&
              af_afford_states(world, AF_LESSER(s.limit, cast), request->detail) &&
              af_afford(world, (int64_t)AF_LESSER(request->sample, cast) *
                                   (1 + (s.where ? s.where->size : 0) +
                                    (s.rank_by ? s.rank_by->size : 0))) &&
              (request->sample ? examine_sample : examine_slice)(&s, error);
    if (ok)
        show(&s, &options);
    free(s.matches.items);
    return ok ? s.listing : NULL;
}
