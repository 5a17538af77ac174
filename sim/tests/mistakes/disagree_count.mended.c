#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = used_communicator();
    int32_t *data = filled(rank + 1);
    uint64_t count = COUNT;
    MUST(HcclAllReduce(data, data, count, INT32, SUM, comm, stream) || aclrtSynchronizeStream(stream));
    expect_all(data, 3);
    MUST(aclrtFree(data) || HcclCommDestroy(comm));
    return finish();
}
