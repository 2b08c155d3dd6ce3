/* Puts the daemon together and runs its loop. Only this module and offline.c see all of the parts;
 * each part is given pointers to just those that it needs. An af_server must not move once it is
 * made. */
#pragma once

#include "server/durable/projection.h"
#include "server/front/http/http.h"
#include "server/front/intake.h"
#include "server/os/prefault.h"

typedef struct {
    const af_settings *settings;
    af_loop loop;
    af_folder folder;
    af_tokens tokens;
    af_prefault prefault;
    af_metrics metrics;
    af_calls calls;
    af_connections connections;
    af_hosts hosts;
    af_placement *placement;
    af_capacity capacity;
    af_archive archive;
    af_commits commits;
    af_checkpoints checkpoints;
    af_purges purges;
    af_projection projection;
    af_past past;
    af_turns turns;
    af_token_requests token_requests;
    af_monitor monitor;
    af_intake intake;
    af_http http;

    uv_check_t pass;
    uv_timer_t alarm;
    uv_signal_t hangup;
    uv_async_t stop;
} af_server;

/* Serves until SIGTERM or SIGINT. */
bool af_serve(const af_settings *settings, af_error *error);

/* Wires the parts together, and opens nothing. */
void af_server_init(af_server *server, const af_settings *settings);
/* Frees its folder, its worlds and all else but the loop. */
void af_server_free(af_server *server);
