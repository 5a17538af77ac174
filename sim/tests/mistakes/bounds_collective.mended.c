#include "mistakes.h"

int main(void) {
    start_ranks();
    HcclComm comm = new_communicator();
    int32_t *own = filled(rank + 1);
    int32_t *all = new_memory(2 * BYTES);
    MUST(HcclAllGather(own, all, COUNT, INT32, comm, stream) || aclrtSynchronizeStream(stream));
    expect_all(all, 1);
    expect_all(all + COUNT, 2);
    MUST(aclrtFree(own) || aclrtFree(all) || HcclCommDestroy(comm));
    return finish();
}
