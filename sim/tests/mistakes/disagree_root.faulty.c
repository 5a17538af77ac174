// Each rank passes its own number as the root of a broadcast.
// Report: on stream 0x | rank 0 calls HcclBroadcast (count 16, type int32, root 0
// Report: rank 1 calls HcclBroadcast (count 16, type int32, root 1
#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = used_communicator();
    int32_t *data = filled(rank + 1);
    MUST(HcclBroadcast(data, COUNT, INT32, rank, comm, stream));
    MUST(aclrtSynchronizeStream(stream));
    expect_all(data, 1);
    MUST(aclrtFree(data) || HcclCommDestroy(comm));
    return finish();
}
