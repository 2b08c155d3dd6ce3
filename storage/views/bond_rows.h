/* Writes a row for each bond and for each of its traces. A bond moves between a bond store and
 * its shelves, whose pages are written at different times. So a bond's rows belong to the page
 * that wrote them last, and only that page may erase them. */
#pragma once

#include "storage/views/rows.h"

extern const af_row_kind af_bond_store_rows, af_shelf_rows;
