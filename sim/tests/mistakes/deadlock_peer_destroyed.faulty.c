// Rank 1 skips an all-reduce, destroys its communicator, and waits where the checker cannot see.
// Report: deadlock | rank 0: HcclAllReduce | which rank 1 has destroyed
#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = used_communicator();
    int32_t *data = filled(1);
    if (rank == 0) MUST(HcclAllReduce(data, data, COUNT, INT32, SUM, comm, stream));
    MUST(aclrtSynchronizeStream(stream));
    MUST(HcclCommDestroy(comm));
    meet();
    expect_all(data, 2);
    MUST(aclrtFree(data));
    return finish();
}
