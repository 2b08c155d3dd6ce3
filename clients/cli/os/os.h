/* All that the command does differently on Linux and on Windows. Text and paths are UTF-8 on both.
 * A function that fails sets errno. */
#pragma once

#include "clients/c/affect.h"

/* Sets up stdin, stdout and stderr to carry bytes as they are. Call it first. */
void af_os_start(void);
/* What the shell has plainly done wrong to the command line, and what to type; else NULL. */
const char *af_os_quoting_mistake(void);
/* What to do if no daemon answers. */
extern const char af_os_daemon_advice[];
/* Whether stdout is a terminal that takes the codes for colours. */
bool af_os_shows_colours(void);
/* Has Ctrl-C and the other requests to end call `handler`, once each, unless they are being
 * ignored. It may be called on another thread. */
void af_os_catch_endings(void (*handler)(int));

/* Waits for stdin, but no longer than a client with that `wait` can be left alone. True if
 * af_os_read_input will not block. */
bool af_os_await_input(af_wait wait);
/* Reads stdin without stdio. Returns the number of bytes, 0 at the end, or -1. */
ptrdiff_t af_os_read_input(void *bytes, size_t capacity);

/* What follows the folders in a path. */
const char *af_os_file_name(const char *path);
bool af_os_is_absolute(const char *path);
/* What to put between that folder and a name in it. */
const char *af_os_separator(const char *folder);

typedef struct {
    size_t n_names;
    char **names;
} af_file_names;

/* Appends the files that an argument stands for, where the shell leaves wildcards to the program;
 * else the argument itself. False if wildcards match nothing. */
bool af_os_expand(af_arena *arena, char *argument, af_file_names *paths);
/* Appends the names in a folder, less the hidden ones. */
bool af_os_list(af_arena *arena, const char *folder, af_file_names *names);

typedef struct {
    uint64_t device, number; /* Some network drives number everything 0. */
} af_folder_id;

/* It follows links. All the paths to a folder give the same id. */
bool af_os_is_folder(const char *path, af_folder_id *id);

typedef enum { AF_NO_FILE, AF_PLAIN_FILE, AF_OTHER_FILE } af_file_kind;
/* A link, a folder and a device are of the other kind. */
af_file_kind af_os_file_kind(const char *path);

/* Replaces the XXXXXX at the end of `path`, and creates that file to append to. It can be renamed
 * and removed while it is open. Returns its descriptor, or -1. */
int af_os_create_temporary(char *path);
bool af_os_truncate(int fd, uint64_t size);
bool af_os_sync(int fd);
/* Within one folder. The new name is on disk when it returns. */
bool af_os_rename(const char *from, const char *to, bool replace);
