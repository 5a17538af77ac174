/* The data plane, from the host. */
#include "resources.h"

#define COPY HcommLocalCopyOnThread
#define SIGNAL HcommThreadNotifyRecordOnThread
#define AWAIT(thread, index) HcommThreadNotifyWaitOnThread(thread, index, 60)

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

/* More than the buffer holds. Over RoCE the receiver reads into its own buffer first. */
static void send_and_receive(void) {
    size_t count = MB / 2 + 77, chunk = MB / 4;
    HcclChannelDesc description = to_other();
    ThreadHandle thread = on_stream(0);
    ChannelHandle channel = acquire(CPU_TS, description);
    int32_t *data = rank ? output(count) : input(count), *own = buffer(0), *theirs = buffer(channel);
    int is_staged = description.channelProtocol == COMM_PROTOCOL_ROCE && !given("unregistered");
    MUST(HcommAcquireComm(name));
    if (given("unregistered")) {
        EXPECT(HcommReadOnThread(thread, channel, data, theirs, 4), PARA);
        EXPECT(HcommReadReduceOnThread(thread, channel, own, theirs, 1, SUM_OF_I32), NOT_SUPPORT);
        return;
    }
    for (size_t done = 0; done < count; done += chunk) {
        size_t bytes = least(chunk, count - done) * 4;
        if (rank == 0) BATCH(COPY(thread, own, data + done, bytes) || RECORD(thread, channel, 0) || WAIT(thread, channel, 1));
        else BATCH(WAIT(thread, channel, 0) || HcommReadOnThread(thread, channel, is_staged ? own : data + done, theirs, bytes) ||
                   (is_staged && COPY(thread, data + done, own, bytes)) || RECORD(thread, channel, 1));
    }
    MUST(HcommReleaseComm(name));
    finish();
    HOLDS(data, count, value(0, i));
}

/* The first peer is the main Thread's, whose waits for the workers are queued before their records. */
static void all_gather(void) {
    size_t slice = 2 * MB / size / 128 * 32, count = slice + 33, peers = size - 1;
    ThreadHandle threads[8] = {on_stream(size - 2)};
    HcclChannelDesc descriptions[8];
    ChannelHandle channels[8];
    int32_t *from = input(count), *to = output(count * size), *own = buffer(0);
    MUST(size > 2 && HcclThreadAcquire(comm, CPU_TS, size - 2, 1, threads + 1));
    for (uint32_t at = 0; at < peers; ++at) descriptions[at] = describe((rank + 1 + at) % size, COMM_PROTOCOL_RESERVED);
    MUST(HcclChannelAcquire(comm, CPU_TS, descriptions, size - 1, channels) || HcommAcquireComm(name));
    for (size_t done = 0; done < count; done += slice) {
        size_t bytes = least(slice, count - done) * 4;
        MUST(HcommBatchModeStart("gather") || COPY(threads[0], own + rank * slice, from + done, bytes));
        for (uint32_t at = 1; at < peers; ++at) MUST(SIGNAL(threads[0], threads[at], 0) || AWAIT(threads[at], 0));
        for (uint32_t at = 0; at < peers; ++at) {
            MUST(RECORD(threads[at], channels[at], 0) || WAIT(threads[at], channels[at], 0));
            MUST(HcommWriteOnThread(threads[at], channels[at], buffer(channels[at]) + rank * slice, own + rank * slice, bytes));
            MUST(RECORD(threads[at], channels[at], 1) || WAIT(threads[at], channels[at], 1));
        }
        for (uint32_t at = 1; at < peers; ++at) MUST(AWAIT(threads[0], at - 1));
        for (uint32_t at = 1; at < peers; ++at) MUST(SIGNAL(threads[at], threads[0], at - 1));
        for (uint32_t of = 0; of < size; ++of) MUST(COPY(threads[0], to + of * count + done, own + of * slice, bytes));
        MUST(HcommBatchModeEnd("gather"));
    }
    finish();
    HOLDS(to, count * size, value((uint32_t)(i / count), i % count));
}

/* All add to rank 0's buffer at once, and then take the maximum with it. */
static void reductions(void) {
    size_t count = 50000;
    ThreadHandle thread = on_stream(0);
    int32_t *data = input(count), *own = buffer(0);
    ChannelHandle channel = rank ? acquire(CPU_TS, describe(0, COMM_PROTOCOL_HCCS)) : 0;
    for (uint32_t peer = 1; rank == 0 && peer < size; ++peer) acquire(CPU_TS, describe(peer, COMM_PROTOCOL_HCCS));
    EXPECT(HcommLocalReduceOnThread(thread, own, data, 1, HCOMM_DATA_TYPE_UINT32, HCOMM_REDUCE_SUM), PARA);
    EXPECT(HcommLocalReduceOnThread(thread, own, data, 1, HCOMM_DATA_TYPE_INT32, HCOMM_REDUCE_PROD), PARA);
    EXPECT(HcommWriteWithNotifyOnThread(thread, channel, own, data, 4, 0), NOT_SUPPORT);
    EXPECT(HcommWriteReduceWithNotifyOnThread(thread, channel, own, data, 1, SUM_OF_I32, 0), NOT_SUPPORT);
    MUST(aclrtMemset(own, count * 4, 0, count * 4));
    meet();
    BATCH(rank ? HcommWriteReduceOnThread(thread, channel, buffer(channel), data, count, SUM_OF_I32)
               : HcommLocalReduceOnThread(thread, own, data, count, SUM_OF_I32));
    finish(), meet();
    BATCH(rank ? HcommReadReduceOnThread(thread, channel, data, buffer(channel), count, HCOMM_DATA_TYPE_INT32, HCOMM_REDUCE_MAX)
               : COPY(thread, data, own, count * 4));
    finish();
    HOLDS(data, count, total(i));
}

/* Only the A2 defers, and only with a tag or after an earlier batch. */
static void batches(void) {
    ThreadHandle thread = on_stream(0);
    int32_t *from = input(2), *to = output(2);
    int is_deferred = is_a2() && !given("eager");
    for (int turn = 0; turn < 2; ++turn) {
        const char *tag = given("null") ? NULL : "";
        MUST(HcommBatchModeStart(tag) || COPY(thread, to + turn, from + turn, 4));
        finish();
        HOLDS(to + turn, 1, is_deferred && (tag || turn) ? 0 : value(rank, turn));
        MUST(HcommBatchModeEnd(tag));
        finish();
        HOLDS(to + turn, 1, value(rank, turn));
    }
}

static void own_notifies(void) {
    aclrtNotify there = NULL, back = NULL;
    uint32_t ids[2];
    ThreadHandle thread = worker(CPU_TS);
    int32_t *data = output(1), *copy = input(1);
    MUST(aclrtCreateNotify(&there, 0) || aclrtCreateNotify(&back, 0) || aclrtGetNotifyId(there, ids) || aclrtGetNotifyId(back, ids + 1));
    if (given("unbatched")) {
        EXPECT(HcommAclrtNotifyRecordOnThread(thread, ids[1]), PARA);
        return;
    }
    BATCH(HcommAclrtNotifyWaitOnThread(thread, ids[0], 60) || COPY(thread, copy, data, 4) || HcommAclrtNotifyRecordOnThread(thread, ids[1]));
    MUST(aclrtMemsetAsync(data, 4, 1, 4, stream) || aclrtRecordNotify(there, stream) || aclrtWaitAndResetNotify(back, stream, 60));
    finish();
    HOLDS(copy, 1, 0x01010101);
    MUST(aclrtDestroyNotify(there) || aclrtDestroyNotify(back));
}

/* A worker waits in vain. A graph takes the execution timeout, and gives the failure to the program's stream. */
static void expired(void) {
    ThreadHandle main_thread = on_stream(1), other = worker(CPU_TS);
    BATCH(HcommThreadNotifyWaitOnThread(other, 0, given("eager") ? 1 : 1000) || SIGNAL(other, main_thread, 0) || AWAIT(main_thread, 0));
    EXPECT(aclrtSynchronizeStream(stream), given("eager") ? 0 : TASK_EXPIRED);
}

static void aborted(void) {
    ThreadHandle main_thread = on_stream(1), other = worker(CPU_TS);
    BATCH(AWAIT(other, 0) || SIGNAL(other, main_thread, 0) || AWAIT(main_thread, 0));
    MUST(aclrtStreamAbort(stream));
    if (given("closed")) exit(aclrtResetDevice(0));
}

static void peer_is_gone(void) {
    ThreadHandle thread = on_stream(0);
    ChannelHandle channel = acquire(CPU_TS, to_other());
    int32_t *theirs = buffer(channel), *own = buffer(0);
    int result = 0;
    if (rank == 1 && given("dies")) _exit(0);
    if (rank == 1) destroy();
    if (!given("processes")) meet();
    if (!given("processes") && rank == 0) EXPECT(HcommReadOnThread(thread, channel, own, theirs, 4), INTERNAL);
    if (!given("processes")) return;
    while (rank == 0 && result == 0) {
        BATCH(HcommReadOnThread(thread, channel, own, theirs, 4));
        result = aclrtSynchronizeStream(stream);
    }
    EXPECT(result, rank ? 0 : DMA_FAULT);
}

static void *destroy_elsewhere(void *victim) { return (void *)(intptr_t)(aclrtSetDevice((int)rank) || HcclCommDestroy(victim)); }

static HcclComm sub_communicator(void) {
    HcclComm sub = NULL;
    HcclCommConfig config;
    HcclCommConfigInit(&config);
    MUST(HcclCreateSubCommConfig(&comm, 2, (uint32_t[]){0, 1}, 1, rank, &config, &sub));
    return sub;
}

/* Making a communicator takes this thread's dispatcher, and only destroying that here lets go of it. */
static void dispatchers(void) {
    ThreadHandle thread = on_stream(0);
    ChannelHandle channel = acquire(CPU_TS, to_other());
    HcclComm sub = sub_communicator();
    pthread_t other;
    if (given("dangling")) MUST(pthread_create(&other, NULL, destroy_elsewhere, sub) || pthread_join(other, NULL));
    MUST(given("mended") && HcclCommDestroy(sub));
    meet();
    MUST(HcommAcquireComm(name));
    EXPECT(HcommBatchModeStart(""), given("dangling") ? INTERNAL : 0);
    if (given("dangling")) return;
    EXPECT(RECORD(thread, channel, 0), given("mended") ? 0 : PARA);
    MUST(HcommBatchModeEnd(""));
    meet(); /* The first rank to destroy it ends the dispatcher of both. */
    MUST(!given("mended") && HcclCommDestroy(sub));
}

static void mistakes(void) {
    ThreadHandle thread = on_stream(1), other = worker(CPU_TS);
    ChannelHandle channel = acquire(is_950() || given("device_channel") ? AICPU_TS : CPU_TS, to_other());
    int32_t *data = input(8), *own = buffer(0), *theirs = buffer(channel);
    if (given("wild")) MUST(!COPY(thread + 1, own, data, 4));
    if (given("device_thread")) MUST(!COPY(worker(AICPU_TS), own, data, 4));
    if (given("device_channel") || given("transfer")) MUST(!HcommWriteOnThread(thread, channel, theirs, own, 4));
    if (given("notify")) MUST(!RECORD(thread, channel, 0));
    if (given("local_overrun")) MUST(!COPY(thread, own, data, 40));
    if (given("remote_overrun")) MUST(!HcommWriteOnThread(thread, channel, theirs + MB / 2 - 1, own, 8));
    if (given("overflow")) MUST(!HcommLocalReduceOnThread(thread, own, data, (1ULL << 62) + 1, SUM_OF_I32));
    if (given("race")) BATCH(COPY(thread, own, data, 4) || COPY(other, data + 4, own, 4));
    if (given("race")) MUST(aclrtSynchronizeDevice());
    if (given("unjoined")) BATCH(COPY(other, own, data, 4));
    if (given("stuck")) BATCH(AWAIT(other, 0));
    if (given("outside")) BATCH(COPY(thread, own, data, 4));
    if (given("outside")) MUST(!COPY(thread, own, data, 4));
    if (given("nested")) MUST(HcommBatchModeStart("") || COPY(thread, own, data, 4) || HcommBatchModeStart("") || HcommBatchModeEnd(""));
    if (given("other_tag")) MUST(HcommBatchModeStart("a") || COPY(thread, own, data, 4) || HcommBatchModeEnd("b"));
    if (given("cached")) MUST(HcommBatchModeStart("") || COPY(thread, own, data, 4) || HcommBatchModeEnd(""));
    if (given("cached")) MUST(HcommBatchModeStart("") || SIGNAL(thread, thread, 0) || !HcommBatchModeEnd(""));
    if (given("copy")) MUST(aclrtMemcpyAsync(data, 4, theirs, 4, ACL_MEMCPY_DEVICE_TO_DEVICE, stream));
    if (given("copy")) EXPECT(aclrtSynchronizeStream(stream), DMA_FAULT);
    if (given("stale")) MUST(aclrtDestroyStream(stream) || !COPY(thread, own, data, 4));
    if (given("stale")) stream = NULL;
}

int main(int argc, char **argv) {
    CASE(2, send_and_receive);
    CASE(3, all_gather);
    CASE(3, reductions);
    CASE(2, batches);
    CASE(1, own_notifies);
    CASE(1, expired);
    CASE(1, aborted);
    CASE(2, peer_is_gone);
    CASE(2, dispatchers);
    CASE(2, mistakes);
    return 2;
}
