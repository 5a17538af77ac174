#include "mistakes.h"

int main(void) {
    start();
    int32_t *from = filled(7), *to = filled(0);
    aclmdlRI graph;
    MUST(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
    queue_copy(to, from, stream);
    MUST(aclmdlRICaptureEnd(stream, &graph));
    aclrtEvent gate = stall(stream);
    MUST(aclmdlRIExecuteAsync(graph, stream));
    MUST(aclrtRecordEvent(gate, NULL) || aclrtSynchronizeDevice());
    MUST(aclmdlRIDestroy(graph));
    expect_all(to, 7);
    MUST(aclrtDestroyEvent(gate) || aclrtFree(from) || aclrtFree(to));
    return finish();
}
