#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = used_communicator();
    int32_t *input = filled(rank + 1), *sum = filled(0);
    if (rank == 1) doze();
    MUST(HcclAllReduce(input, sum, COUNT, INT32, SUM, comm, stream));
    MUST(aclrtSynchronizeStream(stream));
    MUST(aclrtFree(input));
    MUST(aclrtSynchronizeStream(stream));
    expect_all(sum, 3);
    MUST(aclrtFree(sum) || HcclCommDestroy(comm));
    return finish();
}
