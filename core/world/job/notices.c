#include "core/world/job/notices.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

#include "core/world/types/state.h"

void af_notice_add(af_world *world, const char *field, const char *format, ...)
{
    af_notice notice = {.field = field};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notice.text, sizeof notice.text, format, arguments);
    va_end(arguments);
    AF_PUSH(&world->job.notices) = notice;
}

void af_notice_point(af_world *world, size_t index)
{
    assert(world->job.notices.count);
    world->job.notices.items[world->job.notices.count - 1].item = index + 1;
}

void af_notices_hand_over(af_world *world, size_t event, AfPublished *result, af_arena *arena)
{
    AF_EACH (given, &world->job.notices) {
        if (result->n_notices == AF_NOTICES_MAX) {
            result->notices_omitted++;
            continue;
        }
        AfNotice *notice = AF_NEW(arena, notice);
        notice->event = event;
        notice->message = af_arena_text(arena, given->text);
        if (given->field)
            AF_APPEND(arena, notice, path) = af_arena_text(arena, given->field);
        if (given->item)
            AF_APPEND(arena, notice, path) = af_arena_printf(arena, "%zu", given->item - 1);
        AF_APPEND(arena, result, notices) = notice;
    }
    world->job.notices.count = 0;
}
