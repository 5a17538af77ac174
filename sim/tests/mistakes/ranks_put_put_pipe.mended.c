#include "mistakes.h"

int main(void) {
    int ends[2];
    char turn = 0;
    MUST(pipe(ends));
    start_shmem();
    int32_t *inbox = symmetric(0), *data = filled(rank + 1);
    if (rank == 1) EXPECT(read(ends[0], &turn, 1), 1);
    aclshmemx_putmem_on_stream(inbox, data, BYTES, 0, stream);
    MUST(aclrtSynchronizeStream(stream));
    if (rank == 0) EXPECT(write(ends[1], &turn, 1), 1);
    settle();
    if (rank == 0) expect_all(inbox, 2);
    aclshmem_free(inbox);
    MUST(aclrtFree(data) || close(ends[0]) || close(ends[1]));
    return finish_shmem();
}
