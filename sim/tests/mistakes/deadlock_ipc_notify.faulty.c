// Rank 1 waits for the answer to a request whose notify it never records.
// Report: deadlock | rank 0 | aclrtWaitAndResetNotify | rank 1 | HcclRecv
#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = used_communicator();
    aclrtNotify asked = exported_notify();
    int32_t *data = filled(rank == 0 ? 7 : 0);
    if (rank == 0) MUST(aclrtWaitAndResetNotify(asked, stream, 0));
    MUST((rank == 0 ? HcclSend : HcclRecv)(data, COUNT, INT32, peer, comm, stream));
    MUST(aclrtSynchronizeStream(stream));
    expect_all(data, 7);
    MUST(aclrtDestroyNotify(asked) || aclrtFree(data) || HcclCommDestroy(comm));
    return finish();
}
