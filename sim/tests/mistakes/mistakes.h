/* What the faulty programs and their twins share: starting, ending, and buffers with known contents.
 *
 * NAME.faulty.c makes one mistake, and NAME.mended.c is the same program without it. The "Report:" lines of the first
 * list, between bars, what one report of the checker must hold. c_programs/mistakes.rs runs them all. */
#define _DEFAULT_SOURCE 1
#include "../programs/check.h"
#include "../programs/children.h"

/* Every buffer has this size, unless its program says otherwise. */
enum { COUNT = 16, BYTES = COUNT * sizeof(int32_t) };

static int rank;
static aclrtStream stream;

/* One process */

static inline void start(void) {
    MUST(aclInit(NULL));
    MUST(aclrtSetDevice(rank));
    stream = new_stream();
}

static inline int finish(void) {
    MUST(aclrtDestroyStream(stream));
    MUST(aclrtResetDevice(rank));
    MUST(aclFinalize());
    return 0;
}

static inline int32_t *fill(void *device, int32_t value) {
    int32_t values[COUNT];
    for (int at = 0; at < COUNT; at++) values[at] = value;
    MUST(aclrtMemcpy(device, BYTES, values, BYTES, ACL_MEMCPY_HOST_TO_DEVICE));
    return (int32_t *)device;
}

static inline int32_t *filled(int32_t value) { return fill(new_memory(BYTES), value); }

static inline void expect_all(const int32_t *device, int32_t value) {
    int32_t values[COUNT];
    MUST(aclrtMemcpy(values, BYTES, device, BYTES, ACL_MEMCPY_DEVICE_TO_HOST));
    for (int at = 0; at < COUNT; at++) EXPECT(values[at], value);
}

static inline void queue_copy(void *to, const void *from, aclrtStream on) {
    MUST(aclrtMemcpyAsync(to, BYTES, from, BYTES, ACL_MEMCPY_DEVICE_TO_DEVICE, on));
}

/* Long enough for queued work to be over, so that a race does no harm in this run. */
static inline void doze(void) { usleep(300000); }

/* Long enough to be taken for a deadlock by a checker that only counts seconds. */
static inline void be_slow(void) { sleep(5); }

/* The programs with kernels need no more. */
#ifndef __cplusplus
#include "hccl/hccl.h"
#include "hccl/hccl_rank_graph.h"
#include "hccl/hccl_res.h"
#include "hcomm/hcomm_primitives.h"
#include "shmem.h"

/* Two ranks, each a process with its own device. `meet` is a barrier of the hosts that the vendor knows nothing of. */

static int peer;

#ifdef WITH_MPI
#include <mpi.h>

static inline int launch(void) {
    int own;
    MUST(MPI_Init(NULL, NULL) || MPI_Comm_rank(MPI_COMM_WORLD, &own));
    return own;
}

static inline void meet(void) { MUST(MPI_Barrier(MPI_COMM_WORLD)); }
static inline void share(void *bytes, size_t count) { MUST(MPI_Bcast(bytes, count, MPI_BYTE, 0, MPI_COMM_WORLD)); }
#else
static struct {
    pthread_barrier_t barrier;
    char letter[sizeof(HcclRootInfo)];
} *shared;

static inline int launch(void) {
    shared = new_shared_memory(sizeof *shared);
    init_shared_barrier(&shared->barrier, 2);
    return fork_children(2);
}

static inline void meet(void) { pthread_barrier_wait(&shared->barrier); }

/* Gives rank 0's bytes to rank 1. */
static inline void share(void *bytes, size_t count) {
    if (rank == 0) memcpy(shared->letter, bytes, count);
    meet();
    if (rank == 1) memcpy(bytes, shared->letter, count);
    meet();
}
#endif

static inline void start_ranks(void) {
    rank = launch(), peer = 1 - rank;
    MUST(setenv("RANK", rank ? "1" : "0", 1));
    start();
}

/* Waits for the work of both ranks. Neither host learns that its own is over before the other has queued all of its, so
 * nothing here can pass for an order between the two. */
static inline void settle(void) {
    meet();
    MUST(aclrtSynchronizeStream(stream));
    meet();
}

/* HCCL */

#define INT32 HCCL_DATA_TYPE_INT32
#define SUM HCCL_REDUCE_SUM

static inline HcclComm new_communicator(void) {
    HcclRootInfo root;
    HcclComm comm;
    if (rank == 0) MUST(HcclGetRootInfo(&root));
    share(&root, sizeof root);
    MUST(HcclCommInitRootInfo(2, &root, rank, &comm));
    return comm;
}

/* As in the middle of a job. HCCL connects in the first call of each kind, and compares the ranks' arguments only then. */
static inline HcclComm used_communicator(void) {
    HcclComm comm = new_communicator();
    int32_t *data = filled(0);
    MUST(HcclAllReduce(data, data, COUNT, INT32, SUM, comm, stream));
    MUST(HcclBroadcast(data, COUNT, INT32, 0, comm, stream));
    for (int sender = 0; sender < 2; sender++) MUST((rank == sender ? HcclSend : HcclRecv)(data, COUNT, INT32, peer, comm, stream));
    MUST(aclrtSynchronizeStream(stream) || aclrtFree(data));
    return comm;
}

/* A channel to the peer, a thread on `stream`, and both ranks' HCCL buffers. They end with the communicator. */
typedef struct {
    ThreadHandle thread;
    ChannelHandle channel;
    char *own, *theirs;
    uint64_t bytes;
} Link;

static inline Link new_link(HcclComm comm) {
    Link link;
    HcclChannelDesc wanted;
    CommLink *found;
    uint32_t count;
    char name[128];
    MUST(HcclChannelDescInit(&wanted, 1) || HcclRankGraphGetLinks(comm, 0, rank, peer, &found, &count));
    wanted.remoteRank = peer, wanted.notifyNum = 2, wanted.channelProtocol = found->linkAttr.linkProtocol;
    wanted.localEndpoint = found->srcEndpointDesc, wanted.remoteEndpoint = found->dstEndpointDesc;
    MUST(HcclThreadAcquireWithStream(comm, COMM_ENGINE_CPU_TS, stream, 0, &link.thread));
    MUST(HcclGetHcclBuffer(comm, (void **)&link.own, &link.bytes));
    MUST(HcclChannelAcquire(comm, COMM_ENGINE_CPU_TS, &wanted, 1, &link.channel));
    MUST(HcclChannelGetHcclBuffer(comm, link.channel, (void **)&link.theirs, &link.bytes));
    MUST(HcclGetCommName(comm, name) || HcommAcquireComm(name));
    return link;
}

static inline void close_link(HcclComm comm) {
    char name[128];
    MUST(HcclGetCommName(comm, name) || HcommReleaseComm(name));
}

/* A tag names a cached graph, so each call is its own. */
#define BATCH(call) MUST(HcommBatchModeStart(#call) || (call) || HcommBatchModeEnd(#call))

/* SHMEM. On a host with no network, set SHMEM_UID_SESSION_ID=127.0.0.1:PORT. */

static inline void start_shmem(void) {
    static aclshmemx_uniqueid_t id;
    static aclshmemx_init_attr_t attributes = {.option_attr = {(1 << 16) + 24, ACLSHMEM_DATA_OP_MTE, 120, 120, 120, 0}};
    start_ranks();
    if (rank == 0) MUST(aclshmemx_get_uniqueid(&id));
    share(&id, sizeof id);
    MUST(aclshmemx_set_attr_uniqueid_args(rank, 2, 2 << 20, &id, &attributes));
    MUST(aclshmemx_init_attr(ACLSHMEMX_INIT_WITH_UNIQUEID, &attributes));
}

static inline int finish_shmem(void) {
    aclshmem_barrier_all();
    MUST(aclshmem_finalize());
    return finish();
}

/* Collective. Both ranks' copies are filled when it returns. */
static inline int32_t *symmetric(int32_t value) {
    int32_t *memory = fill(aclshmem_malloc(BYTES), value);
    aclshmem_barrier_all();
    return memory;
}

/* Memory and notifies that rank 0 owns and rank 1 imports */

typedef char Key[65];

static inline int32_t *exported(Key key, int32_t value) {
    enum { PAGE = 4096 };
    void *memory = rank == 0 ? fill(new_memory(PAGE), value) : NULL;
    if (rank == 0) MUST(aclrtIpcMemGetExportKey(memory, PAGE, key, sizeof(Key), ACL_RT_IPC_MEM_EXPORT_FLAG_DISABLE_PID_VALIDATION));
    share(key, sizeof(Key));
    if (rank == 1) MUST(aclrtIpcMemImportByKey(&memory, key, ACL_RT_IPC_MEM_IMPORT_FLAG_ENABLE_PEER_ACCESS));
    return memory;
}

static inline void free_exported(Key key, int32_t *memory) {
    if (rank == 1) MUST(aclrtIpcMemClose(key));
    meet();
    if (rank == 0) MUST(aclrtIpcMemClose(key) || aclrtFree(memory));
}

/* Rank 1 records it, and rank 0 waits. */
static inline aclrtNotify exported_notify(void) {
    aclrtNotify notify = NULL;
    Key key;
    if (rank == 0) MUST(aclrtCreateNotify(&notify, ACL_NOTIFY_DEFAULT));
    if (rank == 0) MUST(aclrtNotifyGetExportKey(notify, key, sizeof key, ACL_RT_NOTIFY_EXPORT_FLAG_DISABLE_PID_VALIDATION));
    share(key, sizeof key);
    if (rank == 1) MUST(aclrtNotifyImportByKey(&notify, key, ACL_RT_NOTIFY_IMPORT_FLAG_ENABLE_PEER_ACCESS));
    meet();
    return notify;
}
#endif
