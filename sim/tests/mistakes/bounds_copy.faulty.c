// An offset in bytes is added to a pointer to elements, so the copy ends past its buffer.
// Report: rank 0 | aclrtMemcpyAsync | 64 bytes at offset 256 | 288 bytes
#include "mistakes.h"

int main(void) {
    start();
    int32_t *row = filled(7), *table = new_memory(4 * BYTES + 32);
    queue_copy(table + BYTES, row, stream);
    MUST(aclrtSynchronizeStream(stream));
    expect_all(table + COUNT, 7);
    MUST(aclrtFree(row) || aclrtFree(table));
    return finish();
}
