#include "mistakes.h"

int main(void) {
    start();
    int32_t result[COUNT] = {0}, *from = filled(7), *to = filled(0);
    queue_copy(to, from, stream);
    MUST(aclrtSynchronizeStream(stream));
    MUST(aclrtMemcpy(result, BYTES, to, BYTES, ACL_MEMCPY_DEVICE_TO_HOST));
    MUST(aclrtSynchronizeStream(stream));
    for (int at = 0; at < COUNT; at++) EXPECT(result[at], 7);
    MUST(aclrtFree(from) || aclrtFree(to));
    return finish();
}
