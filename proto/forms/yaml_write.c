#include <assert.h>
#include <limits.h>
#include <string.h>
#include <yaml.h>

#include "proto/forms/yaml.h"

enum { VALUE_WIDTH_MAX = 80, ITEM_WIDTH_MAX = 240 };

static int append(void *out, unsigned char *bytes, size_t size)
{
    af_buffer_append(out, bytes, size);
    return 1;
}

/* It can fail only on bad UTF-8 or for lack of memory. */
static void emit(yaml_emitter_t *emitter, int made, yaml_event_t *event)
{
    int emitted = made && yaml_emitter_emit(emitter, event);
    assert(emitted);
    (void)emitted;
}

/* The room that is left on a line after the node, roughly; negative if it does not fit. */
static long room_after(const af_node *node, long room)
{
    room -= (long)strlen(node->text) + 2;
    for (size_t i = 0; i < node->count && room >= 0; i++)
        room = room_after(node->items[i], node->keys ? room_after(node->keys[i], room) : room);
    return room;
}

/* A document, and its casts and lists of steps, read best at one entry a line. */
static bool takes_one_line(const af_node *node, unsigned depth, long width)
{
    for (size_t i = 0; depth <= 1 && i < node->count; i++)
        if (!depth || node->items[i]->kind != AF_NODE_SCALAR)
            return false;
    return room_after(node, width) >= 0;
}

static void write_node(yaml_emitter_t *emitter, const af_node *node, unsigned depth, long width)
{
    yaml_event_t event;
    if (node->kind == AF_NODE_SCALAR) {
        yaml_scalar_style_t style =
            node->quoted ? YAML_DOUBLE_QUOTED_SCALAR_STYLE : YAML_PLAIN_SCALAR_STYLE;
        emit(emitter,
             yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)node->text, -1,
                                          true, true, style),
             &event);
        return;
    }
    bool is_map = node->kind == AF_NODE_MAP, flow = takes_one_line(node, depth, width);
    emit(emitter,
         is_map ? yaml_mapping_start_event_initialize(&event, NULL, NULL, true,
                                                      flow ? YAML_FLOW_MAPPING_STYLE
                                                           : YAML_BLOCK_MAPPING_STYLE)
                : yaml_sequence_start_event_initialize(&event, NULL, NULL, true,
                                                       flow ? YAML_FLOW_SEQUENCE_STYLE
                                                            : YAML_BLOCK_SEQUENCE_STYLE),
         &event);
    for (size_t i = 0; i < node->count; i++) {
        if (is_map)
            write_node(emitter, node->keys[i], depth + 1, 0);
        write_node(emitter, node->items[i], depth + 1, is_map ? VALUE_WIDTH_MAX : ITEM_WIDTH_MAX);
    }
    emit(emitter,
         is_map ? yaml_mapping_end_event_initialize(&event)
                : yaml_sequence_end_event_initialize(&event),
         &event);
}

static void write_document(af_buffer *out, const af_node *document, unsigned depth, long width)
{
    yaml_emitter_t emitter;
    yaml_event_t event;
    yaml_emitter_initialize(&emitter);
    yaml_emitter_set_output(&emitter, append, out);
    yaml_emitter_set_unicode(&emitter, true);
    yaml_emitter_set_width(&emitter, -1);
    emit(&emitter, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING), &event);
    emit(&emitter, yaml_document_start_event_initialize(&event, NULL, NULL, NULL, true), &event);
    write_node(&emitter, document, depth, width);
    emit(&emitter, yaml_document_end_event_initialize(&event, true), &event);
    yaml_emitter_delete(&emitter);
    *af_buffer_reserve(out, 1) = '\0';
}

void af_yaml_write(af_buffer *out, const af_node *document)
{
    write_document(out, document, 0, 0);
}

void af_yaml_write_line(af_buffer *out, const af_node *node)
{
    write_document(out, node, AF_YAML_DEPTH_MAX, LONG_MAX);
}
