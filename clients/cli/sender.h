/* Turns the texts of steps into pipelined batches, and reports their mistakes in order. */
#pragma once

#include "clients/cli/cli.h"

typedef struct af_sender af_sender;

/* Where a text came from: a line of stdin, or else an argument. Both count from 1. */
typedef struct {
    bool from_stdin;
    uint64_t number;
} af_text_origin;

/* With `json`, it prints one summary at the end. */
af_sender *af_sender_open(af_client *client, bool json);
/* Blocks while too many batches are on their way. */
void af_sender_add(af_sender *sender, af_text_origin origin, const char *text, size_t size);
/* Reports a text that could not be read, in its turn. */
void af_sender_reject(af_sender *sender, af_text_origin origin, const char *reason);
/* Submits the batch at hand, however small. */
void af_sender_flush(af_sender *sender);
/* A whole batch has failed, and nothing more is sent. */
bool af_sender_stopped(const af_sender *sender);
/* Waits for every answer, frees the sender and returns the exit status. */
int af_sender_finish(af_sender *sender);
