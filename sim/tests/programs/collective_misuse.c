/* Ranks that wait or disagree, and what only the checker sees. A second argument mends the case. */
#include "collectives.h"

static int mended;

static void first_calls_block(void) {
    static atomic_int calling;
    int32_t *data = output(2);
    for (int kind = 1; kind <= 3; ++kind) {
        if (rank == 1) pause_briefly(), calling = kind;
        if (kind == 1) MUST(HcclAllReduce(data, data, 1, I32, SUM, comm, stream));
        if (kind == 2) MUST(HcclBroadcast(data, 1, I32, 0, comm, stream));
        if (kind == 3) MUST((rank ? HcclRecv : HcclSend)(data, 1, I32, 1 - rank, comm, stream));
        EXPECT(calling >= kind, 1);
    }
    finish();
    /* Later ones do not, but nothing buffers a message. */
    if (rank == 1) hosts_meet();
    MUST((rank ? HcclRecv : HcclSend)(data, 1, I32, 1 - rank, comm, stream));
    if (rank == 1) return;
    EXPECT(aclrtSynchronizeStreamWithTimeout(stream, 20), 507046);
    hosts_meet();
}

static void first_call_differs(void) {
    int32_t *data = input(2);
    EXPECT(HcclAllReduce(data, data, 1 + rank, I32, SUM, comm, stream), is_950() ? PARA : HCCL_E_INTERNAL);
    EXPECT(strstr(aclGetRecentErrMsg(), "EI0005") != NULL, 1);
    warm_up();
}

static void later_call_differs(void) {
    int32_t *data = input(8);
    HcclResult error = HCCL_E_RESERVED;
    warm_up();
    MUST(HcclReduce(data, data, 3 + rank, I32, rank ? HCCL_REDUCE_MAX : SUM, rank, comm, stream));
    EXPECT(aclrtSynchronizeStream(stream), NO_PEER);
    MUST(HcclGetCommAsyncError(comm, &error));
    EXPECT(error, is_950() ? HCCL_E_RESERVED : 0);
}

/* Here the library compares all calls, and tells of those that differ. */
static void watched(void) {
    int32_t *data = input(2);
    HcclResult error = HCCL_E_RESERVED;
    warm_up();
    EXPECT(HcclBroadcast(data, 1, I32, rank, comm, stream), HCCL_E_INTERNAL);
    MUST(HcclGetCommAsyncError(comm, &error) || error);
    MUST(HcclAllReduce(data, data, 1 + rank, I32, SUM, comm, stream));
    finish();
    MUST(HcclGetCommAsyncError(comm, &error));
    EXPECT(error, PARA);
}

static void message_differs(void) {
    warm_up();
    MUST((rank ? HcclRecv : HcclSend)(input(4), 3 + rank, I32, 1 - rank, comm, stream));
    EXPECT(aclrtSynchronizeStream(stream), NO_PEER);
}

static void unchecked(void) {
    int32_t *in = input(8), *shorter = output(8), *longer = output(8), *gathered = output(8);
    warm_up();
    MUST(rank ? HcclRecv(shorter, 2, I32, 0, comm, stream) : HcclSend(in, 8, I32, 1, comm, stream));
    MUST(rank ? HcclRecv(longer, 4, I32, 0, comm, stream) : HcclSend(in + 6, 1, I32, 1, comm, stream));
    MUST(HcclAllGather(in, gathered, rank ? 4 : 1, I32, comm, stream));
    finish();
    if (rank == 0) HOLDS(gathered, 8, i < 2 ? value(i, 0) : 0);
    if (rank == 1) HOLDS(shorter, 8, i < 2 ? value(0, i) : 0);
    /* What follows the one element is left from the message before. */
    if (rank == 1) HOLDS(longer, 8, i == 0 ? value(0, 6) : i < 4 ? value(0, i) : 0);
}

static void counts_do_not_mirror(void) {
    uint64_t sent[2] = {1, 2 + (rank == 0 && !mended)}, got[2] = {1 + rank, 1 + rank}, places[2] = {0, 4};
    int32_t *out = output(8);
    MUST(HcclAlltoAllV(input(8), sent, places, I32, out, got, places, I32, comm, stream));
    finish();
    HOLDS(out + 2, 2, 0);
}

static void arrays_differ(void) {
    uint64_t ones[2] = {1, 1}, places[2] = {0, 1 + (rank && !mended)};
    warm_up();
    MUST(HcclAllGatherV(input(1), 1, output(3), ones, places, I32, comm, stream));
    EXPECT(aclrtSynchronizeStream(stream), mended ? 0 : NO_PEER);
}

/* Rank 0's is connected, so only its stream waits. */
static void kinds_differ(void) {
    int32_t *data = input(2);
    warm_up();
    if (rank == 0) MUST(HcclAllReduce(data, data, 1, I32, SUM, comm, stream) || aclrtStreamAbort(stream));
    if (rank == 1) EXPECT(HcclBroadcast(data, 1, I32, 0, comm, stream), HCCL_E_TIMEOUT);
}

static void both_send_first(void) { EXPECT(HcclSend(input(1), 1, I32, 1 - rank, comm, stream), HCCL_E_TIMEOUT); }

static void batch_meets_recv(void) {
    HcclSendRecvItem item = {HCCL_SEND, input(1), 1, I32, 1};
    EXPECT(rank ? HcclRecv(item.buf, 1, I32, 0, comm, stream) : HcclBatchSendRecv(&item, 1, comm, stream),
           HCCL_E_TIMEOUT);
}

static void short_buffer(void) {
    EXPECT(HcclAllGather(input(4), new_memory(mended ? 32 : 28), 4, I32, comm, stream), mended ? 0 : PARA);
}

static void short_off_the_root(void) {
    if (rank == 1) EXPECT(HcclReduce(input(4), new_memory(4), 4, I32, SUM, 0, comm, stream), PARA);
}

static void shifted_in_place(void) {
    int32_t *data = input(8);
    MUST(HcclAllReduce(data, data + (mended ? 4 : 1), 4, I32, SUM, comm, stream));
}

static void ranges_overlap(void) {
    uint64_t twos[2] = {2, 2}, places[2] = {0, mended ? 2 : 1};
    MUST(HcclAllGatherV(input(2), 2, output(4), twos, places, I32, comm, stream));
}

static void lone_displacement(void) {
    uint64_t one = 1, place = !mended;
    int32_t *out = output(2);
    MUST(HcclAllGatherV(input(1), 1, out, &one, &place, I32, comm, stream));
    finish();
    HOLDS(out, 2, i == 0 ? value(0, 0) : 0);
}

static void items_clash(void) {
    int32_t *data = input(2);
    HcclSendRecvItem item = {rank ? HCCL_RECV : HCCL_SEND, data, 1, I32, 1 - rank}, items[2] = {item, item};
    MUST(HcclBatchSendRecv(items, mended ? 1 : 2, comm, stream));
}

/* Two ranks on one server and the rest on the next. */
static void servers(void) {
    uint64_t ones[4] = {1, 1, 1, 1}, places[4] = {0, 1, 2, 3};
    HcclResult code = HcclAllGatherV(input(1), 1, output(4), ones, places, I32, comm, stream);
    EXPECT(code, is_a3() && size == 3 ? NOT_SUPPORT : 0);
}

static void peer_skips(void) {
    int32_t *data = input(1);
    HcclResult error = HCCL_E_RESERVED;
    warm_up();
    MUST((rank ? HcclRecv : HcclSend)(data, 1, I32, 1 - rank, comm, stream));
    finish();
    if (rank == 1) return;
    MUST(HcclAllReduce(data, data, 1, I32, SUM, comm, stream));
    EXPECT(aclrtSynchronizeStream(stream), NO_PEER);
    MUST(HcclGetCommAsyncError(comm, &error) || error);
    MUST(HcclSend(data, 1, I32, 1, comm, stream));
    EXPECT(aclrtSynchronizeStream(stream), NO_PEER);
}

static void abort_ends_the_wait(void) {
    int32_t *data = input(1);
    for (int turn = 0; turn < 2 - (int)rank; ++turn) {
        for (int kind = 0; kind < 3; ++kind) {
            if (kind == 0) MUST(HcclAllReduce(data, data, 1, I32, SUM, comm, stream));
            if (kind == 1) MUST(HcclBarrier(comm, stream));
            if (kind == 2) MUST((rank ? HcclSend : HcclRecv)(data, 1, I32, 1 - rank, comm, stream));
            EXPECT(aclrtSynchronizeStreamWithTimeout(stream, turn ? 20 : -1), turn ? 507046 : 0);
            MUST(aclrtStreamAbort(stream));
        }
    }
}

static void two_streams(void) {
    aclrtStream other = new_stream();
    int32_t *data = input(2);
    MUST(HcclAllReduce(data, data, 1, I32, SUM, comm, stream));
    if (mended) finish();
    MUST(HcclAllReduce(data + 1, data + 1, 1, I32, SUM, comm, other) || aclrtSynchronizeStream(other));
}

static void destroyed_in_flight(void) {
    aclrtStream other = new_stream();
    aclrtEvent gate = stall(stream);
    MUST(HcclBarrier(comm, stream));
    if (!mended) MUST(HcclCommDestroy(comm));
    if (!mended) comm = NULL;
    MUST(aclrtRecordEvent(gate, other));
}

struct stuck { aclrtContext context; HcclComm comm; aclrtStream stream; HcclResult code; atomic_int started; };

static void *connect_alone(void *argument) {
    struct stuck *it = argument;
    MUST(aclrtSetCurrentContext(it->context));
    it->started = 1;
    it->code = HcclBarrier(it->comm, it->stream);
    return NULL;
}

/* A thread is stuck in the first operator of one communicator, while this one uses another. */
static void two_threads(void) {
    struct stuck it = {NULL, comm, stream, 0, 0};
    HcclRootInfo info;
    HcclComm lone;
    pthread_t thread;
    if (rank == 1) return;
    MUST(HcclGetRootInfo(&info) || HcclCommInitRootInfo(1, &info, 0, &lone) || aclrtGetCurrentContext(&it.context));
    MUST(pthread_create(&thread, NULL, connect_alone, &it));
    while (!it.started) pause_briefly();
    for (int turn = 0; turn < 15; ++turn) pause_briefly();
    if (!mended) MUST(HcclBarrier(lone, stream));
    MUST(HcclCommDestroy(comm) || pthread_join(thread, NULL));
    EXPECT(it.code, HCCL_E_INTERNAL);
    comm = lone;
    MUST(HcclBarrier(lone, stream));
}

/* A stream queues 2048 tasks, so the last call blocks. */
static void *fill_queue(void *argument) {
    struct stuck *it = argument;
    MUST(aclrtSetCurrentContext(it->context));
    for (it->started = 1; it->started <= 2049; ++it->started) MUST(HcclBarrier(it->comm, it->stream));
    return NULL;
}

static void queue_is_full(void) {
    struct stuck it = {NULL, comm, stream, 0, 0};
    aclrtEvent gate = stall(stream);
    pthread_t thread;
    MUST(aclrtGetCurrentContext(&it.context) || pthread_create(&thread, NULL, fill_queue, &it));
    while (it.started < 2049) pause_briefly();
    for (int turn = 0; turn < 15; ++turn) pause_briefly();
    EXPECT(HcclCommDestroy(comm), HCCL_E_AGAIN);
    MUST(aclrtRecordEvent(gate, new_stream()) || pthread_join(thread, NULL));
}

int main(int argc, char **argv) {
    mended = argc > 2;
    setenv("HCCL_EXEC_TIMEOUT", argc > 1 && strcmp(argv[1], "peer_skips") == 0 ? "1" : "600", 1);
    if (argc > 1 && strcmp(argv[1], "watched") == 0) setenv("HCCL_DFS_CONFIG", "inconsistent_check:on", 1);
    RUN_ON(2, first_calls_block);
    RUN_ON(2, first_call_differs);
    RUN_ON(2, later_call_differs);
    RUN_ON(2, watched);
    RUN_ON(2, message_differs);
    RUN_ON(2, unchecked);
    RUN_ON(2, counts_do_not_mirror);
    RUN_ON(2, arrays_differ);
    RUN_ON(2, kinds_differ);
    RUN_ON(2, both_send_first);
    RUN_ON(2, batch_meets_recv);
    RUN_ON(2, short_buffer);
    RUN_ON(2, short_off_the_root);
    RUN_ON(2, shifted_in_place);
    RUN_ON(2, ranges_overlap);
    RUN_ON(1, lone_displacement);
    RUN_ON(2, items_clash);
    RUN_ON(mended ? 4 : 3, servers);
    RUN_ON(2, peer_skips);
    RUN_ON(2, abort_ends_the_wait);
    RUN_ON(2, two_streams);
    RUN_ON(1, destroyed_in_flight);
    RUN_ON(2, two_threads);
    RUN_ON(1, queue_is_full);
    return 2;
}
