#include "mistakes.h"
#include "kernel_operator.h"

__global__ __aicore__ void CountEvents() {}

int main() {
    start();
    aclrtStream side = new_stream();
    CountEvents<<<1, nullptr, side>>>();
    MUST(aclrtSynchronizeStream(side));
    MUST(aclrtDestroyStream(side));
    return finish();
}
