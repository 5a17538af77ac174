#include "mistakes.h"

int main(void) {
    start_shmem();
    int32_t *inbox = symmetric(0), *data = filled(rank + 1);
    if (rank == 0) aclshmemx_putmem_on_stream(inbox, data, BYTES, 1, stream);
    aclshmemx_barrier_all_on_stream(stream);
    if (rank == 1) aclshmemx_putmem_on_stream(inbox, data, BYTES, 1, stream);
    settle();
    if (rank == 1) expect_all(inbox, 2);
    aclshmem_free(inbox);
    MUST(aclrtFree(data));
    return finish_shmem();
}
