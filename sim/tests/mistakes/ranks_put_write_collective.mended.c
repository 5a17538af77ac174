#include "mistakes.h"

int main(void) {
    start_shmem();
    HcclComm comm = used_communicator();
    int32_t *inbox = symmetric(5), *data = filled(7), *sum = filled(rank + 1);
    if (rank == 1) MUST(aclrtMemsetAsync(inbox, BYTES, 0, BYTES, stream));
    MUST(HcclAllReduce(sum, sum, COUNT, INT32, SUM, comm, stream));
    if (rank == 0) doze(), aclshmemx_putmem_on_stream(inbox, data, BYTES, 1, stream);
    settle();
    expect_all(sum, 3);
    if (rank == 1) expect_all(inbox, 7);
    aclshmem_free(inbox);
    MUST(aclrtFree(data) || aclrtFree(sum) || HcclCommDestroy(comm));
    return finish_shmem();
}
