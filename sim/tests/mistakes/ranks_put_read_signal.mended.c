#include "mistakes.h"

int main(void) {
    start_shmem();
    int32_t *inbox = symmetric(0), *arrived = symmetric(0), *data = filled(rank == 0 ? 7 : 0);
    if (rank == 0) {
        aclshmemx_putmem_on_stream(inbox, data, BYTES, 1, stream);
        aclshmemx_signal_op_on_stream(arrived, 1, ACLSHMEM_SIGNAL_SET, 1, stream);
    } else {
        aclshmemx_signal_wait_until_on_stream(arrived, ACLSHMEM_CMP_EQ, 1, stream);
        queue_copy(data, inbox, stream);
    }
    settle();
    expect_all(data, 7);
    aclshmem_free(inbox), aclshmem_free(arrived);
    MUST(aclrtFree(data));
    return finish_shmem();
}
