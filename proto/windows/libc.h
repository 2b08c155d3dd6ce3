/* What we use of Linux's C library, and Windows lacks or does otherwise. Every file of a Windows
 * build starts with this one. */
#pragma once

#include <stdlib.h>
#include <string.h>

int getentropy(void *bytes, size_t size);
void *memmem(const void *bytes, size_t size, const void *sought, size_t sought_size);
void *memrchr(const void *bytes, int byte, size_t size);
char *stpcpy(char *to, const char *from);
char *strsep(char **rest, const char *separators);
int strverscmp(const char *a, const char *b);
void tdestroy(void *root, void (*release)(void *item));

/* We align only for speed, and free cannot take what _aligned_malloc gives. */
#define aligned_alloc(alignment, size) malloc(size)

/* These keep the order of equal items, as glibc's do. */
#define qsort af_qsort
void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
void qsort_r(void *items, size_t count, size_t size,
             int (*compare)(const void *, const void *, void *), void *context);

/* For ASCII letters alone, whatever locale the game has set. */
#undef strcasecmp
#undef strncasecmp
#define strcasecmp(a, b) af_strncasecmp(a, b, (size_t)-1)
#define strncasecmp af_strncasecmp
int strncasecmp(const char *a, const char *b, size_t size);
