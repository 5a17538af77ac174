// Rank 1 makes the marker file while its copy into rank 0's memory is only queued.
// Report: nothing orders two uses of | rank 0: aclrtMemcpy | rank 1: aclrtMemcpyAsync
#include "mistakes.h"

int main(void) {
    start_ranks();
    Key key;
    int32_t result[COUNT] = {0}, *inbox = exported(key, 0), *data = filled(7);
    if (rank == 1) {
        queue_copy(inbox, data, stream);
        MUST(fclose(fopen("written", "w")));
    } else {
        while (remove("written") != 0) doze();
        MUST(aclrtMemcpy(result, BYTES, inbox, BYTES, ACL_MEMCPY_DEVICE_TO_HOST));
    }
    settle();
    for (int at = 0; rank == 0 && at < COUNT; at++) EXPECT(result[at], 7);
    MUST(aclrtFree(data));
    free_exported(key, inbox);
    return finish();
}
