// Rank 1 exits before the first all-reduce, which blocks rank 0's host until the ranks connect.
// Report: deadlock | rank 0 | HcclAllReduce | rank 1
#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = new_communicator();
    if (rank == 1) exit(0);
    int32_t *data = filled(rank + 1);
    MUST(HcclAllReduce(data, data, COUNT, INT32, SUM, comm, stream) || aclrtSynchronizeStream(stream));
    expect_all(data, 3);
    MUST(aclrtFree(data) || HcclCommDestroy(comm));
    return finish();
}
