/* A daemon that the client knows of, and the life of its connection: looking up, dialling,
 * greeting, reading and falling silent. What comes of these is reported to follow.h. */
#pragma once

#include "clients/c/link.h"

#define AF_NEVER_MS INT64_MAX

typedef enum {
    AF_CONTACT_DOWN,
    AF_CONTACT_WANTED, /* To be dialled. */
    AF_CONTACT_LOOKING_UP,
    AF_CONTACT_DIALLING,
    AF_CONTACT_GREETING,
    AF_CONTACT_UP
} af_contact_state;

typedef struct af_contact {
    char *server; /* HOST:PORT. */
    bool given;   /* By the user. */
    bool listed;  /* By the cluster. One that is neither is forgotten once it is down. */
    af_link link;
    af_contact_state state;
    int64_t due_ms; /* Of the end of this lookup or dial, or of the silence that it is allowed. */
    uint64_t loss;  /* The number of its last; 0 if it has had none. */
} af_contact;

/* Adds the addresses of `def`, and sets up their protection. */
bool af_contacts_open(af_client *client, const af_client_def *def, af_error *error);
void af_contacts_free(af_client *client);
/* Takes in what a node says of its cluster. */
void af_contacts_learn(af_client *client, const AfPulse *pulse);
void af_contacts_sweep(af_client *client);

/* Adds it if need be. */
af_contact *af_contact_at(af_client *client, const char *server);
/* One that is up, or else the one whose last loss is longest ago. */
af_contact *af_contact_likeliest(const af_client *client);

void af_contact_dial(af_client *client, af_contact *contact);
/* Acts on its link's `ready`, and on the time. */
void af_contact_serve(af_client *client, af_contact *contact);
/* Reports nothing. */
void af_contact_hang_up(af_contact *contact);
