// A copy to the device is given an array of the host's.
// Report: rank 0 | aclrtMemcpy | 64 bytes | not device memory
#include "mistakes.h"

int main(void) {
    start();
    int32_t values[2][COUNT] = {{0}}, *device = filled(7);
    MUST(aclrtMemcpy(values[1], BYTES, values[0], BYTES, ACL_MEMCPY_HOST_TO_DEVICE));
    expect_all(device, 0);
    MUST(aclrtFree(device));
    return finish();
}
