// Rank 1 clears its table before it receives the message that says that rank 0 has fetched it.
// Report: nothing orders two uses of | rank 0: aclshmemx_getmem_on_stream | rank 1: aclrtMemsetAsync
#include "mistakes.h"

int main(void) {
    start_shmem();
    HcclComm comm = used_communicator();
    int32_t *table = symmetric(7), *copy = filled(0);
    if (rank == 0) {
        aclshmemx_getmem_on_stream(copy, table, BYTES, 1, stream);
        MUST(HcclSend(copy, COUNT, INT32, 1, comm, stream));
    } else {
        MUST(aclrtMemsetAsync(table, BYTES, 0, BYTES, stream));
        MUST(HcclRecv(copy, COUNT, INT32, 0, comm, stream));
    }
    settle();
    expect_all(copy, 7), expect_all(table, rank == 0 ? 7 : 0);
    aclshmem_free(table);
    MUST(aclrtFree(copy) || HcclCommDestroy(comm));
    return finish_shmem();
}
