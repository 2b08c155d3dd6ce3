#include "storage/views/rows.h"

#include "core/world/groups.h"

static void erase_name(af_row_writer *writer, uint64_t id)
{
    AF_ROWS(writer, "DELETE FROM shown_names WHERE world = ? AND id = ?", AF_INT(id));
}

static void write_name(af_row_writer *writer, uint64_t id, af_reader item)
{
    uint32_t born = 0;
    af_read(&item, &born, sizeof born);
    if (born)
        AF_ROWS(writer, "INSERT OR REPLACE INTO shown_names VALUES (?, ?, ?, ?)", AF_INT(id),
                AF_INT(born), AF_TEXT_OF(item.bytes, item.size));
    else
        erase_name(writer, id); /* It stands in for an erased name. */
}

static void erase_membership(af_row_writer *writer, uint64_t id)
{
    AF_ROWS(writer, "DELETE FROM shown_memberships WHERE world = ? AND id = ?", AF_INT(id));
}

static void write_membership(af_row_writer *writer, uint64_t id, af_reader item)
{
    af_membership membership = {0};
    af_read(&item, &membership, AF_MEMBERSHIP_STORED_BYTES);
    AF_ROWS(writer, "INSERT OR REPLACE INTO shown_memberships VALUES (?, ?, ?, ?, ?)", AF_INT(id),
            AF_INT(writer->page), AF_INT(membership.group), AF_INT(membership.member));
}

const af_row_kind *af_row_kind_of(uint32_t record_kind)
{
    static const af_row_kind names = {write_name, erase_name, NULL},
                             memberships = {write_membership, erase_membership, NULL};
    static const af_row_kind *const kinds[AF_RECORD_KINDS] = {
        [AF_RECORD_NAMES] = &names,
        [AF_RECORD_DEFINITION] = &af_definition_rows,
        [AF_RECORD_OVERRIDES] = &af_overrides_rows,
        [AF_RECORD_MEMBERSHIPS] = &memberships,
        [AF_RECORD_CHARACTERS] = &af_character_rows,
        [AF_RECORD_BOND_STORES] = &af_bond_store_rows,
        [AF_RECORD_SHELVES] = &af_shelf_rows,
        [AF_RECORD_NOTES] = &af_note_rows,
    };
    return record_kind < AF_RECORD_KINDS ? kinds[record_kind] : NULL;
}

void af_rows_drop(af_database *database, uint64_t world)
{
#define DROP(table) AF_RUN(database, "DELETE FROM " table " WHERE world = ?", AF_INT(world))
    DROP("shown_names");
    DROP("shown_memberships");
    DROP("shown_characters");
    DROP("shown_ratings");
    DROP("shown_backstory");
    DROP("shown_bonds");
    DROP("shown_traces");
    DROP("shown_notes");
    DROP("shown_facts");
    DROP("shown_goals");
    DROP("shown_thresholds");
    DROP("shown_tempers");
}

/* Not with printf, which would cost more than the row. */
void af_row_list_number(af_buffer *text, int64_t number)
{
    char digits[24], *end = digits + sizeof digits, *at = end;
    for (int64_t left = number; left || at == end; left /= 10)
        *--at = (char)('0' + llabs(left % 10));
    if (number < 0)
        *--at = '-';
    if (text->bytes[text->size - 1] != '[')
        *--at = ',';
    af_buffer_append(text, at, (size_t)(end - at));
}
