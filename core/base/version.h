/* The version of the rules: of what a command does to a world. It rises with each change by which
 * the same commands may come to another state, and is journalled with every command. */
#pragma once

#define AF_RULES_VERSION 3
