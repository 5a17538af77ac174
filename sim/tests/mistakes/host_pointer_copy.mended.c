#include "mistakes.h"

int main(void) {
    start();
    int32_t values[2][COUNT] = {{0}}, *device = filled(7);
    MUST(aclrtMemcpy(device, BYTES, values[0], BYTES, ACL_MEMCPY_HOST_TO_DEVICE));
    expect_all(device, 0);
    MUST(aclrtFree(device));
    return finish();
}
