#include "core/read/query/query.h"

#include <string.h>

#include "core/language/decisions.h"
#include "core/language/evaluate.h"
#include "core/language/outputs.h"
#include "core/language/parse.h"
#include "core/language/stages.h"
#include "core/read/act_search.h"
#include "core/read/describe/description.h"
#include "core/read/list/grievances.h"
#include "core/read/list/look_up.h"
#include "core/read/query/speech_tool.h"
#include "core/read/recollection.h"
#include "core/read/relations.h"
#include "core/read/reputation/reputation.h"
#include "core/read/reputation/rumour.h"
#include "core/read/state.h"
#include "core/read/thoughts.h"
#include "core/read/tunables.h"
#include "core/read/why.h"
#include "core/read/why_anger.h"
#include "core/read/why_readings.h"
#include "core/rules/cues/cues.h"
#include "core/rules/memory/memory.h"
#include "core/rules/mind/choice.h"
#include "core/world/cast.h"
#include "core/world/groups.h"
#include "core/world/prefetch.h"
#include "core/world/secrets.h"
#include "proto/wire/check.h"

enum { VARIABLES_MAX = 1024, LARGE_QUESTIONS_MAX = 16, SENTENCE_UNITS = 48 };

static af_name find_who(af_world *world, const char *text, const char *field, af_error *error)
{
    af_name name = af_cast_find(world, text, AF_CHARACTER, error);
    if (!name)
        af_error_prepend(error, "%s", field);
    return name;
}

static AfCharacterState *state_asked(af_world *world, const AfQuery *query, af_name name,
                                     af_name toward, af_arena *arena, af_error *error)
{
    if (!name || !af_outputs_check(world, query->outputs, query->n_outputs, error) ||
        !af_afford_states(world, 1, query->detail))
        return NULL;
    return af_state_of(
        world, name,
        &(af_state_options){toward, query->detail, query->outputs, query->n_outputs, query->cues},
        arena);
}

static bool answer_who(af_world *world, const AfQuery *query, const AfQuestion *question,
                       AfAnswer *answer, af_arena *arena, af_error *error)
{
    answer->kind_case = AF_ANSWER__KIND_STATE;
    answer->state = state_asked(world, query, find_who(world, question->who, "who", error),
                                af_name_or_stranger(world, question->toward), arena, error);
    return answer->state;
}

static bool answer_why(af_world *world, const AfQuery *query, const AfQuestion *question,
                       AfAnswer *answer, af_arena *arena, af_error *error)
{
    af_name name = find_who(world, question->why, "why", error),
            asked = af_name_or_stranger(world, question->toward),
            toward = af_known_as(world, name, asked);
    const af_bond *bond = af_bond_find(world, name, toward);
    AfWhy *why = AF_NEW(arena, why);
    if (!(why->state = state_asked(world, query, name, asked, arena, error)) ||
        !af_afford(world, SENTENCE_UNITS * (int64_t)(AF_FEELINGS_MAX + (bond ? bond->count : 0))))
        return false;
    af_why_feelings(world, name, 0, toward, why, arena);
    af_why_mood(world, name, why, arena);
    af_why_opinion(world, name, toward, why, arena);
    af_why_threat(world, name, toward, why, arena);
    af_why_readings(world, name, toward, why, arena);
    af_why_anger(world, name, toward, why, arena);
    answer->kind_case = AF_ANSWER__KIND_WHY;
    answer->why = why;
    return true;
}

static bool answer_memories(af_world *world, const AfMemoryFilter *asked, AfAnswer *answer,
                            af_arena *arena, af_error *error)
{
    af_name name = find_who(world, asked->who, "who", error);
    af_name act = 0;
    if (!name)
        return false;
    if (*asked->act &&
        !(act = af_definition_act(&world->names, world->definition, asked->act, error)))
        return af_within(error, "act");
    if (!af_afford(world, SENTENCE_UNITS * (int64_t)af_memory_count(world, name, 0)))
        return false;
    af_memory_filter filter = {af_known_as(world, name, af_name_or_stranger(world, asked->about)),
                               act, asked->has_since_case ? asked->since_ms : INT64_MIN,
                               asked->has_until_case ? asked->until_ms : INT64_MAX};
    answer->kind_case = AF_ANSWER__KIND_MEMORIES;
    answer->memories = af_recollect(world, name, &filter, arena);
    return true;
}

static bool answer_choice(af_world *world, const AfQuestion *question, AfAnswer *answer,
                          af_arena *arena, af_error *error)
{
    const AfChoose *asked = question->choose;
    af_name name = find_who(world, asked->who, "who", error);
    if (!name)
        return false;
    const af_decision *decision =
        af_catalog_require(&world->names, &world->definition->decisions, asked->decision, error);
    if (!decision)
        return af_within(error, "decision");
    answer->kind_case = AF_ANSWER__KIND_CHOICE;
    return (answer->choice = af_choose(world, name, af_name_or_stranger(world, question->toward),
                                       decision->name, asked->in_mind, arena, error));
}

static bool answer_thoughts(af_world *world, const AfAssociate *asked, AfAnswer *answer,
                            af_arena *arena, af_error *error)
{
    af_name name = find_who(world, asked->who, "who", error);
    answer->kind_case = AF_ANSWER__KIND_THOUGHTS;
    return name && (answer->thoughts = af_associate(world, name, asked, arena, error));
}

static bool answer_description(af_world *world, const AfQuestion *question, AfAnswer *answer,
                               af_arena *arena, af_error *error)
{
    const AfDescribe *asked = question->describe;
    af_name name = find_who(world, asked->who, "who", error);
    if (!name || !af_name_check("toward", question->toward, false, error))
        return false;
    /* The short form weighs each memory, and puts only one into words. */
    size_t sentences =
        AF_FEELINGS_MAX + af_memory_count(world, name, 0) / (asked->long_form ? 1 : 8);
    if (!af_afford_states(world, 1, AF_DETAIL_FULL) ||
        !af_afford(world, SENTENCE_UNITS * (int64_t)sentences))
        return false;
    answer->kind_case = AF_ANSWER__KIND_DESCRIPTION;
    answer->description = af_describe(world, name, question->toward, asked, arena);
    return true;
}

static bool answer_grievances(af_world *world, const AfQuestion *question, AfAnswer *answer,
                              af_arena *arena, af_error *error)
{
    af_name name = find_who(world, question->grievances->who, "who", error);
    answer->kind_case = AF_ANSWER__KIND_GRIEVANCES;
    return name && (answer->grievances = af_grievances_answer(
                        world, name, af_name_or_stranger(world, question->toward),
                        question->grievances->limit, arena, error));
}

static bool answer_built_in(af_world *world, AfAnswer *answer, af_arena *arena)
{
    if (!af_afford(world, (int64_t)af_built_in_phrase_count()))
        return false;
    answer->kind_case = AF_ANSWER__KIND_BUILT_IN;
    answer->built_in = AF_NEW(arena, definition);
    answer->built_in->model = AF_NEW(arena, model);
    af_phrases_show_built_in(answer->built_in, arena);
    af_rules_show_built_in(answer->built_in->model, arena);
    af_constants_show_built_in(answer->built_in->model, arena);
    af_stages_show_built_in(answer->built_in->model, arena);
    af_cue_tables_show_built_in(answer->built_in->model, arena);
    return true;
}

static bool answer_groups(af_world *world, AfAnswer *answer, af_arena *arena)
{
    if (!af_afford(world, (int64_t)world->definition->groups.entries.count))
        return false;
    answer->kind_case = AF_ANSWER__KIND_GROUPS;
    answer->groups = AF_NEW(arena, group_sizes);
    AF_EACH (group, &world->definition->groups.entries) {
        AfGroupSize *size = AF_APPEND(arena, answer->groups, groups) = AF_NEW(arena, group_size);
        size->name = af_text(world, group->name);
        size->members = af_group_size(world, group->name);
    }
    return true;
}

static bool answer_expression(const af_scope *scope, const char *text, AfAnswer *answer,
                              af_error *error)
{
    if (!af_afford(scope->world, (int64_t)strnlen(text, AF_EXPRESSION_BYTES_MAX) / 4))
        return false;
    af_arena tree = {0}; /* It may be hundreds of times the size of its text. */
    af_scope parsing = *scope;
    parsing.arena = &tree;
    const af_expression *expression = af_expression_parse(&parsing, text, error);
    af_value value;
    bool ok = expression &&
              af_evaluate(scope, expression, scope->query->explain ? answer : NULL, &value, error);
    if (ok) {
        answer->kind_case = AF_ANSWER__KIND_VALUE;
        answer->value = af_value_message(expression->type, value, scope->arena);
    }
    af_arena_free(&tree);
    return ok || af_within(error, "expression");
}

static bool answer_one(af_world *world, const AfQuery *query, const AfQuestion *question,
                       AfAnswer *answer, af_arena *arena, af_error *error)
{
    AF_BOND_SCOPE(world);
    if (!af_afford(world, 1) || !af_check_message(&question->base, error))
        return false;
    switch (question->kind_case) {
    case AF_QUESTION__KIND_WHO:
        return answer_who(world, query, question, answer, arena, error);
    case AF_QUESTION__KIND_WHY:
        return answer_why(world, query, question, answer, arena, error);
    case AF_QUESTION__KIND_MEMORIES:
        return answer_memories(world, question->memories, answer, arena, error);
    case AF_QUESTION__KIND_CHOOSE:
        return answer_choice(world, question, answer, arena, error);
    case AF_QUESTION__KIND_ASSOCIATE:
        return answer_thoughts(world, question->associate, answer, arena, error);
    case AF_QUESTION__KIND_DESCRIBE:
        return answer_description(world, question, answer, arena, error);
    case AF_QUESTION__KIND_INTRODUCE:
        answer->kind_case = AF_ANSWER__KIND_INTRODUCTION;
        return (answer->introduction = af_introduce(world, question->introduce, arena, error));
    case AF_QUESTION__KIND_GRIEVANCES:
        return answer_grievances(world, question, answer, arena, error);
    case AF_QUESTION__KIND_LOOK_UP:
        answer->kind_case = AF_ANSWER__KIND_LOOK_UP;
        return (answer->look_up = af_look_up(world, question->look_up, arena, error));
    case AF_QUESTION__KIND_BUILT_IN:
        return answer_built_in(world, answer, arena);
    case AF_QUESTION__KIND_TUNABLES:
        answer->kind_case = AF_ANSWER__KIND_TUNABLES;
        return (answer->tunables = af_tunables(world, arena));
    case AF_QUESTION__KIND_GROUPS:
        return answer_groups(world, answer, arena);
    case AF_QUESTION__KIND_ACTS:
        answer->kind_case = AF_ANSWER__KIND_ACTS;
        return (answer->acts = af_find_acts(world, question->acts, arena, error));
    case AF_QUESTION__KIND_SPEECH_TOOL:
        answer->kind_case = AF_ANSWER__KIND_SPEECH_TOOL;
        return (answer->speech_tool = af_speech_tool(world, arena, error));
    case AF_QUESTION__KIND_SPEECH:
        answer->kind_case = AF_ANSWER__KIND_SPEECH;
        return (answer->speech = af_speech_deed(world, question->speech, arena, error));
    case AF_QUESTION__KIND_REPUTATION:
        answer->kind_case = AF_ANSWER__KIND_REPUTATION;
        return (answer->reputation = af_find_reputation(world, question->reputation, arena, error));
    case AF_QUESTION__KIND_RUMOUR:
        answer->kind_case = AF_ANSWER__KIND_RUMOUR;
        return (answer->rumour = af_find_rumour(world, question->rumour, arena, error));
    case AF_QUESTION__KIND_EXPRESSION:
        return answer_expression(&(af_scope){.world = world, .arena = arena, .query = query},
                                 question->expression, answer, error);
    default:
        return af_fail(error, AF_CODE_INVALID,
                       "the question is empty; set one of its kinds, such as who");
    }
}

/* For a kind of question whose answer may be very large. */
static bool check_few(const AfQuery *query, AfQuestion__KindCase kind, const char *what,
                      af_error *error)
{
    size_t count = 0;
    for (size_t i = 0; i < query->n_questions; i++)
        count += query->questions[i]->kind_case == kind;
    return count <= LARGE_QUESTIONS_MAX ||
           af_fail_at(error, "questions", AF_CODE_LIMIT,
                      "%zu questions ask for %s; send at most %d at a time", count, what,
                      LARGE_QUESTIONS_MAX);
}

bool af_check_query(const AfQuery *query, af_error *error)
{
    if (query->n_questions > AF_BATCH_MAX)
        return af_fail_at(error, "questions", AF_CODE_LIMIT,
                          "the batch has %zu questions; send at most %u at a time",
                          query->n_questions, AF_BATCH_MAX);
    if (!check_few(query, AF_QUESTION__KIND_ACTS, "acts", error) ||
        !check_few(query, AF_QUESTION__KIND_SPEECH_TOOL, "the speech tool", error) ||
        !check_few(query, AF_QUESTION__KIND_REPUTATION, "a reputation", error) ||
        !check_few(query, AF_QUESTION__KIND_RUMOUR, "a rumour", error))
        return false;
    return query->n_variables <= VARIABLES_MAX ||
           af_fail_at(error, "variables", AF_CODE_LIMIT, "there are %zu variables; use at most %d",
                      query->n_variables, VARIABLES_MAX);
}

static af_subjects question_subjects(const void *item)
{
    const AfQuestion *question = item;
    return (af_subjects){.who = question->kind_case == AF_QUESTION__KIND_WHO ? question->who : NULL,
                         .other = question->toward};
}

bool af_answer(af_world *world, const AfQuery *query, AfAnswers *answers, af_arena *arena)
{
    answers->time_ms = world->header.now_ms;
    if (!answers->answers)
        AF_NEW_ARRAY(arena, answers->answers, query->n_questions);
    af_lookahead ahead = {(void *const *)query->questions, query->n_questions, question_subjects,
                          .end = 0};
    af_error error;
    error.path_size = 0;
    for (size_t i = answers->n_answers; i < query->n_questions; i = ++answers->n_answers) {
        AfAnswer *answer = answers->answers[i] = AF_NEW(arena, answer);
        af_look_ahead(world, &ahead, i);
        if (answer_one(world, query, query->questions[i], answer, arena, &error))
            continue;
        if (world->job.paused)
            return false;
        answer->kind_case = AF_ANSWER__KIND_ERROR;
        answer->error = af_error_to_message(&error, arena);
    }
    return true;
}
