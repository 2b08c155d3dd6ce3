/* AffectComputation to the world's model. */
#include "clients/cli/alma/alma.h"
#include "proto/wire/reflect.h"
#include "proto/wire/words.h"

/* 0 for an entry that is dropped or mistaken. */
static AfEmotion emotion_of(af_xml *element)
{
    if (!af_alma_pseudo_emotion(element, "name"))
        return af_alma_word(element, "name", &af_emotion__descriptor);
    af_xml_warn(element, "dropped the %s %s: it is no OCC emotion", element->name,
                af_xml_value(element, "name"));
    af_xml_skip(element);
    return 0;
}

static void read_switches(af_alma *alma, af_xml *list)
{
    bool off[AF_EMOTION_REGRET + 1] = {[AF_EMOTION_SURPRISE] = true, [AF_EMOTION_REGRET] = true};
    AF_XML_EACH (element, list, "EmotionSpecification") {
        AfEmotion emotion = emotion_of(element);
        bool used;
        if (emotion && af_alma_choice(element, "use", "true", "false", &used))
            off[emotion] = !used;
    }
    for (AfEmotion emotion = 1; emotion < AF_COUNT(off); emotion++)
        if (off[emotion])
            AF_APPEND(alma->arena, alma->world->model, disabled) = emotion;
}

/* In ALMA an input stirs what its tags say and no more, whatever came before it. */
static void switch_off_additions(af_alma *alma)
{
    static const char *const constants[] = {"dulling",   "sharpening",    "shared_fate",
                                            "fright",    "concern_level", "sensation_pull",
                                            "mood_reach"};
    for (size_t i = 0; i < AF_COUNT(constants); i++)
        af_alma_entry(alma, &alma->world->model->base, "constants", constants[i]);
}

static void read_points(af_alma *alma, af_xml *relations)
{
    AF_XML_EACH (element, relations, "EmotionRelation") {
        AfEmotion emotion = emotion_of(element);
        if (!emotion)
            continue;
        AfPad **point =
            af_alma_entry(alma, &alma->world->model->base, "pad", AF_WORD(emotion, emotion));
        if (*point)
            af_xml_warn(element, "dropped an earlier EmotionRelation for %s",
                        AF_WORD(emotion, emotion));
        *point = af_alma_pad(element);
    }
}

/* `rows` names the element for each field of the table. A missing one keeps the built-in row. */
static void *read_table(af_xml *relations, const ProtobufCMessageDescriptor *type,
                        const char *const *rows)
{
    if (!relations)
        return NULL;
    af_arena *arena = relations->file->arena;
    ProtobufCMessage *table = af_arena_message(arena, type);
    for (size_t i = 0; rows[i]; i++) {
        const ProtobufCFieldDescriptor *field = &type->fields[i];
        af_xml *row = af_xml_child(relations, rows[i]);
        if (!row)
            af_xml_warn(relations, "there is no %s, so the built-in row is used", rows[i]);
        else if (field->descriptor == &af_pad__descriptor)
            *(AfPad **)af_field_add(arena, table, field) = af_alma_pad(row);
        else
            *(AfPersonality **)af_field_add(arena, table, field) = af_alma_traits(row);
    }
    return table;
}

void af_alma_read_computation(af_alma *alma, af_xml *root)
{
    static const char *const traits[] = {"OpennessRelation",     "ConscientiousnessRelation",
                                         "ExtraversionRelation", "AgreeablenessRelation",
                                         "NeurotismRelation",    NULL};
    static const char *const axes[] = {"PleasureRelation", "ArousalRelation", "DominanceRelation",
                                       NULL};
    AfModel *model = alma->world->model = AF_NEW(alma->arena, model);
    af_xml *mood_relations = af_xml_child(root, "MoodRelations");
    read_switches(alma, af_xml_child(root, "AvailableEmotions"));
    switch_off_additions(alma);
    read_points(alma, mood_relations);
    model->mood_traits = read_table(mood_relations, &af_mood_traits__descriptor, traits);
    model->default_mood =
        read_table(af_xml_child(root, "PersonalityRelations"), &af_default_mood__descriptor, axes);
    af_xml_drop_child(root, "AvailableActs", "the acts that rules and scripts name are declared");
    af_xml_drop_child(root, "RealtimeOutput", AF_ALMA_WINDOWS);
    af_xml_drop_child(root, "RuntimeInteractionMonitor", AF_ALMA_WINDOWS);
}
