#include "server/os/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

void af_log(const char *format, ...)
{
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *at = line; *at; at++) {
        if (*at == '\xc2' && at[1] && (unsigned char)at[1] < 0xa0) /* A C1 control, in UTF-8. */
            at[0] = at[1] = '?';
        else if ((unsigned char)*at < ' ' || *at == 0x7f)
            *at = '?';
    }
    fprintf(stderr, "affectd: %s\n", line);
}

void af_die(const char *cause)
{
    af_log("%s", cause);
    af_log("stopping, since it is unknown what was written; the next start recovers all that was "
           "acknowledged");
    _exit(1);
}
