#include "clients/cli/files/verdict.h"

#include "clients/cli/cli.h"

void af_verdict_add(af_arena *arena, af_verdict *verdict, const af_fault *fault)
{
    AF_APPEND(arena, verdict, failures) = (af_failure){.fault = *fault};
}

bool af_verdict_is_playable(const af_verdict *verdict)
{
    for (size_t i = 0; i < verdict->n_failures; i++)
        if (!verdict->failures[i].unmet)
            return false;
    return true;
}

void af_verdict_allow_miss(af_arena *arena, af_verdict *verdict, const af_node *reason)
{
    if (reason && !verdict->n_failures) {
        af_fault fault = {.path = verdict->path};
        af_mistake_set(&fault.mistake, reason->place, "this story passes; remove its known_miss");
        af_verdict_add(arena, verdict, &fault);
    } else if (reason && af_verdict_is_playable(verdict)) {
        verdict->known_miss = reason->text;
    }
}

static void explain_failure(af_arena *arena, const af_failure *failure, af_lines *out)
{
    AF_APPEND(arena, out, lines) = af_fault_text(arena, &failure->fault);
    for (size_t i = 0; i < failure->n_terms; i++) {
        const AfTerm *term = failure->terms[i];
        AF_APPEND(arena, out, lines) =
            af_arena_printf(arena, "    %s = %s", term->text, af_cli_value(arena, term->value));
        for (size_t k = 0; k < term->n_causes; k++)
            AF_APPEND(arena, out, lines) = af_arena_printf(arena, "        %s", term->causes[k]);
    }
}

af_lines af_verdict_explain(af_arena *arena, const af_verdict *verdict)
{
    af_lines out = {0};
    for (size_t i = 0; i < verdict->n_failures; i++)
        explain_failure(arena, &verdict->failures[i], &out);
    if (verdict->values)
        AF_APPEND(arena, &out, lines) =
            af_arena_printf(arena, "  with %s (%zu of %zu runs failed)", verdict->values,
                            verdict->failed_runs, verdict->runs);
    return out;
}
