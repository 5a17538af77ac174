// Rank 1 has a shorter last batch, and reduces only that.
// Report: on stream 0x | rank 0 calls HcclAllReduce (count 16 | rank 1 calls HcclAllReduce (count 12
#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = used_communicator();
    int32_t *data = filled(rank + 1);
    uint64_t count = rank == 1 ? COUNT - 4 : COUNT;
    MUST(HcclAllReduce(data, data, count, INT32, SUM, comm, stream) || aclrtSynchronizeStream(stream));
    expect_all(data, 3);
    MUST(aclrtFree(data) || HcclCommDestroy(comm));
    return finish();
}
