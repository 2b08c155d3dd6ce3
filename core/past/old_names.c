#include "core/past/old_names.h"

#include <string.h>

#include "core/commands/identity/identity.h"
#include "core/commands/identity/parcel_revision.h"
#include "core/commands/remote_amends.h"
#include "core/language/scanner.h"
#include "core/past/aliases/aliases.h"
#include "core/world/absences.h"
#include "core/world/groups.h"
#include "core/world/store/workspace.h"
#include "core/world/tickets.h"
#include "proto/wire/limits.h"
#include "proto/wire/reflect.h"

/* With each byte escaped. */
enum { QUOTED_BYTES_MAX = 2 * AF_NAME_BYTES_MAX + 2 };

typedef struct {
    af_name_visitor *visit;
    void *context;
    af_arena arena;
} search;

static void offer(const search *s, const char *start, size_t length)
{
    char name[AF_NAME_BYTES_MAX + 1];
    if (!length || length > AF_NAME_BYTES_MAX)
        return;
    memcpy(name, start, length);
    name[length] = '\0';
    s->visit(s->context, name);
}

/* It may be a fact, such as `ann.health`. */
static void offer_with_owner(const search *s, const char *start, size_t length)
{
    const char *dot = memrchr(start, '.', length);
    offer(s, start, length);
    if (dot)
        offer(s, start, (size_t)(dot - start));
}

static void offer_quoted(search *s, const char *start)
{
    af_error error;
    af_scanner in = af_scan_begin(af_arena_printf(&s->arena, "%.*s", QUOTED_BYTES_MAX, start),
                                  &s->arena, &error);
    const char *name = af_scan_quoted(&in);
    if (name)
        offer_with_owner(s, name, strlen(name));
    af_arena_reset(&s->arena);
}

/* Any text may be a name, an expression or a refusal, so this tries each place where one could
 * begin.
 */
static char *search_text(void *context, char *text)
{
    search *s = context;
    size_t length = strlen(text);
    offer_with_owner(s, text, length);
    if (af_word_length(text) == length)
        return text;
    for (const char *at = text; *at; at++) {
        if (af_is_quote(*at))
            offer_quoted(s, at);
        if (at == text || !af_is_word_byte(at[-1]))
            offer_with_owner(s, at, af_word_length(at));
        if (*at == '(' || *at == ',') {
            const char *argument = at + 1 + strspn(at + 1, " \t\r\n");
            offer(s, argument, strcspn(argument, ",() \t\r\n"));
        }
    }
    return text;
}

static void search_message(search *s, const ProtobufCMessageDescriptor *type, af_reader bytes)
{
    af_arena arena = {0};
    ProtobufCMessage *message = af_arena_unpack_trusted(&arena, type, bytes.bytes, bytes.size);
    if (message)
        af_replace_texts(message, search_text, s);
    af_arena_free(&arena);
}

static void search_answer(void *context, af_reader answer)
{
    search_message(context, &af_reply__descriptor, answer);
}

/* All that a parcel can hold. */
static void search_cast(af_world *world, const af_ids *who, const void *context)
{
    (void)who;
    search *s = (search *)context;
    AF_EACH_ID (name, &world->names.table)
        search_text(s, af_text(world, name));
    AF_EACH_ID (id, &world->overrides)
        search_message(
            s, &af_profile__descriptor,
            (af_reader){af_overrides_at(world, id)->bytes, af_overrides_at(world, id)->size});
}

void af_world_visit_names(af_world *world, af_name_visitor *visit, void *context)
{
    search s = {.visit = visit, .context = context};
    const af_buffer *authored = &world->definition->authored;
    search_cast(world, NULL, &s);
    search_message(&s, &af_definition__descriptor, (af_reader){authored->bytes, authored->size});
    af_tickets_visit(world, search_answer, &s);
    AF_EACH_ID (who, &world->absences) {
        const af_buffer *parcel = &af_absence_at(world, who)->parcel;
        af_buffer copy = {0};
        af_buffer_append(&copy, parcel->bytes, parcel->size);
        af_parcel_revise(world, &copy, search_cast, &s);
        af_buffer_free(&copy);
    }
    af_arena_free(&s.arena);
}

/* A group of that name has refused the erase, and stays. */
static void erase_wholly(af_world *world, char *name)
{
    if (af_is_group(world, af_name_find(&world->names, name)))
        return;
    af_world_erase_all(world, &name, 1);
    af_tickets_scrub(world, name); /* It may be only there. */
}

static void erase_from_afar(af_world *world, const char *name, const char *origin, af_arena *arena)
{
    AfEvent *event = AF_NEW(arena, event);
    event->kind_case = AF_EVENT__KIND_ERASE;
    event->erase = (char *)name;
    AfTransfer *sweep = AF_NEW(arena, transfer);
    sweep->from_world = (char *)origin;
    sweep->amends = AF_NEW(arena, amends);
    AF_APPEND(arena, sweep->amends, events) = event;
    world->job.budget = AF_UNLIMITED;
    af_remote_amends_apply(world, sweep, AF_NEW(arena, reply), arena);
    af_workspace_rest(world->workspace);
}

bool af_world_repeat_erase(af_world *world, const char *name, const char *origin)
{
    af_arena arena = {0};
    world->job.found = (af_found){0};
    if (origin)
        erase_from_afar(world, name, origin, &arena);
    else
        erase_wholly(world, (char *)name);
    bool has_found = af_erased_message(world, &arena)->worlds || world->job.found.parcels;
    af_arena_free(&arena);
    return has_found;
}
