// The arguments of the kernel that appends a digit to a number.
#pragma once

#include <stdint.h>

struct Append {
    uint32_t *number;
    uint32_t digit, result;
};
