#include "mistakes.h"

int main(void) {
    start();
    int32_t *data = filled(7), *copy = filled(1);
    aclrtStream side = new_stream();
    aclrtEvent cleared;
    MUST(aclrtCreateEventExWithFlag(&cleared, ACL_EVENT_SYNC));
    MUST(aclrtMemsetAsync(data, BYTES, 0, BYTES, side) || aclrtRecordEvent(cleared, side));
    doze();
    MUST(aclrtStreamWaitEvent(stream, cleared));
    queue_copy(copy, data, stream);
    MUST(aclrtSynchronizeDevice());
    expect_all(copy, 0);
    MUST(aclrtDestroyEvent(cleared) || aclrtDestroyStream(side) || aclrtFree(data) || aclrtFree(copy));
    return finish();
}
