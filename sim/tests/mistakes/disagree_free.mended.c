#include "mistakes.h"

int main(void) {
    start_shmem();
    int32_t *scratch = symmetric(0);
    aclshmem_free(scratch);
    int32_t *inbox = symmetric(0), *data = filled(7);
    if (rank == 0) aclshmemx_putmem_on_stream(inbox, data, BYTES, 1, stream);
    settle();
    if (rank == 1) expect_all(inbox, 7);
    aclshmem_free(inbox);
    MUST(aclrtFree(data));
    return finish_shmem();
}
