// Two buffers and a stream are never released. That is a warning, and the run succeeds.
// Report: warning: | leaked
#include "mistakes.h"

int main(void) {
    start();
    int32_t *from = filled(7), *to = filled(0);
    queue_copy(to, from, stream);
    MUST(aclrtSynchronizeStream(stream));
    expect_all(to, 7);
    return 0;
}
