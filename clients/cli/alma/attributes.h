/* ALMA's kinds of attribute. A bad value is a mistake of the file, and reads as a missing one. */
#pragma once

#include "affect/v1/world.pb-c.h"
#include "clients/cli/alma/xml.h"

/* Each returns false, leaving `value` alone, if the attribute is missing or empty. */
bool af_alma_amount(af_xml *element, const char *attribute, float low, float *value);
bool af_alma_ms(af_xml *element, const char *attribute, uint64_t low, uint64_t high,
                uint64_t *value);
/* True for the word `yes` and false for the word `no`. */
bool af_alma_choice(af_xml *element, const char *attribute, const char *yes, const char *no,
                    bool *value);

/* A missing axis or trait is 0, with a warning. */
AfPad *af_alma_pad(af_xml *element);
AfPersonality *af_alma_traits(af_xml *element);

/* NULL or 0 if it is missing, which is a mistake, or empty, which drops the element. */
char *af_alma_name(af_xml *element, const char *attribute);
int af_alma_word(af_xml *element, const char *attribute, const ProtobufCEnumDescriptor *type);
/* As written, or "none". */
char *af_alma_cause(af_xml *element, const char *attribute);

/* One of the schema's words as ALMA spells it: "HappyFor". */
const char *af_alma_spelling(af_arena *arena, const ProtobufCEnumDescriptor *type, int number);
/* "Undefined" and "Physical", which ALMA lists among the emotions; NULL for any other. */
const char *af_alma_pseudo_emotion(af_xml *element, const char *attribute);
