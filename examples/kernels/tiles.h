// How the examples' kernels divide a vector: core b takes tiles b, b + BLOCKS, and so on.
#pragma once

#include "kernel_operator.h"

constexpr uint32_t BLOCKS = 8;
constexpr uint32_t TILE = 1024;

__aicore__ inline uint32_t tile_length(uint64_t start, uint64_t count) {
    return count - start < TILE ? static_cast<uint32_t>(count - start) : TILE;
}

// For DataCopyPad, which unlike DataCopy moves a last tile of any length.
__aicore__ inline AscendC::DataCopyExtParams floats(uint32_t length) {
    return {1, static_cast<uint32_t>(length * sizeof(float)), 0, 0, 0};
}
