// Kernels that are built for vector cores only, and choose their instance of SHMEM.
#define MULTI_INSTANCE
#include "kernel_operator.h"
#include "shmem_data.h"

__global__ __aicore__ void in_instance(int id) {
    if (id >= 0) aclshmemx_instance_ctx_set(id);
    aclshmem_my_pe();
}

static void another_instance() {
    for (const int id : {0, 3, -1}) {
        in_instance<<<1, nullptr, first>>>(id);
        EXPECT(aclrtSynchronizeStream(first), id == 0 ? 0 : FAULT);
    }
}

// Each core swaps its word for that of the next PE's mirrored core.
__global__ __aicore__ void mirror(__gm__ int32_t *words) {
    aclshmemx_instance_ctx_set(0);
    const int core = AscendC::GetBlockIdx(), pe = (aclshmem_my_pe() + 1) % aclshmem_n_pes();
    const int32_t value = aclshmem_int32_g(words + (AscendC::GetBlockNum() - 1 - core) * 16, pe);
    aclshmem_barrier_all();
    aclshmem_int32_p(words + core * 16, value, aclshmem_my_pe());
}

static void soft_barrier() {
    std::vector<int32_t> values(64);
    for (int core = 0; core < 4; core++) values[core * 16] = 10 * me + core;
    int32_t *data = symmetric(values);
    mirror<<<4, nullptr, first>>>(data);
    finish(first);
    for (int core = 0; core < 4; core++) EXPECT(load(data + core * 16), 10 * next + 3 - core);
}

int main(int argc, char **argv) {
    CASE(another_instance);
    CASE(soft_barrier);
    return 2;
}
