// Rank 1 sleeps, where it should wait for the signal that follows rank 0's put.
// Report: nothing orders two uses of | rank 0: aclshmemx_putmem_on_stream | rank 1: aclrtMemcpyAsync
#include "mistakes.h"

int main(void) {
    start_shmem();
    int32_t *inbox = symmetric(0), *arrived = symmetric(0), *data = filled(rank == 0 ? 7 : 0);
    if (rank == 0) {
        aclshmemx_putmem_on_stream(inbox, data, BYTES, 1, stream);
        aclshmemx_signal_op_on_stream(arrived, 1, ACLSHMEM_SIGNAL_SET, 1, stream);
    } else {
        doze();
        queue_copy(data, inbox, stream);
    }
    settle();
    expect_all(data, 7);
    aclshmem_free(inbox), aclshmem_free(arrived);
    MUST(aclrtFree(data));
    return finish_shmem();
}
