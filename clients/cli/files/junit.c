#include "clients/cli/files/junit.h"

#include "clients/cli/files/markup.h"

static void add_outcome(af_junit *junit, const af_verdict *verdict, af_arena *arena)
{
    const char *element = verdict->known_miss ? "skipped" : "failure";
    const char *message = verdict->known_miss
                              ? af_arena_printf(arena, "known miss: %s", verdict->known_miss)
                              : verdict->failures->fault.mistake.text;
    af_buffer_printf(&junit->cases, "      <%s message=\"%s\">", element,
                     af_markup(arena, message));
    af_lines lines = af_verdict_explain(arena, verdict);
    for (size_t i = 0; i < lines.n_lines; i++)
        af_buffer_printf(&junit->cases, "%s\n", af_markup(arena, lines.lines[i]));
    af_buffer_printf(&junit->cases, "</%s>\n", element);
    junit->skipped += verdict->known_miss != NULL;
    junit->failures += verdict->known_miss == NULL;
}

void af_junit_add(af_junit *junit, const af_verdict *verdict)
{
    af_arena arena = {0};
    const char *path = af_markup(&arena, verdict->path);
    af_buffer_printf(&junit->cases,
                     "    <testcase name=\"%s\" classname=\"%s\" file=\"%s\" line=\"%u\" "
                     "time=\"%.3f\">\n",
                     af_markup(&arena, verdict->name), path, path, verdict->place.line,
                     verdict->seconds);
    if (verdict->n_failures)
        add_outcome(junit, verdict, &arena);
    af_buffer_printf(&junit->cases, "    </testcase>\n");
    junit->tests++;
    junit->seconds += verdict->seconds;
    af_arena_free(&arena);
}

void af_junit_write(const af_junit *junit, FILE *file)
{
    fprintf(file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"stories\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" "
            "skipped=\"%zu\" time=\"%.3f\">\n%s  </testsuite>\n</testsuites>\n",
            junit->tests, junit->failures, junit->skipped, junit->seconds,
            junit->tests ? (char *)junit->cases.bytes : "");
}
