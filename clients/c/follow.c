#include "clients/c/follow.h"

#include <utlist.h>

enum {
    BACKOFF_MS_MIN = 20,
    BACKOFF_MS_MAX = 1000,
    FAILOVER_BACKOFF_MS_MAX = 250, /* Where another node may take over at any moment. */
};

#define LOCATE_IDS (UINT64_C(1) << 62) /* From here up, apart from the ids of the queue. */

static void attach(af_client *client, af_lane *lane, af_contact *node)
{
    lane->node = node;
    lane->awaited = NULL;
    lane->passage = ++client->passages;
    /* A cluster's node may still turn it away, so there only an answer counts. */
    if (!af_in_cluster(client) || !lane->requests)
        af_lane_recover(lane);
}

static void detach(af_client *client, af_lane *lane)
{
    lane->node = lane->awaited = NULL;
    af_lane_set_unsent(&client->queue.lanes, lane, lane->requests);
}

static void head_for(af_client *client, af_lane *lane, af_contact *node)
{
    lane->awaited = node;
    if (node->state == AF_CONTACT_UP)
        attach(client, lane, node);
    else if (node->state == AF_CONTACT_DOWN)
        node->state = AF_CONTACT_WANTED;
}

/* In a cluster the first retry is at once: most likely some world has just moved. */
static void back_off(const af_client *client, af_lane *lane, int64_t now_ms)
{
    bool at_once = af_in_cluster(client) && !lane->backoff_ms;
    uint32_t most_ms = client->silence_ms ? FAILOVER_BACKOFF_MS_MAX : BACKOFF_MS_MAX;
    lane->backoff_ms = AF_LESSER(AF_GREATER(2 * lane->backoff_ms, BACKOFF_MS_MIN), most_ms);
    lane->due_ms = now_ms + (at_once ? 0 : lane->backoff_ms);
}

/* A request is given up only here, after an attempt has failed. So rare polls cause no timeout. */
static void set_back(af_client *client, af_lane *lane, af_loss loss, const af_error *failure)
{
    int64_t now_ms = af_steady_ms(), patience_ended_ms = now_ms - client->give_up_ms;
    if (!lane->lost_ms)
        lane->lost_ms = now_ms;
    back_off(client, lane, now_ms);
    if (!lane->requests)
        return;
    free(lane->cause);
    lane->cause = af_copy_text(failure->text);
    if (loss == AF_LOSS_LASTING)
        af_queue_fail(&client->queue, lane, INT64_MAX, failure);
    else if (lane->lost_ms <= patience_ended_ms)
        af_queue_fail(&client->queue, lane, patience_ended_ms, failure);
}

void af_follow_abandon(af_client *client)
{
    af_lanes *lanes = &client->queue.lanes;
    AF_EACH (contact, &client->contacts)
        af_contact_hang_up(*contact);
    AF_EACH_LANE (lane, lanes) {
        af_lane_set_locate(lanes, lane, 0);
        detach(client, lane);
    }
    AF_EACH_LANE (lane, lanes)
        set_back(client, lane, AF_LOSS_LASTING, &client->failure);
}

static bool depends_on(const af_lane *lane, const af_contact *contact)
{
    return lane->node == contact || lane->awaited == contact;
}

/* Locate requests go to the common lane's node. Losing it also delays the lanes without a node. */
void af_follow_loss(af_client *client, af_contact *contact, af_loss loss)
{
    contact->loss = ++client->losses;
    if (client->failure.code == AF_CODE_DENIED) {
        af_follow_abandon(client);
        return;
    }
    af_contact_hang_up(contact);
    af_lanes *lanes = &client->queue.lanes;
    bool was_guide = depends_on(lanes->common, contact);
    af_loss unless_others = client->contacts.count > 1 ? AF_LOSS_PASSING : loss;
    AF_EACH_LANE (lane, lanes) {
        if (was_guide)
            af_lane_set_locate(lanes, lane, 0);
        if (depends_on(lane, contact)) {
            detach(client, lane);
            set_back(client, lane, lane == lanes->common ? unless_others : loss, &client->failure);
        } else if (was_guide && lane->requests && !lane->node && !lane->awaited) {
            set_back(client, lane, AF_LOSS_PASSING, &client->failure);
        }
    }
}

void af_follow_welcome(af_client *client, af_contact *contact)
{
    af_lanes *lanes = &client->queue.lanes;
    AF_EACH_LANE (lane, lanes)
        if (lane->awaited == contact || (lane == lanes->common && !lane->node))
            attach(client, lane, contact);
}

static void take_place(af_client *client, af_lane *lane, const AfReply *reply)
{
    af_error failure;
    if (reply->kind_case == AF_REPLY__KIND_PLACE && *reply->place->address) {
        /* It asks again while it waits, for that node may be dead and about to be replaced. */
        lane->due_ms = af_steady_ms() + FAILOVER_BACKOFF_MS_MAX;
        head_for(client, lane, af_contact_at(client, reply->place->address));
        return;
    }
    if (reply->kind_case == AF_REPLY__KIND_ERROR)
        af_error_from_message(&failure, reply->error);
    else if (lane->cause)
        af_error_set(&failure, AF_CODE_UNAVAILABLE, "%s", lane->cause);
    else
        af_error_set(&failure, AF_CODE_UNAVAILABLE, "no node serves the world \"%s\" at present",
                     lane->world);
    detach(client, lane);
    set_back(client, lane, failure.code == AF_CODE_UNAVAILABLE ? AF_LOSS_PASSING : AF_LOSS_LASTING,
             &failure);
}

void af_follow_reply(af_client *client, const AfReply *reply)
{
    if (reply->id < LOCATE_IDS) {
        af_queue_deliver(&client->queue, reply);
        return;
    }
    af_lanes *lanes = &client->queue.lanes;
    af_lane *lane = af_lane_locating(lanes, reply->id);
    if (!lane)
        return;
    af_lane_set_locate(lanes, lane, 0);
    if (!lane->node)
        take_place(client, lane, reply);
}

static void locate(af_client *client, af_lane *lane)
{
    af_lanes *lanes = &client->queue.lanes;
    AfLocate question = af_queue_locate(lane);
    AfRequest request = AF_REQUEST_OF(LOCATE, locate, &question);
    request.id = LOCATE_IDS + client->locates++;
    request.world = lane->world;
    af_lane_set_locate(lanes, lane, request.id);
    af_frame_append(&lanes->common->node->link.output, &request.base);
}

/* Every search starts at the common lane's node, or with finding that lane one. */
static int64_t search_due_ms(const af_client *client, const af_lane *lane)
{
    const af_lane *common = client->queue.lanes.common;
    if (lane->node || lane->locate_id || common->awaited ||
        !af_queue_sendable(&client->queue, lane))
        return AF_NEVER_MS;
    return common->node ? lane->due_ms : AF_GREATER(lane->due_ms, common->due_ms);
}

int64_t af_follow_due_ms(const af_client *client)
{
    int64_t due_ms = AF_NEVER_MS;
    const af_lane *lane;
    DL_FOREACH (client->queue.lanes.backlog, lane) {
        int64_t own_ms = search_due_ms(client, lane);
        due_ms = AF_LESSER(due_ms, own_ms);
    }
    return due_ms;
}

static void dial_wanted(af_client *client)
{
    AF_EACH (contact, &client->contacts)
        if ((*contact)->state == AF_CONTACT_WANTED)
            af_contact_dial(client, *contact);
}

void af_follow_reach_out(af_client *client)
{
    head_for(client, client->queue.lanes.common, af_contact_likeliest(client));
    dial_wanted(client);
}

void af_follow_search(af_client *client)
{
    af_lane *common = client->queue.lanes.common, *lane;
    if (!common->node && af_contact_likeliest(client)->state == AF_CONTACT_UP)
        attach(client, common, af_contact_likeliest(client));
    DL_FOREACH (client->queue.lanes.backlog, lane) {
        int64_t due_ms = search_due_ms(client, lane);
        if (due_ms == AF_NEVER_MS || due_ms > af_steady_ms())
            continue;
        if (common->node)
            locate(client, lane);
        else
            head_for(client, common, af_contact_likeliest(client));
    }
    dial_wanted(client);
}
