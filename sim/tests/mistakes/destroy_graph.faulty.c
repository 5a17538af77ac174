// A graph is destroyed while its replay is queued behind a wait. The vendor gives up after 10 s, and keeps the graph.
// Report: rank 0 | aclmdlRIDestroy | graph | aclmdlRIExecuteAsync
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
    MUST(aclmdlRIDestroy(graph));
    MUST(aclrtRecordEvent(gate, NULL) || aclrtSynchronizeDevice());
    expect_all(to, 7);
    MUST(aclrtDestroyEvent(gate) || aclrtFree(from) || aclrtFree(to));
    return finish();
}
