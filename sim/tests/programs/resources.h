/* Ranks as threads or as processes, with a small HCCL buffer, and their channels. */
#define _DEFAULT_SOURCE
#include "collectives.h"

#include "children.h"
#include "hccl/hccl_rank_graph.h"
#include "hccl/hccl_res.h"
#include "hcomm/hcomm_primitives.h"

#define MB ((size_t)1 << 20)
#define CPU_TS COMM_ENGINE_CPU_TS
#define AICPU_TS COMM_ENGINE_AICPU_TS
#define SUM_OF_I32 HCOMM_DATA_TYPE_INT32, HCOMM_REDUCE_SUM
enum { INTERNAL = HCCL_E_INTERNAL, TASK_EXPIRED = 107020, DMA_FAULT = 507013 };
/* Runs a case on that many ranks, unless a word says how many. */
#define CASE(ranks, name) if (argc > 1 && strcmp(argv[1], #name) == 0) return run(argc, argv, ranks, name), 0

static char **words;
static struct {
    HcclRootInfo root;
    pthread_barrier_t barrier;
} *shared;
static _Thread_local char name[128];

/* The word that starts so, without that start. */
static inline const char *option(const char *start) {
    for (char **word = words; *word; ++word)
        if (strncmp(*word, start, strlen(start)) == 0) return *word + strlen(start);
    return NULL;
}

static inline int given(const char *word) { return option(word) != NULL; }
static inline int number(const char *start, int otherwise) { return given(start) ? (int)strtol(option(start), NULL, 10) : otherwise; }
static inline int release(void) { return number("release=", 901); }
static inline int is_a2(void) { return is_chip("910B"); }
static inline void meet(void) { pthread_barrier_wait(&shared->barrier); }
static inline void destroy(void) { MUST(HcclCommDestroy(comm)); comm = NULL; }

static inline void *live(void *index) {
    rank = (uint32_t)(uintptr_t)index;
    MUST(aclrtSetDevice((int)rank));
    MUST(rank == 0 && HcclGetRootInfo(&shared->root));
    meet();
    MUST(HcclCommInitRootInfo(size, &shared->root, rank, &comm) || HcclGetCommName(comm, name));
    stream = new_stream();
    each_rank();
    if (stream) finish();
    if (!given("alone")) meet();
    destroy();
    MUST(aclrtResetDevice((int)rank));
    return NULL;
}

static inline void run(int argc, char **argv, int ranks, void (*body)(void)) {
    pthread_t threads[MOST_RANKS] = {0};
    int status = 0;
    words = argv + (argc > 2 ? 2 : argc), each_rank = body, size = (uint32_t)number("ranks=", ranks);
    shared = new_shared_memory(sizeof *shared);
    init_shared_barrier(&shared->barrier, size);
    MUST(setenv("HCCL_BUFFSIZE", "1", 1));
    MUST(given("independent") && setenv("HCCL_INDEPENDENT_OP", "1", 1));
    MUST(given("eager") && setenv("HCCL_OP_EXPANSION_MODE", "HOST_TS", 1));
    MUST(setenv("HCCL_EXEC_TIMEOUT", given("impatient") ? "1" : "60", 1));
    if (given("processes")) {
        for (uintptr_t at = 0; at < size; ++at)
            if (fork() == 0) exit(aclInit(NULL) || live((void *)at));
        while (wait(&status) > 0) MUST(status);
        return;
    }
    MUST(aclInit(NULL));
    for (uintptr_t at = 0; at < size; ++at) MUST(pthread_create(&threads[at], NULL, live, (void *)at));
    for (uint32_t at = 0; at < size; ++at) MUST(pthread_join(threads[at], NULL));
}

/* Two notifies over the first link to a peer, or the first with that protocol. */
static inline HcclChannelDesc describe(uint32_t peer, CommProtocol protocol) {
    HcclChannelDesc description;
    uint32_t own = 0, count = 0;
    CommLink *links = NULL;
    MUST(HcclChannelDescInit(&description, 1) || HcclGetRankId(comm, &own));
    description.remoteRank = peer, description.notifyNum = 2;
    for (uint32_t layer = 0; layer < 4; ++layer) {
        if (HcclRankGraphGetLinks(comm, layer, own, peer, &links, &count)) continue;
        for (CommLink *link = links; count > 0; ++link, --count) {
            if (protocol != COMM_PROTOCOL_RESERVED && protocol != link->linkAttr.linkProtocol) continue;
            description.channelProtocol = link->linkAttr.linkProtocol;
            description.localEndpoint = link->srcEndpointDesc, description.remoteEndpoint = link->dstEndpointDesc;
            return description;
        }
    }
    exit(4);
}

static inline ChannelHandle acquire(CommEngine engine, HcclChannelDesc description) {
    ChannelHandle channel = 0;
    MUST(HcclChannelAcquire(comm, engine, &description, 1, &channel));
    return channel;
}

static inline HcclChannelDesc to_other(void) { return describe(rank ^ 1, COMM_PROTOCOL_RESERVED); }

static inline ThreadHandle on_stream(uint32_t notifies) {
    ThreadHandle thread = 0;
    MUST(HcclThreadAcquireWithStream(comm, CPU_TS, stream, notifies, &thread));
    return thread;
}

static inline ThreadHandle worker(CommEngine engine) {
    ThreadHandle thread = 0;
    MUST(HcclThreadAcquire(comm, engine, 1, 1, &thread));
    return thread;
}

/* This rank's HCCL buffer, or with a channel the peer's. */
static inline int32_t *buffer(ChannelHandle channel) {
    void *address = NULL;
    uint64_t bytes = 0;
    MUST(channel ? HcclChannelGetHcclBuffer(comm, channel, &address, &bytes) : HcclGetHcclBuffer(comm, &address, &bytes));
    EXPECT(bytes, release() < 900 ? MB : 2 * MB);
    return address;
}

#define QUOTE(text) #text
#define TAG(line) QUOTE(line)
/* Each place has a tag of its own, since a tag names a cached graph. */
#define BATCH(calls) MUST(HcommBatchModeStart(TAG(__LINE__)) || (calls) || HcommBatchModeEnd(TAG(__LINE__)))
#define RECORD HcommChannelNotifyRecordOnThread
#define WAIT(thread, channel, index) HcommChannelNotifyWaitOnThread(thread, channel, index, 60)
