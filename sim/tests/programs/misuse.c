/* Each case is faulty, unless a second argument asks for its mended form. */
#include "check.h"

static int mended;
static char *memory;
static aclrtStream a, b;

static void free_in_flight(void) {
    MUST(aclrtMemsetAsync(memory, 64, 0, 64, a));
    if (mended) MUST(aclrtSynchronizeStream(a));
    aclrtFree(memory);
}

static void free_twice(void) {
    MUST(aclrtFree(memory));
    if (!mended) aclrtFree(memory);
}

static void out_of_bounds(void) { aclrtMemset(memory + 1, 64, 0, mended ? 63 : 64); }

static void two_streams(void) {
    aclrtEvent event;
    MUST(aclrtCreateEventExWithFlag(&event, ACL_EVENT_SYNC));
    MUST(aclrtMemsetAsync(memory, 64, 0, 33, a));
    MUST(aclrtRecordEvent(event, a));
    if (mended) MUST(aclrtStreamWaitEvent(b, event));
    MUST(aclrtMemsetAsync(memory + 32, 32, 1, 32, b));
    MUST(aclrtSynchronizeDevice());
}

/* The checker gives a destroyed stream's clock to the next, which must not inherit its order with others. */
static void successor_stream(void) {
    MUST(aclrtMemsetAsync(memory, 64, 0, 64, a));
    MUST(aclrtSynchronizeStream(a) || aclrtDestroyStream(a));
    a = new_stream();
    MUST(aclrtMemsetAsync(memory, 64, 1, 40, a));
    if (mended) MUST(aclrtSynchronizeStream(a));
    MUST(aclrtMemsetAsync(memory, 64, 2, 8, b));
    MUST(aclrtSynchronizeDevice());
}

static void blocking_copy(void) {
    char copy[64];
    MUST(aclrtMemsetAsync(memory, 64, 0, 64, a));
    if (mended) MUST(aclrtSynchronizeStream(a));
    MUST(aclrtMemcpy(copy, 64, memory, 64, ACL_MEMCPY_DEVICE_TO_HOST));
    MUST(aclrtSynchronizeDevice());
}

int main(int argc, char **argv) {
    mended = argc > 2;
    MUST(aclrtSetDevice(0));
    memory = new_memory(64), a = new_stream(), b = new_stream();
    RUN(free_in_flight);
    RUN(free_twice);
    RUN(out_of_bounds);
    RUN(two_streams);
    RUN(successor_stream);
    RUN(blocking_copy);
    return 2;
}
