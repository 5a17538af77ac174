/* What the operators refuse, and in which order they check. */
#include "collectives.h"

#define TOO_MANY ((uint64_t)1 << 35)
#define UNKNOWN ((HcclDataType)13)

static void fixed_refusals(int32_t *a, int32_t *b) {
    MUST(HcclReduce(NULL, NULL, 0, UNKNOWN, SUM, 9, NULL, NULL) || HcclBroadcast(NULL, 0, UNKNOWN, 9, NULL, NULL));
    MUST(HcclAllGather(NULL, NULL, 0, UNKNOWN, NULL, NULL) || HcclReduceScatter(NULL, NULL, 0, I32, SUM, NULL, NULL));
    MUST(HcclScatter(NULL, NULL, 0, I32, 9, comm, NULL) || HcclAlltoAll(NULL, 0, I32, NULL, 0, UNKNOWN, NULL, NULL));
    EXPECT(HcclScatter(NULL, NULL, 0, I32, 0, NULL, NULL), PTR);
    EXPECT(HcclReduce(a, NULL, 1, I32, SUM, 1, comm, stream), PTR);
    EXPECT(HcclReduce(a, b, 1, I32, SUM, 2, comm, stream), PARA);
    EXPECT(HcclReduce(a, b, 1, HCCL_DATA_TYPE_UINT8, SUM, 2, comm, stream), is_950() ? NOT_SUPPORT : PARA);
    EXPECT(HcclBroadcast(a, 1, UNKNOWN, 2, comm, stream), is_950() ? PARA : NOT_SUPPORT);
    EXPECT(HcclBroadcast(a, TOO_MANY, UNKNOWN, 0, comm, NULL), PTR);
    EXPECT(HcclAllGather(a, b, TOO_MANY, UNKNOWN, comm, stream), PARA);
    EXPECT(HcclAllGather(a, b, 1, I32, NULL, stream), PTR);
    EXPECT(HcclScatter(NULL, b, 1, I32, 0, comm, stream), PTR);
    EXPECT(HcclScatter(NULL, b, 1, I32, 2, comm, stream), PARA);
    EXPECT(HcclAlltoAll(a, 1, I32, a, 1, I32, comm, stream), PARA);
    EXPECT(HcclAlltoAll(a, 0, I32, b, 1, I32, comm, NULL), PARA);
    EXPECT(HcclAlltoAll(a, 1, I32, b, 1, HCCL_DATA_TYPE_FP32, comm, stream), PARA);
    EXPECT(HcclBarrier(comm, NULL), PTR);
}

static void array_refusals(int32_t *a, int32_t *b) {
    uint64_t zeros[4] = {0}, ones[4] = {1, 1, 1, 1}, places[2] = {0, 1}, huge[4] = {1, TOO_MANY};
    MUST(HcclAllGatherV(NULL, 0, NULL, zeros, zeros, I32, comm, stream));
    MUST(HcclReduceScatterV(NULL, zeros, zeros, NULL, 0, I32, SUM, comm, stream));
    EXPECT(HcclAllGatherV(NULL, 0, NULL, zeros, zeros, UNKNOWN, comm, stream), is_950() ? 0 : NOT_SUPPORT);
    EXPECT(HcclAllGatherV(NULL, 0, NULL, zeros, zeros, I32, comm, NULL), PTR);
    EXPECT(HcclAllGatherV(NULL, 1, b, ones, places, I32, comm, stream), PTR);
    EXPECT(HcclAllGatherV(a, 1, NULL, ones, places, I32, comm, stream), PTR);
    EXPECT(HcclAllGatherV(a, 1, b, huge, places, I32, comm, stream), PARA);
    EXPECT(HcclReduceScatterV(NULL, ones, places, b, 1, I32, SUM, comm, stream), PTR);
    EXPECT(HcclReduceScatterV(a, ones, NULL, b, 1, I32, SUM, comm, stream), PTR);
    if (!is_950()) EXPECT(HcclAllGatherV(a, 2, b, ones, places, I32, comm, stream), PARA);
    if (!is_950()) EXPECT(HcclReduceScatterV(a, ones, places, b, 2, I32, SUM, comm, stream), PARA);
    EXPECT(HcclAlltoAllV(a, zeros, zeros, I32, a, zeros, zeros, I32, comm, stream), PARA);
    EXPECT(HcclAlltoAllV(a, ones, places, I32, NULL, ones, places, I32, comm, stream), PTR);
    EXPECT(HcclAlltoAllV(NULL, huge, places, I32, b, ones, places, I32, comm, stream), is_950() ? PTR : PARA);
    EXPECT(HcclAlltoAllVC(a, ones, I32, a, I32, comm, stream), PARA);
    EXPECT(HcclAlltoAllVC(a, NULL, I32, b, I32, comm, stream), PTR);
    EXPECT(HcclAlltoAllVC(a, ones, UNKNOWN, b, UNKNOWN, comm, stream), NOT_SUPPORT);
}

static HcclResult batch_of(HcclSendRecvItem item) { return HcclBatchSendRecv(&item, 1, comm, stream); }

static void pair_refusals(int32_t *a, int32_t *b) {
    HcclSendRecvItem unequal[2] = {{HCCL_SEND, a, 1, I32, 0}, {HCCL_RECV, b, 2, I32, 0}};
    MUST(HcclSend(NULL, 0, UNKNOWN, 9, NULL, NULL) || HcclRecv(NULL, 0, UNKNOWN, 9, NULL, NULL));
    EXPECT(HcclSend(a, 1, I32, 0, comm, stream), is_950() ? NOT_SUPPORT : PARA);
    EXPECT(HcclRecv(a, 1, I32, 2, comm, stream), PARA);
    EXPECT(HcclRecv(a, 1, UNKNOWN, 2, comm, stream), NOT_SUPPORT);
    EXPECT(HcclSend(a, TOO_MANY, UNKNOWN, 1, comm, stream), PARA);
    EXPECT(HcclSend(a, 1, I32, 1, comm, NULL), PTR);
    MUST(HcclBatchSendRecv(unequal, 0, comm, stream));
    EXPECT(HcclBatchSendRecv(NULL, 0, comm, stream), is_950() ? 0 : PTR);
    EXPECT(HcclBatchSendRecv(unequal, 2, comm, stream), PARA);
    EXPECT(batch_of(unequal[0]), PARA);
    EXPECT(batch_of((HcclSendRecvItem){HCCL_SEND, NULL, 0, I32, 1}), is_950() ? 0 : PTR);
    EXPECT(batch_of((HcclSendRecvItem){HCCL_SEND, a, 1, I32, 2}), PARA);
    EXPECT(batch_of((HcclSendRecvItem){HCCL_SEND_RECV_RESERVED, a, 1, I32, 1}), PARA);
}

/* Rank 1 takes no part in these, and is not missed. */
static void refusals(void) {
    int32_t *a = input(4), *b = output(4);
    if (rank == 0) fixed_refusals(a, b), array_refusals(a, b), pair_refusals(a, b);
    warm_up();
}

int main(int argc, char **argv) {
    RUN_ON(2, refusals);
    return 2;
}
