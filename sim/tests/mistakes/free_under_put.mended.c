#include "mistakes.h"

int main(void) {
    start_shmem();
    int32_t *inbox = symmetric(0), *data = filled(7);
    if (rank == 0) aclshmem_putmem(inbox, data, BYTES, 1);
    aclshmem_barrier_all();
    MUST(aclrtFree(data));
    aclshmem_barrier_all();
    if (rank == 1) expect_all(inbox, 7);
    aclshmem_free(inbox);
    return finish_shmem();
}
