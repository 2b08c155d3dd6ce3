#include "core/read/list/listing.h"

#include <string.h>

#include "core/language/dependencies.h"
#include "core/language/evaluate.h"
#include "core/language/expression.h"
#include "core/language/outputs.h"
#include "core/language/parse.h"
#include "core/read/list/census.h"
#include "core/read/list/grievances.h"
#include "core/read/list/name_search.h"
#include "core/read/state.h"
#include "core/world/cast.h"
#include "core/world/groups.h"
#include "core/world/people/labels.h"
#include "core/world/store/workspace.h"
#include "proto/wire/unicode.h"

enum { LISTED_BY_DEFAULT = 1000, SLICE_UNITS = 12000 };

typedef struct {
    af_name name;
    double rank;
    ProtobufCBinaryData key; /* Empty unless the list is sorted. */
    AfGrievance *grievance;
} match;

typedef struct {
    const AfList *request;
    const af_group *group;
    af_scope scope;
    const af_expression *where, *rank_by;
    af_arena scratch;
    af_name_search search;
    ProtobufCBinaryData edge; /* The key of `after` or `before`, or empty. */
    size_t limit;
    AF_ARRAY(match) matches;
    af_grievances grievances; /* Of the character in hand. */
    af_census census;
    AfListing *listing;
} lister;

static bool is_ranked(const AfList *request)
{
    return *request->rank_by || request->angry;
}

/* Whether a page goes on to the end of its slice, however many it has found. */
static bool takes_whole_slice(const AfList *request)
{
    return is_ranked(request) || request->sorted || request->count_only;
}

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

/* NULL if it is angry at nobody. Good until the next call. */
static const af_grievance *first_anger(lister *s, af_name name)
{
    af_grievances_find(s->scope.world, name, s->scope.other, &s->grievances);
    const af_grievance *first = s->grievances.items;
    return s->grievances.count && af_grievance_is_angry(first) ? first : NULL;
}

/* Of `self`. The anger may be NULL. */
static bool find_rank(lister *s, const af_grievance *anger, double *rank, af_error *error)
{
    af_value value = {.number = anger ? af_grievance_heat(anger) : 0};
    if (s->rank_by && !af_evaluate_on_credit(&s->scope, s->rank_by, &value, error))
        return af_within(error, "rank_by");
    *rank = value.number;
    return true;
}

static bool find_edge(lister *s, af_error *error)
{
    AF_BOND_SCOPE(s->scope.world);
    af_world *world = s->scope.world;
    const AfList *request = s->request;
    const char *field = *request->after ? "after" : "before",
               *text = *request->after ? request->after : request->before;
    if (!*text)
        return true;
    if (!request->sorted)
        return af_fail_at(error, field, AF_CODE_INVALID, "%s needs an order; set sorted too",
                          field);
    if (*request->after && *request->before)
        return af_fail_at(error, field, AF_CODE_INVALID, "give after or before, and not both");
    if (!af_name_check(field, text, true, error))
        return false;
    af_name name = s->scope.self = af_name_find(&world->names, text);
    double rank = 0;
    if (is_ranked(request)) {
        if (!af_cast_find(world, text, AF_CHARACTER, error))
            return af_within(error, "%s", field);
        if (!find_rank(s, request->angry ? first_anger(s, name) : NULL, &rank, error))
            return false;
    }
    s->edge = af_sort_key(&s->search, text, name ? af_label(world, name) : NULL, rank);
    return true;
}

static bool is_beyond_edge(const lister *s, const match *found)
{
    int side = af_sort_keys_compare(&found->key, &s->edge);
    return *s->request->after ? side <= 0 : *s->request->before && side >= 0;
}

/* The anger may be NULL. */
static bool keep(lister *s, af_name name, const af_grievance *anger, af_error *error)
{
    const af_world *world = s->scope.world;
    match found = {.name = name};
    if (!find_rank(s, anger, &found.rank, error))
        return false;
    if (s->request->sorted)
        found.key =
            af_sort_key(&s->search, af_text(world, name), af_label(world, name), found.rank);
    if (is_beyond_edge(s, &found)) {
        s->listing->skipped++;
        return true;
    }
    found.grievance = anger ? af_grievance_message(anger, s->scope.arena) : NULL;
    AF_PUSH(&s->matches) = found;
    return true;
}

static bool examine(lister *s, af_name name, af_error *error)
{
    AF_BOND_SCOPE(s->scope.world);
    af_world *world = s->scope.world;
    af_value is_wanted = {.number = 1};
    const af_grievance *anger = NULL;
    s->listing->examined++;
    s->scope.self = name;
    world->job.budget--;
    if (!af_name_search_finds(&s->search, name))
        return true;
    if (s->where && !af_evaluate_on_credit(&s->scope, s->where, &is_wanted, error))
        return af_within(error, "where");
    if (is_wanted.number == 0 || (s->request->angry && !(anger = first_anger(s, name))))
        return true;
    af_census_add(&s->census, world, name);
    if (!s->request->count_only)
        return keep(s, name, anger, error);
    af_census_add_groups(&s->census, world, name);
    return true;
}

static bool examine_slice(lister *s, af_error *error)
{
    const AfList *request = s->request;
    af_world *world = s->scope.world;
    bool is_search = *request->search || s->where || takes_whole_slice(request);
    int64_t floor = world->job.budget - SLICE_UNITS;
    af_name name;
    for (uint64_t at = request->cursor, next; (next = next_listed(s, at, &name)); at = next) {
        if ((!takes_whole_slice(request) && s->matches.count == s->limit) ||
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

static int compare_matches(const void *a, const void *b)
{
    const match *first = a, *second = b;
    int order = AF_ORDER(second->rank, first->rank);
    order = order ? order : af_sort_keys_compare(&first->key, &second->key);
    return order ? order : AF_ORDER(first->name, second->name);
}

static AfCharacterState *state_of(lister *s, const match *found, const af_state_options *options)
{
    af_arena *arena = s->scope.arena;
    AfCharacterState *state = af_state_of(s->scope.world, found->name, options, arena);
    state->has_rank_case = is_ranked(s->request) ? AF_CHARACTER_STATE__HAS_RANK_RANK : 0;
    state->rank = found->rank;
    state->grievance = found->grievance;
    if (s->request->sorted) {
        state->has_sort_key_case = AF_CHARACTER_STATE__HAS_SORT_KEY_SORT_KEY;
        state->sort_key.len = found->key.len;
        state->sort_key.data = af_arena_copy(arena, found->key.data, found->key.len);
    }
    return state;
}

static void show(lister *s, const af_state_options *options)
{
    const AfList *request = s->request;
    af_arena *arena = s->scope.arena;
    if (takes_whole_slice(request))
        AF_SORT(&s->matches, compare_matches);
    size_t count = AF_LESSER(s->matches.count, s->limit),
           first = *request->before ? s->matches.count - count : 0;
    for (size_t i = first; i < first + count; i++)
        AF_APPEND(arena, s->listing, characters) = state_of(s, &s->matches.items[i], options);
    af_census_show(&s->census, s->listing, arena);
    if (request->count_only)
        af_census_show_groups(&s->census, s->scope.world, !request->cursor, s->listing, arena);
}

static bool afford_page(const lister *s)
{
    af_world *world = s->scope.world;
    const AfList *request = s->request;
    size_t cast = world->characters.count,
           units_each = 1 + (s->where ? s->where->size : 0) + (s->rank_by ? s->rank_by->size : 0);
    return (request->count_only
                ? af_afford(world, (int64_t)world->definition->groups.entries.count)
                : af_afford_states(world, AF_LESSER(s->limit, cast), request->detail)) &&
           af_afford(world, (int64_t)(AF_LESSER(request->sample, cast) * units_each));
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
    s.search = af_name_search_for(world, request->search, &s.scratch);
    bool ok = af_check_range("limit", (double)s.limit, 1, AF_BATCH_MAX, error) &&
              af_check_range("sample", request->sample, 0, AF_BATCH_MAX, error) &&
              af_outputs_check(world, options.outputs, options.output_count, error) &&
              parse(&s, "where", request->where, AF_TYPE_TRUTH, &s.where, error) &&
              parse(&s, "rank_by", request->rank_by, AF_TYPE_NUMBER, &s.rank_by, error) &&
              find_edge(&s, error) && afford_page(&s) &&
              (request->sample ? examine_sample : examine_slice)(&s, error);
    if (ok)
        show(&s, &options);
    free(s.matches.items);
    free(s.grievances.items);
    af_census_free(&s.census);
    af_arena_free(&s.scratch);
    return ok ? s.listing : NULL;
}
