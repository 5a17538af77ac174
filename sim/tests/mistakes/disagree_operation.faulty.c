// Rank 0 asks for the sum, and rank 1 for the maximum.
// Report: on stream 0x | rank 0 calls HcclAllReduce (count 16, type int32, op sum
// Report: rank 1 calls HcclAllReduce (count 16, type int32, op max
#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = used_communicator();
    int32_t *data = filled(rank + 1);
    HcclReduceOp op = rank == 1 ? HCCL_REDUCE_MAX : SUM;
    MUST(HcclAllReduce(data, data, COUNT, INT32, op, comm, stream) || aclrtSynchronizeStream(stream));
    expect_all(data, 3);
    MUST(aclrtFree(data) || HcclCommDestroy(comm));
    return finish();
}
