#include "mistakes.h"

int main(void) {
    _Atomic int *is_clear = new_shared_memory(sizeof *is_clear);
    start_shmem();
    int32_t *inbox = symmetric(5), *data = filled(7);
    if (rank == 1) {
        MUST(aclrtMemsetAsync(inbox, BYTES, 0, BYTES, stream));
        MUST(aclrtSynchronizeStream(stream));
        *is_clear = 1;
    } else {
        while (!*is_clear) continue;
        aclshmemx_putmem_on_stream(inbox, data, BYTES, 1, stream);
    }
    settle();
    if (rank == 1) expect_all(inbox, 7);
    aclshmem_free(inbox);
    MUST(aclrtFree(data));
    return finish_shmem();
}
