#include "server/os/settings.h"

#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <string.h>

#include "proto/forms/scalar.h"
#include "proto/wire/limits.h"
#include "proto/wire/lookalikes.h"
#include "proto/wire/words.h"
#include "server/os/cgroup.h"

enum { SIZE_MIN = 16 << 20, LEASE_MS = 3000, LEASE_MS_MIN = 500, LEASE_MS_MAX = 600000 };
enum { THREADS_MAX = 1024 };

typedef enum { TEXT, SWITCH, SIZE, COUNT, DURATION } setting_type;

typedef struct {
    const char *name, *value;
    setting_type type;
    size_t offset;
    const char *help;
} setting;

#define AT(member) offsetof(af_settings, member)

static const setting table[] = {
    {"data", "DIR", TEXT, AT(data), "where the worlds are kept; made if it is missing"},
    {"listen", "HOST:PORT", TEXT, AT(listen), "the game protocol (default 127.0.0.1:7370)"},
    {"http", "HOST:PORT", TEXT, AT(http), "the HTTP interface (default 127.0.0.1:7371)"},
    {"tls-certificate", "FILE", TEXT, AT(tls_certificate), "a PEM chain; SIGHUP reads it again"},
    {"tls-key", "FILE", TEXT, AT(tls_key), "its private key"},
    {"allow-plaintext", NULL, SWITCH, AT(allow_plaintext), "listen beyond loopback without TLS"},
    {"max-memory", "SIZE", SIZE, AT(max_memory), "such as 4G (default: 80% of what there is)"},
    {"max-connections", "N", COUNT, AT(max_connections), "default 65536, or what open files allow"},
    {"threads", "N", COUNT, AT(threads), "how many run worlds (default: one for each core)"},
    {"history", "DURATION", DURATION, AT(history_ms),
     "how far back each world can go, or off (default 7d)"},
    {"max-history", "SIZE", SIZE, AT(max_history), "the most disk that this may take (default 4G)"},
    {"cluster", "URL", TEXT, AT(cluster), "be a node of the cluster in this PostgreSQL database"},
    {"advertise", "HOST:PORT", TEXT, AT(advertise), "where clients reach it (default: --listen)"},
    {"lease-ms", "N", COUNT, AT(lease_ms),
     "how long a silent node keeps its worlds (default 3000)"},
    {"config", "FILE", TEXT, AT(config), "lines of NAME = VALUE, for the settings above"},
    {"read-only", NULL, SWITCH, AT(read_only),
     "serve a backup or a stopped daemon's folder, and change nothing"},
    {"verify", NULL, SWITCH, AT(verify), "check a folder or a backup, then exit"},
    {"restore", "FILE", TEXT, AT(restore),
     "fill the folder or the cluster from a backup, then exit"},
    {"overwrite", NULL, SWITCH, AT(overwrite), "with --restore: replace the data that is there"},
    {"save", "WORLD", TEXT, AT(save),
     "write one world of a backup or a folder to stdout, then exit"},
    {"create-token", "NAME", TEXT, AT(create_token), "print a new admin token, then exit"},
    {"help", NULL, SWITCH, AT(help), "print this"},
    {"version", NULL, SWITCH, AT(version), "print the release"},
};

static bool is_lasting(const setting *row)
{
    return row->offset < AT(config);
}

static bool read_number(const setting *row, const char *text, uint64_t *number, af_error *error)
{
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    const char *units = "KMGT",
               *unit = row->type == SIZE && *end ? strchr(units, *end & ~0x20) : NULL;
    unsigned shift = unit && *unit ? 10 * (unsigned)(unit - units + 1) : 0;
    bool ends =
        !*end ||
        (shift && (!end[1] || strcasecmp(end + 1, "B") == 0 || strcasecmp(end + 1, "iB") == 0));
    if (*text < '1' || *text > '9' || errno || !ends || *number > UINT64_MAX >> shift)
        return af_fail(error, AF_CODE_INVALID, "%s is \"%s\"; write %s", row->name, text,
                       row->type == SIZE ? "a size, such as 512M or 4G" : "a whole number above 0");
    *number <<= shift;
    return row->type != SIZE || *number >= SIZE_MIN ||
           af_fail(
               error, AF_CODE_INVALID,
               "%s is \"%s\", which is under 16M; write a size with its unit, such as 512M or 4G",
               row->name, text);
}

static bool read_duration(const setting *row, const char *text, uint64_t *ms, af_error *error)
{
    *ms = 0;
    if (af_same_keyword(text, "off") || strcmp(text, "0") == 0)
        return true;
    return (af_duration_parse(row->name, text, ms, error) && *ms <= AF_TIME_MS_MAX &&
            (!*ms || *ms >= AF_SECOND_MS)) ||
           af_fail(error, AF_CODE_INVALID,
                   "%s is \"%s\"; write a duration of 1s or more, such as 12h or 7d, or off",
                   row->name, text);
}

static bool set(af_settings *settings, const setting *row, const char *text, af_error *error)
{
    void *place = (char *)settings + row->offset;
    if (row->type == SIZE || row->type == COUNT)
        return read_number(row, text, place, error);
    if (row->type == DURATION)
        return read_duration(row, text, place, error);
    if (row->type == TEXT)
        *(const char **)place = text;
    else if (!(*(bool *)place = af_same_keyword(text, "true")) && !af_same_keyword(text, "false"))
        return af_fail(error, AF_CODE_INVALID, "%s is \"%s\"; write true or false", row->name,
                       text);
    return true;
}

static char *trimmed(char *text)
{
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length && strchr(" \t\r\n", text[length - 1]))
        length--;
    if (length >= 2 && (*text == '"' || *text == '\'') && text[length - 1] == *text) {
        text++;
        length -= 2;
    }
    text[length] = '\0';
    return text;
}

/* "max-memory" is AFFECTD_MAX_MEMORY. */
static af_word variable_of(const char *name)
{
    af_word variable = {"AFFECTD_"};
    for (size_t i = 0, at = strlen(variable.text); name[i] && at + 1 < sizeof variable.text; i++)
        variable.text[at++] =
            name[i] == '-' ? '_'
                           : (char)(name[i] >= 'a' && name[i] <= 'z' ? name[i] & ~0x20 : name[i]);
    return variable;
}

static bool read_line(af_settings *settings, char *line, af_error *error)
{
    char *equals = strchr(line, '=');
    if (!*line || *line == '#')
        return true;
    if (!equals)
        return af_fail(error, AF_CODE_INVALID, "write NAME = VALUE");
    char *value = equals + 1 + strspn(equals + 1, " \t");
    bool quoted = (*value == '"' || *value == '\'') && value[strlen(value) - 1] == *value;
    if (!quoted && (strstr(equals, " #") || strstr(equals, "\t#")))
        return af_fail(error, AF_CODE_INVALID,
                       "put a comment on a line of its own, or quote a value that holds a #");
    *equals = '\0';
    af_speller speller = {.word = trimmed(line)};
    const af_lookalike *pasted = af_lookalike_within(speller.word);
    if (pasted || (pasted = af_lookalike_around(value)))
        return af_fail(error, AF_CODE_INVALID, "this line has %s", pasted->advice);
    for (const setting *row = table; is_lasting(row); row++) {
        if (strcmp(variable_of(row->name).text, variable_of(speller.word).text) == 0)
            return set(settings, row, trimmed(value), error);
        af_speller_offer(&speller, row->name);
    }
    return af_fail(error, AF_CODE_INVALID, "unknown setting \"%s\"%s", speller.word, speller.hint);
}

static bool read_file(af_settings *settings, const char *path, af_arena *arena, af_error *error)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return af_fail(error, AF_CODE_INVALID, "cannot read %s: %s", path, strerror(errno));
    char *line = NULL;
    bool ok = true;
    ssize_t length;
    for (size_t number = 1, capacity = 0; ok && (length = getline(&line, &capacity, file)) >= 0;
         number++) {
        const char *text = line + (number == 1 && strncmp(line, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
        if (strlen(line) < (size_t)length)
            ok =
                af_fail(error, AF_CODE_INVALID,
                        "%s:%zu:1: it holds a NUL, as UTF-16 does; save it as UTF-8", path, number);
        else if (!read_line(settings, trimmed(af_arena_text(arena, text)), error))
            ok = af_fail(error, AF_CODE_INVALID, "%s:%zu:1: %s", path, number, error->text);
    }
    ok = ok && (!ferror(file) ||
                af_fail(error, AF_CODE_INVALID, "cannot read %s: %s", path, strerror(errno)));
    free(line);
    fclose(file);
    return ok;
}

static bool read_flags(af_settings *settings, int argc, char **argv, af_error *error)
{
    struct option options[AF_COUNT(table) + 1] = {{0}};
    for (size_t i = 0; i < AF_COUNT(table); i++)
        options[i] = (struct option){table[i].name,
                                     table[i].value ? required_argument : no_argument, NULL, 0};
    optind = opterr = 0;
    for (int row, option; (option = getopt_long(argc, argv, ":h", options, &row)) != -1;) {
        settings->help |= option == 'h';
        if (option == '?' || option == ':')
            return af_fail(error, AF_CODE_INVALID, "%s %s; try `affectd --help`", argv[optind - 1],
                           option == ':' ? "needs a value" : "is no option");
        if (!option && !set(settings, &table[row], optarg ? optarg : "true", error))
            return false;
    }
    return optind == argc || af_fail(error, AF_CODE_INVALID,
                                     "\"%s\" is no option; try `affectd --help`", argv[optind]);
}

static bool check_cluster(const af_settings *settings, af_error *error)
{
    if (settings->advertise && !settings->cluster)
        return af_fail(error, AF_CODE_INVALID, "--advertise goes with --cluster URL");
    if (settings->cluster && !*settings->cluster)
        return af_fail(error, AF_CODE_INVALID, "--cluster is empty; give the database's URL");
    return af_check_range("lease-ms", (double)settings->lease_ms, LEASE_MS_MIN, LEASE_MS_MAX,
                          error);
}

bool af_settings_read(af_settings *settings, int argc, char **argv, af_arena *arena,
                      af_error *error)
{
    uint64_t cores = af_cgroup_cores();
    *settings = (af_settings){.listen = "127.0.0.1:7370",
                              .http = "127.0.0.1:7371",
                              .threads = AF_LESSER(cores, THREADS_MAX),
                              .lease_ms = LEASE_MS,
                              .history_ms = 7 * AF_DAY_MS,
                              .max_history = UINT64_C(4) << 30,
                              .config = getenv("AFFECTD_CONFIG"),
                              .arguments = argv};
    if (!read_flags(settings, argc, argv, error) ||
        (settings->config && !read_file(settings, settings->config, arena, error)))
        return false;
    for (const setting *row = table; is_lasting(row); row++) {
        const char *text = getenv(variable_of(row->name).text);
        if (text && *text && !set(settings, row, text, error))
            return false;
    }
    if (!read_flags(settings, argc, argv, error))
        return false;
    if (!settings->tls_certificate != !settings->tls_key)
        return af_fail(error, AF_CODE_INVALID, "give both --tls-certificate and --tls-key");
    if (settings->overwrite && !settings->restore)
        return af_fail(error, AF_CODE_INVALID, "--overwrite goes with --restore FILE");
    if (settings->read_only + settings->verify + (settings->restore != NULL) +
            (settings->save != NULL) + (settings->create_token != NULL) >
        1)
        return af_fail(
            error, AF_CODE_INVALID,
            "give only one of --read-only, --verify, --restore, --save and --create-token");
    if (!check_cluster(settings, error) ||
        !af_check_range("threads", (double)settings->threads, 1, THREADS_MAX, error))
        return false;
    /* These look at a file, whatever the daemon's configuration says. */
    settings->cluster =
        settings->read_only || settings->verify || settings->save ? NULL : settings->cluster;
    return settings->help || settings->version ||
           (settings->cluster && (settings->restore || settings->create_token)) ||
           (settings->data && *settings->data) ||
           af_fail(error, AF_CODE_INVALID, "--data DIR is required; try `affectd --help`");
}

void af_settings_print_help(void)
{
    puts("Usage: affectd --data DIR [OPTION]...\n\nServes the emotions, moods and memories of a "
         "game's characters.\n");
    for (size_t i = 0; i < AF_COUNT(table); i++) {
        af_word flag;
        snprintf(flag.text, sizeof flag.text, "--%s %s", table[i].name,
                 table[i].value ? table[i].value : "");
        printf("  %-24s%s\n", flag.text, table[i].help);
    }
    puts("\nThose up to --config may also be set in the environment, as in AFFECTD_MAX_MEMORY=4G.\n"
         "Port 0 picks a free port. Listening beyond loopback needs a token and TLS. Once it "
         "serves,\n"
         "it prints `affectd ready tcp=HOST:PORT http=HOST:PORT`. SIGTERM or SIGINT stops it "
         "cleanly.\n\n"
         "Example: affectd --data ./data --listen 127.0.0.1:7370");
}
