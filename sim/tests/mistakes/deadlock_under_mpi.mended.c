#define WITH_MPI
#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = used_communicator();
    int32_t *own = filled(rank), *theirs = filled(-1);
    const int sends_first = rank == 0;
    if (sends_first) MUST(HcclSend(own, COUNT, INT32, peer, comm, stream));
    MUST(HcclRecv(theirs, COUNT, INT32, peer, comm, stream));
    if (!sends_first) MUST(HcclSend(own, COUNT, INT32, peer, comm, stream));
    MUST(aclrtSynchronizeStream(stream));
    expect_all(theirs, peer);
    MUST(HcclCommDestroy(comm) || aclrtFree(own) || aclrtFree(theirs));
    return finish() || MPI_Finalize();
}
