// Rank 1 skips an all-reduce, and waits for rank 0 in MPI.
// Report: deadlock | rank 0: HcclAllReduce | rank 1: MPI_Barrier
#define WITH_MPI
#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = used_communicator();
    int32_t *data = filled(1);
    if (rank == 0) MUST(HcclAllReduce(data, data, COUNT, INT32, SUM, comm, stream));
    MUST(aclrtSynchronizeStream(stream));
    meet();
    expect_all(data, 2);
    MUST(HcclCommDestroy(comm) || aclrtFree(data));
    return finish() || MPI_Finalize();
}
