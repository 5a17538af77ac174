#define WITH_MPI
#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = used_communicator();
    int32_t *data = filled(1);
    if (rank == 0) be_slow();
    MUST(HcclAllReduce(data, data, COUNT, INT32, SUM, comm, stream));
    MUST(aclrtSynchronizeStream(stream));
    meet();
    expect_all(data, 2);
    MUST(HcclCommDestroy(comm) || aclrtFree(data));
    return finish() || MPI_Finalize();
}
