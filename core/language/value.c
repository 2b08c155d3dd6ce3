#include "core/language/value.h"

AfValue *af_value_message(af_type type, af_value value, af_arena *arena)
{
    AfValue *message = AF_NEW(arena, value);
    if (type == AF_TYPE_NUMBER) {
        message->kind_case = AF_VALUE__KIND_NUMBER;
        message->number = value.number + 0.0; /* Never -0. */
    } else if (type == AF_TYPE_TRUTH) {
        message->kind_case = AF_VALUE__KIND_TRUTH;
        message->truth = value.number != 0;
    } else {
        message->kind_case = AF_VALUE__KIND_WORD;
        message->word = (char *)value.word;
    }
    return message;
}
