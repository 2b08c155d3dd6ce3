#include <errno.h>
#include <locale.h>
#include <search.h>
#include <windows.h>

#include <bcrypt.h>

#include "proto/wire/buffer.h"

int getentropy(void *bytes, size_t size)
{
    if (BCRYPT_SUCCESS(BCryptGenRandom(NULL, bytes, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG)))
        return 0;
    errno = EIO;
    return -1;
}

void *memmem(const void *bytes, size_t size, const void *sought, size_t sought_size)
{
    if (!sought_size)
        return (void *)bytes;
    if (size < sought_size)
        return NULL;
    const char *end = (const char *)bytes + size - sought_size + 1;
    for (const char *at = bytes; (at = memchr(at, *(const char *)sought, (size_t)(end - at))); at++)
        if (!memcmp(at, sought, sought_size))
            return (void *)at;
    return NULL;
}

void *memrchr(const void *bytes, int byte, size_t size)
{
    while (size--)
        if (((const char *)bytes)[size] == (char)byte)
            return (char *)bytes + size;
    return NULL;
}

char *stpcpy(char *to, const char *from)
{
    size_t length = strlen(from);
    return (char *)memmove(to, from, length + 1) + length;
}

char *strsep(char **rest, const char *separators)
{
    char *start = *rest;
    if (start && (*rest = strpbrk(start, separators)))
        *(*rest)++ = '\0';
    return start;
}

static int match_any(const void *a, const void *b)
{
    (void)a, (void)b;
    return 0;
}

void tdestroy(void *root, void (*release)(void *item))
{
    while (root) {
        void *item = *(void **)root;
        tdelete(item, &root, match_any);
        release(item);
    }
}

typedef struct {
    size_t size;
    int (*compare)(const void *, const void *, void *);
    void *context;
    char *spare; /* For half of the items. */
} sorter;

static void merge_sort(const sorter *s, char *items, size_t count)
{
    if (count < 2)
        return;
    size_t left_size = count / 2 * s->size;
    char *right = items + left_size, *end = items + count * s->size;
    merge_sort(s, items, count / 2);
    merge_sort(s, right, count - count / 2);
    for (char *left = memcpy(s->spare, items, left_size); items < right; items += s->size) {
        char **next = right < end && s->compare(left, right, s->context) > 0 ? &right : &left;
        memcpy(items, *next, s->size);
        *next += s->size;
    }
}

void qsort_r(void *items, size_t count, size_t size,
             int (*compare)(const void *, const void *, void *), void *context)
{
    sorter s = {size, compare, context, af_realloc(NULL, count / 2 * size)};
    merge_sort(&s, items, count);
    free(s.spare);
}

static int compare_plainly(const void *a, const void *b, void *compare)
{
    return (*(int (**)(const void *, const void *))compare)(a, b);
}

void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    qsort_r(items, count, size, compare_plainly, &compare);
}

static int small(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter;
}

int strncasecmp(const char *a, const char *b, size_t size)
{
    for (; size && *a && small(*a) == small(*b); size--)
        a++, b++;
    return size ? small(*a) - small(*b) : 0;
}

/* Numbers go by value, but those that start with a zero are as fractions: 00, 01, 0, 1, 9, 10. */
int strverscmp(const char *a, const char *b)
{
    static const char digits[] = "0123456789";
    size_t same = 0, number = 0; /* Where they differ, and where the digits before that start. */
    for (; a[same] && a[same] == b[same]; same++)
        number = strchr(digits, a[same]) ? number : same + 1;
    int by_bytes = (unsigned char)a[same] - (unsigned char)b[same];
    size_t more_a = strspn(a + same, digits), more_b = strspn(b + same, digits);
    if (a[number] != '0' && b[number] != '0' && (number < same || (more_a && more_b)))
        return more_a == more_b ? by_bytes : AF_ORDER(more_a, more_b);
    if (number < same && strspn(a + number, "0") >= same - number && !more_a != !more_b)
        return more_a ? -1 : 1;
    return by_bytes;
}

/* The linker sends the calls of MinGW's printf and strtod here, so they ignore the game's locale.
 */
struct lconv *__wrap_localeconv(void);

struct lconv *__wrap_localeconv(void)
{
    static struct lconv plain = {.decimal_point = ".", .thousands_sep = "", .grouping = ""};
    return &plain;
}
