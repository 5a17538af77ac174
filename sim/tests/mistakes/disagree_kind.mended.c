#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = used_communicator();
    int32_t *data = filled(rank + 1);
    MUST(HcclBroadcast(data, COUNT, INT32, 0, comm, stream));
    MUST(HcclAllReduce(data, data, COUNT, INT32, SUM, comm, stream) || aclrtSynchronizeStream(stream));
    expect_all(data, 2);
    MUST(aclrtFree(data) || HcclCommDestroy(comm));
    return finish();
}
