#include "server/front/single.h"

#include "server/call/access.h"
#include "server/durable/recover.h"

enum { REPLAY_MS = 9500, REPLAY_MS_MAX = 11000 };

typedef struct {
    af_placement placement;
    const af_settings *settings;
    af_folder *folder;
    af_checkpoints *checkpoints;
} single;

static af_hosts *hosts_of(const af_placement *self)
{
    return ((const single *)self)->checkpoints->hosts;
}

static bool open_folder(af_placement *self, af_error *error)
{
    const single *daemon = (single *)self;
    af_folder *folder = daemon->folder;
    return (daemon->settings->read_only ? af_folder_read
                                        : af_folder_open)(folder, daemon->settings->data, error) &&
           af_upgrade(folder, error) &&
           af_tokens_load(daemon->checkpoints->tokens, folder->state, error);
}

static bool start(af_placement *self, const af_address *tcp, const af_address *http,
                  af_error *error)
{
    (void)tcp, (void)http;
    return af_recover(((single *)self)->checkpoints, error);
}

static void destroy(af_placement *self)
{
    free(self);
}

static void refuse_for_no_cluster(af_placement *self, af_call *call, const char *world)
{
    (void)self, (void)world;
    af_error_set(&call->error, AF_CODE_INVALID,
                 "this daemon is no node of a cluster; a node is started with --cluster");
    af_call_refuse(call);
}

static bool take(af_placement *self, af_call *call)
{
    AfRequest__KindCase kind = call->request->kind_case;
    bool is_for_a_cluster = kind == AF_REQUEST__KIND_LOCATE ||
                            kind == AF_REQUEST__KIND_LIST_NODES ||
                            kind == AF_REQUEST__KIND_MOVE_WORLD || kind == AF_REQUEST__KIND_DRAIN;
    if (is_for_a_cluster)
        refuse_for_no_cluster(self, call, NULL);
    return is_for_a_cluster;
}

/* A world counts from when its Apply is waiting. A fork never does, or a designer's experiment
 * would take the game's default world away. */
static bool may_be_default(const af_host *host)
{
    if (host->summary.defined || host->halted) /* The second is being restored. */
        return !host->fork_idle_ms;
    for (const af_call *call = host->calls; call; call = call->next)
        if (call->request->kind_case == AF_REQUEST__KIND_APPLY)
            return !af_request_is_fork(call->request);
    return false;
}

static bool find_defaults(af_placement *self, af_call *call, af_default_worlds *found)
{
    for (const af_host *host = hosts_of(self)->by_name; host && found->count < 2;
         host = host->hh.next)
        if (may_be_default(host) && af_access_sees(call->caller, host->name) && !found->count++)
            found->first = host->name;
    return true;
}

/* The new host's turn answers that there is no such world. */
static void send_to_world(af_placement *self, af_call *call, const char *world)
{
    af_host_enqueue(af_host_ensure(hosts_of(self), world), call);
}

static void list_names(af_placement *self, af_call *call, af_world_names *names, af_then *then)
{
    for (const af_host *host = hosts_of(self)->by_name; host; host = host->hh.next)
        AF_APPEND(&call->arena, names, names) = host->name;
    call->context = names;
    then(call);
}

static void note_erasures(af_placement *self, const af_erasures *erasures)
{
    af_erasures_add_since(&((single *)self)->checkpoints->ledger.all, erasures, 0);
}

static void on_noted(af_call *call)
{
    const af_checkpoints *checkpoints = call->context;
    call->job.reply.published->erase_pending |= checkpoints->was_full;
    af_call_answer(call);
}

static void confirm_owner(af_placement *self, const af_host *host, af_call *call, af_then *then)
{
    (void)self, (void)host;
    then(call);
}

static void answer_noted(af_placement *self, af_call *call)
{
    af_checkpoints *checkpoints = ((single *)self)->checkpoints;
    if (checkpoints->commits->read_only)
        af_call_answer(call);
    else
        af_checkpoints_await(checkpoints, call, on_noted, checkpoints);
}

static void find_erasures(af_placement *self, af_call *call, int64_t since_wall_ms,
                          af_erasures *found, af_then *then)
{
    af_erasures_add_since(found, &((single *)self)->checkpoints->ledger.all, since_wall_ms);
    then(call);
}

static void answer_purged(af_placement *self, af_call *call)
{
    (void)self;
    af_call_answer(call);
}

/* The rest have nothing to do where there are no other nodes. */

static void do_nothing(af_placement *self)
{
    (void)self;
}

static bool always(const af_placement *self)
{
    (void)self;
    return true;
}

static const char *why_unavailable(const af_placement *self)
{
    (void)self;
    return NULL;
}

static void welcome(af_placement *self, af_call *call, AfWelcome *reply)
{
    (void)self, (void)call, (void)reply;
}

static bool must_follow(AfRequest__KindCase kind)
{
    (void)kind;
    return false;
}

static bool intercept(af_placement *self, af_host *host)
{
    (void)self, (void)host;
    return false;
}

static bool may_be_elsewhere(const af_placement *self, uint64_t incarnation)
{
    (void)self, (void)incarnation;
    return false;
}

static bool retry_moves(af_placement *self)
{
    (void)self;
    return false;
}

static void ask_nodes(af_placement *self, af_call *asker, const AfRequest *request, af_heard *heard)
{
    (void)self, (void)asker, (void)request, (void)heard;
}

af_placement *af_single_create(const af_settings *settings, af_folder *folder,
                               af_checkpoints *checkpoints)
{
    single *daemon = af_alloc(sizeof *daemon);
    *daemon = (single){.settings = settings, .folder = folder, .checkpoints = checkpoints};
    daemon->placement = (af_placement){
        .replay_ms = REPLAY_MS,
        .replay_ms_max = REPLAY_MS_MAX,
        .open = open_folder,
        .start = start,
        .begin_pass = do_nothing,
        .end_pass = do_nothing,
        .is_idle = always,
        .stop = do_nothing,
        .free = destroy,
        .why_unavailable = why_unavailable,
        .welcome = welcome,
        .must_follow = must_follow,
        .take = take,
        .locate = refuse_for_no_cluster,
        .find_defaults = find_defaults,
        .intercept = intercept,
        .send = send_to_world,
        .can_send = always,
        .holds_worlds = always,
        .may_be_elsewhere = may_be_elsewhere,
        .retry_moves = retry_moves,
        .list_names = list_names,
        .ask_nodes = ask_nodes,
        .note_erasures = note_erasures,
        .answer_noted = answer_noted,
        .find_erasures = find_erasures,
        .confirm_owner = confirm_owner,
        .on_journal_refused = do_nothing,
        .on_purged = do_nothing,
        .answer_purged = answer_purged,
    };
    return &daemon->placement;
}
