#include "server/server.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "server/cluster/cluster.h"
#include "server/front/http/https.h"
#include "server/front/single.h"
#include "server/os/log.h"
#include "server/os/notify.h"
#include "server/os/signals.h"
#include "server/os/tls.h"
#include "server/turns/closing.h"
#include "server/turns/downtime.h"

enum { TICK_MS = 100, ALARM_MS_MIN = 2, HOMECOMING_MS = 5000 };

static void close_handle(uv_handle_t *handle, void *context)
{
    (void)context;
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

static void shut_down(af_server *server)
{
    for (const af_host *host = server->hosts.by_name; host; host = host->hh.next) {
        if (host->summary.defined && !host->summary.saved)
            af_log("deleted the world \"%s\": it is not saved, and the daemon stops", host->name);
        else if (host->away)
            af_log("gave up a long job in the world \"%s\"; all that it had acknowledged is kept",
                   host->name);
    }
    af_connections_close(&server->connections);
    server->http.is_stopped = true;
    af_writer_stop(&server->commits.writer);
    af_writer_stop(&server->checkpoints.writer);
    af_writer_stop(&server->archive.writer);
    af_writer_stop(&server->turns.shifts.workers);
    if (!server->checkpoints.abandons_jobs)
        af_writer_stop(&server->turns.long_jobs.threads);
    server->placement->stop(server->placement);
    uv_walk(&server->loop.uv, close_handle, NULL);
    if (server->checkpoints.abandons_jobs) { /* Their threads cannot be stopped. */
        af_folder_close(&server->folder);
        _exit(EXIT_SUCCESS);
    }
}

static void on_alarm(uv_timer_t *timer)
{
    af_loop_hurry(&AF_OWNER(timer, af_server, alarm)->loop);
}

static void stop_if_ready(af_server *server)
{
    if (server->loop.stop_by_wall_ms && !server->loop.stopping)
        server->loop.stopping = af_closing_is_done(&server->hosts) ||
                                af_wall_ms(&server->loop) >= server->loop.stop_by_wall_ms;
}

static bool are_threads_idle(const af_server *server)
{
    return !server->commits.writer.pending && !server->checkpoints.writer.pending &&
           !server->archive.writer.pending && !server->turns.shifts.workers.pending &&
           (!server->turns.long_jobs.threads.pending || server->checkpoints.abandons_jobs) &&
           server->placement->is_idle(server->placement);
}

/* Callbacks only note what has happened. The work is done here, once for each pass of the loop. */
static void on_pass(uv_check_t *check)
{
    af_server *server = AF_OWNER(check, af_server, pass);
    af_placement *placement = server->placement;
    uint64_t start_ns = uv_hrtime();
    af_capacity_review(&server->capacity, false);
    af_prefault_serve(&server->prefault, &server->loop, server->commits.bytes,
                      af_capacity_memory_left(&server->capacity));
    stop_if_ready(server);
    placement->begin_pass(placement);
    af_connections_expire(&server->connections);
    af_intake_serve(&server->intake);
    int64_t wake_in_ms = af_turns_serve(&server->turns);
    int64_t flush_in_ms = af_commits_flush(&server->commits);
    bool hurry = af_past_serve(&server->past);
    hurry |= af_checkpoints_serve(&server->checkpoints);
    af_archive_serve(&server->archive);
    placement->end_pass(placement);
    af_connections_flush(&server->connections);
    af_durations_note(&server->metrics.turns, uv_hrtime() - start_ns);
    if (server->checkpoints.finished && are_threads_idle(server)) {
        shut_down(server);
        return;
    }
    if (hurry || server->connections.ready || server->hosts.due || wake_in_ms <= 0) {
        af_loop_hurry(&server->loop);
        return;
    }
    uv_idle_stop(&server->loop.hurry);
    int64_t sleep_ms = AF_GREATER(AF_LESSER(wake_in_ms, TICK_MS), ALARM_MS_MIN);
    if (server->checkpoints.upkeep.state.result == AF_TIDY_MORE)
        sleep_ms = ALARM_MS_MIN;
    uv_timer_start(&server->alarm, on_alarm, AF_LESSER(flush_in_ms, sleep_ms), 0);
}

/* Open connections keep the certificate that they began with. */
static void on_hangup(uv_signal_t *handle, int number)
{
    (void)number;
    af_server *server = AF_OWNER(handle, af_server, hangup);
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

static void on_stop(uv_async_t *handle)
{
    af_server *server = AF_OWNER(handle, af_server, stop);
    af_log("stopping on %s", af_signals_stop_asked());
    server->loop.stop_by_wall_ms = af_wall_ms(&server->loop) + HOMECOMING_MS;
    stop_if_ready(server);
    af_notify_stopping();
}

static void start_loop(af_server *server)
{
    af_writer_start(&server->commits.writer, &server->loop.uv);
    af_writer_start(&server->checkpoints.writer, &server->loop.uv);
    af_writer_start(&server->archive.writer, &server->loop.uv);
    af_writer_start_many(&server->turns.shifts.workers, &server->loop.uv, server->loop.threads - 1);
    af_writer_start_many(&server->turns.long_jobs.threads, &server->loop.uv, 0);
    uv_check_init(&server->loop.uv, &server->pass);
    uv_check_start(&server->pass, on_pass);
    uv_idle_init(&server->loop.uv, &server->loop.hurry);
    af_loop_hurry(&server->loop);
    uv_timer_init(&server->loop.uv, &server->alarm);
    uv_signal_init(&server->loop.uv, &server->hangup);
    uv_signal_start(&server->hangup, on_hangup, SIGHUP);
    af_signals_hold_hangup(false);
    uv_async_init(&server->loop.uv, &server->stop, on_stop);
    af_signals_forward(&server->stop);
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
                       option, server->settings->cluster ? "--cluster URL" : "--data DIR");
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
        af_downtime_halt(&server->hosts, &server->folder, &halts);
    af_buffer_free(&halts);
    for (af_host *host = server->hosts.by_name; host; host = host->hh.next)
        af_downtime_end(host);
}

static bool start(af_server *server, af_address *tcp, af_address *http, af_error *error)
{
    if (!server->placement->open(server->placement, error) ||
        !check_exposure(server, "--listen", tcp, error) ||
        !check_exposure(server, "--http", http, error) ||
        (server->settings->tls_certificate &&
         !(server->connections.tls = af_tls_load(server->settings, error))) ||
        !af_connections_listen(&server->connections, tcp, server->settings->max_connections,
                               AF_HTTP_CONNECTIONS_MAX, error) ||
        !af_http_listen(&server->http, server->settings, http, error) ||
        !server->placement->start(server->placement, tcp, http, error))
        return false;
    end_downtime(server);
    af_capacity_start(&server->capacity, server->settings->max_memory);
    af_archive_start(&server->archive, &server->folder, server->commits.covered);
    start_loop(server);
    printf("affectd ready tcp=%s http=%s\n", af_address_text(tcp).text, af_address_text(http).text);
    fflush(stdout);
    af_notify_ready(&server->loop.uv);
    return true;
}

static void wire_storage(af_server *server)
{
    bool read_only = server->settings->read_only;
    server->capacity = (af_capacity){.loop = &server->loop,
                                     .folder = &server->folder,
                                     .connections = &server->connections,
                                     .read_only = read_only};
    server->archive = (af_archive){.hosts = &server->hosts,
                                   .capacity = &server->capacity,
                                   .keep_ms = (int64_t)server->settings->history_ms,
                                   .bytes_max = server->settings->max_history,
                                   .inbox_mutex = PTHREAD_MUTEX_INITIALIZER};
    server->commits = (af_commits){.archive = &server->archive,
                                   .loop = &server->loop,
                                   .folder = &server->folder,
                                   .capacity = &server->capacity,
                                   .connections = &server->connections,
                                   .metrics = &server->metrics,
                                   .read_only = read_only};
    server->checkpoints =
        (af_checkpoints){.loop = &server->loop,
                         .folder = &server->folder,
                         .tokens = &server->tokens,
                         .hosts = &server->hosts,
                         .capacity = &server->capacity,
                         .commits = &server->commits,
                         .archive = &server->archive,
                         .purges = &server->purges,
                         .projection = &server->projection,
                         .upkeep.commits = &server->commits,
                         .pacing = {.hosts = &server->hosts, .commits = &server->commits}};
    server->purges.checkpoints = server->projection.checkpoints = &server->checkpoints;
}

static void wire_requests(af_server *server)
{
    server->calls.metrics = &server->metrics;
    server->connections.loop = &server->loop;
    server->hosts = (af_hosts){
        .loop = &server->loop, .calls = &server->calls, .connections = &server->connections};
    af_past_init(&server->past, &server->checkpoints);
    server->turns = (af_turns){.hosts = &server->hosts,
                               .past = &server->past,
                               .capacity = &server->capacity,
                               .commits = &server->commits,
                               .checkpoints = &server->checkpoints,
                               .purges = &server->purges,
                               .metrics = &server->metrics};
    af_turns_init(&server->turns);
    server->token_requests = (af_token_requests){.tokens = &server->tokens,
                                                 .connections = &server->connections,
                                                 .checkpoints = &server->checkpoints};
    server->monitor = (af_monitor){.hosts = &server->hosts,
                                   .connections = &server->connections,
                                   .capacity = &server->capacity,
                                   .checkpoints = &server->checkpoints,
                                   .metrics = &server->metrics};
    server->intake = (af_intake){.connections = &server->connections,
                                 .calls = &server->calls,
                                 .capacity = &server->capacity,
                                 .turns = &server->turns,
                                 .checkpoints = &server->checkpoints,
                                 .token_requests = &server->token_requests,
                                 .monitor = &server->monitor};
    server->http = (af_http){.connections = &server->connections,
                             .tokens = &server->tokens,
                             .monitor = &server->monitor};
}

void af_server_init(af_server *server, const af_settings *settings)
{
    *server =
        (af_server){.settings = settings, .loop.threads = settings->threads, .folder.lock = -1};
    wire_storage(server);
    wire_requests(server);
    server->placement = settings->cluster
                            ? af_cluster_create(settings, &server->folder, &server->checkpoints,
                                                &server->token_requests)
                            : af_single_create(settings, &server->folder, &server->checkpoints);
    server->http.placement = server->intake.placement = server->checkpoints.placement =
        server->commits.placement = server->hosts.placement = server->placement;
}

void af_server_free(af_server *server)
{
    af_past_free(&server->past);
    af_archive_free(&server->archive);
    af_folder_close(&server->folder);
    af_hosts_free(&server->hosts);
    server->placement->free(server->placement);
    af_calls_free(&server->calls);
    af_tokens_free(&server->tokens);
    af_tls_unload(server->connections.tls);
    af_commits_free(&server->commits);
    af_checkpoints_free(&server->checkpoints);
}

bool af_serve(const af_settings *settings, af_error *error)
{
    af_address tcp, http;
    if (!af_address_read(&tcp, "--listen", settings->listen, error) ||
        !af_address_read(&http, "--http", settings->http, error))
        return false;
    af_signals_watch();
    af_server server;
    af_server_init(&server, settings);
    af_loop_start_clock(&server.loop);
    uv_loop_init(&server.loop.uv);
    bool started = start(&server, &tcp, &http, error);
    if (!started)
        uv_walk(&server.loop.uv, close_handle, NULL);
    uv_run(&server.loop.uv, UV_RUN_DEFAULT);
    uv_loop_close(&server.loop.uv);
    af_http_close(&server.http);
    af_server_free(&server);
    return started;
}
