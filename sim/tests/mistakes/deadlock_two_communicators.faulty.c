// The ranks use two communicators in opposite orders.
// Report: deadlock | rank 0 | rank 1 | HcclAllReduce
#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm first = used_communicator(), second = used_communicator(), comms[] = {first, second};
    int32_t *data = filled(rank + 1);
    for (int turn = 0; turn < 2; turn++) {
        HcclComm comm = comms[(rank + turn) % 2];
        MUST(HcclAllReduce(data, data, COUNT, INT32, SUM, comm, stream));
    }
    MUST(aclrtSynchronizeStream(stream));
    expect_all(data, 6);
    MUST(aclrtFree(data) || HcclCommDestroy(first) || HcclCommDestroy(second));
    return finish();
}
