/* Takes an erased name out of the texts of an answer that is kept for a resend. */
#pragma once

#include "affect/v1/protocol.pb-c.h"

/* In place, and no text changes its length. */
void af_reply_blot(AfReply *reply, const char *name);
