/* Carries the daemon's own calls to other nodes, as letters in the database. A letter for a world
 * follows it from node to node, and may be run more than once. */
#pragma once

#include "server/call/inquiry.h"
#include "storage/postgres/postgres.h"

typedef struct af_letter af_letter;

typedef struct {
    af_letter *sent, *in_hand;  /* By id. */
    af_letter *visited;         /* Unsaved worlds that characters of this node are in, by epoch. */
    af_bundle letters, replies; /* To go out at the end of the turn. */
    af_letter *answered;        /* Those that `replies` are to. */
} af_post;

/* The call is finished with the reply; with NOT_FOUND if there is no such world or node; or with
 * MOVED if this node stops first. */
void af_post_to_world(af_call *call, const char *world);
void af_post_to_node(af_call *call, uint64_t node);
/* An inquiry to each node that is prompt, this one too. */
void af_post_to_all(af_call *asker, const AfRequest *request, af_heard *heard);
/* One to each node whose id that statement gives. It ends when they have answered or are gone. */
void af_post_to_selected(af_call *asker, const AfRequest *request, const char *sql);
void af_post_flush(af_server *server);
void af_post_abandon(af_server *server);
void af_post_free(af_post *post);

/* Whether that unsaved world of another node is still there. The couriers are alerted when not. */
bool af_post_visit_lasts(const af_post *post, uint64_t epoch);

/* One beat's share: prepared and delivered on the loop, and fetched on the lease's thread. */
typedef struct {
    af_buffer in_hand, visited;
    PGresult *letters, *replies, *ended;
} af_mail;

void af_mail_prepare(af_mail *mail, const af_post *post);
void af_mail_fetch(af_mail *mail, af_postgres *postgres);
void af_mail_deliver(af_server *server, af_mail *mail);
