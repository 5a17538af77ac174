// Only the recipe is shown, since the simulator has none of PTO's instructions.
#include <pto/pto-inst.hpp>

extern "C" __global__ __aicore__ void gemm_kernel() {}
