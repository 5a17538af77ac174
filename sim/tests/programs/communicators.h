/* Ranks as threads, for the programs that make communicators. */
#define _GNU_SOURCE
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"
#include "hccl/hccl.h"

#define MB ((size_t)1 << 20)

static HcclRootInfo root;
/* What `join` uses. */
static HcclCommConfig config;
/* The case's argument. */
static const char *argument = "";
static void (*rank_body)(uint32_t rank);

static inline bool is_950(void) { return strstr(aclrtGetSocName(), "Ascend950") != NULL; }
static inline bool is_a2(void) { return strstr(aclrtGetSocName(), "910B") != NULL; }
static inline bool given(const char *word) { return strcmp(argument, word) == 0; }

static inline void start(int argc, char **argv) {
    if (argc > 2) argument = argv[2];
    HcclCommConfigInit(&config);
    MUST(aclInit(NULL));
}

static inline void *rank_main(void *rank) {
    MUST(aclrtSetDevice((int)(intptr_t)rank));
    rank_body((uint32_t)(intptr_t)rank);
    return NULL;
}

/* Rank r has device r, and all have a new root info. */
static inline void on_ranks(int count, void (*body)(uint32_t rank)) {
    pthread_t threads[8];
    rank_body = body;
    MUST(aclrtSetDevice(0));
    MUST(HcclGetRootInfo(&root));
    for (intptr_t rank = 0; rank < count; ++rank) MUST(pthread_create(&threads[rank], NULL, rank_main, (void *)rank));
    for (int rank = 0; rank < count; ++rank) MUST(pthread_join(threads[rank], NULL));
}

static inline HcclComm join(uint32_t size, uint32_t rank) {
    HcclComm comm;
    MUST(HcclCommInitRootInfoConfig(size, &root, rank, &config, &comm));
    return comm;
}

/* One thread makes two ranks, on devices 0 and 1. Device 0 is current afterwards. */
static inline void pair(HcclComm comms[2]) {
    MUST(aclrtSetDevice(0));
    MUST(HcclCommInitAll(2, (int32_t[]){0, 1}, comms));
}

static inline int32_t sum(HcclComm comm, int32_t value) {
    void *data = new_memory(sizeof value);
    aclrtStream stream = new_stream();
    MUST(aclrtMemcpy(data, sizeof value, &value, sizeof value, ACL_MEMCPY_HOST_TO_DEVICE));
    MUST(HcclAllReduce(data, data, 1, HCCL_DATA_TYPE_INT32, HCCL_REDUCE_SUM, comm, stream));
    MUST(aclrtSynchronizeStream(stream));
    MUST(aclrtMemcpy(&value, sizeof value, data, sizeof value, ACL_MEMCPY_DEVICE_TO_HOST));
    MUST(aclrtFree(data));
    MUST(aclrtDestroyStream(stream));
    return value;
}

static inline void has_place(HcclComm comm, uint32_t rank, uint32_t size) {
    uint32_t value;
    MUST(HcclGetRankId(comm, &value));
    EXPECT(value, rank);
    MUST(HcclGetRankSize(comm, &value));
    EXPECT(value, size);
}

static inline void has_name(HcclComm comm, const char *expected) {
    char name[128];
    MUST(HcclGetCommName(comm, name));
    MUST(strcmp(name, expected));
}
