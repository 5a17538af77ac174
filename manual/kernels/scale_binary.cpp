// A device binary for one block. Scalar code keeps it quick to compile.
#include <stdint.h>

extern "C" __global__ __aicore__ void scale_kernel(__gm__ float *x, __gm__ float *out, float factor, uint32_t count) {
    for (uint32_t index = 0; index < count; ++index) out[index] = x[index] * factor;
}
