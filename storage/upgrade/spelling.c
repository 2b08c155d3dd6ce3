#include "storage/upgrade/spelling.h"

#include <string.h>
#include <unistr.h>

#include "core/commands/cast/parcel.h"
#include "core/commands/identity/name_change.h"
#include "core/commands/moves/moves.h"
#include "core/commands/redefine/apply.h"
#include "core/world/bonds.h"
#include "core/world/deed_ids.h"
#include "core/world/groups.h"
#include "core/world/travel/guests.h"
#include "proto/wire/reflect.h"
#include "proto/wire/unicode.h"
#include "storage/base/replay.h"

enum { NUMBER_BYTES_MAX = 16, TOKEN_HASH_BYTES = 32 };

char *af_respell(af_respelling *respelling, const char *text)
{
    AF_EACH (name, &respelling->names)
        if (strcmp(name->from, text) == 0)
            return (char *)name->to;
    return af_compose(&respelling->arena, text);
}

/* Gives it the first number that is free. */
static const char *add_number(af_respelling *respelling, const char *text,
                              bool (*is_taken)(const void *context, const char *text),
                              const void *context)
{
    af_arena *arena = &respelling->arena;
    const char *composed = af_compose(arena, text), *numbered;
    size_t kept = AF_LESSER(strlen(composed), AF_NAME_BYTES_MAX - NUMBER_BYTES_MAX);
    while (u8_check((const uint8_t *)composed, kept))
        kept--;
    for (unsigned number = 2;; number++)
        if (!is_taken(context,
                      numbered = af_arena_printf(arena, "%.*s (%u)", (int)kept, composed, number)))
            break;
    AF_PUSH(&respelling->names) = (af_numbered_name){af_arena_text(arena, text), numbered};
    return numbered;
}

void af_respelling_free(af_respelling *respelling)
{
    free(respelling->names.items);
    af_arena_free(&respelling->arena);
}

typedef struct {
    af_respelling *respelling;
    const af_texts *names;
    char *const *asking;
} world_list;

/* A name that is composed already goes before any that is not, and an earlier before a later. */
static bool is_world_name(const void *context, const char *text)
{
    const world_list *list = context;
    AF_EACH (name, list->names)
        if (strcmp(name < list->asking ? af_respell(list->respelling, *name) : *name, text) == 0)
            return true;
    return false;
}

void af_respell_world_names(af_respelling *respelling, const af_texts *names, af_buffer *log)
{
    AF_EACH (name, names) {
        world_list list = {respelling, names, name};
        const char *composed = af_compose(&respelling->arena, *name);
        if (composed != *name &&
            (is_world_name(&list, composed) || strlen(composed) > AF_NAME_BYTES_MAX))
            af_buffer_printf(
                log,
                "two worlds were called \"%s\", in different Unicode spellings; one is "
                "now \"%s\"\n",
                composed, add_number(respelling, *name, is_world_name, &list));
    }
}

static char *respell_text(void *respelling, char *text)
{
    return af_respell(respelling, text);
}

static bool is_character(const af_world *world, af_name name)
{
    return af_character_find(world, name) || af_is_away(world, name);
}

typedef struct {
    af_trace trace;
    af_account account;
} told_trace;

static void hand_over_bond(af_world *world, af_name who, af_name from, af_name to)
{
    AF_BOND_SCOPE(world);
    const af_bond *given = af_bond_find(world, who, from);
    if (!given)
        return;
    af_temper temper = given->temper;
    AF_ARRAY(told_trace) traces = {0};
    AF_EACH_TRACE (trace, given)
        AF_PUSH(&traces) =
            (told_trace){*trace, trace->account ? *af_account_of(world, trace) : (af_account){0}};
    af_bond *bond = af_bond_open(world, who, to);
    AF_EACH (told, &traces)
        af_bond_add(world, who, bond, &told->trace, told->account.hops ? &told->account : NULL);
    bond->temper = temper.sting > bond->temper.sting ? temper : bond->temper;
    af_bond_close(world, who, bond);
    free(traces.items);

    bond = af_bond_open(world, who, from);
    while (bond->count)
        af_bond_remove(world, who, bond, &bond->traces[bond->count - 1]);
    bond->temper = (af_temper){0};
    af_bond_close(world, who, bond);
}

/* The later value holds. A manual clock may not have moved between the two; then the one that was
 * set under the composed spelling does. */
static void hand_over_fact(af_world *world, const af_note *given, af_name to, af_buffer *log)
{
    const af_note *held = af_note_find(world, to, *given);
    af_arena arena = {0};
    const char *owner = af_compose(&arena, af_text(world, to));
    bool wins =
        given->at_ms != held->at_ms ? given->at_ms > held->at_ms : owner != af_text(world, to);
    if (log && given->value != held->value)
        af_buffer_printf(log,
                         "the world \"%s\" had two values of \"%s%s\", in different Unicode "
                         "spellings; kept %.15g, and dropped %.15g\n",
                         world->name, owner,
                         af_text(world, given->fact.attribute) + (given->fact.attribute != 0),
                         (wins ? given : held)->value, (wins ? held : given)->value);
    af_arena_free(&arena);
    if (wins) {
        af_note_remove(world, to, *given);
        af_note_append(world, to, given);
    }
}

/* Joining two spellings is a rename, which replaces what the new name had. So its groups, its
 * facts and others' memories of it are first given to the other name. */
static void hand_over(af_world *world, af_name from, af_name to, af_buffer *log)
{
    af_ids acquaintances = af_acquaintances_of(world, from);
    AF_EACH (who, &acquaintances)
        hand_over_bond(world, *who, from, to);
    free(acquaintances.items);
    AF_EACH_MEMBERSHIP (membership, world, from)
        af_group_join(world, membership->group, to);
    const af_notes *notes = af_notes_of(world, from);
    AF_EACH (note, notes) {
        if (!af_note_find(world, to, *note))
            af_note_append(world, to, note);
        else if (note->kind == AF_NOTE_FACT)
            hand_over_fact(world, note, to, log);
    }
}

/* Returns the spelling that goes on standing for the person, or 0 if they cannot be joined. */
static af_name join(af_world *world, af_name uncomposed, af_name composed, af_buffer *log)
{
    if (af_is_group(world, uncomposed) || af_is_group(world, composed) ||
        (is_character(world, uncomposed) && is_character(world, composed)))
        return 0;
    /* A rename replaces a character of the new name, and cannot reach one that is away. */
    bool keeps_uncomposed = af_character_find(world, composed) || af_is_away(world, uncomposed);
    af_name old = keeps_uncomposed ? composed : uncomposed,
            new = keeps_uncomposed ? uncomposed : composed;
    hand_over(world, new, old, log);
    af_arena arena = {0};
    bool ok = af_replace_person(world, af_arena_text(&arena, af_text(world, old)),
                                af_arena_text(&arena, af_text(world, new)), &(af_error){0});
    af_arena_free(&arena);
    return ok ? new : 0;
}

static bool is_known(const void *world, const char *text)
{
    return af_name_find(&((const af_world *)world)->names, text);
}

/* Joins a name with its composed twin, if it has one. The definition must still spell names as
 * the world does. Returns the one of the two that is to get a number, or 0 if there is no twin. */
static af_name join_with_twin(af_world *world, af_name uncomposed, const char *composed_text,
                              af_buffer *log)
{
    af_name composed = af_name_find(&world->names, composed_text);
    if (!composed)
        return 0;
    af_name_hold(&world->names, composed); /* Never released, as the world is loaded anew. */
    af_name kept = join(world, uncomposed, composed, log);
    return kept == uncomposed ||
                   (!kept && !is_character(world, composed) && is_character(world, uncomposed))
               ? composed
               : uncomposed;
}

/* NULL if nothing goes by it any more, as when it was a spelling of a player. */
static const char *kind_of(const af_world *world, af_name name)
{
    const af_definition *definition = world->definition;
    return is_character(world, name)                             ? "a character"
           : af_is_group(world, name)                            ? "a group"
           : af_table_has(&world->deed_ids, name)                ? "a deed"
           : af_catalog_get(&definition->acts, name)             ? "an act"
           : af_catalog_get(&definition->facts, name)            ? "a fact"
           : af_catalog_get(&definition->archetypes, name)       ? "an archetype"
           : af_catalog_get(&definition->concepts.catalog, name) ? "a concept"
                                                                 : NULL;
}

static void give_number(af_world *world, af_name name, af_respelling *respelling, af_buffer *log)
{
    const char *text = add_number(respelling, af_text(world, name), is_known, world);
    if (log && kind_of(world, name))
        af_buffer_printf(log,
                         "the world \"%s\" had two called \"%s\", in different Unicode spellings; "
                         "one is now \"%s\", %s\n",
                         world->name, af_compose(&respelling->arena, af_text(world, name)), text,
                         kind_of(world, name));
    af_name_respell(&world->names, name, text);
}

/* False if all were composed already. */
static bool respell_names(af_world *world, af_respelling *respelling, af_buffer *log)
{
    af_ids uncomposed = {0}, giving_way = {0};
    AF_EACH_ID (name, &world->names.table)
        if (af_respell(respelling, af_text(world, name)) != af_text(world, name))
            AF_PUSH(&uncomposed) = af_name_hold(&world->names, name);
    AF_EACH (name, &uncomposed) {
        af_name loser =
            join_with_twin(world, *name, af_respell(respelling, af_text(world, *name)), log);
        if (loser)
            AF_PUSH(&giving_way) = loser;
    }
    AF_EACH (name, &giving_way)
        give_number(world, *name, respelling, log);
    AF_EACH (name, &uncomposed) {
        const char *text = af_respell(respelling, af_text(world, *name));
        if (text == af_text(world, *name))
            continue;
        if (is_known(world, text) || strlen(text) > AF_NAME_BYTES_MAX)
            give_number(world, *name, respelling, log);
        else
            af_name_respell(&world->names, *name, text);
    }
    free(uncomposed.items);
    free(giving_way.items);
    return uncomposed.count;
}

/* Joining two spellings notes a rename, which would send files to the one that is gone. */
static void forget_joins(AfDefinition *definition, af_arena *arena)
{
    size_t kept = 0;
    for (size_t i = 0; i < definition->n_renamed; i++)
        if (strcmp(af_compose(arena, definition->renamed[i]->key),
                   af_compose(arena, definition->renamed[i]->value)) != 0)
            definition->renamed[kept++] = definition->renamed[i];
    definition->n_renamed = kept;
}

static bool respell_definition(af_world *world, af_respelling *respelling)
{
    AfDefinition *definition = af_definition_authored(world->definition, &respelling->arena);
    forget_joins(definition, &respelling->arena);
    bool changed = af_replace_texts(&definition->base, respell_text, respelling);
    world->definition->authored.size = 0;
    af_buffer_pack(&world->definition->authored, &definition->base);
    return changed;
}

static bool respell_overrides(af_world *world, af_respelling *respelling)
{
    bool changed = false;
    AF_EACH_ID (id, &world->overrides) {
        AfProfile *keys = af_overrides_keys(world, id, &respelling->arena);
        if (!af_replace_texts(&keys->base, respell_text, respelling))
            continue;
        af_buffer packed = {0};
        af_buffer_pack(&packed, &keys->base);
        af_overrides *overrides = af_overrides_at(world, id);
        free(overrides->bytes);
        overrides->bytes = packed.bytes;
        overrides->size = packed.size;
        changed = true;
    }
    return changed;
}

/* Only what is stored has been respelt, so all that is worked out from it is made again. */
static af_world *reload(af_world *old)
{
    af_world *world = af_empty_world(old->name);
    af_buffer records;
    af_snapshot_begin(old, true);
    af_snapshot_take(old, SIZE_MAX, &records);
    af_world_destroy(old);
    bool ok = af_world_load_pieces(world, &(af_reader){records.bytes, records.size}, 1);
    af_buffer_free(&records);
    if (ok)
        return world;
    af_world_destroy(world);
    return NULL;
}

static bool respell_texts(af_world *world, af_respelling *respelling, af_buffer *log)
{
    world->job.budget = AF_UNLIMITED;
    bool changed = respell_names(world, respelling, log);
    changed |= respell_definition(world, respelling);
    return respell_overrides(world, respelling) || changed;
}

/* A parcel is unpacked into a scratch world, respelt there, and packed again. */
static void respell_parcel(af_world *home, af_name who, const AfDefinition *definition,
                           const af_respelling *at_home)
{
    af_buffer *parcel = &((af_absence *)af_table_at(&home->absences, who))->parcel;
    af_respelling respelling = {0};
    AF_EACH (numbered, &at_home->names)
        if (is_character(home, af_name_find(&home->names, numbered->to)))
            AF_PUSH(&respelling.names) = *numbered;
    af_world *scratch = af_empty_world("");
    scratch->job.budget = AF_UNLIMITED;
    af_redefine(scratch, definition, &respelling.arena);
    af_reader bytes = {parcel->bytes, parcel->size};
    const char *name = af_parcel_name(bytes, &respelling.arena);
    if (name && af_parcel_unpack(scratch, bytes, name, false) &&
        respell_texts(scratch, &respelling, NULL) && (scratch = reload(scratch)) &&
        af_character_find(scratch, who = af_name_find(&scratch->names, af_text(home, who)))) {
        parcel->size = 0;
        af_parcel_pack(scratch, who, parcel);
    }
    if (scratch)
        af_world_destroy(scratch);
    af_respelling_free(&respelling);
}

af_world *af_world_respell(af_world *world, af_respelling *worlds, af_buffer *log, af_error *error)
{
    af_respelling respelling = {0};
    const char *name = af_arena_text(&respelling.arena, world->name);
    AfDefinition *without_characters = af_definition_authored(world->definition, &respelling.arena);
    without_characters->n_characters = 0;
    /* Parcels are put aside, out of the way of the renames that join spellings. */
    AF_ARRAY(af_buffer) parcels = {0};
    AF_EACH_ID (who, &world->absences) {
        af_absence *absence = af_table_at(&world->absences, who);
        AF_PUSH(&parcels) = absence->parcel;
        absence->parcel = (af_buffer){0};
    }
    bool changed = respell_texts(world, &respelling, log);
    af_book_follow_spellings(world);
    af_name who = 0;
    AF_EACH (parcel, &parcels) {
        who = af_table_next(&world->absences, who);
        af_absence *absence = af_table_at(&world->absences, who);
        char *to_world = af_copy_text(af_respell(worlds, absence->to_world));
        free(absence->to_world);
        absence->to_world = to_world;
        absence->parcel = *parcel;
        respell_parcel(world, who, without_characters, &respelling);
    }
    if (changed && !(world = reload(world)))
        af_error_set(error, AF_CODE_UNAVAILABLE,
                     "the world \"%s\" does not hold once its names are composed; with the release "
                     "that wrote it, give each name in its definition one Unicode spelling",
                     name);
    free(parcels.items);
    af_respelling_free(&respelling);
    return world;
}

/* Each stored token is a hash, followed by an encoded Token as a piece. */
void af_tokens_respell(af_reader tokens, af_respelling *worlds, af_buffer *out)
{
    uint8_t hash[TOKEN_HASH_BYTES];
    for (af_reader piece; af_read(&tokens, hash, sizeof hash) && af_read_piece(&tokens, &piece);) {
        AfToken *token =
            af_arena_unpack_trusted(&worlds->arena, &af_token__descriptor, piece.bytes, piece.size);
        af_replace_texts(&token->base, respell_text, worlds);
        af_buffer_append(out, hash, sizeof hash);
        size_t begun = af_piece_begin(out);
        af_buffer_pack(out, &token->base);
        af_piece_end(out, begun);
    }
}
