/* The engine's public face. The engine has no socket, file, clock or thread: time is an
 * argument, and a world may be used from any thread, by one at a time.
 *
 * Start with lifecycle.h, which makes a world, and job.h, which runs a request in it. Nothing
 * inside core/ includes this header. */
#pragma once

#include "core/base/heap.h"
#include "core/base/map.h"
#include "core/commands/compile/lifecycle.h"
#include "core/commands/envelope.h"
#include "core/commands/events/event_kind.h"
#include "core/commands/fork.h"
#include "core/commands/job.h"
#include "core/commands/load.h"
#include "core/commands/moves/arrival.h"
#include "core/commands/moves/departures.h"
#include "core/commands/remote_amends.h"
#include "core/commands/snapshot_size.h"
#include "core/commands/sweeping.h"
#include "core/local/local.h"
#include "core/past/aliases/aliases.h"
#include "core/past/chronicle/chronicle.h"
#include "core/past/old_names.h"
#include "core/past/save.h"
#include "core/past/shipping.h"
#include "core/past/stop.h"
#include "core/past/succession/succession.h"
#include "core/streams/outbox.h"
#include "core/world/clock.h"
#include "core/world/saving/snapshot.h"
#include "core/world/tickets.h"
#include "core/world/travel/lineage.h"
#include "core/world/types/gauge.h"
