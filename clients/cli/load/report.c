#include "clients/cli/load/report.h"

#include <time.h>

#include "clients/cli/files/markup.h"
#include "clients/cli/load/chart.h"
#include "clients/cli/load/summary.h"

#define AT(field) offsetof(af_interval, field)

static const af_chart charts[] = {
    {"Throughput", "a second", {{"acknowledged", AT(per_second)}}},
    {"Latency",
     "ms",
     {{"replies p99", AT(p99_ms)},
      {"updates p99", AT(update_p99_ms)},
      {"replies p50", AT(p50_ms)},
      {"updates p50", AT(update_p50_ms)}}},
    {"CPU",
     "% of one core",
     {{"daemon", AT(daemon_cpu_percent)}, {"generator", AT(load_cpu_percent)}}},
    {"Memory",
     "MiB",
     {{"daemon, resident", AT(memory_mib)}, {"journal since the checkpoint", AT(journal_mib)}}},
    {"Disk", "MB a second", {{"written", AT(written_mb_per_second)}}},
};

static const char style[] =
    ":root{color-scheme:light dark;--ink:#1d2430;--dim:#5f6b7a;--rule:#dfe4ea;--page:#fff}\n"
    "@media(prefers-color-scheme:dark){:root{--ink:#e4e8ee;--dim:#98a3b3;--rule:#333b47;"
    "--page:#161a21}}\n"
    "body{font:15px/1.5 system-ui,sans-serif;color:var(--ink);background:var(--page);"
    "max-width:1100px;margin:32px auto;padding:0 20px}\n"
    "h1{font-size:26px;margin:0}\n"
    "p,th,figcaption{color:var(--dim)}b{color:var(--ink)}p{margin:0}\n"
    "table{border-collapse:collapse;margin:20px 0 28px}\n"
    "th{font-weight:400;text-align:left;vertical-align:top;padding:2px 24px 2px 0}\n"
    "td{overflow-wrap:anywhere}\n"
    "main{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(420px,100%),1fr));"
    "gap:28px 40px}\n"
    "figure{margin:0}figure p{font-size:13px;margin-bottom:6px}\n"
    "span{display:inline-block;margin-right:14px}\n"
    "i{display:inline-block;width:14px;height:3px;margin:0 6px 3px 0;background:currentColor}\n"
    "text{font-size:12px;fill:var(--dim)}.grid{stroke:var(--rule)}\n"
    ".curve{fill:none;stroke:currentColor;stroke-width:2;stroke-linejoin:round;"
    "stroke-linecap:round}\n"
    ".c0{color:#2f74d0}.c1{color:#dd7016}.c2{color:#94bdf0}.c3{color:#f2bd8c}\n";

static void write_heading(FILE *file, const af_cli *cli, const af_load_plan *plan, af_arena *arena)
{
    char date[32];
    time_t now = time(NULL);
    strftime(date, sizeof date, "%F %R UTC", gmtime(&now));
    fprintf(file,
            "<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
            "<title>affect load: %s</title>\n<style>\n%s</style>\n"
            "<h1>affect load: %s</h1>\n<p>%s, affect " AF_VERSION ", against ",
            plan->workload->name, style, plan->workload->name, date);
    fputs(af_markup(arena, cli->server), file);
    fputs("</p>\n", file);
}

void af_load_report(FILE *file, const af_cli *cli, const af_load_plan *plan, const af_meter *meter)
{
    af_arena arena = {0};
    write_heading(file, cli, plan, &arena);
    af_load_summary summary = af_load_summarise(plan, meter, &arena);
    if (meter->errors)
        AF_APPEND(&arena, &summary, lines) = (af_load_line){"first error", meter->first_error.text};
    fputs("<table>\n", file);
    for (size_t i = 0; i < summary.n_lines; i++) {
        fprintf(file, "<tr><th>%s</th><td>", summary.lines[i].label);
        fputs(af_markup(&arena, summary.lines[i].text), file);
        fputs("</td></tr>\n", file);
    }
    fputs("</table>\n<main>\n", file);
    for (size_t i = 0; i < AF_COUNT(charts); i++)
        af_chart_write(file, &charts[i], meter);
    fputs("</main></html>\n", file);
    af_arena_free(&arena);
}
