// What the two kernels of fused_all_reduce agree on. The Rust side has the same numbers.
#pragma once

#include "kernel_operator.h"

#include "ascend_rs/comm_context.h"

// A tile is so many whole rows of the product.
constexpr uint32_t TILE_ROWS = 32;

// The signal matrix has a row for each tile, and these columns.
constexpr uint32_t COMPUTED = 0;  // 1 when this rank's cube core has written its part of the sum.
constexpr uint32_t ARRIVED = 1;   // On the tile's owner, how many ranks' parts are in the inbox.
constexpr uint32_t SUMMED = 2;    // 1 when the owner has written the sum to this rank.
constexpr uint32_t STAGES = 3;
