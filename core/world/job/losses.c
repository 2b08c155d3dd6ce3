#include "core/world/job/losses.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "proto/wire/limits.h"
#include "proto/wire/words.h"

enum { ITEMS_MAX = 20, LIST_BYTES_MAX = 400 };

/* Kinds and items are kept in order, so that the report does not depend on ids. */
static AfLoss *loss_of(af_losses *losses, AfLossKind kind)
{
    AfApplied *report = losses->report;
    size_t at = 0;
    while (at < report->n_losses && report->losses[at]->kind < kind)
        at++;
    if (at < report->n_losses && report->losses[at]->kind == kind)
        return report->losses[at];
    AfLoss *loss = AF_NEW(losses->arena, loss);
    loss->kind = kind;
    AF_NEW_ARRAY(losses->arena, loss->items, ITEMS_MAX);
    AF_APPEND(losses->arena, report, losses) = NULL;
    for (size_t i = report->n_losses - 1; i > at; i--)
        report->losses[i] = report->losses[i - 1];
    return report->losses[at] = loss;
}

void af_lose(af_losses *losses, AfLossKind kind, uint64_t count, const char *format, ...)
{
    if (!count)
        return;
    char item[4 * AF_NAME_BYTES_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(item, sizeof item, format, arguments);
    va_end(arguments);
    AfLoss *loss = loss_of(losses, kind);
    loss->count += count;
    size_t at = loss->n_items;
    while (at && strcmp(loss->items[at - 1], item) > 0)
        at--;
    if (at == ITEMS_MAX)
        return;
    loss->n_items += loss->n_items < ITEMS_MAX;
    for (size_t i = loss->n_items - 1; i > at; i--)
        loss->items[i] = loss->items[i - 1];
    loss->items[at] = af_arena_text(losses->arena, item);
}

static const char *list(const af_losses *losses, size_t items_max)
{
    const char *text = "";
    for (size_t i = 0; i < losses->report->n_losses; i++) {
        const AfLoss *loss = losses->report->losses[i];
        size_t shown = AF_LESSER(loss->n_items, items_max);
        text = af_arena_printf(losses->arena, "%s%s%s: %" PRIu64, text, i ? "; " : "",
                               AF_WORD(loss_kind, loss->kind), loss->count);
        for (size_t k = 0; k < shown; k++)
            text = af_arena_printf(losses->arena, "%s%s%s", text, k ? ", " : " (", loss->items[k]);
        if (shown)
            text =
                af_arena_printf(losses->arena, "%s%s)", text, shown < loss->n_items ? ", ..." : "");
    }
    return text;
}

bool af_losses_refuse(const af_losses *losses, af_error *error)
{
    size_t items_max = ITEMS_MAX - 1;
    const char *text = list(losses, items_max);
    while (items_max && strlen(text) > LIST_BYTES_MAX)
        text = list(losses, --items_max);
    return af_fail(error, AF_CODE_CONFLICT,
                   "this would lose live state: %s. Keep it in the definition, or allow it with "
                   "--allow-drop (allow_drop)",
                   text);
}
