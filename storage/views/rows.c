#include "storage/views/rows.h"

#include <assert.h>
#include <math.h>

int64_t af_row_amount(double amount)
{
    int64_t units = llrint(amount * 1e8);
    return units ? units : (amount > 0) - (amount < 0);
}

/* Not with printf, which would cost more than the row. */
void af_row_list_number(af_buffer *text, int64_t number)
{
    assert(text->size && text->bytes[0] == '[');
    char digits[24], *end = digits + sizeof digits, *at = end;
    for (int64_t left = number; left || at == end; left /= 10)
        *--at = (char)('0' + llabs(left % 10));
    if (number < 0)
        *--at = '-';
    if (text->bytes[text->size - 1] != '[')
        *--at = ',';
    af_buffer_append(text, at, (size_t)(end - at));
}
