#include "mistakes.h"

int main(void) {
    start_shmem();
    int32_t *inbox = symmetric(0), *data[2] = {filled(rank == 0 ? 7 : 0), filled(rank == 0 ? 8 : 0)};
    for (int round = 0; round < 2; round++) {
        if (rank == 0) aclshmemx_putmem_on_stream(inbox, data[round], BYTES, 1, stream);
        aclshmemx_barrier_all_on_stream(stream);
        if (rank == 1) queue_copy(data[round], inbox, stream);
        aclshmemx_barrier_all_on_stream(stream);
    }
    settle();
    expect_all(data[0], 7), expect_all(data[1], 8);
    aclshmem_free(inbox);
    MUST(aclrtFree(data[0]) || aclrtFree(data[1]));
    return finish_shmem();
}
