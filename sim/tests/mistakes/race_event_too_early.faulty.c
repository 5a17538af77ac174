// The event that a collective waits for is recorded before the copy that makes its input.
// Report: nothing orders two uses of | 64 bytes | aclrtMemcpyAsync on stream 0x | writes bytes 0..64
// Report: HcclAllReduce on stream 0x | reads bytes 0..64
#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = new_communicator();
    int32_t *fresh = filled(rank + 1), *input = filled(0), *sum = filled(0);
    aclrtStream compute = new_stream();
    aclrtEvent ready;
    MUST(aclrtCreateEventExWithFlag(&ready, ACL_EVENT_SYNC));
    MUST(aclrtRecordEvent(ready, compute));
    queue_copy(input, fresh, compute);
    MUST(aclrtStreamWaitEvent(stream, ready));
    MUST(HcclAllReduce(input, sum, COUNT, INT32, SUM, comm, stream) || aclrtSynchronizeDevice());
    expect_all(sum, 3);
    MUST(aclrtDestroyEvent(ready) || HcclCommDestroy(comm) || aclrtDestroyStream(compute));
    MUST(aclrtFree(fresh) || aclrtFree(input) || aclrtFree(sum));
    return finish();
}
