#include "core/world/job/blotting.h"

#include <string.h>

/* Overwrites each mention of the name with as many question marks. */
static void blot(char *text, const char *name)
{
    for (size_t length = strlen(name); *text && (text = strstr(text, name)); text += length)
        memset(text, *name == '?' ? '!' : '?', length);
}

static void blot_error(AfError *error, const char *name)
{
    if (!error)
        return;
    blot(error->message, name);
    for (size_t i = 0; i < error->n_path; i++)
        blot(error->path[i], name);
}

static void blot_applied(AfApplied *applied, const char *name)
{
    for (size_t i = 0; i < applied->n_changes; i++)
        for (size_t at = 0; at < applied->changes[i]->n_path; at++)
            blot(applied->changes[i]->path[at], name);
    for (size_t i = 0; i < applied->n_losses; i++)
        for (size_t at = 0; at < applied->losses[i]->n_items; at++)
            blot(applied->losses[i]->items[at], name);
}

/* Any sentence may have a label that the name once had, so all of them go. */
static void blot_told(AfTold *told, const char *name)
{
    blot(told->by, name);
    blot(told->to, name);
    blot(told->target, name);
    blot(told->id, name);
    for (size_t i = 0; i < told->n_actors; i++)
        blot(told->actors[i], name);
    memset(told->text, *name == '?' ? '!' : '?', strlen(told->text));
}

static void blot_published(AfPublished *published, const char *name)
{
    for (size_t i = 0; i < published->n_refusals; i++)
        blot_error(published->refusals[i]->error, name);
    for (size_t i = 0; i < published->n_notices; i++)
        blot(published->notices[i]->message, name);
    for (size_t i = 0; i < published->n_told; i++)
        blot_told(published->told[i], name);
}

void af_reply_blot(AfReply *reply, const char *name)
{
    if (reply->kind_case == AF_REPLY__KIND_ERROR)
        blot_error(reply->error, name);
    if (reply->kind_case == AF_REPLY__KIND_PUBLISHED)
        blot_published(reply->published, name);
    if (reply->kind_case == AF_REPLY__KIND_APPLIED)
        blot_applied(reply->applied, name);
}
