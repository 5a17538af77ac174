#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = used_communicator();
    int32_t *data = filled(rank + 1);
    MUST(HcclBroadcast(data, COUNT, INT32, 0, comm, stream));
    MUST(aclrtSynchronizeStream(stream));
    expect_all(data, 1);
    MUST(aclrtFree(data) || HcclCommDestroy(comm));
    return finish();
}
