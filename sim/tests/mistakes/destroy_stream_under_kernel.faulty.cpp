// A stream is destroyed with a kernel on it that the host has not waited for, whose name is like an event's task.
// Report: rank 0 | aclrtDestroyStream | stream 0x | kernel CountEvents
#include "mistakes.h"
#include "kernel_operator.h"

__global__ __aicore__ void CountEvents() {}

int main() {
    start();
    aclrtStream side = new_stream();
    CountEvents<<<1, nullptr, side>>>();
    MUST(aclrtDestroyStream(side));
    return finish();
}
