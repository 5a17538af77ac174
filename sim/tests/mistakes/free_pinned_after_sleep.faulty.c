// A staging buffer is freed once its upload has surely ended, but nothing has waited for that.
// Report: rank 0 | aclrtFreeHost | aclrtMemcpyAsync on stream 0x | 64 bytes
#include "mistakes.h"

int main(void) {
    start();
    int32_t *staging, *data = filled(0);
    MUST(aclrtMallocHost((void **)&staging, BYTES));
    for (int at = 0; at < COUNT; at++) staging[at] = 7;
    MUST(aclrtMemcpyAsync(data, BYTES, staging, BYTES, ACL_MEMCPY_HOST_TO_DEVICE, stream));
    doze();
    MUST(aclrtFreeHost(staging));
    MUST(aclrtSynchronizeStream(stream));
    expect_all(data, 7);
    MUST(aclrtFree(data));
    return finish();
}
