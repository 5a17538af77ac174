/* Capture and replay. */
#include "streams.h"

#include "hccl/hccl.h"

static aclmdlRI graph;

static int is_capturing(aclrtStream stream) {
    aclmdlRICaptureStatus status;
    MUST(aclmdlRICaptureGetInfo(stream, &status, NULL));
    return status == ACL_MODEL_RI_CAPTURE_STATUS_ACTIVE;
}

static void copy(void *to, void *from, aclrtStream stream) {
    MUST(aclrtMemcpyAsync(to, 1, from, 1, ACL_MEMCPY_DEVICE_TO_DEVICE, stream));
}

static void work_runs_only_in_replays(void) {
    void *out = new_memory(1);
    MUST(aclrtMemset(out, 1, 9, 1));
    begin_capture(a);
    copy(out, memory, a);
    graph = end_capture(a);
    MUST(aclrtDestroyStream(a));
    EXPECT(first_byte(out), 9);
    for (int round = 0; round < 3; ++round) {
        MUST(fill(b, round));
        MUST(aclmdlRIExecuteAsync(graph, b));
        MUST(fill(b, 100));
        MUST(aclrtSynchronizeStream(b));
        EXPECT(first_byte(out), round);
    }
    EXPECT(aclmdlRIExecute(graph, -1), 107000);
    MUST(aclmdlRIDestroy(graph));
    MUST(aclrtFree(out));
    EXPECT(aclmdlRIDestroy(graph), 107017);
    EXPECT(aclmdlRIDestroy(NULL), 100000);
}

static void a_destroy_waits_for_the_replay(void) {
    begin_capture(a);
    MUST(fill(a, 100));
    graph = end_capture(a);
    MUST(aclmdlRIExecuteAsync(graph, NULL));
    if (mended) MUST(aclrtSynchronizeStream(NULL));
    MUST(aclmdlRIDestroy(graph));
    EXPECT(first_byte(memory), 100);
}

static void destroy_with_no_context(void) { EXPECT(aclmdlRIDestroy(graph), 107002); }

static void a_graph_belongs_to_its_context(void) {
    aclrtContext other;
    uint32_t before, after;
    MUST(aclrtGetStreamAvailableNum(&before));
    begin_capture(a);
    MUST(fill(a, 1));
    graph = end_capture(a);
    MUST(aclrtGetStreamAvailableNum(&after));
    EXPECT(after, before - 1);
    on_another_thread(destroy_with_no_context);
    MUST(aclrtCreateContext(&other, 0));
    EXPECT(aclmdlRIExecuteAsync(graph, NULL), 107004);
    EXPECT(aclmdlRIDestroy(graph), 107004);
    MUST(aclrtDestroyContext(other));
    MUST(aclrtSetCurrentContext(context));
    begin_capture(a);
    MUST(aclrtResetDevice(0));
    EXPECT(aclmdlRIDestroy(graph), 107017);
}

static void synchronize_device(void) {
    MUST(aclrtSetCurrentContext(context));
    EXPECT(aclrtSynchronizeDevice(), 107027);
}

static void refusals_leave_the_capture_open(void) {
    aclrtStream standard;
    aclrtEvent plain, flag, outside = recorded_on(b), timing = ex_event(ACL_EVENT_TIME_LINE);
    aclrtStreamStatus status;
    aclrtEventRecordedStatus recorded;
    aclmdlRI open;
    float time;
    void *pinned;
    MUST(aclrtCtxGetCurrentDefaultStream(&standard));
    MUST(aclrtCreateEvent(&plain));
    MUST(aclrtCreateEventWithFlag(&flag, ACL_EVENT_SYNC));
    EXPECT(aclmdlRICaptureBegin(NULL, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL), 100000);
    EXPECT(aclmdlRICaptureBegin(standard, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL), 207000);
    EXPECT(aclmdlRICaptureBegin(a, (aclmdlRICaptureMode)3), 107000);
    EXPECT(aclmdlRICaptureEnd(a, &graph), 107029);
    for (int mode = 0; mode < 3; ++mode) {
        MUST(aclmdlRICaptureBegin(a, (aclmdlRICaptureMode)mode));
        EXPECT(aclmdlRICaptureBegin(a, (aclmdlRICaptureMode)mode), 107027);
        EXPECT(aclrtSynchronizeStream(a), 107027);
        EXPECT(aclrtStreamQuery(a, &status), 107027);
        EXPECT(aclrtDestroyStream(a), 107027);
        synchronize_device();
        on_another_thread(synchronize_device);
        MUST(aclrtFree(new_memory(8)));
        MUST(aclrtMallocHost(&pinned, 1));
        MUST(aclrtFreeHost(pinned));
        EXPECT(aclrtMemcpyAsync(memory, 1, &time, 1, ACL_MEMCPY_HOST_TO_DEVICE, a), ASCEND_CANN_RELEASE < 901 ? 107027 : 107000);
        MUST(aclrtSynchronizeStream(new_stream()));
        EXPECT(aclrtRecordEvent(plain, a), 207000);
        EXPECT(aclrtRecordEvent(flag, a), 207000);
        EXPECT(aclrtStreamWaitEvent(a, flag), 207000);
        EXPECT(aclrtStreamWaitEvent(a, outside), 107024);
        MUST(aclrtStreamWaitEvent(a, ex_event(ACL_EVENT_SYNC)));
        MUST(aclrtRecordEvent(timing, a));
        EXPECT(aclrtEventElapsedTime(&time, timing, timing), 507000);
        aclrtEvent inside = recorded_on(a);
        EXPECT(aclrtQueryEventStatus(inside, &recorded), 107028);
        EXPECT(aclrtSynchronizeEvent(inside), 107028);
        EXPECT(aclrtEventElapsedTime(&time, inside, inside), 107028);
        EXPECT(aclrtStreamWaitEvent(NULL, inside), 107031);
        MUST(aclmdlRICaptureGetInfo(a, NULL, &open));
        EXPECT(aclmdlRIDestroy(open), 107026);
        EXPECT(aclmdlRIExecuteAsync(open, b), 107026);
        if (mode > 0) EXPECT(aclmdlRIExecuteAsync(graph, a), 107027);
        EXPECT(is_capturing(a), 1);
        graph = end_capture(a);
        EXPECT(graph, open);
        EXPECT(is_capturing(a), 0);
        EXPECT(is_complete(inside), 1);
    }
}

static aclError expected;

static void blocking_calls(void) {
    char byte;
    MUST(aclrtSetCurrentContext(context));
    EXPECT(aclrtMemset(memory, 1, 0, 1), expected);
    EXPECT(aclrtMemcpy(&byte, 1, memory, 1, ACL_MEMCPY_DEVICE_TO_HOST), expected);
    /* Pageable memory makes this a blocking copy. */
    EXPECT(aclrtMemcpyAsync(&byte, 1, memory, 1, ACL_MEMCPY_DEVICE_TO_HOST, b), expected && ASCEND_CANN_RELEASE >= 901 ? 107041 : expected);
}

static void modes_gate_blocking_calls(void) {
    for (int mode = 0; mode < 3; ++mode) {
        aclmdlRICaptureMode exchanged = ACL_MODEL_RI_CAPTURE_MODE_RELAXED;
        MUST(aclmdlRICaptureBegin(a, (aclmdlRICaptureMode)mode));
        expected = mode == ACL_MODEL_RI_CAPTURE_MODE_RELAXED ? 0 : 107030;
        blocking_calls();
        expected = mode == ACL_MODEL_RI_CAPTURE_MODE_GLOBAL ? 107030 : 0;
        on_another_thread(blocking_calls);
        MUST(aclmdlRICaptureThreadExchangeMode(&exchanged));
        EXPECT(exchanged, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL);
        expected = 0;
        blocking_calls();
        MUST(aclmdlRICaptureThreadExchangeMode(&exchanged));
        end_capture(a);
        blocking_calls();
    }
}

static void end_it(void) {
    MUST(aclrtSetCurrentContext(context));
    EXPECT(aclmdlRICaptureEnd(a, &graph), expected);
}

static void expect_abandoned(aclError code) {
    graph = memory;
    EXPECT(aclmdlRICaptureEnd(a, &graph), code);
    EXPECT(graph, NULL);
    MUST(aclrtSynchronizeStream(a));
}

static void a_bad_end_abandons_the_capture(void) {
    MUST(aclmdlRICaptureBegin(a, ACL_MODEL_RI_CAPTURE_MODE_THREAD_LOCAL));
    expected = 107038;
    on_another_thread(end_it);
    begin_capture(a);
    expected = 0;
    on_another_thread(end_it);
    /* Not joined; with a record that nothing waits for; with work after the join. */
    for (int form = 0; form < 3; ++form) {
        begin_capture(a);
        edge(a, b);
        EXPECT(is_capturing(b), 1);
        if (form == 1) recorded_on(b);
        if (form == 2) edge(b, a);
        if (form != 1) MUST(fill(b, 1));
        EXPECT(aclmdlRICaptureEnd(b, &graph), 107036);
        expect_abandoned(107025);
        MUST(aclrtSynchronizeStream(b));
    }
    begin_capture(a);
    begin_capture(b);
    EXPECT(aclrtStreamWaitEvent(a, recorded_on(b)), 107032);
    expect_abandoned(507903);
    EXPECT(aclmdlRICaptureEnd(b, &graph), 507903);
    MUST(aclrtFree(memory));
}

/* Each captured stream waits for the other, so neither order of running them in turn would end. */
static void captured_streams_run_at_once(void) {
    aclrtNotify there, back;
    aclrtStream c = new_stream();
    MUST(aclrtCreateNotify(&there, 0));
    MUST(aclrtCreateNotify(&back, 0));
    begin_capture(a);
    edge(a, b);
    edge(b, c);
    MUST(aclrtRecordNotify(there, a));
    MUST(aclrtWaitAndResetNotify(back, a, 0));
    MUST(aclrtWaitAndResetNotify(there, c, 0));
    MUST(aclrtRecordNotify(back, c));
    recorded_on(c);
    MUST(fill(c, 7));
    edge(c, b);
    edge(b, a);
    graph = end_capture(a);
    replay(graph, c);
    replay(graph, b);
    EXPECT(first_byte(memory), 7);
}

static void an_external_event_reaches_into_a_graph(void) {
    aclrtEvent event;
    MUST(aclrtCreateEventWithFlag(&event, ACL_EVENT_EXTERNAL));
    EXPECT(aclrtSynchronizeEvent(event), 207000);
    begin_capture(a);
    edge(a, b);
    MUST(aclrtStreamWaitEvent(b, event));
    MUST(aclrtResetEvent(event, b));
    edge(b, a);
    graph = end_capture(a);
    for (int round = 0; round < 3; ++round) {
        MUST(aclmdlRIExecuteAsync(graph, a));
        STUCK(a);
        MUST(round == 1 ? aclrtStreamAbort(a) : aclrtRecordEvent(event, b));
        MUST(aclrtSynchronizeStream(a));
    }
    MUST(aclmdlRIDestroy(graph));
}

static HcclRootInfo root;

static void *rank_main(void *argument) {
    const int rank = (int)(intptr_t)argument;
    HcclComm comm;
    MUST(aclrtSetDevice(rank));
    void *data = new_memory(1);
    aclrtStream stream = new_stream();
    MUST(aclrtMemset(data, 1, rank + 1, 1));
    MUST(HcclCommInitRootInfo(2, &root, rank, &comm));
    begin_capture(stream);
    MUST(HcclAllReduce(data, data, 1, HCCL_DATA_TYPE_INT8, HCCL_REDUCE_SUM, comm, stream));
    aclmdlRI own = end_capture(stream);
    for (int round = 0; round < 3; ++round) replay(own, stream);
    EXPECT(first_byte(data), 12);
    if (rank == 0) {
        MUST(aclmdlRIExecuteAsync(own, stream));
        STUCK(stream);
        MUST(aclrtStreamAbort(stream));
    }
    if (mended) MUST(aclmdlRIDestroy(own));
    MUST(HcclCommDestroy(comm));
    return NULL;
}

static void communicator_before_its_graph(void) {
    pthread_t peer;
    MUST(HcclGetRootInfo(&root));
    MUST(pthread_create(&peer, NULL, rank_main, (void *)1));
    rank_main(NULL);
    MUST(pthread_join(peer, NULL));
}

static void missing_edge(void) {
    begin_capture(a);
    edge(a, b);
    MUST(fill(a, 1));
    if (mended) edge(a, b);
    MUST(fill(b, 2));
    edge(b, a);
    replay(end_capture(a), a);
}

static void overlapping_replays(void) {
    begin_capture(a);
    graph = end_capture(a);
    MUST(aclmdlRIExecuteAsync(graph, a));
    if (mended) edge(a, b);
    MUST(aclmdlRIExecuteAsync(graph, b));
    MUST(aclrtSynchronizeDevice());
}

static void memory_before_its_graph(void) {
    begin_capture(a);
    MUST(fill(a, 1));
    graph = end_capture(a);
    replay(graph, a);
    if (mended) MUST(aclmdlRIDestroy(graph));
    MUST(aclrtFree(memory));
    if (mended) return;
    MUST(aclmdlRIExecuteAsync(graph, a));
    EXPECT(aclrtSynchronizeStream(a), 507011);
}

int main(int argc, char **argv) {
    set_up(argc);
    RUN(work_runs_only_in_replays);
    RUN(a_destroy_waits_for_the_replay);
    RUN(a_graph_belongs_to_its_context);
    RUN(refusals_leave_the_capture_open);
    RUN(modes_gate_blocking_calls);
    RUN(a_bad_end_abandons_the_capture);
    RUN(captured_streams_run_at_once);
    RUN(an_external_event_reaches_into_a_graph);
    RUN(communicator_before_its_graph);
    RUN(missing_edge);
    RUN(overlapping_replays);
    RUN(memory_before_its_graph);
    return 2;
}
