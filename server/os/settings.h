/* Settings come from flags, then the environment, then a file, through one table. */
#pragma once

#include "proto/wire/error.h"

typedef struct {
    const char *data, *listen, *http, *tls_certificate, *tls_key, *cluster, *advertise;
    bool allow_plaintext;
    uint64_t max_memory, max_connections, threads, lease_ms;
    uint64_t history_ms, max_history;

    /* Flags alone. */
    const char *config, *restore, *save, *create_token;
    bool read_only, verify, overwrite, help, version;
    char **arguments; /* The program's. */
} af_settings;

/* Its texts are in the arena, or the arguments themselves. */
bool af_settings_read(af_settings *settings, int argc, char **argv, af_arena *arena,
                      af_error *error);
void af_settings_print_help(void);
