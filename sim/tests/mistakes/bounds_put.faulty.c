// A put is twice as long as its symmetric block, and would spill into the next.
// Report: rank 0 | aclshmemx_putmem_on_stream | 128 bytes | 64 bytes | PE 1
#include "mistakes.h"

int main(void) {
    start_shmem();
    int32_t *inbox = symmetric(0), *next = symmetric(5), *data = fill(new_memory(2 * BYTES), 7);
    if (rank == 0) aclshmemx_putmem_on_stream(inbox, data, 2 * BYTES, 1, stream);
    settle();
    if (rank == 1) expect_all(inbox, 7);
    expect_all(next, 5);
    aclshmem_free(inbox), aclshmem_free(next);
    MUST(aclrtFree(data));
    return finish_shmem();
}
