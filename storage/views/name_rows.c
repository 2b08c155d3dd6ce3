#include "storage/views/name_rows.h"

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
    AF_ROWS(writer, "INSERT OR REPLACE INTO shown_memberships VALUES (?, ?, ?, ?, ?, ?)",
            AF_INT(id), AF_INT(writer->page), AF_INT(membership.group), AF_INT(membership.member),
            AF_INT(membership.is_implied));
}

const af_row_kind af_name_rows = {write_name, erase_name, NULL};
const af_row_kind af_membership_rows = {write_membership, erase_membership, NULL};
