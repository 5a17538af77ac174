#include "mistakes.h"

int main(void) {
    start();
    int32_t *input = filled(7), *output = input;
    MUST(aclrtMemsetAsync(output, BYTES, 0, BYTES, stream) || aclrtSynchronizeStream(stream));
    expect_all(output, 0);
    MUST(aclrtFree(input));
    return finish();
}
