// Only the root calls the broadcast, so it meets rank 1's all-reduce.
// Report: on stream 0x | rank 0 calls HcclBroadcast | rank 1 calls HcclAllReduce
#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = used_communicator();
    int32_t *data = filled(rank + 1);
    if (rank == 0) MUST(HcclBroadcast(data, COUNT, INT32, 0, comm, stream));
    MUST(HcclAllReduce(data, data, COUNT, INT32, SUM, comm, stream) || aclrtSynchronizeStream(stream));
    expect_all(data, 2);
    MUST(aclrtFree(data) || HcclCommDestroy(comm));
    return finish();
}
