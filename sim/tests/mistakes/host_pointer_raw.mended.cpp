#include "kernel_operator.h"
#include "mistakes.h"

__global__ __aicore__ void seven(__gm__ int32_t *values) {
    for (int at = 0; at < COUNT; at++) values[at] = 7;
}

int main() {
    start();
    int32_t host[COUNT], *device = filled(0);
    seven<<<1, nullptr, stream>>>(device);
    MUST(aclrtSynchronizeStream(stream) || aclrtMemcpy(host, BYTES, device, BYTES, ACL_MEMCPY_DEVICE_TO_HOST));
    EXPECT(host[0], 7);
    MUST(aclrtFree(device));
    return finish();
}
