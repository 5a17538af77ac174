#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = used_communicator();
    aclrtNotify asked = exported_notify();
    int32_t *data = filled(rank == 0 ? 7 : 0);
    if (rank == 0) MUST(aclrtWaitAndResetNotify(asked, stream, 0));
    if (rank == 1) MUST(aclrtRecordNotify(asked, stream));
    MUST((rank == 0 ? HcclSend : HcclRecv)(data, COUNT, INT32, peer, comm, stream));
    MUST(aclrtSynchronizeStream(stream));
    expect_all(data, 7);
    MUST(aclrtDestroyNotify(asked) || aclrtFree(data) || HcclCommDestroy(comm));
    return finish();
}
