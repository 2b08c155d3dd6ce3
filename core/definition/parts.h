/* The built-in parts that a world may `include`: the files of standard/, which are written as world
 * files are. A process reads them once, when one is first needed. They never change after that, so
 * all worlds and threads share them.
 *
 * A part's acts and phrases are looked up here. Its other keys are laid under the world's own. */
#pragma once

#include "core/definition/acts.h"
#include "core/definition/phrases.h"

typedef struct {
    const char *name;
    const unsigned char *text;
} af_part_file;

extern const af_part_file af_part_files[]; /* Ended by a NULL name. See standard/embed.cmake. */

typedef uint32_t af_includes; /* A bit for each of af_part_files. */
#define AF_ALL_PARTS UINT32_MAX

/* Those that it names, and those that they include in turn. */
bool af_includes_read(af_includes *includes, const AfDefinition *given, af_error *error);
/* `given` on top of the parts' keys, other than their acts and phrases. */
const AfDefinition *af_lay_on_parts(af_includes includes, const AfDefinition *given,
                                    af_arena *arena);

/* The phrases of the first included part that has any, or NULL. */
const af_phrases *af_part_phrases(af_includes includes);

typedef struct {
    const char *name, *part;
    af_includes bit;
    af_act act; /* Without its names, since those are a world's. */
} af_standard_act;

/* Each gives NULL if there is none. Start the second with NULL. */
const af_standard_act *af_standard_act_named(af_includes includes, const char *name);
const af_standard_act *af_standard_act_after(af_includes includes, const af_standard_act *last);

/* The values that standard acts are judged by, up to a NULL. */
const char *const *af_standard_values(void);
bool af_is_standard_value(const char *value);
/* The shortest `lasts` among their acts, or infinity. */
float af_standard_lasts_ms_min(af_includes includes);
