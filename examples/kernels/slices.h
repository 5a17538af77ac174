// How the SHMEM examples' kernels divide a vector among the vector cores.
#pragma once

#include "kernel_operator.h"

struct CoreSlice {
    uint32_t start, length;
};

// Lengths differ by one at most, and some are 0 if there are more cores than elements.
__aicore__ inline CoreSlice slice_of(uint64_t core, uint64_t cores, uint32_t count) {
    const uint32_t start = core * count / cores, end = (core + 1) * count / cores;
    return {start, end - start};
}
