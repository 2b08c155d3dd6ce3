/* Finds a node for each lane, finds another when that is lost, and gives up in the end. */
#pragma once

#include "clients/c/client.h"

/* Whether trying that node again might help. */
typedef enum { AF_LOSS_PASSING, AF_LOSS_LASTING } af_loss;

/* What the contacts report. A loss has its cause in client->failure. */
void af_follow_welcome(af_client *client, af_contact *contact);
void af_follow_reply(af_client *client, const AfReply *reply);
void af_follow_loss(af_client *client, af_contact *contact, af_loss loss);

/* Dials and locates for the lanes whose time has come. */
void af_follow_search(af_client *client);
/* When that next has something to do; AF_NEVER_MS if only a socket can bring it about. */
int64_t af_follow_due_ms(const af_client *client);
/* Starts to connect the common lane, due or not. It must have no node, and await none. */
void af_follow_reach_out(af_client *client);
/* Ends every connection, and fails every request with client->failure. */
void af_follow_abandon(af_client *client);
