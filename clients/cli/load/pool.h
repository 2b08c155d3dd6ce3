/* Thousands of connections on one thread, at a cost that does not grow with their number. */
#pragma once

#include "clients/cli/cli.h"

typedef struct {
    af_client *client;
    short watched; /* The events that epoll has for it; 0 while it is not connected. */
} af_pooled;

typedef struct {
    af_pooled *members;
    uint32_t count, unwatched;
    int epoll;
    double retry_at;
    double timer_at; /* When some client must be served, ready or not, as to judge a silence. */
} af_pool;

/* Raises the limit on open files. False after reporting that it is too low for so many. */
bool af_pool_make_room(uint32_t count);
/* False after reporting a failure. Close it either way. */
bool af_pool_open(af_pool *pool, const af_cli *cli, uint32_t count);
void af_pool_close(af_pool *pool);

/* Submits a request and sends it. False if that connection's queue is full. */
bool af_pool_submit(af_pool *pool, uint32_t member, const AfRequest *request, af_reply_fn *on_reply,
                    void *context, af_error *error);
/* Waits until a connection is ready or the time has come, and serves those that are. */
void af_pool_serve(af_pool *pool, double deadline);
