// A kernel that chooses its instance of SHMEM.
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

int main(int argc, char **argv) {
    CASE(another_instance);
    return 2;
}
