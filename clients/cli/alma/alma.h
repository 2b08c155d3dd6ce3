/* ALMA's three files, read in turn into one world and its steps. */
#pragma once

#include "clients/cli/alma/attributes.h"

/* The reason for dropping what only ALMA's own program uses. */
#define AF_ALMA_WINDOWS "it concerns ALMA's windows and logs"

typedef struct {
    af_arena *arena;
    AfDefinition *world;
    af_node *steps;
    void *index; /* See af_alma_slot. */
} af_alma;

void af_alma_read_computation(af_alma *alma, af_xml *root);
void af_alma_read_definition(af_alma *alma, af_xml *root);
void af_alma_read_script(af_alma *alma, af_xml *root);
/* A character's Appraisal element, which may be NULL. */
void af_alma_read_rules(af_alma *alma, af_xml *appraisal, AfProfile *character);

/* The tags that an element's OCC variables come to, each with its strength; there may be none.
 * `own_act` stands in for a missing agency. */
AfTags *af_alma_read_variables(af_xml *element, bool own_act);

/* A place for what belongs to `owner` under a name; it holds NULL at first. */
void **af_alma_slot(af_alma *alma, const void *owner, const char *name);
/* The place of the value under `key` in one of a message's maps, added if it is missing. A message
 * starts as NULL. */
void *af_alma_entry(af_alma *alma, ProtobufCMessage *message, const char *map, const char *key);
void af_alma_free_index(af_alma *alma);

/* NULL if there is no such character. */
AfProfile *af_alma_character(af_alma *alma, const char *name);
/* The same, but NULL comes with a warning that starts with `consequence`. */
AfProfile *af_alma_expect_character(af_alma *alma, const af_xml *at, const char *name,
                                    const char *consequence);
/* What a character's Basic rule for a tag comes to; NULL if it has none. */
const AfTags *af_alma_basic_rule(af_alma *alma, const AfProfile *character, AfTag tag);

typedef struct {
    size_t n_names;
    char **names;
} af_alma_names;

/* The characters in a comma list, less those that an earlier list of this element names. */
af_alma_names af_alma_read_characters(af_alma *alma, af_xml *element, const char *attribute);

/* Declares the act that an attribute names, and returns its name; NULL as af_alma_name. With
 * `shown`, the attribute is an emotion or a mood, and the act is that of showing it. */
char *af_alma_declare_act(af_alma *alma, af_xml *element, const char *attribute,
                          const ProtobufCEnumDescriptor *shown);
