// MPI_Barrier orders the hosts, but rank 0's put is only queued by then.
// Report: nothing orders two uses of | rank 0: aclshmemx_putmem_on_stream | rank 1: aclrtMemcpy
#define WITH_MPI
#include "mistakes.h"

int main(void) {
    start_shmem();
    int32_t result[COUNT] = {0}, *inbox = symmetric(0), *data = filled(7);
    if (rank == 0) aclshmemx_putmem_on_stream(inbox, data, BYTES, 1, stream);
    MUST(MPI_Barrier(MPI_COMM_WORLD));
    if (rank == 1) MUST(aclrtMemcpy(result, BYTES, inbox, BYTES, ACL_MEMCPY_DEVICE_TO_HOST));
    settle();
    for (int at = 0; rank == 1 && at < COUNT; at++) EXPECT(result[at], 7);
    aclshmem_free(inbox);
    MUST(aclrtFree(data));
    return finish_shmem() || MPI_Finalize();
}
