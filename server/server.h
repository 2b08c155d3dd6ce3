/* The daemon: one loop that owns every connection and, except during long jobs, every world. */
#pragma once

#include "server/call/admission.h"
#include "server/call/metrics.h"
#include "server/durable/checkpoint.h"
#include "server/durable/commit.h"
#include "server/durable/projection.h"
#include "server/durable/purge.h"
#include "server/front/http/http.h"
#include "server/net/connection.h"
#include "server/os/prefault.h"
#include "server/os/tokens.h"
#include "server/worlds/forks.h"
#include "server/worlds/host.h"
#include "storage/folder/folder.h"

typedef struct af_cluster af_cluster;

struct af_server {
    const af_settings *settings;
    uv_loop_t loop;
    af_folder folder;
    af_connections connections;
    af_hosts hosts;
    af_commits commits;
    af_checkpoints checkpoints;
    af_purges purges;
    af_projection projection;
    af_room room;
    af_prefault prefault;
    af_tokens tokens;
    af_http http;
    af_fork *forks;
    af_cluster *cluster; /* NULL in a single daemon. */
    af_metrics metrics;

    af_call *spare_calls;
    size_t spare_call_count, calls_open;

    int64_t started_wall_ms;
    uint64_t started_ns;
    int64_t stop_by_wall_ms; /* Once it is asked to stop, visitors have until then to get home. */
    bool stopping;
    uv_check_t turn;
    uv_idle_t hurry;
    uv_timer_t alarm;
    uv_signal_t signals[3];
};

/* Serves until SIGTERM or SIGINT. */
bool af_serve(const af_settings *settings, af_error *error);

/* Keeps the loop from sleeping before its next turn, for callbacks that run before it polls. */
void af_server_hurry(af_server *server);

void af_server_start_clock(af_server *server);
/* Its folder, its worlds and all else but the loop. */
void af_server_free(af_server *server);

/* Unix time that never steps while the daemon runs. */
int64_t af_wall_ms(const af_server *server);

#define AF_NS_PER_MS UINT64_C(1000000)
/* The struct that holds `pointer` as its `member`. */
#define AF_OWNER(pointer, type, member) ((type *)(void *)((char *)(pointer)-offsetof(type, member)))
