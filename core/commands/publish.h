/* Applies a batch of events in order. A refused event does not stop the rest. The job's cursor
 * is the next event, so a batch that pauses goes on from there. A replay keeps the journalled
 * refusals and does not try those events again. */
#pragma once

#include "core/commands/job.h"
#include "proto/wire/error.h"

bool af_publish(af_job *job, const AfPublish *request, af_error *error);
