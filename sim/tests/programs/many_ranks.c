/* An all-reduce between 64 processes, of more than one piece of the simulator's staging memory. */
#define _DEFAULT_SOURCE 1
#include "check.h"
#include "children.h"
#include "hccl/hccl.h"

enum { RANKS = 64, COUNT = 150001, BYTES = COUNT * sizeof(int32_t) };

int main(void) {
    static int32_t host[COUNT];
    struct { pthread_barrier_t barrier; HcclRootInfo root; } *shared = new_shared_memory(sizeof *shared);
    HcclComm comm;
    init_shared_barrier(&shared->barrier, RANKS);
    const int rank = fork_children(RANKS);
    MUST(aclInit(NULL) || aclrtSetDevice(rank) || (rank == 0 && HcclGetRootInfo(&shared->root)));
    pthread_barrier_wait(&shared->barrier);
    MUST(HcclCommInitRootInfo(RANKS, &shared->root, rank, &comm));
    void *data = new_memory(BYTES);
    aclrtStream stream = new_stream();
    for (int index = 0; index < COUNT; index++) host[index] = (index + 1) * (rank + 1);
    MUST(aclrtMemcpy(data, BYTES, host, BYTES, ACL_MEMCPY_HOST_TO_DEVICE));
    MUST(HcclAllReduce(data, data, COUNT, HCCL_DATA_TYPE_INT32, HCCL_REDUCE_SUM, comm, stream));
    MUST(aclrtSynchronizeStream(stream) || aclrtMemcpy(host, BYTES, data, BYTES, ACL_MEMCPY_DEVICE_TO_HOST));
    for (int index = 0; index < COUNT; index++) EXPECT(host[index], (index + 1) * (RANKS * (RANKS + 1) / 2));
    return HcclCommDestroy(comm) || aclrtFree(data) || aclrtDestroyStream(stream) || aclrtResetDevice(rank) || aclFinalize();
}
