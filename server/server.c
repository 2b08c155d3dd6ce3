#include "server/server.h"

#include <signal.h>
#include <stdio.h>

#include "server/call/call.h"
#include "server/cluster/cluster.h"
#include "server/durable/recover.h"
#include "server/front/http/https.h"
#include "server/os/address.h"
#include "server/os/log.h"
#include "server/os/notify.h"
#include "server/worlds/closing.h"
#include "server/worlds/downtime.h"

enum { TICK_MS = 100, ALARM_MS_MIN = 2, HOMECOMING_MS = 5000 };

int64_t af_wall_ms(const af_server *server)
{
    return server->started_wall_ms + (int64_t)((uv_hrtime() - server->started_ns) / AF_NS_PER_MS);
}

static void close_handle(uv_handle_t *handle, void *context)
{
    (void)context;
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

static void shut_down(af_server *server)
{
    for (const af_host *host = server->hosts.by_name; host; host = host->hh.next)
        if (host->summary.defined && !host->summary.saved)
            af_log("deleted the world \"%s\": it is not saved, and the daemon stops", host->name);
    af_connections_close(server);
    server->http.is_stopped = true;
    af_writer_stop(&server->commits.writer);
    af_writer_stop(&server->checkpoints.writer);
    if (server->cluster)
        af_cluster_leave(server);
    uv_walk(&server->loop, close_handle, NULL);
}

static void wake_up(uv_idle_t *idle)
{
    (void)idle;
}

void af_server_hurry(af_server *server)
{
    uv_idle_start(&server->hurry, wake_up);
}

static void on_alarm(uv_timer_t *timer)
{
    af_server_hurry(AF_OWNER(timer, af_server, alarm));
}

static void stop_if_ready(af_server *server)
{
    if (server->stop_by_wall_ms && !server->stopping)
        server->stopping =
            af_closing_is_done(server) || af_wall_ms(server) >= server->stop_by_wall_ms;
}

/* Callbacks only note what has happened. The work is done here, once for each pass of the loop. */
static void on_turn(uv_check_t *check)
{
    af_server *server = AF_OWNER(check, af_server, turn);
    uint64_t start_ns = uv_hrtime();
    af_room_review(server, false);
    af_prefault_serve(server);
    stop_if_ready(server);
    if (server->cluster)
        af_cluster_review(server);
    af_connections_expire(server);
    af_connections_serve(server);
    int64_t wake_in_ms = af_hosts_serve(server);
    af_commits_flush(server);
    bool hurry = af_forks_serve(server);
    hurry |= af_checkpoints_serve(server);
    if (server->cluster)
        af_cluster_flush(server);
    af_connections_flush(server);
    af_durations_note(&server->metrics.turns, uv_hrtime() - start_ns);
    if (server->checkpoints.finished && !server->commits.writer.pending &&
        !server->checkpoints.writer.pending && (!server->cluster || af_cluster_is_idle(server))) {
        shut_down(server);
        return;
    }
    if (hurry || server->connections.ready || server->hosts.due || wake_in_ms <= 0) {
        af_server_hurry(server);
        return;
    }
    uv_idle_stop(&server->hurry);
    uv_timer_start(&server->alarm, on_alarm,
                   AF_GREATER(AF_LESSER(wake_in_ms, TICK_MS), ALARM_MS_MIN), 0);
}

/* Open connections keep the certificate that they began with. */
static void reload(af_server *server)
{
    af_error error;
    if (!server->settings->tls_certificate)
        return;
    SSL_CTX *context = af_tls_load(server->settings, &error);
    if (!context || !af_https_load(server->settings, &error)) {
        af_tls_unload(context);
        af_log("%s; keeping the last certificate", error.text);
        return;
    }
    af_tls_unload(server->connections.tls);
    server->connections.tls = context;
    af_log("read the certificate again");
}

static void on_signal(uv_signal_t *handle, int number)
{
    af_server *server = handle->data;
    if (number == SIGHUP) {
        reload(server);
        return;
    }
    if (!server->stop_by_wall_ms) {
        af_log("stopping on %s", number == SIGTERM ? "SIGTERM" : "SIGINT");
        server->stop_by_wall_ms = af_wall_ms(server) + HOMECOMING_MS;
    }
    stop_if_ready(server);
    af_notify_stopping();
}

static void start_loop(af_server *server)
{
    af_writer_start(&server->commits.writer, &server->loop);
    af_writer_start(&server->checkpoints.writer, &server->loop);
    uv_check_init(&server->loop, &server->turn);
    uv_check_start(&server->turn, on_turn);
    uv_idle_init(&server->loop, &server->hurry);
    uv_idle_start(&server->hurry, wake_up);
    uv_timer_init(&server->loop, &server->alarm);
    for (size_t i = 0; i < AF_COUNT(server->signals); i++) {
        server->signals[i].data = server;
        uv_signal_init(&server->loop, &server->signals[i]);
        uv_signal_start(&server->signals[i], on_signal, (int[]){SIGTERM, SIGINT, SIGHUP}[i]);
    }
}

static bool check_exposure(const af_server *server, const char *option, const af_address *address,
                           af_error *error)
{
    if (af_address_is_loopback(address))
        return true;
    if (!af_tokens_are_needed(&server->tokens))
        return af_fail(error, AF_CODE_INVALID,
                       "%s is beyond loopback, which needs a token; make the first with `affectd "
                       "%s --create-token NAME`",
                       option, server->cluster ? "--cluster URL" : "--data DIR");
    return server->settings->tls_certificate || server->settings->allow_plaintext ||
           af_fail(error, AF_CODE_INVALID,
                   "%s is beyond loopback, which needs TLS; give --tls-certificate and --tls-key, "
                   "or --allow-plaintext",
                   option);
}

static void end_downtime(af_server *server)
{
    af_buffer halts = {0}; /* A backup is only read, so nothing keeps these. */
    if (server->folder.is_backup)
        af_downtime_halt(server, &halts);
    af_buffer_free(&halts);
    for (af_host *host = server->hosts.by_name; host; host = host->hh.next)
        af_downtime_end(host);
}

static bool start(af_server *server, af_address *tcp, af_address *http, af_error *error)
{
    if (!(server->settings->cluster
              ? af_cluster_open(server, error)
              : af_upgrade(server, error) &&
                    af_tokens_load(&server->tokens, server->folder.state, error)) ||
        !check_exposure(server, "--listen", tcp, error) ||
        !check_exposure(server, "--http", http, error) ||
        (server->settings->tls_certificate &&
         !(server->connections.tls = af_tls_load(server->settings, error))) ||
        !af_connections_listen(server, tcp, error) || !af_http_listen(server, http, error) ||
        !(server->cluster ? af_cluster_join(server, tcp, http, error) : af_recover(server, error)))
        return false;
    end_downtime(server);
    af_room_start(server, server->settings->max_memory);
    start_loop(server);
    printf("affectd ready tcp=%s http=%s\n", af_address_text(tcp).text, af_address_text(http).text);
    fflush(stdout);
    af_notify_ready(&server->loop);
    return true;
}

void af_server_start_clock(af_server *server)
{
    uv_timeval64_t now;
    uv_gettimeofday(&now);
    server->started_wall_ms = now.tv_sec * 1000 + now.tv_usec / 1000;
    server->started_ns = uv_hrtime();
}

void af_server_free(af_server *server)
{
    af_folder_close(&server->folder);
    af_hosts_free(server);
    af_cluster_free(server);
    af_calls_free(server);
    af_tokens_free(&server->tokens);
    af_tls_unload(server->connections.tls);
    af_commits_free(&server->commits);
    free(server->checkpoints.dropped.items);
}

bool af_serve(const af_settings *settings, af_error *error)
{
    af_address tcp, http;
    af_server server = {.settings = settings};
    af_server_start_clock(&server);
    if (!af_address_read(&tcp, "--listen", settings->listen, error) ||
        !af_address_read(&http, "--http", settings->http, error) ||
        !(settings->cluster     ? af_folder_open_for_node
          : settings->read_only ? af_folder_read
                                : af_folder_open)(&server.folder, settings->data, error))
        return false;
    uv_loop_init(&server.loop);
    bool started = start(&server, &tcp, &http, error);
    if (!started)
        uv_walk(&server.loop, close_handle, NULL);
    uv_run(&server.loop, UV_RUN_DEFAULT);
    uv_loop_close(&server.loop);
    af_http_close(&server);
    af_server_free(&server);
    return started;
}
