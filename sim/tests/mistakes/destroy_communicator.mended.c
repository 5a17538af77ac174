#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = used_communicator();
    int32_t *data = filled(rank + 1);
    if (rank == 1) doze();
    MUST(HcclAllReduce(data, data, COUNT, INT32, SUM, comm, stream));
    MUST(aclrtSynchronizeStream(stream));
    MUST(HcclCommDestroy(comm));
    MUST(aclrtSynchronizeStream(stream));
    expect_all(data, 3);
    MUST(aclrtFree(data));
    return finish();
}
