/* A character's Appraisal to its tags and reactions. */
#include "clients/cli/alma/alma.h"
#include "proto/wire/words.h"

enum { TAGS_END = AF_TAG_EVENT_DISCONFIRMED + 1 };
enum { ACTOR = 1, TARGET = 2, WITNESS = 4 };

typedef struct {
    const char *element, *attribute;
    const ProtobufCEnumDescriptor *shown;
    unsigned roles;
} rule_kind;

/* Whoever is shown an emotion or a mood takes it as a witness does. */
static const rule_kind kinds[] = {
    {"SelfAct", "type", NULL, ACTOR},
    {"DirectAct", "type", NULL, TARGET},
    {"IndirectAct", "type", NULL, WITNESS},
    {"SelfEmotion", "emotion", &af_emotion__descriptor, ACTOR},
    {"IndirectEmotion", "emotion", &af_emotion__descriptor, TARGET | WITNESS},
    {"SelfMood", "mood", &af_mood__descriptor, ACTOR},
    {"IndirectMood", "mood", &af_mood__descriptor, TARGET | WITNESS},
};

static const char *tag_spelling(af_alma *alma, AfTag tag)
{
    void **spelling = af_alma_slot(alma, &af_tag__descriptor, AF_WORD(tag, tag));
    if (!*spelling)
        *spelling = (char *)af_alma_spelling(alma->arena, &af_tag__descriptor, tag);
    return *spelling;
}

/* NULL if the rule has no element for that tag. */
static AfTags *read_tag(af_alma *alma, af_xml *rule, AfTag tag)
{
    af_xml *element = af_xml_child(rule, tag_spelling(alma, tag));
    if (!element)
        return NULL;
    AfTags *tags =
        af_alma_read_variables(element, tag == AF_TAG_GOOD_ACT_SELF || tag == AF_TAG_BAD_ACT_SELF);
    if (!tags->n_given)
        af_xml_warn(element, "%s stirs nothing with these variables", element->name);
    for (size_t i = 0; i < tags->n_given; i++)
        if (tags->given[i]->tag != tag)
            af_xml_warn(element, "by its variables, %s is a %s", element->name,
                        tag_spelling(alma, tags->given[i]->tag));
    return tags;
}

static void read_basic(af_alma *alma, af_xml *basic, AfProfile *character)
{
    for (AfTag tag = 1; tag < (AfTag)TAGS_END; tag++) {
        AfTags *tags = read_tag(alma, basic, tag);
        if (!tags)
            continue;
        *af_alma_slot(alma, character, AF_WORD(tag, tag)) = tags;
        float *strength = af_alma_entry(alma, &character->base, "tags", AF_WORD(tag, tag));
        for (size_t i = 0; i < tags->n_given; i++)
            *strength = AF_GREATER(*strength, tags->given[i]->strength);
    }
}

const AfTags *af_alma_basic_rule(af_alma *alma, const AfProfile *character, AfTag tag)
{
    return *af_alma_slot(alma, character, AF_WORD(tag, tag));
}

static AfTags *read_tags(af_alma *alma, af_xml *rule)
{
    AfTags *all = AF_NEW(alma->arena, tags);
    for (AfTag tag = 1; tag < (AfTag)TAGS_END; tag++) {
        const AfTags *tags = read_tag(alma, rule, tag);
        for (size_t i = 0; tags && i < tags->n_given; i++)
            AF_APPEND(alma->arena, all, given) = tags->given[i];
    }
    return all;
}

/* Adds an empty message under that key if there is none. */
static void *message_under(af_alma *alma, ProtobufCMessage *owner, const char *map, const char *key,
                           const ProtobufCMessageDescriptor *type)
{
    ProtobufCMessage **value = af_alma_entry(alma, owner, map, key);
    if (!*value)
        *value = af_arena_message(alma->arena, type);
    return *value;
}

static void read_rule(af_alma *alma, af_xml *rule, const rule_kind *kind, AfProfile *character)
{
    const char *act = af_alma_declare_act(alma, rule, kind->attribute, kind->shown);
    const char *performer = act && kind->roles != ACTOR ? af_alma_name(rule, "performer") : NULL;
    if (!act || (kind->roles != ACTOR && !performer))
        return;
    AfReaction *reaction =
        message_under(alma, &character->base, "reactions", act, &af_reaction__descriptor);
    AfTags **tags = &reaction->actor;
    AfRoles *roles = NULL;
    if (performer) {
        af_alma_expect_character(alma, rule, performer, "kept a rule about");
        roles = message_under(alma, &reaction->base, "by", performer, &af_roles__descriptor);
        tags = kind->roles & TARGET ? &roles->target : &roles->witness;
    }
    if (*tags)
        af_xml_warn(rule, "dropped an earlier %s for %s", rule->name, act);
    *tags = read_tags(alma, rule);
    if (roles && kind->roles & WITNESS)
        roles->witness = *tags;
}

void af_alma_read_rules(af_alma *alma, af_xml *appraisal, AfProfile *character)
{
    if (!appraisal)
        return;
    read_basic(alma, af_xml_child(appraisal, "Basic"), character);
    for (size_t i = 0; i < AF_COUNT(kinds); i++)
        AF_XML_EACH (rule, appraisal, kinds[i].element)
            read_rule(alma, rule, &kinds[i], character);
    af_xml_drop_attribute(appraisal, "internalAffectAppraisal",
                          "characters do not appraise their own affect unprompted");
}
