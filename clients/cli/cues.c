#include "clients/cli/cues.h"

#include <math.h>

#include "clients/cli/readings.h"
#include "proto/wire/reflect.h"

static float cue_at(const AfCues *cues, unsigned place)
{
    return *(float *)af_field_at(&cues->base, &af_cues__descriptor.fields[place], 0);
}

void af_grid_cue_rows(af_grid *grid, const AfCues *cues)
{
    for (unsigned i = 0; i < af_cues__descriptor.n_fields; i++) {
        af_grid_cell(grid, AF_PLAIN, af_cues__descriptor.fields[i].name);
        af_grid_signed(grid, cue_at(cues, i));
        af_grid_end_row(grid);
    }
}

void af_grid_cues(af_grid *grid, const AfCues *cues)
{
    af_buffer text = {0};
    for (unsigned i = 0; i < af_cues__descriptor.n_fields; i++)
        if (fabsf(cue_at(cues, i)) >= 0.005f)
            af_buffer_printf(&text, "%s%s %s", text.size ? ", " : "",
                             af_cues__descriptor.fields[i].name,
                             af_signed_text(cue_at(cues, i)).text);
    af_grid_cell(grid, AF_PLAIN, text.size ? (char *)text.bytes : "no cues");
    af_buffer_free(&text);
}
