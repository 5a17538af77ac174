/* An all-reduce by the vendor's documented calls alone, with ranks as threads or as processes. */
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"
#include "hccl/hccl.h"

/* More than one piece of the simulator's staging memory, and no multiple of the ranks. */
enum { RANKS = 3, COUNT = 300001 };

static HcclRootInfo root;

static void *rank_main(void *argument) {
    const int rank = (int)(intptr_t)argument;
    const size_t bytes = COUNT * sizeof(int32_t);
    int32_t *host = malloc(bytes);
    HcclComm comm;
    for (int index = 0; index < COUNT; ++index) host[index] = index * (rank + 1);
    MUST(aclrtSetDevice(rank));
    void *data = new_memory(bytes);
    aclrtStream stream = new_stream();
    MUST(aclrtMemcpy(data, bytes, host, bytes, ACL_MEMCPY_HOST_TO_DEVICE));
    MUST(HcclCommInitRootInfo(RANKS, &root, rank, &comm));
    MUST(HcclAllReduce(data, data, COUNT, HCCL_DATA_TYPE_INT32, HCCL_REDUCE_SUM, comm, stream));
    MUST(aclrtSynchronizeStream(stream));
    MUST(aclrtMemcpy(host, bytes, data, bytes, ACL_MEMCPY_DEVICE_TO_HOST));
    for (int index = 0; index < COUNT; ++index) EXPECT(host[index], index * (1 + 2 + 3));
    MUST(HcclCommDestroy(comm));
    MUST(aclrtFree(data));
    MUST(aclrtDestroyStream(stream));
    MUST(aclrtResetDevice(rank));
    free(host);
    return NULL;
}

static void open_root(void) {
    MUST(aclInit(NULL));
    MUST(aclrtSetDevice(0));
    MUST(HcclGetRootInfo(&root));
}

static void threads(void) {
    pthread_t ranks[RANKS];
    open_root();
    for (intptr_t rank = 0; rank < RANKS; ++rank) MUST(pthread_create(&ranks[rank], NULL, rank_main, (void *)rank));
    for (int rank = 0; rank < RANKS; ++rank) MUST(pthread_join(ranks[rank], NULL));
    MUST(aclFinalize());
}

static void processes(void) {
    int status;
    for (intptr_t rank = 1; rank < RANKS; ++rank) {
        int ends[2];
        MUST(pipe(ends));
        if (fork() == 0) {
            EXPECT(read(ends[0], &root, sizeof root), sizeof root);
            MUST(aclInit(NULL));
            rank_main((void *)rank);
            exit(0);
        }
        EXPECT(dup2(ends[1], 100 + (int)rank), 100 + rank);
    }
    open_root();
    for (int rank = 1; rank < RANKS; ++rank) EXPECT(write(100 + rank, &root, sizeof root), sizeof root);
    rank_main(0);
    while (wait(&status) > 0) MUST(status);
}

static void refusals(void) {
    HcclComm comm, again;
    EXPECT(HcclGetRootInfo(&root) != 0, 1);
    open_root();
    EXPECT(HcclCommInitRootInfo(1, &root, 1, &comm), 1);
    MUST(HcclCommInitRootInfo(1, &root, 0, &comm));
    void *data = new_memory(8);
    aclrtStream stream = new_stream();
    MUST(HcclAllReduce(NULL, NULL, 0, HCCL_DATA_TYPE_FP32, HCCL_REDUCE_SUM, comm, NULL));
    EXPECT(HcclAllReduce(data, data, 1, HCCL_DATA_TYPE_FP32, HCCL_REDUCE_SUM, comm, NULL), 2);
    EXPECT(HcclAllReduce(data, data, 1ull << 35, HCCL_DATA_TYPE_FP32, HCCL_REDUCE_SUM, comm, stream), 1);
    EXPECT(HcclAllReduce(data, data, 1, HCCL_DATA_TYPE_UINT32, HCCL_REDUCE_SUM, comm, stream), 5);
    EXPECT(HcclAllReduce(data, data, 1, HCCL_DATA_TYPE_FP64, HCCL_REDUCE_SUM, comm, stream), 5);
    EXPECT(HcclAllReduce(data, data, 1, HCCL_DATA_TYPE_BFP16, HCCL_REDUCE_PROD, comm, stream), 5);
    MUST(HcclCommDestroy(comm));
    MUST(HcclCommDestroy(NULL));
    /* Root info serves once. */
    EXPECT(HcclCommInitRootInfo(1, &root, 0, &again) != 0, 1);
}

int main(int argc, char **argv) {
    RUN(threads);
    RUN(processes);
    RUN(refusals);
    return 2;
}
