#include "clients/cli/files/report.h"

#include "clients/cli/cli.h"
#include "proto/forms/json.h"

af_report af_report_start(bool json)
{
    return (af_report){.stories = json ? json_array() : NULL};
}

static void print_verdict(af_arena *arena, const af_verdict *verdict)
{
    if (verdict->known_miss) {
        printf("%smiss%s  %s\n", af_cli_colour(AF_YELLOW), af_cli_colour(AF_PLAIN),
               af_cli_safe(arena, verdict->name));
        return;
    }
    bool failed = verdict->n_failures;
    printf("%s%s%s  ", af_cli_colour(failed ? AF_RED : AF_GREEN), failed ? "FAIL" : "ok  ",
           af_cli_colour(AF_PLAIN));
    af_cli_print(stdout, "%s", verdict->name);
    printf(verdict->runs > 1 ? " (%zu runs)\n" : "\n", verdict->runs);
    fflush(stdout);
    af_lines lines = af_verdict_explain(arena, verdict);
    for (size_t i = 0; i < lines.n_lines; i++)
        af_cli_line(stderr, "%s", lines.lines[i]);
}

/* The name of a file, and so that of a story, need not be UTF-8. */
static json_t *text_json(af_arena *arena, const char *text)
{
    json_t *json = json_string(text);
    return json ? json : json_string(af_cli_safe(arena, text));
}

static json_t *failure_json(af_arena *arena, const af_failure *failure)
{
    json_t *terms = json_array();
    for (size_t i = 0; i < failure->n_terms; i++)
        json_array_append_new(terms, af_message_json(&failure->terms[i]->base));
    const af_mistake *mistake = &failure->fault.mistake;
    return json_pack("{so si si ss so}", "file", text_json(arena, failure->fault.path), "line",
                     mistake->place.line, "column", mistake->place.column, "message", mistake->text,
                     "terms", terms);
}

static json_t *verdict_json(af_arena *arena, const af_verdict *verdict)
{
    json_t *failures = json_array();
    for (size_t i = 0; i < verdict->n_failures; i++)
        json_array_append_new(failures, failure_json(arena, &verdict->failures[i]));
    return json_pack("{so so si sb ss* sI sI ss* so}", "story", text_json(arena, verdict->name),
                     "file", text_json(arena, verdict->path), "line", verdict->place.line, "passed",
                     !verdict->n_failures, "known_miss", verdict->known_miss, "runs",
                     (json_int_t)verdict->runs, "failed_runs", (json_int_t)verdict->failed_runs,
                     "values", verdict->values, "failures", failures);
}

void af_report_add(af_report *report, const af_verdict *verdict)
{
    af_arena arena = {0};
    report->passed += !verdict->n_failures;
    report->failed += verdict->n_failures && !verdict->known_miss;
    report->missed += verdict->known_miss != NULL;
    if (verdict->known_miss && !report->stories)
        af_buffer_printf(&report->misses, "  %s: %s\n", af_cli_safe(&arena, verdict->name),
                         af_cli_safe(&arena, verdict->known_miss));
    if (report->stories)
        json_array_append_new(report->stories, verdict_json(&arena, verdict));
    else
        print_verdict(&arena, verdict);
    af_arena_free(&arena);
}

void af_report_finish(af_report *report, const af_coverage *coverage)
{
    if (report->misses.size)
        printf("Known misses (%zu):\n%s", report->missed, (char *)report->misses.bytes);
    af_buffer_free(&report->misses);
    if (coverage && !report->stories)
        af_coverage_print(coverage);
    if (report->stories)
        af_cli_json_take(json_pack("{sI sI sI so so*}", "passed", (json_int_t)report->passed,
                                   "failed", (json_int_t)report->failed, "known_misses",
                                   (json_int_t)report->missed, "stories", report->stories,
                                   "coverage", coverage ? af_coverage_json(coverage) : NULL));
    else
        printf("%zu passed, %zu failed\n", report->passed, report->failed);
}
