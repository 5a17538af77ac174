// The source of a put is freed on its return. SHMEM's "blocking" put is only queued.
// Report: rank 0 | aclrtFree | aclshmem_putmem on stream 0x | 64 bytes
#include "mistakes.h"

int main(void) {
    start_shmem();
    int32_t *inbox = symmetric(0), *data = filled(7);
    if (rank == 0) aclshmem_putmem(inbox, data, BYTES, 1);
    MUST(aclrtFree(data));
    aclshmem_barrier_all();
    if (rank == 1) expect_all(inbox, 7);
    aclshmem_free(inbox);
    return finish_shmem();
}
