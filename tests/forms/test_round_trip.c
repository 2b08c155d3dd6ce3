/* Random messages, made from the descriptors, so that a new field is covered as soon as it exists.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "proto/forms/read.h"
#include "proto/forms/step_forms.h"
#include "proto/forms/steps.h"
#include "proto/forms/write.h"
#include "proto/wire/limits.h"
#include "proto/wire/reflect.h"
#include "tests/forms/fixture.h"

static const char *const names[] = {
    "ann",
    "1",
    "no",
    " x",
    "x ",
    "{n}",
    "null",
    "~",
    "<<",
    "a: b",
    "a #b",
    "- a",
    "[a",
    "*a",
    "&a",
    "!a",
    "it's",
    "\"",
    "a\nb",
    "\t\x1b",
    "---",
    "Jörg:42@eu",
    "\\ud83d\\ude00",
    "😀",
    "low",
    "1e3",
    "true",
    "a, b",
    "村人",
    "a\xc2\x85",
    "\xe2\x80\xa8 a",
    "\xef\xbb\xbf",
};

static uint32_t draw(void)
{
    static uint64_t seed = 1;
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(seed >> 32);
}

static uint64_t below(uint64_t limit)
{
    uint64_t high = draw();
    return (high << 32 | draw()) % limit;
}

static double random_number(void)
{
    double share = ldexp((double)below(UINT64_C(1) << 48), -48);
    return below(4) ? ldexp(share - 0.5, (int)below(40) - 20) : (double)below(3);
}

static ProtobufCMessage *random_message(af_type *type);

/* Different values of `pick` give different names and words, as a map's keys must be. */
static void add_random(ProtobufCMessage *message, af_field *field, size_t pick)
{
    void *place = af_field_add(&arena, message, field);
    const ProtobufCEnumDescriptor *words = field->descriptor;
    switch (field->type) {
    case PROTOBUF_C_TYPE_STRING:
        *(const char **)place = names[pick % AF_COUNT(names)];
        break;
    case PROTOBUF_C_TYPE_ENUM:
        *(int *)place = 1 + (int)(pick % (words->n_values - 1));
        break;
    case PROTOBUF_C_TYPE_FLOAT:
        *(float *)place = (float)random_number();
        break;
    case PROTOBUF_C_TYPE_DOUBLE:
        *(double *)place = random_number();
        break;
    case PROTOBUF_C_TYPE_UINT64:
        *(uint64_t *)place =
            below(af_field_is_time(field) ? AF_TIME_MS_MAX : UINT64_MAX) >> below(60);
        break;
    case PROTOBUF_C_TYPE_MESSAGE:
        *(ProtobufCMessage **)place = random_message(field->descriptor);
        break;
    default:
        *(uint32_t *)place = (uint32_t)below(field->type == PROTOBUF_C_TYPE_BOOL ? 2 : UINT32_MAX);
    }
}

static void add_entry(ProtobufCMessage *message, af_field *field, size_t pick)
{
    ProtobufCMessage *entry = af_arena_message(&arena, field->descriptor);
    add_random(entry, &entry->descriptor->fields[0], pick);
    add_random(entry, &entry->descriptor->fields[1], below(1000));
    const ProtobufCEnumDescriptor *words = af_field_key_words(field);
    if (words)
        ((af_map_entry *)entry)->key =
            af_arena_text(&arena, af_word_of(words, 1 + (int)(pick % (words->n_values - 1))).text);
    *(ProtobufCMessage **)af_field_add(&arena, message, field) = entry;
}

static ProtobufCMessage *random_message(af_type *type)
{
    ProtobufCMessage *message = af_arena_message(&arena, type);
    if (type == &af_value__descriptor) { /* A fact is a number or a truth, never a word. */
        add_random(message, af_field_by_key(type, below(2) ? "number" : "truth"), 0);
        return message;
    }
    for (af_field *field = type->fields; field < type->fields + type->n_fields; field++) {
        af_shape shape = af_field_shape(field);
        size_t pick = below(1000), count = below(shape == AF_SHAPE_SINGLE ? 2 : 3);
        for (size_t i = 0; i < count; i++) {
            if (shape == AF_SHAPE_MAP || shape == AF_SHAPE_AMOUNTS || shape == AF_SHAPE_STRENGTHS)
                add_entry(message, field, pick + i);
            else
                add_random(message, field, pick + i);
        }
    }
    return message;
}

static void assert_same(const ProtobufCMessage *sent, const ProtobufCMessage *back,
                        const char *text)
{
    af_buffer before = {0}, after = {0};
    af_buffer_pack(&before, sent);
    if (back)
        af_buffer_pack(&after, back);
    if (!back || before.size != after.size || memcmp(before.bytes, after.bytes, after.size) != 0)
        fail_msg("%s\nwas written as\n%s\nand read as\n%s", message_as_json(sent), text,
                 back ? message_as_json(back) : mistake.text);
    af_buffer_free(&before);
    af_buffer_free(&after);
}

static void any_world_reads_back_from_yaml_and_from_json(void **state)
{
    (void)state;
    for (int round = 0; round < 500; round++) {
        const ProtobufCMessage *world = random_message(&af_definition__descriptor);
        const af_node *tree = af_write_message(&arena, world);
        const char *texts[] = {as_yaml(tree), as_json(tree)};
        for (size_t i = 0; i < AF_COUNT(texts); i++)
            assert_same(world,
                        af_read_message(&arena, world->descriptor, parsed(texts[i]), &mistake),
                        texts[i]);
        af_arena_reset(&arena);
    }
}

static bool keep_event(void *event, const af_step *step, af_mistake *stop)
{
    (void)stop;
    *(const ProtobufCMessage **)event = &step->event->base;
    return true;
}

static void any_event_reads_back_from_its_step(void **state)
{
    (void)state;
    for (unsigned round = 0; round < 3000; round++) {
        AfEvent *event = AF_NEW(&arena, event);
        af_field *member = &af_event__descriptor.fields[round % af_event__descriptor.n_fields];
        add_random(&event->base, member, below(1000));
        /* A step cannot tell an absent Pad from zeroes, or an absent profile from an empty one. */
        af_step_form form = af_step_form_of(member);
        ProtobufCMessage **kind = af_field_at(&event->base, member, 0);
        if (form.value && form.value->descriptor == &af_pad__descriptor)
            add_random(*kind, form.value, 0);
        ProtobufCMessage **rest = form.rest ? af_field_at(*kind, form.rest, 0) : NULL;
        if (rest && *rest && !protobuf_c_message_get_packed_size(*rest))
            *rest = NULL;

        const char *text = as_yaml(af_write_step(&arena, event));
        const ProtobufCMessage *back = NULL;
        af_walk_steps(&(af_walk){.arena = &arena, .visit = keep_event, .context = &back},
                      parsed(text), &mistake);
        assert_same(&event->base, back, text);
        af_arena_reset(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_world_reads_back_from_yaml_and_from_json),
        cmocka_unit_test(any_event_reads_back_from_its_step),
    };
    return cmocka_run_group_tests(tests, NULL, free_arena);
}
