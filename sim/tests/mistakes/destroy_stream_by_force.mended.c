#include "mistakes.h"

int main(void) {
    start();
    int32_t *from = filled(7), *to = filled(0);
    aclrtStream side = new_stream();
    queue_copy(to, from, side);
    MUST(aclrtSynchronizeStream(side));
    MUST(aclrtDestroyStreamForce(side));
    expect_all(to, 7);
    MUST(aclrtFree(from) || aclrtFree(to));
    return finish();
}
