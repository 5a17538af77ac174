#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = new_communicator();
    if (rank == 1) be_slow();
    int32_t *data = filled(rank + 1);
    MUST(HcclAllReduce(data, data, COUNT, INT32, SUM, comm, stream) || aclrtSynchronizeStream(stream));
    expect_all(data, 3);
    MUST(aclrtFree(data) || HcclCommDestroy(comm));
    return finish();
}
