// Rank 0 says over a socket that it has the table, while its get is only queued. Rank 1 then overwrites it.
// Report: nothing orders two uses of | rank 0: aclshmemx_getmem_on_stream | rank 1: aclrtMemcpy
#include "mistakes.h"
#include <sys/socket.h>

int main(void) {
    int ends[2];
    char done = 0;
    MUST(socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
    start_shmem();
    int32_t *table = symmetric(7), *copy = filled(0);
    if (rank == 0) aclshmemx_getmem_on_stream(copy, table, BYTES, 1, stream);
    EXPECT(rank == 0 ? send(ends[0], &done, 1, 0) : recv(ends[1], &done, 1, 0), 1);
    if (rank == 1) fill(table, 8);
    settle();
    rank == 0 ? expect_all(copy, 7) : expect_all(table, 8);
    aclshmem_free(table);
    MUST(aclrtFree(copy) || close(ends[0]) || close(ends[1]));
    return finish_shmem();
}
