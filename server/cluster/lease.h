/* The node's beat: it renews the lease, evicts nodes whose leases have ended, and fetches what is
 * new for this one. The loop starts each beat, so a node whose loop hangs loses its worlds. */
#pragma once

#include "server/os/writer.h"
#include "storage/postgres/postgres.h"

typedef struct af_server af_server;

typedef struct {
    af_writer writer;
    af_postgres postgres;
    uint64_t renewed_ns; /* When the last renewal that succeeded was sent. */
} af_lease;

void af_lease_start(af_server *server, uint64_t renewed_ns);
bool af_lease_holds(const af_server *server);
