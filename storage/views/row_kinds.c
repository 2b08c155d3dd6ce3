#include "storage/views/row_kinds.h"

#include "storage/views/attitude_rows.h"
#include "storage/views/bond_rows.h"
#include "storage/views/character_rows.h"
#include "storage/views/model_rows.h"
#include "storage/views/name_rows.h"
#include "storage/views/note_rows.h"

const af_row_kind *af_row_kind_of(uint32_t record_kind)
{
    static const af_row_kind *const kinds[AF_RECORD_KINDS] = {
        [AF_RECORD_NAMES] = &af_name_rows,           [AF_RECORD_DEFINITION] = &af_definition_rows,
        [AF_RECORD_OVERRIDES] = &af_overrides_rows,  [AF_RECORD_MEMBERSHIPS] = &af_membership_rows,
        [AF_RECORD_CHARACTERS] = &af_character_rows, [AF_RECORD_BOND_STORES] = &af_bond_store_rows,
        [AF_RECORD_SHELVES] = &af_shelf_rows,        [AF_RECORD_NOTES] = &af_note_rows,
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
    DROP("shown_notes");
    DROP("shown_facts");
    DROP("shown_goals");
    DROP("shown_thresholds");
    DROP("shown_tempers");
    DROP("shown_groups");
    DROP("shown_lineages");
    DROP("shown_tie_kinds");
    DROP("shown_written_ties");
    DROP("shown_labels");
    DROP("shown_acts");
    DROP("shown_models");
    af_model_rows_sweep(database);
}
