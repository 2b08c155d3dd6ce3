/* The daemon: one loop that owns every connection and, except during long jobs, every world. */
#pragma once

#include "server/checkpoint.h"
#include "server/commit.h"
#include "server/connection.h"
#include "server/host.h"
#include "server/http.h"
#include "server/purge.h"
#include "storage/folder.h"

typedef struct {
    const char *data, *listen, *http;
} af_settings;

struct af_server {
    uv_loop_t loop;
    af_folder folder;
    af_connections connections;
    af_hosts hosts;
    af_commits commits;
    af_checkpoints checkpoints;
    af_purges purges;
    af_http http;

    af_call *spare_calls;
    size_t spare_call_count, calls_open;

    int64_t started_wall_ms;
    uint64_t started_ns;
    bool stopping;
    uv_check_t turn;
    uv_idle_t hurry;
    uv_timer_t alarm;
    uv_signal_t signals[2];
};

/* Serves until SIGTERM or SIGINT. */
bool af_serve(const af_settings *settings, af_error *error);

/* Keeps the loop from sleeping before its next turn, for callbacks that run before it polls. */
void af_server_hurry(af_server *server);

/* Unix time that never steps while the daemon runs. */
int64_t af_wall_ms(const af_server *server);

#define AF_NS_PER_MS UINT64_C(1000000)
/* The struct that holds `pointer` as its `member`. */
#define AF_OWNER(pointer, type, member) ((type *)(void *)((char *)(pointer)-offsetof(type, member)))
