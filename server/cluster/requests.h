/* Requests about the whole cluster. */
#pragma once

#include "server/call/call.h"

/* True if it has taken a client's call; the rest go as they do in a single daemon. */
bool af_cluster_dispatch(af_call *call);
/* This node's share of one, which has come as a letter. */
void af_node_answer(af_call *call);
/* Finishes the call with that place. */
void af_call_place(af_call *call, const AfPlace *place);
