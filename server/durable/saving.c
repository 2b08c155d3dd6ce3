#include "server/durable/saving.h"

#include "core/engine.h"

void af_saving_shed_pieces(af_host *host)
{
    if (host->claim.epoch)
        host->needs_whole_snapshot = host->saving.has_erased = true;
}

void af_saving_note_erase(af_host *host)
{
    uint64_t position = host->summary.header.position;
    if (position > host->saving.purge_position)
        af_saving_shed_pieces(host);
    host->saving.purge_position = position;
}

bool af_saving_may_begin(const af_host *host)
{
    const af_saving *saving = &host->saving;
    return (saving->asked || saving->is_due) && !saving->is_open && !host->away &&
           !host->is_captured;
}

/* A whole snapshot lets the cluster's database shed the older pieces. What it keeps thus stays
 * under twice the size of the world, for at most twice the writing. */
static bool outweighs_claim(const af_host *host, uint64_t changes)
{
    const af_claim *claim = &host->claim;
    return claim->epoch && (host->halted ? 0 : claim->changed_bytes) + changes > claim->whole_bytes;
}

af_snapshot_plan af_saving_plan(const af_host *host, bool skips_state, uint64_t changes_max)
{
    af_snapshot_plan plan = {.skips_state = skips_state,
                             .is_whole = host->needs_whole_snapshot ||
                                         (host->saving.skips_state && !skips_state),
                             .bytes = af_snapshot_estimate(host->world, false)};
    plan.is_whole |=
        outweighs_claim(host, plan.bytes) || (!skips_state && plan.bytes > changes_max);
    if (plan.is_whole)
        plan.bytes = af_snapshot_estimate(host->world, true);
    return plan;
}

void af_saving_begin(af_host *host, af_snapshot_plan plan)
{
    af_saving *saving = &host->saving;
    af_claim *claim = &host->claim;
    if ((claim->is_whole = plan.is_whole)) {
        claim->first_piece = claim->pieces + 1;
        claim->whole_bytes = claim->changed_bytes = 0;
        af_snapshot_again(host->world);
    }
    af_snapshot_begin(host->world, false);
    host->is_in_snapshot = saving->is_open = true;
    host->needs_whole_snapshot = host->summary.changed = false;
    saving->skips_state = plan.skips_state;
    saving->takes_erase = saving->has_erased;
    saving->has_erased = false;
    saving->position = host->summary.header.position;
    if (host->summary.guests) /* Only a later snapshot can be free of what they brought. */
        saving->carried_position = saving->position + 1;
    saving->taken = saving->tail;
    saving->tail = (af_tail){.since_wall_ms = plan.skips_state ? saving->taken.since_wall_ms : 0};
    saving->is_due = saving->is_pressed = saving->must_reach_state = false;
    saving->asked = saving->estimate = 0;
    saving->changed_wall_ms = saving->held_ms = 0;
}

af_snapshot_piece af_saving_take(af_host *host, size_t bytes)
{
    af_claim *claim = &host->claim;
    af_snapshot_piece piece = {0};
    host->is_in_snapshot = !af_snapshot_take(host->world, bytes, &piece.records);
    *(claim->is_whole ? &claim->whole_bytes : &claim->changed_bytes) += piece.records.size;
    host->past.written_bytes += piece.records.size;
    piece.label =
        (af_piece_label){claim->epoch,       ++claim->pieces,       !host->is_in_snapshot,
                         claim->first_piece, host->saving.position, host->summary.characters};
    return piece;
}

int64_t af_saving_lag_ms(const af_saving *saving)
{
    return saving->taken.since_wall_ms ? saving->taken.since_wall_ms : saving->tail.since_wall_ms;
}

uint64_t af_saving_first_batch(const af_saving *saving)
{
    return saving->taken.batch ? saving->taken.batch : saving->tail.batch;
}

/* Nothing is lost, as the journal is not trimmed. */
static void undo(af_host *host)
{
    af_saving *saving = &host->saving;
    af_tail both = saving->taken.batch ? saving->taken : saving->tail;
    both.bytes = saving->taken.bytes + saving->tail.bytes;
    both.spent_ns = saving->taken.spent_ns + saving->tail.spent_ns;
    both.since_wall_ms = af_saving_lag_ms(saving);
    saving->tail = both;
    saving->asked = 1; /* Any call that waits may have counted on it. */
    saving->must_reach_state |= !saving->skips_state;
    saving->has_erased |= saving->takes_erase;
    host->needs_whole_snapshot = true;
}

void af_saving_end(af_host *host, bool is_stored)
{
    af_saving *saving = &host->saving;
    if (is_stored) {
        saving->stored_position = saving->skips_state ? saving->stored_position : saving->position;
        saving->lead_ms = (int64_t)(saving->tail.spent_ns / AF_NS_PER_MS) + saving->held_ms;
    } else {
        undo(host);
    }
    saving->taken = (af_tail){0};
    saving->is_open = saving->is_in_round = saving->takes_erase = false;
}
