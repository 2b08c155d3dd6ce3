/* Carries characters between worlds. Each stage is a command in its own world's journal, and the
 * next follows once that is durable, so after a crash a move simply goes on. An arrival has a
 * ticket, so it happens once. */
#pragma once

#include "server/worlds/host.h"

/* Delivers the characters who have left, and brings back those who visited an unsaved world that
 * has gone. */
void af_courier_serve(af_host *host);
/* True if the call now waits for its moves, after which it goes on with `then`. */
bool af_courier_await(af_hosts *hosts, af_call *call, af_then *then, void *context);
/* Whether all who have left are settled, and no frozen copy is a visitor's only saved one. */
bool af_courier_is_idle(af_host *host);
/* Has the world's visitors leave for home. */
void af_courier_evacuate(af_host *host);
