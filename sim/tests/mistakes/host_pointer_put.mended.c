#include "mistakes.h"

int main(void) {
    start_shmem();
    int32_t host[COUNT], *inbox = symmetric(0), *data = filled(0);
    for (int at = 0; at < COUNT; at++) host[at] = 7;
    MUST(aclrtMemcpy(data, BYTES, host, BYTES, ACL_MEMCPY_HOST_TO_DEVICE));
    if (rank == 0) aclshmemx_putmem_on_stream(inbox, data, BYTES, 1, stream);
    settle();
    if (rank == 1) expect_all(inbox, 7);
    aclshmem_free(inbox);
    MUST(aclrtFree(data));
    return finish_shmem();
}
