#include "clients/cli/files/trace_rows.h"

#include <inttypes.h>

#include "clients/cli/cli.h"
#include "clients/cli/sheets/spreadsheet.h"
#include "proto/forms/scalar.h"

void af_trace_print_header(void)
{
    puts("time_ms,character,pleasure,arousal,dominance,mood,dominant,intensity,emotions");
}

void af_trace_print_rows(const AfListing *sample)
{
    af_arena arena = {0};
    for (size_t i = 0; i < sample->n_characters; i++) {
        const AfCharacterState *state = sample->characters[i];
        printf("%" PRIu64 ",", sample->time_ms);
        af_spreadsheet_print(af_cell_guard(&arena, af_cli_safe(&arena, state->name)));
        printf(",%s,%s,%s,%s,%s,%s,", af_float_text(state->pleasure).text,
               af_float_text(state->arousal).text, af_float_text(state->dominance).text,
               AF_WORD(mood, state->mood), AF_WORD(emotion, state->dominant),
               af_float_text(state->intensity).text);
        for (size_t k = 0; k < state->n_levels; k++)
            printf("%s%s", k ? " " : "", AF_WORD(emotion, state->levels[k]->emotion));
        putchar('\n');
    }
    af_arena_free(&arena);
}
