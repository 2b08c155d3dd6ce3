/* A copy goes to an instance as a traveller does, while its original stays. There it is a visitor,
 * so it leaves for home when the instance ends. What arrives is its report: the original takes over
 * what is new in it, now or when it is next at home. */
#pragma once

#include "core/world/world.h"

bool af_copy_event(af_world *world, const AfCopy *event, af_error *error);
/* Applies the Transfer.arrive of a copy that has come home. May pause: see af_afford. */
bool af_report_arrive(af_world *world, const AfTransfer *request);
/* The character that would take over that report now, or 0. */
af_name af_report_recipient(const af_world *world, const AfTransfer *request);

/* The size of the reports that wait for that name, to be paid for as a parcel's. */
size_t af_reports_size(const af_world *world, af_name name);
/* Gives them to a character that has just come back. */
void af_reports_deliver(af_world *world, af_name name, af_name who);
