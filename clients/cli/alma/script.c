/* AffectScript to a story's steps. */
#include <stdlib.h>

#include "clients/cli/alma/alma.h"
#include "proto/forms/write.h"
#include "proto/wire/limits.h"

/* An input, and the character to whom it happens or who performs it. */
typedef struct {
    af_alma *alma;
    af_xml *element;
    char *who;
    const AfProfile *character; /* NULL if there is none of that name. */
} input;

typedef struct input_kind {
    const char *element;
    /* Fills the event, or warns and returns false. */
    bool (*read)(const input *in, const struct input_kind *kind, AfEvent *event);
    const ProtobufCEnumDescriptor *shown;
} input_kind;

static AfTagged *start_tagged(const input *in, AfEvent *event)
{
    AfTagged *tagged = event->tag = AF_NEW(in->alma->arena, tagged);
    event->kind_case = AF_EVENT__KIND_TAG;
    AF_APPEND(in->alma->arena, tagged, to) = in->who;
    tagged->cause = af_alma_cause(in->element, "elicitor");
    return tagged;
}

static bool give_tags(const input *in, AfTagged *tagged, const AfTags *tags)
{
    tagged->n_given = tags->n_given;
    tagged->given = tags->given;
    if (!tags->n_given)
        af_xml_warn(in->element, "dropped %s: its variables stir nothing", in->element->name);
    return tags->n_given;
}

static bool read_tag(const input *in, const input_kind *kind, AfEvent *event)
{
    (void)kind;
    AfTagged *tagged = start_tagged(in, event);
    if (af_alma_amount(in->element, "intensity", 0, &tagged->intensity))
        tagged->has_intensity_case = AF_TAGGED__HAS_INTENSITY_INTENSITY;
    AfTag tag = af_alma_word(in->element, "type", &af_tag__descriptor);
    if (!tag)
        return false;
    const AfTags *rule = af_alma_basic_rule(in->alma, in->character, tag);
    if (rule && (rule->n_given != 1 || rule->given[0]->tag != tag))
        return give_tags(in, tagged, rule);
    if (!rule && in->character)
        af_xml_warn(in->element, "\"%s\" has no Basic rule for %s, so it has its default strength",
                    in->who, af_alma_spelling(in->alma->arena, &af_tag__descriptor, tag));
    AF_APPEND(in->alma->arena, tagged, tags) = tag;
    return true;
}

static bool read_variables(const input *in, const input_kind *kind, AfEvent *event)
{
    (void)kind;
    return give_tags(in, start_tagged(in, event), af_alma_read_variables(in->element, false));
}

static bool read_act(const input *in, const input_kind *kind, AfEvent *event)
{
    AfDeed *deed = event->act = AF_NEW(in->alma->arena, deed);
    event->kind_case = AF_EVENT__KIND_ACT;
    deed->act = af_alma_declare_act(in->alma, in->element, "type", kind->shown);
    deed->by = in->who;
    deed->cause = af_alma_cause(in->element, "elicitor");
    if (af_alma_amount(in->element, "intensity", 0, &deed->intensity))
        deed->has_intensity_case = AF_DEED__HAS_INTENSITY_INTENSITY;
    af_alma_names addressees = af_alma_read_characters(in->alma, in->element, "addressee");
    af_alma_names listeners = af_alma_read_characters(in->alma, in->element, "listener");
    deed->n_to = addressees.n_names;
    deed->to = addressees.names;
    deed->n_seen_by = listeners.n_names;
    deed->seen_by = listeners.names;
    return deed->act;
}

static bool read_sensation(const input *in, const input_kind *kind, AfEvent *event)
{
    (void)kind;
    AfSense *sense = event->sense = AF_NEW(in->alma->arena, sense);
    event->kind_case = AF_EVENT__KIND_SENSE;
    AF_APPEND(in->alma->arena, sense, to) = in->who;
    sense->point = af_alma_pad(in->element);
    sense->cause = af_alma_cause(in->element, "description");
    if (af_alma_amount(in->element, "intensity", 0, &sense->intensity))
        sense->has_intensity_case = AF_SENSE__HAS_INTENSITY_INTENSITY;
    return true;
}

static const input_kind kinds[] = {
    {"Event", read_tag, NULL},
    {"Action", read_tag, NULL},
    {"Object", read_tag, NULL},
    {"Act", read_act, NULL},
    {"EmotionDisplay", read_act, &af_emotion__descriptor},
    {"MoodDisplay", read_act, &af_mood__descriptor},
    {"BasicEEC", read_variables, NULL},
    {"PAD", read_sensation, NULL},
};

static void add_step(af_alma *alma, const AfEvent *event)
{
    af_node_add(alma->arena, alma->steps, af_write_step(alma->arena, event));
}

static void read_input(af_alma *alma, af_xml *element)
{
    af_xml *named = af_xml_child(element, "Character");
    if (!named) {
        af_xml_fail(element, "AffectInput needs a Character");
        return;
    }
    input in = {.alma = alma, .who = af_alma_name(named, "name")};
    if (!in.who) {
        af_xml_skip(element);
        return;
    }
    in.character = af_alma_expect_character(alma, named, in.who, "dropped an input for");
    const input_kind *kind = kinds;
    while (kind < kinds + AF_COUNT(kinds) && !(in.element = af_xml_child(element, kind->element)))
        kind++;
    AfEvent event = AF_EVENT__INIT;
    if (!in.element)
        af_xml_warn(element, "dropped an AffectInput that holds no Event, Act or other input");
    else if (kind->read(&in, kind, &event) && in.character && !element->file->failed)
        add_step(alma, &event);
}

static void read_reset(af_alma *alma, af_xml *element)
{
    char *who = af_alma_name(element, "name");
    if (!who || !af_alma_expect_character(alma, element, who, "dropped a reset of"))
        return;
    AfEvent event = AF_EVENT__INIT;
    event.kind_case = AF_EVENT__KIND_RESET;
    event.reset = AF_NEW(alma->arena, reset);
    AF_APPEND(alma->arena, event.reset, to) = who;
    add_step(alma, &event);
}

static void read_notes(af_alma *alma, af_xml *parent)
{
    AF_XML_EACH (context, parent, "Context") {
        const char *text = af_xml_text(context);
        if (!*text)
            continue;
        af_node *step = af_node_map(alma->arena);
        af_node_put(alma->arena, step, "note", af_node_text(alma->arena, text));
        af_node_add(alma->arena, alma->steps, step);
    }
}

static void read_item(af_alma *alma, af_xml *item)
{
    read_notes(alma, item);
    AF_XML_EACH (element, item, "ResetCharacter")
        read_reset(alma, element);
    AF_XML_EACH (element, item, "AffectInput")
        read_input(alma, element);
    af_xml_drop_child(item, "Appraisal", "rules come from the definition alone");
}

typedef struct {
    uint64_t ms;
    size_t position;
    af_xml *element;
} timed_item;

static int by_time(const void *a, const void *b)
{
    const timed_item *x = a, *y = b;
    return x->ms != y->ms ? AF_ORDER(x->ms, y->ms) : AF_ORDER(x->position, y->position);
}

static void wait_for(af_alma *alma, uint64_t ms)
{
    AfEvent event = AF_EVENT__INIT;
    event.kind_case = AF_EVENT__KIND_WAIT_MS;
    event.wait_ms = ms;
    add_step(alma, &event);
}

void af_alma_read_script(af_alma *alma, af_xml *root)
{
    AF_ARRAY(timed_item) items = {0};
    AF_XML_EACH (element, root, "Item") {
        timed_item item = {.position = items.count, .element = element};
        if (!af_alma_ms(element, "time", 0, AF_TIME_MS_MAX, &item.ms))
            af_xml_fail(element, "Item needs the attribute \"time\"");
        AF_PUSH(&items) = item;
    }
    AF_SORT(&items, by_time);
    alma->steps = af_node_list(alma->arena);
    read_notes(alma, root);
    uint64_t now_ms = 0;
    AF_EACH (item, &items) {
        if (item->ms > now_ms)
            wait_for(alma, item->ms - now_ms);
        now_ms = item->ms;
        read_item(alma, item->element);
    }
    free(items.items);
}
