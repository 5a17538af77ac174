#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = new_communicator();
    Link link = new_link(comm);
    int32_t *data = filled(0);
    if (rank == 0) {
        BATCH(HcommWriteOnThread(link.thread, link.channel, link.theirs, fill(link.own, 7), BYTES));
        BATCH(HcommChannelNotifyRecordOnThread(link.thread, link.channel, 0));
    } else {
        BATCH(HcommChannelNotifyWaitOnThread(link.thread, link.channel, 0, 1800));
        BATCH(HcommLocalCopyOnThread(link.thread, data, link.own, BYTES));
    }
    settle();
    if (rank == 1) expect_all(data, 7);
    close_link(comm);
    MUST(aclrtFree(data) || HcclCommDestroy(comm));
    return finish();
}
