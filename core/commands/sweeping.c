#include "core/commands/sweeping.h"

#include "core/base/names.h"
#include "core/commands/events/event_kind.h"
#include "core/world/travel/lineage.h"
#include "proto/wire/check.h"
#include "proto/wire/limits.h"

AfAmends af_amends_of(const af_job *job)
{
    const AfPublish *request = job->request->publish;
    const AfPublished *result = job->reply.published;
    AfAmends amends = AF_AMENDS__INIT;
    for (size_t i = 0, refusal = 0; i < request->n_events; i++) {
        if (refusal < result->n_refusals && result->refusals[refusal]->event == i) {
            refusal++;
        } else if (af_event_amends(request->events[i])) {
            AF_APPEND(job->arena, &amends, events) = request->events[i];
            AF_APPEND(job->arena, &amends, indexes) = i;
        }
    }
    amends.applied = job->amends->applied;
    amends.erased = job->amends->erased;
    amends.n_erased = job->amends->n_erased;
    amends.of_old = af_world_lacks_lineage(job->world);
    return amends;
}

bool af_amends_revise_copies(const AfAmends *amends)
{
    for (size_t i = 0; i < amends->n_events; i++)
        if (amends->events[i]->kind_case != AF_EVENT__KIND_ERASE)
            return true;
    return false;
}

static bool check_names(const AfEraseEverywhere *request, af_error *error)
{
    if (!request->n_names || request->n_names > AF_BATCH_MAX)
        return af_fail_at(error, "names", AF_CODE_INVALID, "names has %zu; give 1 to %u",
                          request->n_names, AF_BATCH_MAX);
    for (size_t i = 0; i < request->n_names; i++)
        if (!af_name_check("names", request->names[i], true, error))
            return false;
    return true;
}

bool af_amends_everywhere(const AfEraseEverywhere *request, AfAmends *amends, AfReply *reply,
                          af_arena *arena, af_error *error)
{
    if (!check_names(request, error))
        return false;
    af_amends__init(amends);
    amends->whole = true;
    for (size_t i = 0; i < request->n_names; i++) {
        AfEvent *event = AF_APPEND(arena, amends, events) = AF_NEW(arena, event);
        event->kind_case = AF_EVENT__KIND_ERASE;
        event->erase = request->names[i];
    }
    af_reply__init(reply);
    reply->kind_case = AF_REPLY__KIND_PUBLISHED;
    reply->published = AF_NEW(arena, published);
    reply->published->applied = request->n_names;
    reply->published->erased = AF_NEW(arena, erased);
    return true;
}

void af_erased_add(AfErased *sum, const AfErased *part, bool is_another_world)
{
    sum->worlds += is_another_world ? part->worlds : 0;
    sum->characters += part->characters;
    sum->memories += part->memories;
    sum->feelings += part->feelings;
    sum->others += part->others;
}
