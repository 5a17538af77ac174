#include "mistakes.h"

int main(void) {
    start();
    int32_t *row = filled(7), *table = new_memory(4 * BYTES + 32);
    queue_copy(table + COUNT, row, stream);
    MUST(aclrtSynchronizeStream(stream));
    expect_all(table + COUNT, 7);
    MUST(aclrtFree(row) || aclrtFree(table));
    return finish();
}
