#define WITH_MPI
#include "mistakes.h"

int main(void) {
    start_shmem();
    int32_t result[COUNT] = {0}, *inbox = symmetric(0), *data = filled(7);
    if (rank == 0) aclshmemx_putmem_on_stream(inbox, data, BYTES, 1, stream);
    MUST(aclrtSynchronizeStream(stream));
    meet();
    if (rank == 1) MUST(aclrtMemcpy(result, BYTES, inbox, BYTES, ACL_MEMCPY_DEVICE_TO_HOST));
    meet();
    for (int at = 0; rank == 1 && at < COUNT; at++) EXPECT(result[at], 7);
    aclshmem_free(inbox);
    MUST(aclrtFree(data));
    return finish_shmem() || MPI_Finalize();
}
