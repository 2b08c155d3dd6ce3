/* Finds out what a request needs from worlds other than its own: whether its moves could arrive,
 * and the definition that an instance inherits. Each such world is sent a question, wherever it is,
 * and answers in its own turn after the calls that it already has. No world is read out of its
 * turn. */
#pragma once

#include "server/worlds/host.h"

/* False if the call must wait for its inquiries. Call it again once they are answered. */
bool af_peers_consult(af_hosts *hosts, af_call *call, const char *world);

bool af_request_is_question(const AfRequest *request);
/* Answers and finishes such a call. */
void af_peers_answer(const af_host *host, af_call *call);
