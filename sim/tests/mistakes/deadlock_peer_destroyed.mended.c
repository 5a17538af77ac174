#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = used_communicator();
    int32_t *data = filled(1);
    if (rank == 0) be_slow();
    MUST(HcclAllReduce(data, data, COUNT, INT32, SUM, comm, stream));
    MUST(aclrtSynchronizeStream(stream));
    MUST(HcclCommDestroy(comm));
    meet();
    expect_all(data, 2);
    MUST(aclrtFree(data));
    return finish();
}
