/* The acts that a world can use: its own, and those of the parts that it includes.
 *
 * A standard act costs a world nothing until it *takes it up*, by copying it into its catalog with
 * its own names. Every act that a memory names has been taken up. Nothing may depend on which
 * others have, as that changes with a restart. */
#pragma once

#include "core/definition/definition.h"

/* NULL if there is none. One that has not been taken up has no names. */
const af_act *af_act_find(const af_names *names, const af_definition *definition, const char *text);
/* The same, but NULL comes with an error that gives the nearest. */
const af_act *af_act_require(af_names *names, const af_definition *definition, const char *text,
                             af_error *error);
/* That error alone. */
void af_refuse_act(af_names *names, const af_definition *definition, const char *text,
                   af_error *error);

/* An act, or a goal for whose turns someone may be thanked or blamed; else 0, and an error. It is
 * AF_STRANGER for a standard act that the world has never named. */
af_name af_definition_act(af_names *names, const af_definition *definition, const char *text,
                          af_error *error);

/* Enters an act that has been read, and gives it its names. */
af_act *af_act_enter(af_names *names, af_definition *definition, const char *text, af_act act);
/* As af_act_find, but with its names. For a definition in use, see af_act_put_to_use. */
const af_act *af_act_take_up(af_names *names, af_definition *definition, const char *text);
/* For a new definition: all those that the world's memories may name. */
void af_take_up_named_acts(af_names *names, af_definition *definition);
