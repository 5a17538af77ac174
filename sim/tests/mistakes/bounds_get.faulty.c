// A get fetches more than its local buffer holds.
// Report: rank 0 | aclshmemx_getmem_on_stream | 64 bytes at offset 0 | 16 bytes
#include "mistakes.h"

int main(void) {
    start_shmem();
    int32_t *table = symmetric(rank + 1);
    int32_t *copy = new_memory(COUNT);
    if (rank == 0) aclshmemx_getmem_on_stream(copy, table, BYTES, 1, stream);
    settle();
    if (rank == 0) expect_all(copy, 2);
    aclshmem_free(table);
    MUST(aclrtFree(copy));
    return finish_shmem();
}
