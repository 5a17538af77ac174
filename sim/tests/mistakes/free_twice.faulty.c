// Two pointers name one buffer, and both are freed.
// Report: rank 0 | aclrtFree | 64 bytes | freed already
#include "mistakes.h"

int main(void) {
    start();
    int32_t *input = filled(7), *output = input;
    MUST(aclrtMemsetAsync(output, BYTES, 0, BYTES, stream) || aclrtSynchronizeStream(stream));
    expect_all(output, 0);
    MUST(aclrtFree(input));
    MUST(aclrtFree(output));
    return finish();
}
