/* YAML text, and so JSON text, to trees and back. In the library af_yaml. */
#pragma once

#include "proto/forms/tree.h"

#define AF_YAML_BYTES_MAX (64u << 20)
#define AF_YAML_EXPANDED_BYTES_MAX                                                                 \
    (256u << 20) /* With aliases written out, at 16 bytes a node.                                  \
                  */
#define AF_YAML_DEPTH_MAX 64u

/* A list of the text's documents, without the empty ones; NULL on a mistake. */
af_node *af_yaml_read(af_arena *arena, const void *bytes, size_t size, af_mistake *mistake);
/* The same, but a key that is given twice is reported to `on_repeat` and left out. */
typedef void af_repeat_handler(void *context, const af_mistake *mistake);
af_node *af_yaml_read_past_repeats(af_arena *arena, const void *bytes, size_t size,
                                   af_repeat_handler *on_repeat, void *context,
                                   af_mistake *mistake);

/* Appends one document, with no `---`, and leaves an uncounted NUL after it. Small collections and
 * the items of a list take one line each. All text in the tree must be UTF-8. */
void af_yaml_write(af_buffer *out, const af_node *document);
/* The same, all on one line. */
void af_yaml_write_line(af_buffer *out, const af_node *node);

/* Whether a line starts with the fence of a block of code, as in text copied from a page. */
bool af_is_fence(const char *line);
#define AF_FENCE_ADVICE "this is a Markdown fence; remove the line"
