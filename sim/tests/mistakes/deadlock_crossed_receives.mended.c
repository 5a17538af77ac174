#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = used_communicator();
    int32_t *own = filled(rank + 1), *theirs = filled(0);
    bool sends_first = rank < peer;
    if (sends_first) MUST(HcclSend(own, COUNT, INT32, peer, comm, stream));
    MUST(HcclRecv(theirs, COUNT, INT32, peer, comm, stream));
    if (!sends_first) MUST(HcclSend(own, COUNT, INT32, peer, comm, stream));
    MUST(aclrtSynchronizeStream(stream));
    expect_all(theirs, peer + 1);
    MUST(aclrtFree(own) || aclrtFree(theirs) || HcclCommDestroy(comm));
    return finish();
}
