// Both ranks put to one block, and nothing says whose data stays. The cure is a SHMEM barrier.
// Report: nothing orders two uses of | rank 0: aclshmemx_putmem_on_stream | rank 1: aclshmemx_putmem_on_stream
#include "mistakes.h"

int main(void) {
    start_shmem();
    int32_t *inbox = symmetric(0), *data = filled(rank + 1);
    if (rank == 0) aclshmemx_putmem_on_stream(inbox, data, BYTES, 1, stream);
    if (rank == 1) aclshmemx_putmem_on_stream(inbox, data, BYTES, 1, stream);
    settle();
    if (rank == 1) expect_all(inbox, 2);
    aclshmem_free(inbox);
    MUST(aclrtFree(data));
    return finish_shmem();
}
