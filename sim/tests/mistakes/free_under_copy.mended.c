#include "mistakes.h"

int main(void) {
    start();
    int32_t *from = filled(7), *to = filled(0);
    queue_copy(to, from, stream);
    MUST(aclrtSynchronizeStream(stream));
    MUST(aclrtFree(from));
    MUST(aclrtSynchronizeStream(stream));
    expect_all(to, 7);
    MUST(aclrtFree(to));
    return finish();
}
