#include "mistakes.h"

int main(void) {
    start_shmem();
    int32_t *table = symmetric(rank + 1), *copy = filled(0);
    if (rank == 0) aclshmemx_getmem_on_stream(copy, table, BYTES, 1, stream);
    settle();
    if (rank == 1) doze(), aclshmem_free(table);
    settle();
    if (rank == 0) expect_all(copy, 2), aclshmem_free(table);
    MUST(aclrtFree(copy));
    return finish_shmem();
}
