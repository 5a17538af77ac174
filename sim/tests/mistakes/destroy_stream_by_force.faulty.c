// A stream is destroyed by force, which does not wait for the copy that is queued on it.
// Report: rank 0 | aclrtDestroyStreamForce | stream 0x | aclrtMemcpyAsync
#include "mistakes.h"

int main(void) {
    start();
    int32_t *from = filled(7), *to = filled(0);
    aclrtStream side = new_stream();
    queue_copy(to, from, side);
    MUST(aclrtDestroyStreamForce(side));
    expect_all(to, 7);
    MUST(aclrtFree(from) || aclrtFree(to));
    return finish();
}
