#include "clients/cli/files/markup.h"

#include <string.h>

#include "clients/cli/cli.h"

char *af_markup(af_arena *arena, const char *text)
{
    static const struct {
        const char *raw, *written;
    } escapes[] = {{"&", "&amp;"},
                   {"<", "&lt;"},
                   {">", "&gt;"},
                   {"\"", "&quot;"},
                   {"\xef\xbf\xbe", "\\ufffe"},
                   {"\xef\xbf\xbf", "\\uffff"}};
    af_buffer out = {0};
    for (const char *at = af_cli_safe(arena, text); *at;) {
        size_t i = 0;
        while (i < AF_COUNT(escapes) && strncmp(at, escapes[i].raw, strlen(escapes[i].raw)) != 0)
            i++;
        if (i < AF_COUNT(escapes)) {
            af_buffer_printf(&out, "%s", escapes[i].written);
            at += strlen(escapes[i].raw);
        } else {
            af_buffer_append(&out, at++, 1);
        }
    }
    af_buffer_append(&out, "", 1);
    char *kept = af_arena_copy(arena, out.bytes, out.size);
    af_buffer_free(&out);
    return kept;
}
