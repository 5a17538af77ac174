// Rank 1 clears its inbox, which may wipe out rank 0's put. The cure is to put after the all-reduce.
// Report: nothing orders two uses of | rank 0: aclshmemx_putmem_on_stream | rank 1: aclrtMemsetAsync
#include "mistakes.h"

int main(void) {
    start_shmem();
    HcclComm comm = used_communicator();
    int32_t *inbox = symmetric(5), *data = filled(7), *sum = filled(rank + 1);
    if (rank == 1) MUST(aclrtMemsetAsync(inbox, BYTES, 0, BYTES, stream));
    if (rank == 0) doze(), aclshmemx_putmem_on_stream(inbox, data, BYTES, 1, stream);
    MUST(HcclAllReduce(sum, sum, COUNT, INT32, SUM, comm, stream));
    settle();
    expect_all(sum, 3);
    if (rank == 1) expect_all(inbox, 7);
    aclshmem_free(inbox);
    MUST(aclrtFree(data) || aclrtFree(sum) || HcclCommDestroy(comm));
    return finish_shmem();
}
