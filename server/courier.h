/* Carries characters between worlds. Each stage is a command in its own world's journal, and the
 * next follows once that is durable, so after a crash a move simply goes on. An arrival has a
 * ticket, so it happens once. */
#pragma once

#include "server/host.h"

/* Sends off those who have left, and brings back those whose unsaved world has gone. */
void af_courier_serve(af_host *host);
/* Has every world with someone away look at them again. */
void af_courier_alert(af_server *server);
/* True if the call now waits for its moves; it goes on through af_call_durable. */
bool af_courier_await(af_call *call);
/* The host has a new, empty world. */
void af_courier_reset(af_host *host);
