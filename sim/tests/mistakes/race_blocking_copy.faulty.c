// A blocking copy reads the result of queued work. Unlike cudaMemcpy, aclrtMemcpy waits for no stream.
// Report: nothing orders two uses of | rank 0 | 64 bytes | aclrtMemcpyAsync on stream 0x | writes bytes 0..64
// Report: aclrtMemcpy on the host reads bytes 0..64
#include "mistakes.h"

int main(void) {
    start();
    int32_t result[COUNT] = {0}, *from = filled(7), *to = filled(0);
    queue_copy(to, from, stream);
    doze();
    MUST(aclrtMemcpy(result, BYTES, to, BYTES, ACL_MEMCPY_DEVICE_TO_HOST));
    MUST(aclrtSynchronizeStream(stream));
    for (int at = 0; at < COUNT; at++) EXPECT(result[at], 7);
    MUST(aclrtFree(from) || aclrtFree(to));
    return finish();
}
