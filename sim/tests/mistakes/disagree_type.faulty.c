// Rank 1 takes the elements for floats, which have the same size.
// Report: on stream 0x | rank 0 calls HcclAllReduce (count 16, type int32 | rank 1 calls HcclAllReduce (count 16, type fp32
#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = used_communicator();
    int32_t *data = filled(rank + 1);
    HcclDataType type = rank == 1 ? HCCL_DATA_TYPE_FP32 : INT32;
    MUST(HcclAllReduce(data, data, COUNT, type, SUM, comm, stream) || aclrtSynchronizeStream(stream));
    expect_all(data, 3);
    MUST(aclrtFree(data) || HcclCommDestroy(comm));
    return finish();
}
