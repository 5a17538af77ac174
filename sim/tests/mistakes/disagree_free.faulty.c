// Only rank 0 frees a symmetric block, so the next one takes its place there and not on rank 1.
// Report: aclshmem_malloc | PE 0 allocates 64 bytes at offset | PE 1 allocates 64 bytes at offset
#include "mistakes.h"

int main(void) {
    start_shmem();
    int32_t *scratch = symmetric(0);
    if (rank == 0) aclshmem_free(scratch);
    int32_t *inbox = symmetric(0), *data = filled(7);
    if (rank == 0) aclshmemx_putmem_on_stream(inbox, data, BYTES, 1, stream);
    settle();
    if (rank == 1) expect_all(inbox, 7);
    aclshmem_free(inbox);
    MUST(aclrtFree(data));
    return finish_shmem();
}
