// The part of Ascend C that the simulator has: tensors, queues, copies, element-wise arithmetic, a
// matrix product, and what orders them.
#pragma once

#include "ascend_sim/arithmetic.h"
#include "ascend_sim/copies.h"
#include "ascend_sim/cross_core.h"
#include "ascend_sim/cube.h"
#include "ascend_sim/pipes.h"
#include "ascend_sim/queues.h"

#define GM_ADDR __gm__ uint8_t *
#define ASCEND_IS_AIV (::ascend_sim::core.vector)
#define ASCEND_IS_AIC (!::ascend_sim::core.vector)

namespace AscendC {

inline int64_t GetBlockIdx() { return ascend_sim::core.index; }
inline int64_t GetBlockNum() { return ascend_sim::core.blocks; }
inline int64_t GetSubBlockIdx() { return ascend_sim::core.sub_index; }
inline int64_t GetSubBlockNum() { return ascend_sim::core.sub_blocks; }
inline int64_t GetTaskRation() { return ascend_sim::core.sub_blocks; }
inline void Trap() { throw ascend_sim::Fault{}; }

}  // namespace AscendC
