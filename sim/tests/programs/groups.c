/* Groups of operators, and their defects. A second argument mends the case. */
#include "collectives.h"

static int mended;

static void *is_outside(void *unused) {
    EXPECT(HcclGroupEnd(), HCCL_E_NOT_SUPPORT);
    return unused;
}

static void nesting(void) {
    int32_t *out = output(1);
    pthread_t thread;
    is_outside(NULL);
    MUST(HcclGroupStart() || HcclGroupStart());
    MUST(pthread_create(&thread, NULL, is_outside, NULL) || pthread_join(thread, NULL));
    /* Every rank sends first, which only a group allows. */
    MUST(HcclSend(input(1), 1, I32, (rank + 1) % size, comm, stream));
    MUST(HcclRecv(out, 1, I32, (rank + size - 1) % size, comm, stream) || HcclGroupEnd());
    finish();
    HOLDS(out, 1, 0);
#if ASCEND_CANN_RELEASE >= 902
    bool open = false;
    MUST(HcclGroupStatusGet(&open) || !open);
    EXPECT(HcclGroupStatusGet(NULL), HCCL_E_PTR);
#endif
    MUST(HcclGroupEnd());
    is_outside(NULL);
    finish();
    HOLDS(out, 1, value((rank + size - 1) % size, 0));
}

static void messages_keep_their_order(void) {
    int32_t *in = input(200000), *out = output(200000);
    MUST(HcclGroupStart());
    MUST(HcclRecv(out + 1, 199999, I32, 1 - rank, comm, stream) || HcclRecv(out, 1, I32, 1 - rank, comm, stream));
    MUST(HcclSend(in, 199999, I32, 1 - rank, comm, stream) || HcclSend(in + 9, 1, I32, 1 - rank, comm, stream));
    MUST(HcclGroupEnd());
    finish();
    HOLDS(out, 200000, value(1 - rank, i == 0 ? 9 : i - 1));
}

/* The ranks' orders differ, which the sort mends. Nothing waits for the stream but the end of the group. */
static void sorted_and_synchronised(void) {
    uint64_t ones[2] = {1, 1}, places[2] = {0, 1};
    int32_t *in = input(4), *sums = output(4), *gathered = output(2), *shared = input(1);
    MUST(HcclGroupStart());
    if (rank == 0) MUST(HcclAllReduce(in, sums, 4, I32, SUM, comm, stream));
    if (rank == 1) MUST(HcclAllGatherV(in, 1, gathered, ones, places, I32, comm, stream));
    MUST(HcclBroadcast(shared, 1, I32, 1, comm, stream));
    if (rank == 0) MUST(HcclAllGatherV(in, 1, gathered, ones, places, I32, comm, stream));
    if (rank == 1) MUST(HcclAllReduce(in, sums, 4, I32, SUM, comm, stream));
    /* The arrays are not read until the end. */
    places[0] = 1, places[1] = 0;
    MUST(HcclGroupEnd());
    HOLDS(sums, 4, total(i));
    HOLDS(shared, 1, value(1, 0));
    HOLDS(gathered, 2, value(1 - i, 0));
}

static void error_is_dropped(void) {
    int32_t *data = input(1);
    MUST(HcclGroupStart());
    EXPECT(HcclSend(NULL, 1, I32, 0, comm, stream), HCCL_E_PTR);
    EXPECT(HcclSend(data, 1, I32, 5, comm, stream), is_950() ? HCCL_E_PARA : 0);
    MUST(HcclGroupEnd());
}

static void stream_error_is_dropped(void) {
    int32_t *data = input(2);
    warm_up();
    MUST(HcclGroupStart() || HcclAllReduce(data, data, 1 + rank, I32, SUM, comm, stream) || HcclGroupEnd());
}

static void stream_is_changed(void) {
    aclrtStream other = mended ? stream : new_stream();
    int32_t *out = output(1);
    MUST(HcclGroupStart() || HcclSend(input(1), 1, I32, 1 - rank, comm, stream));
    MUST(HcclRecv(out, 1, I32, 1 - rank, comm, other) || HcclGroupEnd());
    finish();
    HOLDS(out, 1, value(1 - rank, 0));
}

static void reduce(void) {
    int32_t *out = output(1);
    MUST(HcclGroupStart() || HcclReduce(input(1), out, 1, I32, SUM, 0, comm, stream) || HcclGroupEnd());
    HOLDS(out, 1, 0);
}

static void all_to_all(void) {
    int32_t *out = output(2);
    MUST(HcclGroupStart() || HcclAlltoAll(input(2), 1, I32, out, 1, I32, comm, stream) || HcclGroupEnd());
    HOLDS(out, 2, ASCEND_CANN_RELEASE >= 902 ? 0 : value(i, rank));
}

static void dependent(void) {
    int32_t *in = input(2), *middle = output(2), *out = output(2);
    MUST(HcclGroupStart() || HcclAllReduce(in, middle, 1, I32, SUM, comm, stream));
    MUST(HcclAllReduce(mended ? in : middle, out, 2, I32, SUM, comm, stream) || HcclGroupEnd());
    /* The larger went first. */
    HOLDS(out, 2, mended ? total(i) : 0);
}

static void mixed(void) {
    MUST(HcclGroupStart() || (rank ? HcclRecv : HcclSend)(input(1), 1, I32, 1 - rank, comm, stream));
    MUST(HcclBroadcast(input(1), 1, I32, 0, comm, stream) || HcclGroupEnd());
}

static void batch(void) {
    HcclSendRecvItem item = {rank ? HCCL_RECV : HCCL_SEND, input(1), 1, I32, 1 - rank};
    MUST(HcclGroupStart() || HcclBatchSendRecv(&item, 1, comm, stream) || HcclGroupEnd());
}

static void collective(void) {
    MUST(HcclGroupStart() || HcclBroadcast(input(1), 1, I32, 0, comm, stream) || HcclGroupEnd());
}

int main(int argc, char **argv) {
    mended = argc > 2;
    setenv("HCCL_EXEC_TIMEOUT", "60", 1);
    RUN_ON(3, nesting);
    RUN_ON(2, messages_keep_their_order);
    RUN_ON(2, sorted_and_synchronised);
    RUN_ON(2, error_is_dropped);
    RUN_ON(2, stream_error_is_dropped);
    RUN_ON(2, stream_is_changed);
    RUN_ON(2, reduce);
    RUN_ON(2, all_to_all);
    RUN_ON(2, dependent);
    RUN_ON(2, mixed);
    RUN_ON(2, batch);
    RUN_ON(2, collective);
    return 2;
}
