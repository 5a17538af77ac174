#include "acl/acl.h"
#include "kernel_operator.h"
#include "shmem.h"

extern "C" __global__ __aicore__ void shift_kernel(GM_ADDR x, GM_ADDR inbox, GM_ADDR signals, uint32_t len) {
    if ASCEND_IS_AIV {
        if (AscendC::GetBlockIdx() != 0) return;
        const int next = (aclshmem_my_pe() + 1) % aclshmem_n_pes();
        aclshmem_float_put_signal((__gm__ float *)inbox, (__gm__ float *)x, len, (__gm__ int32_t *)signals, 1, ACLSHMEM_SIGNAL_SET, next);
        aclshmem_signal_wait_until((__gm__ int32_t *)signals, ACLSHMEM_CMP_EQ, 1);
    }
}

extern "C" int shift(const float *x, float *inbox, int32_t *signals, uint32_t len, aclrtStream stream) {
    aclrtGetLastError(ACL_RT_THREAD_LEVEL);
    shift_kernel<<<1, nullptr, stream>>>((uint8_t *)x, (uint8_t *)inbox, (uint8_t *)signals, len);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}
