#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = used_communicator();
    int32_t *data = filled(rank == 0 ? 7 : 0);
    if (rank == 1) be_slow();
    MUST(HcclAllReduce(data, data, COUNT, INT32, SUM, comm, stream));
    MUST((rank == 0 ? HcclSend : HcclRecv)(data, COUNT, INT32, peer, comm, stream));
    MUST(aclrtSynchronizeStream(stream));
    expect_all(data, 7);
    MUST(aclrtFree(data) || HcclCommDestroy(comm));
    return finish();
}
