#include "clients/cli/admin/rehearsal.h"

#include "clients/cli/cli.h"

enum { NOTICES_PER_EVENT_MAX = 4 };

void af_definition_unclock(AfDefinition *definition)
{
    definition->world = "";
    definition->clock = AF_CLOCK_UNSPECIFIED;
    definition->has_saved_case = AF_DEFINITION__HAS_SAVED__NOT_SET;
    definition->has_expires_case = AF_DEFINITION__HAS_EXPIRES__NOT_SET;
}

AfEvent *af_event_for_rehearsal(AfEvent *event)
{
    if (event->kind_case == AF_EVENT__KIND_APPLY)
        af_definition_unclock(event->apply);
    if (event->kind_case == AF_EVENT__KIND_MOVE) {
        event->kind_case = AF_EVENT__KIND_REMOVE;
        event->remove = event->move->who;
    }
    return event->kind_case == AF_EVENT__KIND_CLOCK || event->kind_case == AF_EVENT__KIND_COPY
               ? NULL
               : event;
}

bool af_rehearsal_open(const af_rehearsal *rehearsal, AfDefinition definition, af_arena *arena,
                       af_error *error)
{
    af_definition_unclock(&definition);
    definition.clock = AF_CLOCK_MANUAL;
    definition.has_saved_case = AF_DEFINITION__HAS_SAVED_SAVED;
    definition.saved = false;
    AfApply apply = AF_APPLY__INIT;
    apply.definition = &definition;
    apply.allow_drop = true;
    AfRequest request = AF_REQUEST_OF(APPLY, apply, &apply);
    request.world = rehearsal->world;
    return af_client_call(rehearsal->client, &request, arena, error);
}

AfReply *af_rehearsal_call(const af_rehearsal *rehearsal, AfRequest request, af_arena *arena)
{
    af_error error;
    request.world = rehearsal->world;
    AfReply *reply = af_client_call(rehearsal->client, &request, arena, &error);
    if (!reply)
        af_cli_fail("in the private engine: %s", error.text);
    return reply;
}

const char **af_rehearsal_play(const af_rehearsal *rehearsal, AfEvent **events, size_t count,
                               bool *noticed, af_arena *arena)
{
    const char **refusals = af_arena_alloc(arena, (count + 1) * sizeof *refusals);
    /* In batches so short that a reply lists all their notices. */
    size_t size = noticed ? AF_NOTICES_MAX / NOTICES_PER_EVENT_MAX : AF_BATCH_MAX;
    for (size_t first = 0; first < count; first += size) {
        AfPublish batch = AF_PUBLISH__INIT;
        batch.allow_drop = true;
        batch.events = events + first;
        batch.n_events = AF_LESSER(count - first, size);
        const AfReply *reply =
            af_rehearsal_call(rehearsal, AF_REQUEST_OF(PUBLISH, publish, &batch), arena);
        if (!reply)
            return NULL;
        for (size_t i = 0; i < reply->published->n_refusals; i++) {
            const AfRefusal *refusal = reply->published->refusals[i];
            refusals[first + refusal->event] = refusal->error->message;
        }
        for (size_t i = 0; noticed && i < reply->published->n_notices; i++)
            noticed[first + reply->published->notices[i]->event] = true;
    }
    return refusals;
}
