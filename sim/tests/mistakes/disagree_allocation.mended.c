#include "mistakes.h"

int main(void) {
    start_shmem();
    void *scratch = aclshmem_malloc(2 * BYTES);
    int32_t *inbox = symmetric(0), *data = filled(7);
    if (rank == 0) aclshmemx_putmem_on_stream(inbox, data, BYTES, 1, stream);
    settle();
    if (rank == 1) expect_all(inbox, 7);
    aclshmem_free(inbox), aclshmem_free(scratch);
    MUST(aclrtFree(data));
    return finish_shmem();
}
