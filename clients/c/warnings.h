/* The default callbacks for refusals and notices, which print a line on stderr. */
#pragma once

#include "clients/c/affect.h"

af_refusal_fn af_warn_of_refusal;
af_notice_fn af_warn_of_notice;
