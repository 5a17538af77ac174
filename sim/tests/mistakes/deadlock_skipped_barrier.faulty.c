// Rank 1 skips a SHMEM barrier, and waits for a signal that rank 0 gives after it.
// Report: deadlock | rank 0 | aclshmem_barrier_all | rank 1 | aclshmem_signal_wait_until
#include "mistakes.h"

int main(void) {
    start_shmem();
    int32_t *inbox = symmetric(0), *arrived = symmetric(0), *data = filled(7);
    if (rank == 0) aclshmem_barrier_all();
    if (rank == 0) aclshmemx_putmem_signal(inbox, data, BYTES, arrived, 1, ACLSHMEM_SIGNAL_SET, 1);
    if (rank == 1) aclshmem_signal_wait_until(arrived, ACLSHMEM_CMP_EQ, 1), expect_all(inbox, 7);
    aclshmem_barrier_all();
    aclshmem_free(inbox), aclshmem_free(arrived);
    MUST(aclrtFree(data));
    return finish_shmem();
}
