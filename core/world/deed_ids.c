#include "core/world/deed_ids.h"

#include "core/world/cast.h"
#include "core/world/timers.h"

const af_deed_id *af_deed_id_find(const af_world *world, af_name id)
{
    return af_table_has(&world->deed_ids, id) ? af_table_at(&world->deed_ids, id) : NULL;
}

af_name af_deed_id_require(af_world *world, const char *text, af_error *error)
{
    af_name id = af_name_find(&world->names, text);
    if (af_deed_id_find(world, id))
        return id;
    af_speller speller = {.word = text};
    if (af_offer_names(world, &world->deed_ids, &speller))
        af_error_set(error, AF_CODE_NOT_FOUND, "unknown deed id \"%.255s\"%s", text,
                     *speller.hint ? speller.hint
                                   : "; give the `id` of a deed that someone still remembers");
    return 0;
}

static bool is_known(const af_world *world, af_name id)
{
    return af_index_get(&world->derived.knowers, id)->count;
}

bool af_deed_id_fits(const af_world *world, af_name id, af_deed_id deed)
{
    const af_deed_id *found = af_deed_id_find(world, id);
    return !found || !is_known(world, id) || (found->act == deed.act && found->actor == deed.actor);
}

/* `names` is NULL if the whole world is going. */
static void free_parties(af_names *names, af_parties *parties)
{
    for (int part = 0; parties && part < AF_PARTS; part++)
        af_names_release(names, &parties->names[part]);
    free(parties);
}

void af_deed_id_set(af_world *world, af_name id, af_deed_id deed)
{
    af_deed_id *entry = af_deed_id_find(world, id)
                            ? af_table_edit(&world->deed_ids, id)
                            : af_table_put(&world->deed_ids, af_name_hold(&world->names, id));
    af_deed_id old = *entry;
    *entry =
        (af_deed_id){af_name_hold(&world->names, deed.act), af_name_hold(&world->names, deed.actor),
                     old.parties && is_known(world, id) ? old.parties : NULL};
    af_name_release(&world->names, old.act);
    af_name_release(&world->names, old.actor);
    if (!entry->parties)
        free_parties(&world->names, old.parties);
}

static af_parties *edit_parties(af_world *world, af_name id)
{
    af_deed_id *deed = af_table_edit(&world->deed_ids, id);
    if (!deed->parties)
        deed->parties = af_alloc(sizeof *deed->parties);
    return deed->parties;
}

void af_deed_id_set_alleged(af_world *world, af_name id, bool alleged)
{
    if (alleged != af_deed_is_alleged(af_deed_id_find(world, id)))
        edit_parties(world, id)->alleged = alleged;
}

const af_ids *af_deed_parties(const af_deed_id *deed, af_part part)
{
    static const af_ids none = {0};
    return deed->parties ? &deed->parties->names[part] : &none;
}

bool af_deed_has(const af_deed_id *deed, af_part part, af_name name)
{
    const af_ids *names = af_deed_parties(deed, part);
    AF_EACH (party, names)
        if (*party == name)
            return true;
    return false;
}

bool af_deed_involves(const af_deed_id *deed, af_name name)
{
    bool found = deed->actor == name;
    for (af_part part = 0; part < AF_PARTS; part++)
        found |= af_deed_has(deed, part, name);
    return found;
}

void af_deed_id_add(af_world *world, af_name id, af_part part, af_name name)
{
    const af_deed_id *deed = af_deed_id_find(world, id);
    if (!name || name == deed->actor || af_deed_has(deed, AF_ACCOMPLICES, name) ||
        af_deed_has(deed, part, name))
        return;
    af_ids *names = &edit_parties(world, id)->names[part];
    AF_PUSH(names) = af_name_hold(&world->names, name);
}

static void take_out(af_world *world, af_ids *names, af_name name)
{
    size_t kept = 0;
    AF_EACH (party, names)
        if (*party != name)
            names->items[kept++] = *party;
    names->count = kept;
    af_name_release(&world->names, name);
}

void af_deed_id_substitute(af_world *world, af_name id, af_name old, af_name new)
{
    af_deed_id *deed = af_table_edit(&world->deed_ids, id);
    if (deed->actor == old) {
        deed->actor = af_name_hold(&world->names, new);
        af_name_release(&world->names, old);
    }
    for (af_part part = 0; part < AF_PARTS; part++) {
        if (!af_deed_has(deed, part, old))
            continue;
        take_out(world, &deed->parties->names[part], old);
        af_deed_id_add(world, id, part, new);
    }
}

void af_deed_actors(const af_deed_id *deed, af_ids *actors)
{
    if (deed->actor)
        AF_PUSH(actors) = deed->actor;
    AF_EACH (accomplice, af_deed_parties(deed, AF_ACCOMPLICES))
        AF_PUSH(actors) = *accomplice;
}

size_t af_deed_subject_count(const af_deed_id *deed)
{
    return (deed->actor != 0) + af_deed_parties(deed, AF_ACCOMPLICES)->count +
           af_deed_parties(deed, AF_ALIASES)->count + 1;
}

af_name af_deed_subject(const af_deed_id *deed, size_t index)
{
    if (deed->actor && !index--)
        return deed->actor;
    for (af_part part = AF_ACCOMPLICES; part <= AF_ALIASES; part++) {
        const af_ids *names = af_deed_parties(deed, part);
        if (index < names->count)
            return names->items[index];
        index -= names->count;
    }
    return 0;
}

void af_deed_id_review(af_world *world, af_name id)
{
    if (!is_known(world, id))
        af_timer_set(world, AF_TIMER_DEED_ID, id, world->header.now_ms + AF_HOUR_MS);
}

void af_deed_id_expire(af_world *world, af_name id)
{
    if (!af_deed_id_find(world, id) || is_known(world, id))
        return;
    af_deed_id_set(world, id, (af_deed_id){0});
    af_timer_set(world, AF_TIMER_DEED_ID, id, AF_NEVER);
    af_table_clear(&world->deed_ids, id);
    af_name_release(&world->names, id);
}

static void encode(const void *owner, const void *item, af_buffer *out)
{
    (void)owner;
    const af_deed_id *deed = item;
    af_buffer_append(out, (af_name[]){deed->act, deed->actor}, 2 * sizeof(af_name));
    if (!deed->parties)
        return;
    af_buffer_append(out, &deed->parties->alleged, sizeof deed->parties->alleged);
    for (af_part part = 0; part < AF_PARTS; part++)
        AF_EACH (name, af_deed_parties(deed, part))
            af_buffer_append(out, (uint32_t[]){part, *name}, 2 * sizeof(uint32_t));
}

static bool decode_parties(af_world *world, af_parties *parties, af_reader *in)
{
    if (!af_read(in, &parties->alleged, sizeof parties->alleged))
        return false;
    for (uint32_t party[2]; in->size;) {
        if (!af_read(in, party, sizeof party) || party[0] >= AF_PARTS || !party[1] ||
            !af_name_restore(&world->names, party[1]))
            return false;
        AF_PUSH(&parties->names[party[0]]) = party[1];
    }
    return true;
}

static bool decode(void *owner, uint32_t id, void *item, af_reader *in)
{
    af_world *world = owner;
    af_deed_id *deed = item;
    if (!af_read(in, &deed->act, sizeof deed->act) ||
        !af_read(in, &deed->actor, sizeof deed->actor) || !af_name_restore(&world->names, id) ||
        !af_name_restore(&world->names, deed->act) || !af_name_restore(&world->names, deed->actor))
        return false;
    deed->parties = in->size ? af_alloc(sizeof *deed->parties) : NULL;
    return !deed->parties || decode_parties(world, deed->parties, in);
}

static void destroy(void *item)
{
    free_parties(NULL, ((af_deed_id *)item)->parties);
}

const af_table_type af_deed_ids_type = {
    sizeof(af_deed_id), AF_PAGE_SHIFT_MAX, true, encode, decode, destroy, NULL};
