#include "clients/cli/help.h"

#include <string.h>

/* The first line follows `lead`, and the others stand beneath it. */
static void print_lines(FILE *stream, const char *lead, const char *prefix, const char *lines)
{
    const char *line = lines;
    do {
        int length = (int)strcspn(line, "\n");
        fprintf(stream, "%*s%s%s%.*s\n", (int)strlen(lead), line == lines ? lead : "", prefix,
                *prefix && length ? " " : "", length, line);
        line += length + (line[length] == '\n');
    } while (*line);
}

static void print_usage(FILE *stream, const af_verb *verb)
{
    char prefix[64];
    snprintf(prefix, sizeof prefix, "affect %s", verb->name);
    print_lines(stream, "Usage: ", prefix, verb->usage ? verb->usage : "");
}

static void print_options(FILE *stream, const char *title, const af_option *options)
{
    if (options->name)
        fprintf(stream, "\n%s:\n", title);
    for (int i = 0; i < AF_OPTIONS_MAX && options[i].name; i++) {
        char form[64];
        snprintf(form, sizeof form, "--%s %s", options[i].name,
                 options[i].value ? options[i].value : "");
        fprintf(stream, "  %-19s %s\n", form, options[i].help);
    }
}

void af_help_command(FILE *stream, const af_verb *const *verbs, const af_option *globals)
{
    fputs("affect: defines, stirs and reads the characters that affectd keeps.\n\n"
          "Usage: affect [--server HOST:PORT] [--world NAME] [--json] VERB ...\n\nVerbs:\n",
          stream);
    for (; *verbs; verbs++)
        fprintf(stream, "  %-9s %s\n", (*verbs)->name, (*verbs)->summary);
    print_options(stream, "Options, before or after the verb", globals);
    fputs("\nAFFECT_TOKEN holds the token, if the daemon wants one.\n"
          "Exit status: 0 done, 1 refused or failed, 2 wrong usage.\n"
          "`affect VERB --help` explains a verb, with an example.\n",
          stream);
}

void af_help_verb(const af_verb *verb, const af_option *globals)
{
    printf("affect %s: %s.\n\n", verb->name, verb->summary);
    print_usage(stdout, verb);
    if (verb->details) {
        putchar('\n');
        print_lines(stdout, "", "", verb->details);
    }
    print_options(stdout, "Options", verb->options);
    print_options(stdout, "Common options", globals);
    puts("\nExample:");
    print_lines(stdout, "  ", "", verb->example);
}

void af_help_hint(const af_verb *verb)
{
    if (verb) {
        print_usage(stderr, verb);
        fprintf(stderr, "`affect %s --help` says more.\n", verb->name);
    } else {
        fputs("`affect --help` lists the verbs and options.\n", stderr);
    }
}
