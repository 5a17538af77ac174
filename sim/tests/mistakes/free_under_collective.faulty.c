// Rank 0 frees the input of an all-reduce that still waits for rank 1.
// Report: rank 0 | aclrtFree | HcclAllReduce on stream 0x | 64 bytes
#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = used_communicator();
    int32_t *input = filled(rank + 1), *sum = filled(0);
    if (rank == 1) doze();
    MUST(HcclAllReduce(input, sum, COUNT, INT32, SUM, comm, stream));
    if (rank == 1) MUST(aclrtSynchronizeStream(stream));
    MUST(aclrtFree(input));
    MUST(aclrtSynchronizeStream(stream));
    expect_all(sum, 3);
    MUST(aclrtFree(sum) || HcclCommDestroy(comm));
    return finish();
}
