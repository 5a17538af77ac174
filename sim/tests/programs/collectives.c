/* What each operator computes. Arguments: the case, the ranks, and a count. */
#include "collectives.h"

#define GARBAGE ((int32_t)0xCDCDCDCD)

static size_t count;

static void one_count(void) {
    uint32_t root = size - 1;
    int32_t *in = input(size * count), *out[6], *shared = input(count);
    for (int at = 0; at < 6; ++at) out[at] = output(size * count);
    MUST(HcclAllReduce(in, out[0], count, I32, SUM, comm, stream));
    MUST(HcclReduce(in, out[1], count, I32, SUM, root, comm, stream));
    MUST(HcclBroadcast(shared, count, I32, root, comm, stream));
    MUST(HcclAllGather(in, out[2], count, I32, comm, stream));
    MUST(HcclBarrier(comm, stream));
    MUST(HcclReduceScatter(in, out[3], count, I32, SUM, comm, stream));
    MUST(HcclScatter(rank == root ? in : NULL, out[4], count, I32, root, comm, stream));
    MUST(HcclAlltoAll(in, count, I32, out[5], count, I32, comm, stream));
    finish();
    HOLDS(out[0], count + 1, i < count ? total(i) : 0);
    if (rank == root) HOLDS(out[1], count + 1, i < count ? total(i) : 0);
    HOLDS(shared, count + 1, value(i < count ? root : rank, i));
    HOLDS(out[2], size * count + 1, i < size * count ? value(i / count, i % count) : 0);
    HOLDS(out[3], count + 1, i < count ? total(rank * count + i) : 0);
    HOLDS(out[4], count + 1, i < count ? value(root, rank * count + i) : 0);
    HOLDS(out[5], size * count + 1, i < size * count ? value(i / count, rank * count + i % count) : 0);
    HOLDS(in, size * count, value(rank, i));
}

static void in_place(void) {
    for (size_t own = 0; own < 2; ++own) {
        size_t chunk = own * rank * count;
        int32_t *data[5];
        for (int at = 0; at < 5; ++at) data[at] = input(size * count);
        MUST(HcclAllReduce(data[0], data[0], count, I32, SUM, comm, stream));
        MUST(HcclReduce(data[1], data[1], count, I32, SUM, 0, comm, stream));
        MUST(HcclAllGather(data[2] + chunk, data[2], count, I32, comm, stream));
        MUST(HcclReduceScatter(data[3], data[3] + chunk, count, I32, SUM, comm, stream));
        MUST(HcclScatter(data[4], data[4] + chunk, count, I32, size - 1, comm, stream));
        finish();
        HOLDS(data[0], count, total(i));
        if (rank == 0) HOLDS(data[1], count, total(i));
        HOLDS(data[2], size * count, value(i / count, own ? i : i % count));
        HOLDS(data[3] + chunk, count, total(rank * count + i));
        HOLDS(data[4] + chunk, count, value(size - 1, rank * count + i));
    }
}

/* Rank 1 has nothing to send or to receive. Only ranks 0 and 2 know how long the longest message is. */
static uint64_t between(uint32_t from, uint32_t to) {
    return from == 1 || to == 1 ? 0 : from == 0 && to == 2 ? count : count / 4 + from % 3 + to % 2;
}

/* The parts lie in reverse, with gaps. */
static void arrays(void) {
    static _Thread_local uint64_t matrix[MOST_RANKS * MOST_RANKS];
    uint64_t room = count + 4, shares[MOST_RANKS], places[MOST_RANKS], sent[MOST_RANKS], got[MOST_RANKS];
    for (uint32_t peer = 0; peer < size; ++peer) {
        shares[peer] = between(0, peer), places[peer] = (size - 1 - peer) * room;
        sent[peer] = between(rank, peer), got[peer] = between(peer, rank);
        for (uint32_t to = 0; to < size; ++to) matrix[peer * size + to] = between(peer, to);
    }
    int32_t *in = input(size * room), *out[4];
    for (int at = 0; at < 4; ++at) out[at] = output(size * room);
    int idle = rank == 1;
    MUST(HcclAllGatherV(idle ? NULL : in, shares[rank], out[0], shares, places, I32, comm, stream));
    MUST(HcclReduceScatterV(in, shares, places, idle ? NULL : out[1], shares[rank], I32, SUM, comm, stream));
    MUST(HcclAlltoAllV(idle ? NULL : in, sent, places, I32, idle ? NULL : out[2], got, places, I32, comm, stream));
    MUST(HcclAlltoAllVC(in, matrix, I32, out[3], I32, comm, stream));
    memset(matrix, 0xFF, sizeof matrix);
    finish();
    HOLDS(out[1], room, i < between(0, rank) ? total((size - 1 - rank) * room + i) : 0);
    uint64_t packed = 0;
    for (uint32_t peer = 0; peer < size; ++peer) {
        uint64_t place = (size - 1 - peer) * room, before = 0, length = between(peer, rank);
        for (uint32_t to = 0; to < rank; ++to) before += between(peer, to);
        HOLDS(out[0] + place, room, i < between(0, peer) ? value(peer, i) : 0);
        HOLDS(out[2] + place, room, i < length ? value(peer, (size - 1 - rank) * room + i) : 0);
        HOLDS(out[3] + packed, length, value(peer, before + i));
        packed += length;
    }
    HOLDS(out[3] + packed, 1, 0);
}

static void point_to_point(void) {
    int32_t *in = input(size * count + 1), *first = output(count), *second = output(1), *all = output(size * count);
    /* Only these two take part, and their messages pair in order. */
    if (size > 1 && rank == 0) {
        MUST(HcclSend(in, count, I32, size - 1, comm, stream) || HcclSend(in + 1, 1, I32, size - 1, comm, stream));
    } else if (size > 1 && rank == size - 1) {
        MUST(HcclRecv(first, count, I32, 0, comm, stream) || HcclRecv(second, 1, I32, 0, comm, stream));
        finish();
        HOLDS(first, count + 1, i < count ? value(0, i) : 0);
        HOLDS(second, 1, value(0, 1));
    }
    /* All send before they receive, to themselves too. */
    HcclSendRecvItem items[2 * MOST_RANKS];
    for (uint32_t peer = 0; peer < size; ++peer) {
        items[peer] = (HcclSendRecvItem){HCCL_SEND, in + peer * count, count, I32, peer};
        items[size + peer] = (HcclSendRecvItem){HCCL_RECV, all + peer * count, count, I32, peer};
    }
    MUST(HcclBatchSendRecv(items, 2 * size, comm, stream));
    memset(items, 0xFF, sizeof items);
    finish();
    HOLDS(all, size * count + 1, i < size * count ? value(i / count, rank * count + i % count) : 0);
}

static void results(void) { one_count(), in_place(), arrays(), point_to_point(); }

/* Each result feeds the next operator. */
static void many(void) {
    int32_t *data = input(size), *spare = output(size);
    for (size_t turn = 0; turn < count; ++turn) {
        MUST(HcclAlltoAll(data, 1, I32, spare, 1, I32, comm, stream));
        MUST(HcclAlltoAll(spare, 1, I32, data, 1, I32, comm, stream));
    }
    finish();
    HOLDS(data, size, value(rank, i));
}

struct capture { aclrtContext context; HcclComm comm; aclrtStream stream; uint32_t rank; int32_t *data[4]; };

static void *record(void *argument) {
    struct capture *it = argument;
    uint64_t ones[3] = {1, 1, 1}, places[3] = {2, 1, 0};
    HcclSendRecvItem ring[2] = {{HCCL_SEND, it->data[0], 1, I32, (it->rank + 1) % 3},
                                {HCCL_RECV, it->data[3], 1, I32, (it->rank + 2) % 3}};
    MUST(aclrtSetCurrentContext(it->context));
    MUST(HcclAllReduce(it->data[0], it->data[1], 3, I32, SUM, it->comm, it->stream));
    MUST(HcclAllGatherV(it->data[0], 1, it->data[2], ones, places, I32, it->comm, it->stream));
    MUST(HcclBatchSendRecv(ring, 2, it->comm, it->stream) || HcclBarrier(it->comm, it->stream));
    return NULL;
}

/* Another thread makes the calls, and its arrays are gone by the replay. */
static void graphs(void) {
    struct capture it = {NULL, comm, stream, rank, {input(3), output(3), output(3), output(1)}};
    pthread_t thread;
    aclmdlRI graph;
    MUST(aclrtGetCurrentContext(&it.context) || aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_RELAXED));
    MUST(pthread_create(&thread, NULL, record, &it) || pthread_join(thread, NULL));
    MUST(aclmdlRICaptureEnd(stream, &graph));
    finish();
    HOLDS(it.data[1], 3, 0);
    for (size_t turn = 0; turn < 3; ++turn) {
        put(it.data[0], (int32_t[]){value(rank, turn), value(rank, turn + 1), value(rank, turn + 2)}, 12);
        MUST(aclmdlRIExecuteAsync(graph, stream));
        finish();
        HOLDS(it.data[1], 3, total(turn + i));
        HOLDS(it.data[2], 3, value(2 - i, turn));
        HOLDS(it.data[3], 1, value((rank + 2) % 3, turn));
    }
    MUST(aclmdlRIDestroy(graph));
}

/* Small whole numbers are exact in every type. Gives the element's size. */
static size_t encode(HcclDataType type, int64_t number, char *to) {
    static const size_t sizes[] = {1, 2, 4, 2, 4, 8, 8, 1, 2, 4, 8, 2, 16, 0, 1, 1, 1, 1};
    float single = (float)number;
    double twice = (double)number;
    aclFloat16 half = aclFloatToFloat16(single);
    int64_t whole[2] = {number, 0};
    const void *from = whole;
    if (type == HCCL_DATA_TYPE_FP16) from = &half;
    if (type == HCCL_DATA_TYPE_FP32) from = &single;
    if (type == HCCL_DATA_TYPE_FP64) from = &twice;
    if (type == HCCL_DATA_TYPE_BFP16) from = (char *)&single + 2;
    memcpy(to, from, sizes[type]);
    return sizes[type];
}

static int64_t small(HcclDataType type, uint32_t of, size_t index) {
    int64_t number = (int64_t[]){2, -3, 1, 4, -1}[((size_t)of * 2 + index) % 5];
    return type == HCCL_DATA_TYPE_UINT64 ? llabs(number) : number;
}

static int64_t reduced(HcclDataType type, HcclReduceOp op, size_t index) {
    int64_t a = small(type, 0, index);
    for (uint32_t of = 1; of < size; ++of) {
        int64_t b = small(type, of, index);
        a = op == SUM ? a + b : op == HCCL_REDUCE_PROD ? a * b : (op == HCCL_REDUCE_MAX) == (b > a) ? b : a;
    }
    return a;
}

static void equals(const void *device, const char *expected, size_t bytes) {
    char host[5 * 16];
    finish();
    MUST(aclrtMemcpy(host, bytes, device, bytes, ACL_MEMCPY_DEVICE_TO_HOST) || memcmp(host, expected, bytes));
}

/* A letter for each type's number: all four ops, all but Prod, or none. */
static int takes(const char *table, HcclDataType type, HcclReduceOp op) {
    return op < 4 && (table[type] == 'a' || (table[type] == 'p' && op != HCCL_REDUCE_PROD));
}

static void types(void) {
    const char *moved = is_950() ? "yyyyyyyyyyyy--yyyy" : "yyyyyyyyyyyyy-----";
    const char *plain = is_950() ? "apaaaaa---ap------" : "apaaaa-----p------";
    const char *shared = is_950() ? "apaaaa-----p------" : is_a3() ? "pppppp-----p------" : "ppppp------p------";
    uint64_t fives[3] = {5, 5, 5}, zeros[3] = {0};
    char mine[5 * 16], expected[5 * 16];
    void *in = new_memory(sizeof mine), *out = new_memory(sizeof mine);
    for (HcclDataType type = 0; type < 18; ++type) {
        size_t bytes = 0;
        for (size_t i = 0; i < 5; ++i) {
            encode(type, small(type, 1, i), expected + bytes);
            bytes += encode(type, small(type, rank, i), mine + bytes);
        }
        if (bytes > 0) put(in, mine, bytes), put(out, mine, bytes);
        EXPECT(HcclBroadcast(out, 5, type, 1, comm, stream), moved[type] == 'y' ? 0 : HCCL_E_NOT_SUPPORT);
        if (moved[type] == 'y') equals(out, expected, bytes);
        for (HcclReduceOp op = 0; op < 5; ++op) {
            for (size_t i = 0; i < 5; ++i) encode(type, reduced(type, op, i), expected + i * bytes / 5);
            HcclResult code = HcclAllReduce(in, out, 5, type, op, comm, stream);
            EXPECT(code, takes(plain, type, op) ? 0 : HCCL_E_NOT_SUPPORT);
            if (code == 0) equals(out, expected, bytes), put(out, mine, bytes);
            code = HcclReduceScatterV(in, fives, zeros, out, 5, type, op, comm, stream);
            EXPECT(code, takes(shared, type, op) ? 0 : HCCL_E_NOT_SUPPORT);
            if (code == 0) equals(out, expected, bytes);
        }
    }
}

/* If rank 2 is not the last, its 1 is lost. */
static void rank_order(void) {
    static _Thread_local float mine[30000];
    for (size_t i = 0; i < 30000; ++i) mine[i] = (float[]){1e30f, -1e30f, 1}[rank];
    void *data = new_memory(sizeof mine);
    MUST(HcclSetConfig(HCCL_DETERMINISTIC, (HcclConfigValue){.value = 1}));
    for (size_t length = 5; length <= 30000; length *= 6000) {
        put(data, mine, sizeof mine);
        MUST(HcclAllReduce(data, data, length, HCCL_DATA_TYPE_FP32, SUM, comm, stream));
        finish();
        HOLDS(data, length, 0x3F800000);
    }
}

static void off_the_root(void) {
    int32_t *out = output(4);
    MUST(HcclReduce(input(4), out, 4, I32, SUM, 0, comm, stream));
    finish();
    HOLDS(out, 5, i == 4 ? 0 : rank == 0 ? total(i) : GARBAGE);
}

/* Only with both buffers in a window is the input lost. */
static void windows(void) {
    const size_t page = (size_t)2 << 20;
    aclrtPhysicalMemProp where = {.memAttr = ACL_HBM_MEM_HUGE, .location = {rank, ACL_MEM_LOCATION_TYPE_DEVICE}};
    aclrtDrvMemHandle memory;
    HcclCommSymWindow window;
    int32_t *in, *outside = output(4);
    MUST(aclrtReserveMemAddress((void **)&in, page, 0, NULL, 0) || aclrtMallocPhysical(&memory, page, &where, 0));
    MUST(aclrtMapMem(in, page, 0, memory, 0) || HcclCommSymWinRegister(comm, in, page, &window, 1));
    for (int turn = 0; turn < 4; ++turn) {
        int32_t *out = turn == 0 ? outside : turn == 3 ? in + 2 * (size_t)rank : in + 4;
        MUST(aclrtMemcpy(in, 16, input(4), 16, ACL_MEMCPY_DEVICE_TO_DEVICE));
        MUST((turn < 2 ? HcclAllReduce : HcclReduceScatter)(in, out, turn < 2 ? 4 : 2, I32, SUM, comm, stream));
        finish();
        HOLDS(out, 2, total(i + (turn < 2 ? 0 : 2 * rank)));
        HOLDS(in + 2 - 2 * (size_t)rank, 2, turn == 0 ? value(rank, 2 - 2 * rank + i) : GARBAGE);
    }
    MUST(HcclCommSymWinDeregister(window));
}

int main(int argc, char **argv) {
    uint32_t ranks = argc > 3 ? (uint32_t)atoi(argv[2]) : 1;
    count = argc > 3 ? (size_t)atoi(argv[3]) : 1;
    setenv("HCCL_BUFFSIZE", "1", 1);
    setenv("HCCL_EXEC_TIMEOUT", "60", 1);
    RUN_ON(ranks, results);
    RUN_ON(ranks, many);
    RUN_ON(3, graphs);
    RUN_ON(3, types);
    RUN_ON(3, rank_order);
    RUN_ON(2, off_the_root);
    RUN_ON(2, windows);
    return 2;
}
