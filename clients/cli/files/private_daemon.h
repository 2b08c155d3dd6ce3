/* An affectd of the command's own, on a free loopback port and a temporary folder. Neither the
 * process nor the folder outlasts the command, however that ends.
 * Whatever fails here is reported on stderr, with what the daemon wrote there. */
#pragma once

#include <stdio.h>
#include <sys/types.h>

#include "clients/c/affect.h"

/* All zeroes is a closed one. */
typedef struct {
    af_client *client; /* NULL while it is not running. A restart makes a new one. */
    pid_t pid, janitor;
    int lifeline; /* The janitor removes the folder once nobody holds this open. */
    FILE *output;
    char *folder;
} af_private_daemon;

/* Close it even if this fails. */
bool af_private_daemon_open(af_private_daemon *daemon);
/* Kills or stops it, and starts it again on the same data. */
bool af_private_daemon_restart(af_private_daemon *daemon, bool crashes);
/* False if it had died, or did not stop cleanly. */
bool af_private_daemon_close(af_private_daemon *daemon);

/* Runs the same program for a job that ends by itself, and appends what it prints. */
bool af_run_affectd(char *const *arguments, af_buffer *output);
