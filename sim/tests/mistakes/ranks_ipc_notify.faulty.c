// Rank 0 sleeps, where it should wait for the notify that follows rank 1's copy into its memory.
// Report: nothing orders two uses of | rank 0: aclrtMemcpyAsync | rank 1: aclrtMemcpyAsync
#include "mistakes.h"

int main(void) {
    start_ranks();
    Key key;
    int32_t *inbox = exported(key, 0), *data = filled(rank == 1 ? 7 : 0);
    aclrtNotify arrived = exported_notify();
    if (rank == 1) {
        queue_copy(inbox, data, stream);
        MUST(aclrtRecordNotify(arrived, stream));
    } else {
        doze();
        queue_copy(data, inbox, stream);
    }
    settle();
    expect_all(data, 7);
    MUST(aclrtDestroyNotify(arrived) || aclrtFree(data));
    free_exported(key, inbox);
    return finish();
}
