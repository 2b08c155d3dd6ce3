#include "server/log.h"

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
    for (char *at = line; *at; at++)
        if ((unsigned char)*at < ' ' || *at == 0x7f ||
            (*at == '\xc2' && (unsigned char)at[1] < 0xa0))
            *at = '?';
    fprintf(stderr, "affectd: %s\n", line);
}

void af_die(const char *cause)
{
    af_log("%s", cause);
    af_log("stopping, since it is unknown what was written; the next start recovers all that was "
           "acknowledged");
    _exit(1);
}
