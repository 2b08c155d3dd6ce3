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

void af_deed_id_set(af_world *world, af_name id, af_deed_id deed)
{
    af_deed_id *entry = af_deed_id_find(world, id)
                            ? af_table_edit(&world->deed_ids, id)
                            : af_table_put(&world->deed_ids, af_name_hold(&world->names, id));
    af_deed_id old = *entry;
    *entry = (af_deed_id){af_name_hold(&world->names, deed.act),
                          af_name_hold(&world->names, deed.actor)};
    af_name_release(&world->names, old.act);
    af_name_release(&world->names, old.actor);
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
    af_buffer_append(out, item, sizeof(af_deed_id));
}

static bool decode(void *owner, uint32_t id, void *item, af_reader *in)
{
    af_world *world = owner;
    af_deed_id *deed = item;
    return af_read(in, deed, sizeof *deed) && af_name_restore(&world->names, id) &&
           af_name_restore(&world->names, deed->act) && af_name_restore(&world->names, deed->actor);
}

const af_table_type af_deed_ids_type = {
    sizeof(af_deed_id), AF_PAGE_SHIFT_MAX, true, encode, decode, NULL};
