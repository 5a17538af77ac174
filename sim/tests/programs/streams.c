/* Streams and events. */
#include "streams.h"

#include <stdatomic.h>

static void priority_and_flags(void) {
    aclrtStream stream;
    uint32_t value;
    int32_t least, greatest, first, second;
    MUST(aclrtDeviceGetStreamPriorityRange(&least, &greatest));
    EXPECT(least, 7);
    EXPECT(greatest, 0);
    MUST(aclrtCreateStreamWithConfig(&stream, 9, ACL_STREAM_FAST_SYNC | 0x400));
    MUST(aclrtStreamGetPriority(stream, &value));
    EXPECT(value, 7);
    MUST(aclrtStreamGetFlags(stream, &value));
    EXPECT(value, 2);
    MUST(aclrtStreamGetId(a, &first));
    MUST(aclrtStreamGetId(b, &second));
    EXPECT(first != second, 1);
    EXPECT(aclrtCreateStreamWithConfig(&stream, 0, ACL_STREAM_DEVICE_USE_ONLY | ACL_STREAM_FAST_SYNC), 107000);
    MUST(aclrtCreateStreamWithConfig(&stream, 0, ACL_STREAM_PERSISTENT));
    MUST(aclrtSynchronizeStream(stream));
}

static void streams_and_events_run_out(void) {
    uint32_t left;
    aclrtStream stream;
    aclrtEvent event;
    MUST(aclrtGetStreamAvailableNum(&left));
    EXPECT(left, 1984 - 3);
    while (left-- > 0) new_stream();
    EXPECT(aclrtCreateStream(&stream), 207008);
    EXPECT(aclmdlRICaptureBegin(b, ACL_MODEL_RI_CAPTURE_MODE_RELAXED), 207008);
    MUST(aclrtDestroyStream(a));
    new_stream();
    for (int made = 0; made < 65536; ++made) MUST(aclrtCreateEventWithFlag(&event, ACL_EVENT_SYNC));
    aclrtEvent last = event;
    EXPECT(aclrtCreateEventWithFlag(&event, ACL_EVENT_SYNC), 207007);
    MUST(aclrtCreateEvent(&event));
    ex_event(ACL_EVENT_SYNC);
    MUST(aclrtDestroyEvent(last));
    MUST(aclrtGetEventAvailNum(&left));
    EXPECT(left, 1);
}

static aclrtEvent shared_event;

static void without_a_context(void) {
    aclrtStreamStatus status;
    aclrtStream stream;
    aclrtEvent event;
    EXPECT(aclrtCreateStream(&stream), 107002);
    EXPECT(aclrtCreateEvent(&event), 107002);
    EXPECT(aclrtSynchronizeDevice(), 107002);
    EXPECT(aclrtSynchronizeStream(a), 107002);
    EXPECT(aclrtStreamQuery(a, &status), 107002);
    EXPECT(aclrtDestroyStream(a), 107002);
    EXPECT(aclrtRecordEvent(shared_event, a), 107002);
    EXPECT(aclrtStreamWaitEvent(a, shared_event), 107002);
    EXPECT(aclmdlRICaptureBegin(a, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL), 107002);
    MUST(aclrtSynchronizeEvent(shared_event));
    EXPECT(is_complete(shared_event), 1);
    MUST(aclrtDestroyEvent(shared_event));
}

static void contexts_matter(void) {
    aclrtContext other;
    shared_event = recorded_on(a);
    on_another_thread(without_a_context);
    aclrtEvent gate = stall(a), pending = recorded_on(a);
    MUST(aclrtCreateContext(&other, 0));
    EXPECT(aclrtRecordEvent(pending, a), 107003);
    EXPECT(aclrtStreamWaitEvent(a, pending), 107003);
    EXPECT(aclrtStreamAbort(a), 107003);
    EXPECT(aclmdlRICaptureBegin(a, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL), 107003);
    EXPECT(is_idle(a), 0);
    aclrtStream foreign = new_stream();
    MUST(aclrtStreamWaitEvent(foreign, pending));
    STUCK(foreign);
    MUST(aclrtRecordEvent(gate, NULL));
    MUST(aclrtSynchronizeStream(foreign));
}

static void timeouts_leave_the_stream_usable(void) {
    aclrtEvent gate = stall(a), pending = recorded_on(a);
    MUST(aclrtSynchronizeStream(NULL));
    EXPECT(aclrtSynchronizeStreamWithTimeout(a, -2), 107000);
    EXPECT(aclrtSynchronizeDeviceWithTimeout(5), 507046);
    EXPECT(aclrtSynchronizeEventWithTimeout(pending, 5), 507047);
    MUST(aclrtRecordEvent(gate, b));
    MUST(aclrtSynchronizeEvent(pending));
}

static void destroying_waits_for_a_stream_and_not_for_an_event(void) {
    aclrtStream c = new_stream();
    aclrtEvent gate = stall(a), pending = recorded_on(a);
    MUST(aclrtStreamWaitEvent(b, pending));
    MUST(aclrtDestroyEvent(pending));
    MUST(fill(b, 5));
    aclrtEvent last = recorded_on(b);
    MUST(aclrtRecordEvent(gate, c));
    if (mended) MUST(aclrtSynchronizeStream(b));
    MUST(aclrtDestroyStream(b));
    EXPECT(first_byte(memory), 5);
    EXPECT(is_complete(last), 1);
    MUST(aclrtSynchronizeEvent(last));
    MUST(aclrtStreamWaitEvent(c, last));
    MUST(aclrtSynchronizeStream(c));
    EXPECT(aclrtDestroyStream(b), 107017);
    EXPECT(aclrtDestroyStream(NULL), 100000);
    EXPECT(aclrtDestroyEvent(NULL), 100000);
    stall(c);
    MUST(fill(c, 6));
    EXPECT(aclrtSynchronizeStreamWithTimeout(c, 1), 507046);
    MUST(aclrtDestroyStreamForce(c));
    EXPECT(first_byte(memory), 5);
    MUST(aclrtFree(memory));
}

static void a_wait_keeps_its_record(void) {
    aclrtStream c = new_stream();
    aclrtEvent gate = stall(a), event = recorded_on(a);
    MUST(aclrtStreamWaitEvent(b, event));
    MUST(aclrtRecordEvent(event, c));
    MUST(aclrtSynchronizeEvent(event));
    STUCK(b);
    MUST(aclrtRecordEvent(event, a));
    EXPECT(is_complete(event), 0);
    MUST(aclrtRecordEvent(gate, c));
    MUST(aclrtSynchronizeDevice());
}

static void a_flag_event_is_one_bit(void) {
    aclrtEvent event;
    EXPECT(aclrtCreateEventWithFlag(&event, 0), 107000);
    EXPECT(aclrtCreateEventExWithFlag(&event, 0x100), 107000);
    EXPECT(aclrtCreateEventWithFlag(&event, ACL_EVENT_EXTERNAL | ACL_EVENT_SYNC), 107000);
    EXPECT(aclrtStreamWaitEvent(a, ex_event(ACL_EVENT_CAPTURE_STREAM_PROGRESS)), 207000);
    MUST(aclrtCreateEventWithFlag(&event, ACL_EVENT_SYNC));
    EXPECT(is_complete(event), 0);
    MUST(aclrtSynchronizeEvent(event));
    MUST(aclrtRecordEvent(event, a));
    /* With no reset between, the first record lets a wait through. */
    aclrtEvent gate = stall(a);
    MUST(aclrtRecordEvent(event, a));
    MUST(aclrtStreamWaitEvent(b, event));
    MUST(aclrtSynchronizeStream(b));
    EXPECT(is_complete(event), 0);
    MUST(aclrtRecordEvent(gate, b));
    MUST(aclrtResetEvent(event, a));
    MUST(aclrtSynchronizeStream(a));
    EXPECT(is_complete(event), 1);
    MUST(aclrtStreamWaitEvent(b, event));
    STUCK(b);
}

static void timestamps(void) {
    aclrtEvent start, end = ex_event(ACL_EVENT_TIME_LINE);
    uint64_t first, second;
    float forth, back;
    MUST(aclrtCreateEvent(&start));
    EXPECT(aclrtEventGetTimestamp(start, &first), 507000);
    MUST(aclrtRecordEvent(start, a));
    MUST(aclrtSynchronizeEvent(start));
    aclrtEvent gate = stall(a);
    MUST(aclrtRecordEvent(end, a));
    EXPECT(aclrtEventElapsedTime(&forth, start, end), 107006);
    STUCK(a);
    MUST(aclrtRecordEvent(gate, b));
    MUST(aclrtSynchronizeStream(a));
    MUST(aclrtEventGetTimestamp(start, &first));
    MUST(aclrtEventGetTimestamp(end, &second));
    MUST(aclrtEventElapsedTime(&forth, start, end));
    MUST(aclrtEventElapsedTime(&back, end, start));
    const double ratio = (double)(second - first) / forth;
    EXPECT(forth > 0 && back == -forth && ratio > 999 && ratio < 1001, 1);
}

static void a_wait_expires_at_the_next_synchronize(void) {
    aclrtEvent never;
    MUST(aclrtCreateEventWithFlag(&never, ACL_EVENT_SYNC));
    EXPECT(aclrtStreamWaitEventWithTimeout(a, never, -1), 107000);
    MUST(aclrtStreamWaitEventWithTimeout(a, never, 1));
    MUST(aclrtSetOpWaitTimeout(1));
    MUST(aclrtStreamWaitEvent(b, never));
    EXPECT(aclrtSynchronizeStream(a), 107020);
    EXPECT(aclrtSynchronizeStream(b), 107020);
}

static void abort_drops_the_queue(void) {
    aclrtStream c = new_stream();
    MUST(fill(a, 1));
    MUST(aclrtSynchronizeEvent(recorded_on(a)));
    stall(a);
    MUST(fill(a, 2));
    aclrtEvent dropped = recorded_on(a);
    MUST(aclrtStreamWaitEvent(b, dropped));
    MUST(aclrtStreamAbort(a));
    EXPECT(is_idle(a), 1);
    MUST(aclrtSynchronizeStream(a));
    EXPECT(first_byte(memory), 1);
    EXPECT(is_complete(dropped), 1);
    MUST(aclrtSynchronizeEvent(dropped));
    MUST(aclrtStreamWaitEvent(c, dropped));
    MUST(aclrtSynchronizeStream(c));
    STUCK(b);
    MUST(aclrtStreamAbort(b));
    MUST(aclrtDestroyStream(b));
    MUST(fill(a, 3));
    MUST(aclrtSynchronizeStream(a));
    EXPECT(first_byte(memory), 3);
}

static atomic_int released;

static void *wait_until_refused(void *event) {
    aclError code = 0;
    MUST(aclrtSetCurrentContext(context));
    while (code == 0) code = event ? aclrtSynchronizeEvent(event) : aclrtSynchronizeStream(a);
    EXPECT(code, 107023);
    ++released;
    return NULL;
}

static void abort_releases_waiting_hosts(void) {
    pthread_t threads[2];
    aclrtEvent event = ex_event(ACL_EVENT_SYNC);
    MUST(pthread_create(&threads[0], NULL, wait_until_refused, NULL));
    MUST(pthread_create(&threads[1], NULL, wait_until_refused, event));
    while (released < 2) {
        stall(a);
        MUST(aclrtRecordEvent(event, a));
        STUCK(a);
        MUST(aclrtStreamAbort(a));
    }
    for (int at = 0; at < 2; ++at) MUST(pthread_join(threads[at], NULL));
}

static void event_after_its_device(void) {
    aclrtEvent event = recorded_on(a);
    if (mended) MUST(aclrtDestroyEvent(event));
    MUST(aclrtResetDevice(0));
    if (!mended) aclrtDestroyEvent(event);
}

static void event_after_its_context(void) {
    aclrtContext other;
    MUST(aclrtCreateContext(&other, 0));
    aclrtEvent event = recorded_on(NULL);
    if (!mended) MUST(aclrtDestroyContext(other));
    aclrtSynchronizeEvent(event);
}

static void default_stream_destroyed(void) {
    aclrtStream stream;
    MUST(aclrtCtxGetCurrentDefaultStream(&stream));
    MUST(aclrtDestroyStream(mended ? a : stream));
    aclrtSynchronizeStream(NULL);
}

/* Each device's first stream has the same id, so the real runtime queues no wait. */
static void ex_event_of_another_device(void) {
    aclrtEvent event = ex_event(ACL_EVENT_SYNC);
    if (mended) MUST(aclrtCreateEvent(&event));
    stall(a);
    MUST(aclrtRecordEvent(event, a));
    MUST(aclrtSetDevice(1));
    aclrtStream twin = new_stream();
    MUST(aclrtStreamWaitEvent(twin, event));
    EXPECT(is_idle(twin), !mended);
}

static void no_text_here(void) {
    MUST(aclrtSetCurrentContext(context));
    EXPECT(aclGetRecentErrMsg(), NULL);
    MUST(aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL));
}

static void text_with_no_context(void) {
    EXPECT(aclrtDestroyEvent(NULL), 100000);
    const size_t first = strlen(aclGetRecentErrMsg());
    const char *again = aclGetRecentErrMsg();
    EXPECT(strlen(again) > first && strstr(again, "aclrtDestroyEvent"), 1);
}

static void error_text(void) {
    char start[32];
    EXPECT(aclrtDestroyStream(NULL), 100000);
    MUST(aclrtSynchronizeStream(a));
    EXPECT(aclrtSynchronizeStreamWithTimeout(a, 0), 107000);
    on_another_thread(no_text_here);
    const char *text = aclGetRecentErrMsg();
    MUST(strncmp(text, start, snprintf(start, sizeof start, "[PID: %d] 20", (int)getpid())));
    const char *oldest = strstr(text, "(EH0007): aclrtDestroyStream");
    EXPECT(oldest && strstr(oldest, "aclrtSynchronizeStreamWithTimeout"), 1);
    on_another_thread(text_with_no_context);
}

int main(int argc, char **argv) {
    set_up(argc);
    RUN(priority_and_flags);
    RUN(streams_and_events_run_out);
    RUN(contexts_matter);
    RUN(timeouts_leave_the_stream_usable);
    RUN(destroying_waits_for_a_stream_and_not_for_an_event);
    RUN(a_wait_keeps_its_record);
    RUN(a_flag_event_is_one_bit);
    RUN(timestamps);
    RUN(a_wait_expires_at_the_next_synchronize);
    RUN(abort_drops_the_queue);
    RUN(abort_releases_waiting_hosts);
    RUN(event_after_its_device);
    RUN(event_after_its_context);
    RUN(default_stream_destroyed);
    RUN(ex_event_of_another_device);
    RUN(error_text);
    return 2;
}
