#include "core/base/names.h"

#include <assert.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "proto/wire/limits.h"

_Static_assert(AF_HASH_KEY_BYTES == crypto_shorthash_KEYBYTES, "SipHash's key");

static char *text_of(const af_name_entry *entry)
{
    char *text = (char *)entry->text;
    if (entry->length >= sizeof entry->text)
        memcpy(&text, entry->text, sizeof text);
    return text;
}

uint32_t af_names_hash(const af_names *names, const void *bytes, size_t size)
{
    uint64_t hash;
    crypto_shorthash((uint8_t *)&hash, bytes, size, names->key);
    return (uint32_t)hash;
}

bool af_name_is(const af_names *names, af_name name, const char *text)
{
    const af_name_entry *entry = af_name_at(names, name);
    if (entry->length >= sizeof entry->text)
        return strcmp(text_of(entry), text) == 0;
    /* strcmp reads 32 bytes at once, and would wait for the next entry's cache line too. */
    for (const char *own = entry->text; *own == *text; own++, text++)
        if (!*own)
            return true;
    return false;
}

static af_name find(const af_names *names, const char *text, uint32_t hash)
{
    for (const af_slot *slot = NULL; (slot = af_map_find(&names->by_hash, hash, slot));)
        if (af_name_is(names, slot->value, text))
            return slot->value;
    return 0;
}

af_name af_name_find(const af_names *names, const char *text)
{
    return *text ? find(names, text, af_names_hash(names, text, strlen(text))) : 0;
}

char *af_name_text(const af_names *names, af_name name)
{
    return name ? text_of(af_name_at(names, name)) : (char *)protobuf_c_empty_string;
}

bool af_name_check(const char *field, const char *text, bool required, af_error *error)
{
    if (*text ? strlen(text) <= AF_NAME_BYTES_MAX : !required)
        return true;
    if (*text)
        af_error_set(error, AF_CODE_LIMIT, "%s is %zu bytes long; a name may have at most %u",
                     field, strlen(text), AF_NAME_BYTES_MAX);
    else
        af_error_set(error, AF_CODE_INVALID, "%s is missing; give a name", field);
    return af_within(error, "%s", field);
}

static void fill(af_name_entry *entry, const void *bytes, size_t length)
{
    entry->length = length;
    if (length >= sizeof entry->text) {
        char *text = af_alloc(length + 1);
        memcpy(entry->text, &text, sizeof text);
    }
    memcpy(text_of(entry), bytes, length);
}

static void destroy(void *item)
{
    af_name_entry *entry = item;
    if (entry->length >= sizeof entry->text)
        free(text_of(entry));
}

af_name af_name_claim(af_names *names, af_name found, const char *text)
{
    if (!found && *text) {
        size_t length = strlen(text);
        found = af_table_add(&names->table);
        fill(af_name_at(names, found), text, length);
        af_map_add(&names->by_hash, af_names_hash(names, text, length), found);
    }
    if (found && !af_name_at(names, found)->born)
        ((af_name_entry *)af_table_edit(&names->table, found))->born = names->snapshots + 1;
    return af_name_hold(names, found);
}

af_name af_name_intern(af_names *names, const char *text)
{
    return af_name_claim(names, af_name_find(names, text), text);
}

void af_name_unstore(af_names *names, af_name name)
{
    ((af_name_entry *)af_table_edit(&names->table, name))->born = 0;
}

void af_name_forget(af_names *names, af_name name)
{
    assert(!af_name_at(names, name)->holders);
    af_name_entry *entry = af_table_edit(&names->table, name);
    af_map_remove(&names->by_hash, af_names_hash(names, text_of(entry), entry->length), name);
    destroy(entry);
    af_table_drop(&names->table, name);
}

void af_name_respell(af_names *names, af_name name, const char *text)
{
    af_name_entry *entry = af_table_edit(&names->table, name);
    af_map_remove(&names->by_hash, af_names_hash(names, text_of(entry), entry->length), name);
    destroy(entry);
    memset(entry->text, 0, sizeof entry->text);
    fill(entry, text, strlen(text));
    af_map_add(&names->by_hash, af_names_hash(names, text, entry->length), name);
}

af_name af_name_keep(af_names *names, af_ids *held, const char *text)
{
    af_name name = af_name_intern(names, text);
    AF_PUSH(held) = name;
    return name;
}

void af_names_release(af_names *names, af_ids *held)
{
    if (names)
        af_names_drop(names, held->items, held->count);
    free(held->items);
    *held = (af_ids){0};
}

bool af_names_exist(const af_names *names, const af_name *list, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (list[i] && !af_table_has(&names->table, list[i]))
            return false;
    return true;
}

bool af_name_restore(af_names *names, af_name name)
{
    return !name || (af_names_exist(names, &name, 1) && af_name_hold(names, name));
}

void af_names_sweep(af_names *names)
{
    AF_EACH_ID (name, &names->table)
        if (!af_name_at(names, name)->holders)
            af_name_forget(names, name);
}

static void encode(const void *owner, const void *item, af_buffer *out)
{
    (void)owner;
    const af_name_entry *entry = item;
    af_buffer_append(out, &entry->born, sizeof entry->born);
    af_buffer_append(out, entry->born ? text_of(entry) : AF_STAND_IN,
                     entry->born ? entry->length : 1);
}

static bool decode(void *owner, uint32_t id, void *item, af_reader *in)
{
    af_names *names = owner;
    af_name_entry *entry = item;
    if (!af_read(in, &entry->born, sizeof entry->born) || !in->size || in->size > AF_NAME_BYTES_MAX)
        return false;
    fill(item, in->bytes, in->size);
    uint32_t hash = af_names_hash(names, in->bytes, in->size);
    if (strlen(text_of(entry)) != in->size ||
        (strcmp(text_of(entry), AF_STAND_IN) != 0 && find(names, text_of(entry), hash)))
        return false;
    af_map_add(&names->by_hash, hash, id);
    in->size = 0;
    return true;
}

const af_table_type af_names_type = {
    sizeof(af_name_entry), AF_PAGE_SHIFT_MAX, false, encode, decode, destroy, NULL};
