#include "proto/forms/tree.h"
