#include "server/worlds/listing.h"

#include "proto/wire/words.h"
#include "server/call/access.h"

enum { SPELLINGS_MAX = 1000 };

bool af_hosts_not_found(const af_hosts *hosts, const af_call *call, const char *field,
                        const char *name, af_error *error)
{
    af_speller speller = {.word = name};
    size_t offered = 0;
    for (af_host *host = hosts->by_name; host && offered++ < SPELLINGS_MAX; host = host->hh.next)
        if (host->summary.defined && af_access_sees(call->caller, host->name))
            af_speller_offer(&speller, host->name);
    af_error_set(error, AF_CODE_NOT_FOUND, "unknown world \"%s\"%s", name,
                 *speller.hint ? speller.hint : "; create it with `affect apply FILE`");
    return af_within(error, "%s", field);
}

static int compare_worlds(const void *a, const void *b)
{
    const AfWorldInfo *first = *(AfWorldInfo *const *)a, *second = *(AfWorldInfo *const *)b;
    int order = strcmp(first->name, second->name);
    return order ? order : AF_ORDER(!first->place, !second->place);
}

void af_worlds_sort(AfWorlds *list)
{
    size_t kept = 0;
    if (list->n_worlds)
        qsort(list->worlds, list->n_worlds, sizeof *list->worlds, compare_worlds);
    for (size_t i = 0; i < list->n_worlds; i++)
        if (!kept || strcmp(list->worlds[i]->name, list->worlds[kept - 1]->name) != 0)
            list->worlds[kept++] = list->worlds[i];
    list->n_worlds = kept;
}

void af_hosts_list(const af_hosts *hosts, af_call *call)
{
    AfWorlds *worlds = AF_NEW(&call->arena, worlds);
    for (af_host *host = hosts->by_name; host; host = host->hh.next) {
        if (!host->summary.defined || !af_access_sees(call->caller, host->name))
            continue;
        AfWorldInfo *info =
            af_summary_info(&host->summary, host->name, af_wall_ms(hosts->loop), &call->arena);
        info->place = hosts->placement->place;
        info->course = host->course;
        info->history_bytes = host->past.extent.bytes;
        if (host->past.extent.is_kept) {
            info->has_history_case = AF_WORLD_INFO__HAS_HISTORY_HISTORY_SINCE_MS;
            info->history_since_ms = host->past.extent.since_ms;
        }
        AF_APPEND(&call->arena, worlds, worlds) = info;
    }
    af_worlds_sort(worlds);
    af_call_frame_as(call, AF_REPLY__KIND_WORLDS, worlds);
    af_call_finish(call);
}
