/* The steps by which a world that is not being served gains and loses travellers. Unlike a move,
 * they involve no other world, and leave the rest of the book to their caller. */
#pragma once

#include "core/world/world.h"

/* Makes a character of an absence again, as if its move had been refused. */
void af_settle_wake(af_world *world, af_name who);
/* Takes out a character or an absence, as one who is in another world. */
void af_settle_take_out(af_world *world, af_name who);
/* Ends the copies that are on their way out and, unless it keeps them, the reports that wait. */
void af_settle_copies(af_world *world, bool keeps_reports);
/* Wakes all who are away, makes residents of the guests, and forgets all dealings with others. */
void af_settle_apart(af_world *world);

/* All of its characters and absences that pass the test, in the order of their text. They are held.
 */
typedef bool af_settle_test(const af_world *world, af_name who, const void *context);
af_ids af_settle_select(af_world *world, af_settle_test *test, const void *context);
/* The serial of a character or an absence, as af_serial_foreseen gives it. 0 for any other name. */
uint64_t af_settle_serial(const af_world *world, af_name who);

/* Adds a name to one of a report's lists. That stays sorted, and keeps the first 100. */
void af_settle_report(char ***names, size_t *count, const char *name, af_arena *arena);
