/* Ranks as threads, each with a device, a communicator and a stream. */
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <time.h>

#include "check.h"
#include "hccl/hccl.h"

#define I32 HCCL_DATA_TYPE_INT32
#define SUM HCCL_REDUCE_SUM
#define MOST_RANKS 64
enum { PARA = HCCL_E_PARA, PTR = HCCL_E_PTR, NOT_SUPPORT = HCCL_E_NOT_SUPPORT };
/* What a stream gives when a peer does not take part. */
#define NO_PEER 507048
/* Runs a case on that many ranks. */
#define RUN_ON(ranks, name) if (argc > 1 && strcmp(argv[1], #name) == 0) return on_ranks(ranks, name), 0

static _Thread_local uint32_t rank;
static _Thread_local HcclComm comm;
static _Thread_local aclrtStream stream;
static uint32_t size;
static HcclRootInfo root_info;
static pthread_barrier_t hosts;
static void (*each_rank)(void);

static inline int is_chip(const char *name) { return strstr(aclrtGetSocName(), name) != NULL; }
static inline int is_a3(void) { return is_chip("910_93"); }
static inline int is_950(void) { return is_chip("950"); }
static inline void hosts_meet(void) { pthread_barrier_wait(&hosts); }
static inline void pause_briefly(void) { nanosleep(&(struct timespec){0, 20000000}, NULL); }
static inline void finish(void) { MUST(aclrtSynchronizeStream(stream)); }

/* Element `index` of a rank's input. */
static inline int32_t value(uint32_t of, size_t index) { return (int32_t)((size_t)of * 1000003 + index * 7 + 1); }

static inline int32_t total(size_t index) {
    int32_t sum = 0;
    for (uint32_t of = 0; of < size; ++of) sum += value(of, index);
    return sum;
}

static inline void put(void *to, const void *from, size_t bytes) {
    MUST(aclrtMemcpy(to, bytes, from, bytes, ACL_MEMCPY_HOST_TO_DEVICE));
}

/* This rank's values, on its device. */
static inline int32_t *input(size_t count) {
    int32_t *host = malloc(count * 4 + 4), *device = new_memory(count * 4 + 4);
    for (size_t index = 0; index <= count; ++index) host[index] = value(rank, index);
    put(device, host, count * 4 + 4);
    free(host);
    return device;
}

/* Zeros, with one more than asked for. */
static inline int32_t *output(size_t count) {
    int32_t *device = new_memory(count * 4 + 4);
    MUST(aclrtMemset(device, count * 4 + 4, 0, count * 4 + 4));
    return device;
}

static inline int32_t *fetch(const void *device, size_t count) {
    int32_t *host = calloc(count + 1, 4);
    MUST(count && aclrtMemcpy(host, count * 4, device, count * 4, ACL_MEMCPY_DEVICE_TO_HOST));
    return host;
}

/* `count` elements on the device are `expected`, an expression of `i`. */
#define HOLDS(device, count, expected)                                  \
    do {                                                                \
        size_t count_ = (count);                                        \
        int32_t *host_ = fetch(device, count_);                         \
        for (size_t i = 0; i < count_; ++i) EXPECT(host_[i], expected); \
        free(host_);                                                    \
    } while (0)

static inline void *start_rank(void *number) {
    rank = (uint32_t)(uintptr_t)number;
    MUST(aclrtSetDevice((int)rank));
    MUST(HcclCommInitRootInfo(size, &root_info, rank, &comm));
    stream = new_stream();
    each_rank();
    finish();
    MUST(HcclCommDestroy(comm));
    return NULL;
}

static inline void on_ranks(uint32_t ranks, void (*body)(void)) {
    pthread_t threads[MOST_RANKS] = {0};
    size = ranks, each_rank = body;
    MUST(aclInit(NULL) || aclrtSetDevice(0) || HcclGetRootInfo(&root_info));
    MUST(pthread_barrier_init(&hosts, NULL, ranks));
    for (uintptr_t at = 0; at < ranks; ++at) MUST(pthread_create(&threads[at], NULL, start_rank, (void *)at));
    for (uint32_t at = 0; at < ranks; ++at) MUST(pthread_join(threads[at], NULL));
}

/* Connects, and uses up the one comparison of arguments. */
static inline void warm_up(void) {
    int32_t *data = input(1);
    MUST(HcclAllReduce(data, data, 1, I32, SUM, comm, stream));
    finish();
}
