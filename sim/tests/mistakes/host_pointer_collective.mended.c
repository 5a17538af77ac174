#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = new_communicator();
    int32_t host[COUNT], *data = filled(0);
    for (int at = 0; at < COUNT; at++) host[at] = rank + 1;
    MUST(aclrtMemcpy(data, BYTES, host, BYTES, ACL_MEMCPY_HOST_TO_DEVICE));
    MUST(HcclAllReduce(data, data, COUNT, INT32, SUM, comm, stream));
    MUST(aclrtSynchronizeStream(stream));
    expect_all(data, 3);
    MUST(aclrtFree(data) || HcclCommDestroy(comm));
    return finish();
}
