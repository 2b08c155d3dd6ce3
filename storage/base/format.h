/* The version of all that affectd stores, and the checksum that guards each stored row. Both are
 * part of the format: a data folder, a backup and a cluster's database that carry this version
 * must open in every later release. */
#pragma once

#include "core/base/record.h"

/* It covers the tables, and the records and commands in them. A data folder's version is that of
 * its state.db. */
#define AF_FORMAT_VERSION 2
/* The row's key is the seed, so bytes that turn up in the wrong row fail the check too. */
int64_t af_checksum(int64_t key, af_reader bytes);
