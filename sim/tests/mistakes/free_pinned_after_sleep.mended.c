#include "mistakes.h"

int main(void) {
    start();
    int32_t *staging, *data = filled(0);
    MUST(aclrtMallocHost((void **)&staging, BYTES));
    for (int at = 0; at < COUNT; at++) staging[at] = 7;
    MUST(aclrtMemcpyAsync(data, BYTES, staging, BYTES, ACL_MEMCPY_HOST_TO_DEVICE, stream));
    MUST(aclrtSynchronizeStream(stream));
    MUST(aclrtFreeHost(staging));
    MUST(aclrtSynchronizeStream(stream));
    expect_all(data, 7);
    MUST(aclrtFree(data));
    return finish();
}
