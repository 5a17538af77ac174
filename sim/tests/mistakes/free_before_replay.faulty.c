// A buffer is freed after the capture, though each replay of the graph reads it.
// Report: rank 0 | aclrtFree | aclrtMemcpyAsync | graph | 64 bytes
#include "mistakes.h"

int main(void) {
    start();
    int32_t *from = filled(7), *to = filled(0);
    aclmdlRI graph;
    MUST(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
    queue_copy(to, from, stream);
    MUST(aclmdlRICaptureEnd(stream, &graph));
    MUST(aclrtFree(from));
    MUST(aclmdlRIExecuteAsync(graph, stream) || aclrtSynchronizeStream(stream));
    expect_all(to, 7);
    MUST(aclmdlRIDestroy(graph) || aclrtFree(to));
    return finish();
}
