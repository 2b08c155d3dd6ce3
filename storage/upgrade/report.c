#include "storage/upgrade/report.h"

#include <string.h>

void af_report_flush(af_buffer *report, void (*log)(const char *format, ...))
{
    for (char *line, *rest = (char *)report->bytes; log && (line = strsep(&rest, "\n")) && *line;)
        log("%s", line);
    af_buffer_free(report);
}
