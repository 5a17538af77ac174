#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = new_communicator();
    Link link = new_link(comm);
    uint64_t last = link.bytes - BYTES;
    if (rank == 0) BATCH(HcommWriteOnThread(link.thread, link.channel, link.theirs + last, fill(link.own, 7), BYTES));
    settle();
    if (rank == 1) expect_all((int32_t *)(link.own + last), 7);
    close_link(comm);
    MUST(HcclCommDestroy(comm));
    return finish();
}
