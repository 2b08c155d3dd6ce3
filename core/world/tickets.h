/* Makes a resent command take effect only once. A client numbers its commands with tickets,
 * and the world keeps each answer until the client says that it has it. A command whose
 * answer may have been dropped is reported as forgotten, and never taken for a new one. */
#pragma once

#include "affect/v1/protocol.pb-c.h"
#include "core/base/table.h"
#include "core/world/types/handle.h"

extern const af_table_type af_tickets_type;

typedef enum { AF_TICKET_NEW, AF_TICKET_ANSWERED, AF_TICKET_FORGOTTEN } af_ticket_status;

/* On AF_TICKET_ANSWERED, `answer` is the encoded Reply. */
af_ticket_status af_ticket_look_up(const af_world *world, const char *client,
                                   const AfTicket *ticket, af_reader *answer);
void af_ticket_record(af_world *world, const char *client, const AfTicket *ticket,
                      af_reader answer);
/* Whether a DropWorld is a resend that was meant for an earlier world of this name. */
bool af_drop_is_stale(const af_world *world, const char *client, const AfTicket *ticket,
                      int64_t wall_ms);

/* Gives each kept answer, as an encoded Reply. */
void af_tickets_visit(const af_world *world, void (*visit)(void *context, af_reader answer),
                      void *context);
/* Whether a kept answer has that text in it. */
bool af_tickets_mention(const af_world *world, const char *name);
/* Takes an erased name out of the refusals that are kept. */
void af_tickets_scrub(af_world *world, const char *name);
/* Forgets the clients whose ids begin so, as if it had never heard of them. */
void af_tickets_forget(af_world *world, const char *prefix);
/* Replaces its tickets with copies of the other world's. */
void af_tickets_take_over(af_world *world, const af_world *other);
/* Frees all but the table. */
void af_tickets_free(af_world *world);
