// Rank 1 has a batch fewer, and ends in good order while rank 0 waits in the last all-reduce.
// Report: deadlock | rank 0 | HcclAllReduce | rank 1
#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = used_communicator();
    int32_t *data = filled(1);
    int batches = rank == 0 ? 3 : 2;
    for (int batch = 0; batch < batches; batch++) MUST(HcclAllReduce(data, data, COUNT, INT32, SUM, comm, stream));
    MUST(aclrtSynchronizeStream(stream));
    expect_all(data, 1 << batches);
    MUST(aclrtFree(data) || HcclCommDestroy(comm));
    return finish();
}
