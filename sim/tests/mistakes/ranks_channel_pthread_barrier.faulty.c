// The hosts meet at a pthread barrier while rank 0's write to rank 1's HCCL buffer is only queued.
// Report: nothing orders two uses of | rank 0: HcommWriteOnThread | rank 1: aclrtMemcpyAsync
#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = new_communicator();
    Link link = new_link(comm);
    int32_t *data = filled(0);
    if (rank == 0) BATCH(HcommWriteOnThread(link.thread, link.channel, link.theirs, fill(link.own, 7), BYTES));
    pthread_barrier_wait(&shared->barrier);
    if (rank == 1) doze(), queue_copy(data, link.own, stream);
    settle();
    if (rank == 1) expect_all(data, 7);
    close_link(comm);
    MUST(aclrtFree(data) || HcclCommDestroy(comm));
    return finish();
}
