// Rank 1 raises a flag in shared memory to say that its inbox is clear, but has synchronized the wrong stream.
// Report: nothing orders two uses of | rank 0: aclshmemx_putmem_on_stream | rank 1: aclrtMemsetAsync
#include "mistakes.h"

int main(void) {
    _Atomic int *is_clear = new_shared_memory(sizeof *is_clear);
    start_shmem();
    int32_t *inbox = symmetric(5), *data = filled(7);
    if (rank == 1) {
        MUST(aclrtMemsetAsync(inbox, BYTES, 0, BYTES, stream));
        MUST(aclrtSynchronizeStream(NULL));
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
