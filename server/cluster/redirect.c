#include "server/cluster/redirect.h"

AfPlace af_place_of(const PGresult *rows)
{
    AfPlace place = AF_PLACE__INIT;
    place.address = PQgetvalue(rows, 0, 0);
    place.http = PQgetvalue(rows, 0, 1);
    return place;
}

const char *af_moved_text(af_arena *arena, const char *world, const AfPlace *place)
{
    return *place->address
               ? af_arena_printf(arena, "the world \"%s\" lives at %s", world, place->address)
               : af_arena_printf(arena, "the world \"%s\" is changing nodes; try again", world);
}

void af_call_place(af_call *call, const AfPlace *place)
{
    af_call_frame_as(call, AF_REPLY__KIND_PLACE, place);
    af_call_finish(call);
}

void af_turn_away(af_connection *connection, uint64_t id, const AfPlace *place, const char *why)
{
    if (connection->turned_away || connection->closing)
        return;
    connection->turned_away = true;
    if (connection->relay && !id && connection->calls) { /* HTTP then says that it is unknown. */
        af_connection_close(connection);
        return;
    }
    AfError error = AF_ERROR__INIT;
    error.code = AF_CODE_MOVED;
    error.message = (char *)why;
    error.place = (AfPlace *)place;
    AfReply reply = AF_REPLY__INIT;
    reply.id = id;
    reply.kind_case = AF_REPLY__KIND_ERROR;
    reply.error = &error;
    af_frame_append(&connection->output, &reply.base);
    af_connection_end(connection);
}

void af_call_turn_away(af_call *call, const AfPlace *place, const char *why)
{
    af_turn_away(af_connection_of(call), call->request->id, place, why);
    af_connection_of(call)->turned_away =
        true; /* Even a closed one: its later calls must not run. */
    af_call_finish(call);
}
