#include "storage/views/bond_rows.h"

#include <math.h>

#include "core/model/days.h"
#include "core/model/gravity.h"
#include "core/rules/memory/attachment.h"
#include "core/world/bonds.h"
#include "storage/sqlite/records.h"
#include "storage/views/goal_and_anger_rows.h"

/* A bond's id is its character, then its subject. */
#define PAIR(id) AF_INT((id) >> 32), AF_INT((uint32_t)(id))
#define OF_PAIR " WHERE world = ? AND who = ? AND subject = ?"

static int compare_ids(const void *a, const void *b)
{
    return AF_ORDER(((const af_row_part *)a)->id, ((const af_row_part *)b)->id);
}

static void split_store(uint32_t who, af_reader item, af_row_parts *parts)
{
    for (af_reader bond; af_read_bond_entry(&item, &bond);) {
        af_name subject = 0;
        af_read(&(af_reader){bond.bytes, bond.size}, &subject, sizeof subject);
        AF_PUSH(parts) = (af_row_part){(uint64_t)who << 32 | subject, bond};
    }
    AF_SORT(parts, compare_ids);
}

static void split_shelf(uint32_t id, af_reader item, af_row_parts *parts)
{
    (void)id;
    af_shelf_label label;
    if (af_read(&item, &label, sizeof label))
        split_store(label.owner, item, parts);
}

static af_sql_value list_tellers(af_buffer *text, const af_account *account)
{
    if (!account->hops)
        return AF_NULL;
    text->size = 0;
    af_buffer_append(text, "[", 1);
    for (size_t i = 0; i < account->hops; i++)
        af_row_list_number(text, account->tellers[i]);
    af_buffer_append(text, "]", 1);
    return AF_TEXT_OF(text->bytes, text->size);
}

/* For how many half-lives it keeps its ceiling where it is, or NULL if it sets none. */
static af_sql_value held_for(const af_trace *trace, const af_constants *constants)
{
    return isfinite(af_evidence_allowed(constants,
                                        af_trace_hold(trace, constants, trace->weighed_ms), 0))
               ? AF_REAL(af_trace_halvings_held(trace, constants))
               : AF_NULL;
}

#define THOUSANDTHS(share) AF_INT((share) * (1000 / AF_FELT_SCALE))

static void write_trace(af_row_writer *writer, uint64_t id, const af_stored_bond *stored,
                        size_t place)
{
    const af_constants *constants = &writer->stored.model.constants;
    const af_trace *trace = &stored->bond.traces[place];
    const af_account *account = af_stored_account(stored, trace);
    af_name who = id >> 32;
    bool is_near = af_key_record(writer->page, (af_reader){0}).kind == AF_RECORD_BOND_STORES;
    AF_ROWS(
        writer,
        "INSERT INTO shown_traces VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
        "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        PAIR(id), AF_INT(place), AF_INT(trace->weighed_ms), AF_REAL(trace->lasts_ms),
        AF_AMOUNT(trace->evidence), AF_AMOUNT(trace->stake), AF_AMOUNT(trace->threat),
        AF_AMOUNT(trace->gravity), held_for(trace, constants),
        trace->state == AF_TRACE_REMEMBERED ? AF_INT(trace->act) : AF_NULL, AF_INT(trace->target),
        AF_INT(trace->id), AF_INT(trace->count), AF_INT(trace->weighed_ms - trace->learnt_ms),
        AF_INT(account->hops ? trace->learnt_ms - account->happened_ms : 0),
        list_tellers(&writer->text, account), account->hops ? AF_AMOUNT(account->belief) : AF_NULL,
        AF_AMOUNT(exp2((double)trace->heft)), AF_INT(trace->felt),
        THOUSANDTHS(trace->felt_intensity), THOUSANDTHS(trace->excused),
        THOUSANDTHS(trace->discount), AF_INT(trace->accident), AF_INT(trace->pardoned),
        AF_INT(trace->is_mended), AF_INT(trace->with), AF_INT(trace->at), AF_INT(trace->alleged),
        trace->is_frozen ? AF_INT(af_trace_idle_ms(trace, 0)) : AF_NULL,
        trace->is_ruling ? AF_REAL(af_trace_ruled(trace)) : AF_NULL,
        AF_INT(trace->as_member && is_near), AF_INT(trace->is_wrong),
        AF_INT(af_was_done_to(trace, who)), AF_INT(trace->of_goal ? 0 : trace->act),
        AF_AMOUNT(trace->habit * (trace->accident ? constants->accident_weight : 1)),
        AF_AMOUNT(af_company_size(trace, who)), AF_REAL(trace->span_ms),
        AF_REAL(af_trace_days(trace)), AF_INT(trace->is_own_lie));
}

static int64_t page_of(af_row_writer *writer, uint64_t id)
{
    return AF_ROWS(writer, "SELECT page FROM shown_bonds" OF_PAIR, PAIR(id));
}

static void erase_traces(af_row_writer *writer, uint64_t id)
{
    AF_ROWS(writer, "DELETE FROM shown_traces" OF_PAIR, PAIR(id));
    af_temper_row_erase(writer, id >> 32, (af_name)id);
}

static void erase_bond(af_row_writer *writer, uint64_t id)
{
    if (page_of(writer, id) != writer->page)
        return;
    AF_ROWS(writer, "DELETE FROM shown_bonds" OF_PAIR, PAIR(id));
    erase_traces(writer, id);
}

static void write_bond(af_row_writer *writer, uint64_t id, af_reader part)
{
    int64_t page = page_of(writer, id);
    if (page)
        erase_traces(writer, id);
    if (page != writer->page) {
        AF_ROWS(writer, "INSERT OR REPLACE INTO shown_bonds VALUES (?, ?, ?, ?)", PAIR(id),
                AF_INT(writer->page));
        writer->taken_from = page;
    }
    af_stored_bond stored = {0};
    if (af_bond_read(&stored, part)) {
        for (size_t place = 0; place < stored.bond.count; place++)
            write_trace(writer, id, &stored, place);
        af_temper_row_write(writer, id >> 32, &stored.bond);
    }
    af_stored_bond_free(&stored);
}

const af_row_kind af_bond_store_rows = {write_bond, erase_bond, split_store};
const af_row_kind af_shelf_rows = {write_bond, erase_bond, split_shelf};
