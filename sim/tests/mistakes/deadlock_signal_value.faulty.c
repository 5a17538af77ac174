// Rank 0 sets the signal where it should add to it, so rank 1 sees 321 and never the 642 that it wants.
// Report: deadlock | rank 1 | aclshmemx_signal_wait_until_on_stream | wants | 642 | sees | 321 | rank 0
#include "mistakes.h"

int main(void) {
    start_shmem();
    int32_t *arrived = symmetric(0);
    int op = ACLSHMEM_SIGNAL_SET;
    if (rank == 0) {
        aclshmemx_signal_op_on_stream(arrived, 321, op, 1, stream);
        aclshmemx_signal_op_on_stream(arrived, 321, op, 1, stream);
    }
    if (rank == 1) aclshmemx_signal_wait_until_on_stream(arrived, ACLSHMEM_CMP_EQ, 642, stream);
    aclshmemx_barrier_all_on_stream(stream);
    MUST(aclrtSynchronizeStream(stream));
    if (rank == 1) EXPECT(aclshmem_int32_g(arrived, 1), 642);
    aclshmem_free(arrived);
    return finish_shmem();
}
