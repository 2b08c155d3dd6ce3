/* Holds the table of event kinds to the schema. */
#include "core/engine.h"
#include "tests/core/fixture.h"

static AfEvent event_of(const ProtobufCFieldDescriptor *field)
{
    AfEvent event = AF_EVENT__INIT;
    event.kind_case = field->id;
    return event;
}

static void every_kind_in_the_schema_has_a_row(void **state)
{
    (void)state;
    for (unsigned i = 0; i < af_event__descriptor.n_fields; i++) {
        AfEvent event = event_of(&af_event__descriptor.fields[i]);
        if (af_event_role(&event) < AF_ROLE_GAME || !af_event_growth(&event))
            fail_msg("`%s` has no row in core/commands/events/events.c",
                     af_event__descriptor.fields[i].name);
    }
}

/* The test above would pass on anything if a missing row read as a usable one. */
static void a_kind_without_a_row_has_no_role(void **state)
{
    (void)state;
    const ProtobufCFieldDescriptor *last =
        &af_event__descriptor.fields[af_event__descriptor.n_fields - 1];
    AfEvent event = event_of(&(ProtobufCFieldDescriptor){.id = last->id + 1});
    assert_int_equal(af_event_role(&event), AF_ROLE_UNSPECIFIED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_in_the_schema_has_a_row),
        cmocka_unit_test(a_kind_without_a_row_has_no_role),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
