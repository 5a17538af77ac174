// Nobody records the event that a stream waits for. With this kind of event the wait is real, unlike CUDA's.
// Report: deadlock | rank 0 | aclrtStreamWaitEvent
#include "mistakes.h"

int main(void) {
    start();
    int32_t *from = filled(7), *to = filled(0);
    aclrtEvent ready;
    MUST(aclrtCreateEventWithFlag(&ready, ACL_EVENT_SYNC));
    MUST(aclrtStreamWaitEvent(stream, ready));
    queue_copy(to, from, stream);
    MUST(aclrtSynchronizeDevice());
    expect_all(to, 7);
    MUST(aclrtDestroyEvent(ready) || aclrtFree(from) || aclrtFree(to));
    return finish();
}
