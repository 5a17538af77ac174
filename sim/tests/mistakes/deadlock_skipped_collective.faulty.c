// Rank 1 has nothing to add and skips the all-reduce, then waits for a message that rank 0 sends after it.
// Report: deadlock | rank 0 | HcclAllReduce | rank 1 | HcclRecv
#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = used_communicator();
    int32_t *data = filled(rank == 0 ? 7 : 0);
    if (rank == 0) MUST(HcclAllReduce(data, data, COUNT, INT32, SUM, comm, stream));
    MUST((rank == 0 ? HcclSend : HcclRecv)(data, COUNT, INT32, peer, comm, stream));
    MUST(aclrtSynchronizeStream(stream));
    expect_all(data, 7);
    MUST(aclrtFree(data) || HcclCommDestroy(comm));
    return finish();
}
