/* What the verbs of the `affect` command share. */
#pragma once

#include <jansson.h>
#include <limits.h>
#include <stdio.h>

#include "clients/c/affect.h"

enum { AF_EXIT_DONE, AF_EXIT_FAILED, AF_EXIT_USAGE };
enum { AF_OPTIONS_MAX = 12, AF_ANY_NUMBER = INT_MAX };

typedef struct af_cli af_cli;

typedef struct {
    const char *name;  /* Without the dashes. */
    const char *value; /* As help shows it, such as "N"; NULL for a switch. */
    const char *help;
} af_option;

typedef struct {
    const char *name;
    const char *summary; /* One line, in lower case, with no full stop. */
    const char *usage;   /* What follows the verb: "FILE [--dry-run]". One form per line. */
    const char *details; /* More for its --help; may be NULL. */
    const char *example; /* Whole commands, one per line. */
    af_option options[AF_OPTIONS_MAX];
    int arguments_min, arguments_max;
    bool is_offline;   /* It could be taken to use --server and its kin, so it refuses them. */
    bool is_worldless; /* It refuses --world, and does not read AFFECT_WORLD. */
    bool takes_files;  /* Its arguments may have wildcards that the shell has left to us. */
    bool needs_linux;  /* This build lacks it. */
    /* Returns the exit status. The caller checks that stdout was written. */
    int (*run)(const af_cli *cli);
    /* In its place, for a verb that starts by connecting. The caller releases both. */
    int (*run_connected)(const af_cli *cli, af_client *client, af_arena *arena);
} af_verb;

extern const af_verb af_verb_check, af_verb_apply, af_verb_export, af_verb_send, af_verb_eval,
    af_verb_show, af_verb_list, af_verb_watch, af_verb_test, af_verb_trace, af_verb_import,
    af_verb_worlds, af_verb_drop, af_verb_digest, af_verb_sync, af_verb_load, af_verb_why,
    af_verb_memories, af_verb_choose, af_verb_associate, af_verb_describe, af_verb_instance,
    af_verb_erase, af_verb_acts, af_verb_reputation;

extern const af_verb af_verb_token, af_verb_status, af_verb_backup, af_verb_record, af_verb_replay,
    af_verb_cluster;

extern const af_verb af_verb_save, af_verb_restore, af_verb_history, af_verb_rewind;

extern const af_verb af_verb_mcp;

typedef struct {
    const af_option *option;
    const char *value;
} af_given;

/* The command line, parsed. */
struct af_cli {
    const af_verb *verb;
    const char *server, *world, *token; /* Never NULL; empty if there is none. */
    const char *tls, *tls_ca;           /* NULL if not set. `tls` is a word, such as "true". */
    bool world_is_given;                /* By --world, and not by the environment. */
    bool allow_plaintext;
    bool json;
    AfMoment at;      /* Of no kind without --at. */
    char **arguments; /* Those after the verb that are no options. */
    int argument_count;
    AF_ARRAY(af_given) given; /* The verb's options, in order. */
};

/* The value of one of the verb's options: "" for a switch, and NULL if it was not given. */
const char *af_cli_option(const af_cli *cli, const char *name);
/* The names under an option that may be repeated or list them with commas. Returns how many. */
size_t af_cli_names(const af_cli *cli, const char *name, af_arena *arena, char ***names);
/* Each leaves `value` alone if the option was not given. False after reporting wrong usage. */
bool af_cli_number(const af_cli *cli, const char *name, double low, double high, double *value);
bool af_cli_count(const af_cli *cli, const char *name, uint32_t low, uint32_t high,
                  uint32_t *value);
bool af_cli_duration(const af_cli *cli, const char *name, uint64_t *ms);

/* Appends a file, or stdin for "-", and stops soon after `bytes_max`. Returns 0 or an errno. */
int af_cli_read_file(const char *path, size_t bytes_max, af_buffer *bytes);
int af_cli_read(FILE *file, size_t bytes_max, af_buffer *bytes);

/* A connected client whose default world is cli->world, and whose reads are as of cli->at.
 * NULL after reporting why there is none. */
af_client *af_cli_connect(const af_cli *cli);
/* The same, but it reports nothing. */
af_client *af_cli_try_connect(const af_cli *cli, af_error *error);
/* Connects, runs it and releases what it was given. Returns the exit status. */
int af_cli_run_connected(const af_cli *cli, int (*run)(const af_cli *, af_client *, af_arena *));
/* As af_client_call, but NULL comes after reporting the failure. */
AfReply *af_cli_request(af_client *client, const AfRequest *request, af_arena *arena);
/* Connects, makes one call and closes. NULL after reporting the failure. */
AfReply *af_cli_call(const af_cli *cli, const AfRequest *request, af_arena *arena);
/* The world's definition as it was authored; an empty one if the daemon will not give it. */
const AfDefinition *af_cli_definition(af_client *client, af_arena *arena);
/* The answer to a query of one question, and the world's time. NULL after reporting a failure. */
const AfAnswer *af_cli_ask(af_client *client, AfQuery query, AfQuestion *question, af_arena *arena,
                           int64_t *now_ms);

/* Seconds on a clock that never jumps. */
double af_cli_seconds(void);
/* The timeout for a poll that is to end at that time, which may be INFINITY. */
int af_cli_ms_until(double seconds);

/* Prints "affect: ..." on stderr, made safe as by af_cli_print, and returns AF_EXIT_FAILED. */
int af_cli_fail(const char *format, ...) AF_PRINTF(1, 2);
/* The same, followed by the verb's usage; returns AF_EXIT_USAGE. */
int af_cli_misuse(const af_cli *cli, const char *format, ...) AF_PRINTF(2, 3);
/* As af_cli_fail, for an error in an expression: shows it, with a mark under the position. */
int af_cli_fail_in(const char *expression, const AfError *error);

/* fprintf for users' text: control characters, line ends included, and broken UTF-8 are written as
 * escapes such as \x1b. af_cli_line then ends the line. */
void af_cli_print(FILE *stream, const char *format, ...) AF_PRINTF(2, 3);
void af_cli_line(FILE *stream, const char *format, ...) AF_PRINTF(2, 3);
/* printf, for text that is safe already. */
void af_cli_out(const char *format, ...) AF_PRINTF(1, 2);
/* Until it is called with NULL, all that these functions print goes into `text`, uncoloured. */
void af_cli_capture(af_buffer *text);
/* The text as af_cli_print would write it, and the columns that such text takes on a terminal. */
char *af_cli_safe(af_arena *arena, const char *text);
int af_cli_width(const char *safe_text);

typedef enum { AF_PLAIN, AF_BOLD, AF_DIM, AF_RED, AF_GREEN, AF_YELLOW } af_colour;
/* The code that switches stdout to a colour; empty unless it is a terminal without NO_COLOR. */
const char *af_cli_colour(af_colour colour);

/* Both print one line of JSON; the second then releases its value. */
void af_cli_json(const ProtobufCMessage *message);
void af_cli_json_take(json_t *json);
/* Unless one of those has been called, prints what went to stderr as {"error": {"message": ...}}.
 */
void af_cli_json_failure(void);
/* "0.3", "true" or a word, without the noise of single precision. */
const char *af_cli_value(af_arena *arena, const AfValue *value);
