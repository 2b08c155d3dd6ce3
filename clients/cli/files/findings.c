#include "clients/cli/files/findings.h"

#include <string.h>

#include "clients/cli/cli.h"

const char *af_fault_text(af_arena *arena, const af_fault *fault)
{
    const af_mistake *mistake = &fault->mistake;
    if (!mistake->place.line)
        return af_arena_printf(arena, "%s: %s", fault->path, mistake->text);
    return af_arena_printf(arena, "%s:%u:%u: %s", fault->path, mistake->place.line,
                           mistake->place.column, mistake->text);
}

int af_fault_print(const af_fault *fault)
{
    af_arena arena = {0};
    fflush(stdout); /* Keeps the order where both streams go to one log. */
    af_cli_line(stderr, "%s", af_fault_text(&arena, fault));
    af_arena_free(&arena);
    return AF_EXIT_FAILED;
}

void af_fault_refer(af_fault *fault, const char *path, const af_node *name, const char *kind)
{
    if (fault->mistake.place.line)
        return;
    af_mistake_set(&fault->mistake, name->place, "the %s %s %s", kind, fault->path,
                   fault->mistake.text);
    fault->path = path;
}

void af_findings_add(af_findings *findings, const af_fault *fault)
{
    size_t at = findings->n_mistakes;
    for (size_t i = findings->n_mistakes; i-- > 0;) {
        if (strcmp(findings->mistakes[i].path, fault->path) != 0)
            continue;
        int order = af_place_order(fault->mistake.place, findings->mistakes[i].mistake.place);
        if (!order)
            return;
        at = order < 0 ? i : at;
    }
    if (findings->n_mistakes == AF_MISTAKES_MAX) {
        findings->has_more = true;
        return;
    }
    AF_APPEND(findings->arena, findings, mistakes) = *fault;
    for (size_t i = findings->n_mistakes - 1; i > at; i--)
        findings->mistakes[i] = findings->mistakes[i - 1];
    findings->mistakes[at] = *fault;
}

void af_findings_note(af_findings *findings, const af_fault *note)
{
    if (findings->n_notes == AF_MISTAKES_MAX)
        return;
    af_fault marked = {.path = note->path};
    af_mistake_set(&marked.mistake, note->mistake.place, "note: %s", note->mistake.text);
    AF_APPEND(findings->arena, findings, notes) = marked;
}

bool af_findings_print(const af_findings *findings)
{
    for (size_t i = 0; i < findings->n_notes; i++)
        af_fault_print(&findings->notes[i]);
    for (size_t i = 0; i < findings->n_mistakes; i++)
        af_fault_print(&findings->mistakes[i]);
    if (findings->has_more)
        af_cli_line(stderr, "There may be more mistakes. Mend these, and check again.");
    return !findings->n_mistakes;
}
