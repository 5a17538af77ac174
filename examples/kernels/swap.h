// What swap.cpp launches swap.aicpu with.
#pragma once

#include <stdint.h>

struct Pair;

struct Swap {
    const Pair *pair;
    const uint32_t *outbox;
};
