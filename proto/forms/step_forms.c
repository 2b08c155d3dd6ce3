#include "proto/forms/step_forms.h"

#include <string.h>

#include "affect/v1/event.pb-c.h"

/* A kind with no row, such as `wait` or `apply`, takes its whole message as the keyword's value. */
static const struct {
    const char *member, *value, *rest;
    const char *beside[8];
} rows[] = {
    {"tag", .value = "tags"},
    {"act", .value = "act"},
    {"appraise", .beside = {"to", "cause", "by", "for", "intensity"}},
    {"confirm", .value = "cause"},
    {"disconfirm", .value = "cause"},
    {"feel", .value = "levels"},
    {"mood", .value = "mood"},
    {"sense", .value = "point"},
    {"reset", .value = "to"},
    {"spawn", .value = "name", .rest = "profile"},
    {"join", .value = "group"},
    {"leave", .value = "group"},
    {"tell", .value = "id"},
    {"talk", .value = "by"},
    {"pardon", .value = "who"},
    {"rename", .value = "who"},
    {"move", .value = "who"},
    {"copy", .value = "who"},
    {"set", .value = "facts"},
    {"may_set", .value = "facts"},
    {"goal", .value = "name"},
    {"drop_goal", .value = "name"},
    {"meet", .value = "who"},
    {"recall", .value = "who"},
    {"think", .value = "who"},
    {"reveal_to", .value = "id"},
    {"die", .value = "who"},
    {"revive", .value = "who"},
    {"tie", .value = "kind"},
    {"untie", .value = "kind"},
    {"unmask", .value = "who"},
    {"expose", .value = "id"},
    {"opinion", .value = "opinion"},
    {"label", .value = "label"},
};

static af_field *inner_field(af_field *member, const char *name)
{
    return name ? protobuf_c_message_descriptor_get_field_by_name(member->descriptor, name) : NULL;
}

af_step_form af_step_form_of(af_field *member)
{
    for (size_t i = 0; i < AF_COUNT(rows); i++)
        if (strcmp(rows[i].member, member->name) == 0)
            return (af_step_form){member, inner_field(member, rows[i].value),
                                  inner_field(member, rows[i].rest),
                                  rows[i].beside[0] ? rows[i].beside : NULL, member};
    return (af_step_form){.member = member, .keyword = member};
}

af_step_form af_step_form_for(af_field *member, const af_node *step)
{
    if (member->id != AF_EVENT__KIND_REVEAL || !af_node_get(step, "to"))
        return af_step_form_of(member);
    af_step_form form = af_step_form_of(
        protobuf_c_message_descriptor_get_field(&af_event__descriptor, AF_EVENT__KIND_REVEAL_TO));
    form.keyword = member;
    return form;
}

void af_step_form_keys(const af_step_form *form, af_keys *keys)
{
    af_keys_add(keys, af_field_key(form->keyword).text);
    if (form->member->id == AF_EVENT__KIND_REVEAL)
        af_keys_add(keys, "to");
    if (form->value || form->beside)
        af_keys_add_fields(keys, form->member->descriptor, form->value, form->rest);
    if (form->rest)
        af_keys_add_fields(keys, form->rest->descriptor, NULL, NULL);
}

static af_node *map_at(af_arena *arena, af_place place)
{
    af_node *map = af_node_map(arena);
    map->place = place;
    return map;
}

static void put_at(af_arena *arena, af_node *map, af_field *field, af_place place, af_node *value)
{
    af_node *key = af_node_plain(arena, af_field_key(field).text);
    key->place = place;
    af_node_pair(arena, map, key, value);
}

/* In a deed, `by: [a, b]` stands for `by: a, also_by: [b]`. */
static void put_actors(af_arena *arena, const af_step_form *form, af_node *fields, af_node *key,
                       const af_node *actors)
{
    af_node *others = af_node_list(arena);
    others->place = actors->place;
    for (size_t i = 1; i < actors->count; i++)
        af_node_add(arena, others, actors->items[i]);
    af_node_pair(arena, fields, key, actors->items[0]);
    put_at(arena, fields, inner_field(form->member, "also_by"), key->place, others);
}

static bool lists_actors(const af_step_form *form, const af_node *step, size_t index)
{
    const af_node *item = step->items[index];
    return form->member->id == AF_EVENT__KIND_ACT && item->kind == AF_NODE_LIST && item->count &&
           item == af_node_get(step, "by") && !af_node_get(step, "also_by");
}

static af_node *gather_fields(af_arena *arena, const af_step_form *form, const af_node *step,
                              af_node *value)
{
    af_node *fields = map_at(arena, step->place), *rest = map_at(arena, step->place);
    if (form->value)
        put_at(arena, fields, form->value, value->place, value);
    for (size_t i = 0; !form->value && i < value->count; i++)
        af_node_pair(arena, fields, value->keys[i], value->items[i]);
    for (size_t i = 0; i < step->count; i++) {
        af_field *field = af_field_by_key(form->member->descriptor, step->keys[i]->text);
        if (lists_actors(form, step, i))
            put_actors(arena, form, fields, step->keys[i], step->items[i]);
        else if (field && field != form->value)
            af_node_pair(arena, fields, step->keys[i], step->items[i]);
        else if (form->rest && af_field_by_key(form->rest->descriptor, step->keys[i]->text))
            af_node_pair(arena, rest, step->keys[i], step->items[i]);
    }
    if (form->rest && rest->count)
        put_at(arena, fields, form->rest, step->place, rest);
    return fields;
}

af_node *af_step_unfold(af_arena *arena, const af_step_form *form, const af_node *step)
{
    af_node *value = (af_node *)af_node_get(step, af_field_key(form->keyword).text);
    if (!value)
        value = af_node_plain(arena, "null");
    bool spliced = form->beside && (value->kind == AF_NODE_MAP || af_node_is_null(value));
    if (form->value || spliced)
        value = gather_fields(arena, form, step, value);
    af_node *event = map_at(arena, step->place);
    put_at(arena, event, form->member, step->place, value);
    return event;
}
