#include "mistakes.h"

int main(void) {
    start();
    int32_t *from = filled(7), *to = filled(0);
    aclrtEvent ready;
    MUST(aclrtCreateEventWithFlag(&ready, ACL_EVENT_SYNC));
    MUST(aclrtStreamWaitEvent(stream, ready));
    queue_copy(to, from, stream);
    be_slow();
    MUST(aclrtRecordEvent(ready, NULL));
    MUST(aclrtSynchronizeDevice());
    expect_all(to, 7);
    MUST(aclrtDestroyEvent(ready) || aclrtFree(from) || aclrtFree(to));
    return finish();
}
