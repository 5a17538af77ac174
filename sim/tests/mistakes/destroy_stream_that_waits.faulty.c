// A stream is destroyed before the notify that it waits for is recorded. The destroy waits for it, for ever.
// Report: rank 0 | aclrtDestroyStream | aclrtWaitAndResetNotify
#include "mistakes.h"

int main(void) {
    start();
    int32_t *from = filled(7), *to = filled(0);
    aclrtStream side = new_stream();
    aclrtNotify ready;
    MUST(aclrtCreateNotify(&ready, ACL_NOTIFY_DEFAULT));
    MUST(aclrtWaitAndResetNotify(ready, side, 0));
    queue_copy(to, from, side);
    MUST(aclrtDestroyStream(side));
    MUST(aclrtRecordNotify(ready, stream) || aclrtSynchronizeDevice());
    expect_all(to, 7);
    MUST(aclrtDestroyNotify(ready) || aclrtFree(from) || aclrtFree(to));
    return finish();
}
