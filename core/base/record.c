#include "core/base/record.h"

#include <assert.h>
#include <string.h>

bool af_read(af_reader *reader, void *value, size_t size)
{
    if (reader->size < size)
        return false;
    if (size) {
        memcpy(value, reader->bytes, size);
        *reader = (af_reader){reader->bytes + size, reader->size - size};
    }
    return true;
}

size_t af_piece_begin(af_buffer *buffer)
{
    af_buffer_append(buffer, &(uint32_t){0}, sizeof(uint32_t));
    return buffer->size;
}

void af_piece_end(af_buffer *buffer, size_t begun)
{
    assert(begun >= sizeof(uint32_t) && begun <= buffer->size);
    uint32_t size = buffer->size - begun;
    memcpy(buffer->bytes + begun - sizeof size, &size, sizeof size);
}

void af_piece_append(af_buffer *buffer, const void *bytes, size_t size)
{
    size_t begun = af_piece_begin(buffer);
    af_buffer_append(buffer, bytes, size);
    af_piece_end(buffer, begun);
}

bool af_read_piece(af_reader *reader, af_reader *piece)
{
    uint32_t size;
    if (!af_read(reader, &size, sizeof size) || reader->size < size)
        return false;
    *piece = (af_reader){reader->bytes, size};
    *reader = (af_reader){reader->bytes + size, reader->size - size};
    return true;
}

char *af_read_text(af_arena *arena, af_reader bytes)
{
    return af_arena_printf(arena, "%.*s", (int)bytes.size, (const char *)bytes.bytes);
}

size_t af_record_begin(af_buffer *records, af_record_kind kind, uint32_t page)
{
    af_buffer_append(records, &(uint32_t){kind}, sizeof(uint32_t));
    return af_item_begin(records, page);
}

bool af_read_record(af_reader *records, af_record *record)
{
    return af_read(records, &record->kind, sizeof record->kind) &&
           af_read_item(records, &record->page, &record->content);
}

size_t af_item_begin(af_buffer *records, uint32_t id)
{
    af_buffer_append(records, &id, sizeof id);
    return af_piece_begin(records);
}

bool af_read_item(af_reader *content, uint32_t *id, af_reader *item)
{
    return af_read(content, id, sizeof *id) && af_read_piece(content, item);
}
