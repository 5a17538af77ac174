// What all_gather.cpp launches all_gather.aicpu with.
#pragma once

#include <stdint.h>

struct Mesh;

struct Gather {
    const Mesh *mesh;
    const uint32_t *input;
    uint32_t *output;
    uint64_t count;
};
