/* SHMEM's host data plane: its surprises, and the misuse that the checker reports. */
#include "shmem_data.h"

#include "shmem_data_results.h"

static void faults(aclrtStream stream) { EXPECT(aclrtSynchronizeStream(stream), FAULT); }

static void hangs(aclrtStream stream) {
    EXPECT(aclrtSynchronizeStreamWithTimeout(stream, 50), STILL_BUSY);
    MUST(aclrtStreamAbort(stream));
}

/* Trap 1. The get has really run, and still nothing has told the host so. */
static void get_not_awaited() {
    int32_t *data = words(me), *mine = on_device(std::vector<int32_t>(64));
    aclshmem_int32_get(mine, data, 64, next);
    if (mended) finish(library); else usleep(20000);
    int32_t value = load(mine);
    if (mended) EXPECT(value, next);
}

static void value_read_before_put() {
    int32_t *data = words();
    aclshmem_int32_p(data, 5, next);
    if (mended) finish(library);
    int32_t value = aclshmem_int32_g(data, next);
    if (mended) EXPECT(value, 5);
}

/* Trap 2. */
static void barrier_as_wait() {
    int32_t *data = words(), *mine = words(me);
    aclshmem_int32_put(data, mine, 64, next);
    aclshmem_barrier_all();
    store<int32_t>(mine, {7});
}

static void two_streams_put() {
    int32_t *data = words(), *mine = words(me);
    aclshmemx_putmem_on_stream(data, mine, 128, next, first);
    aclshmemx_putmem_on_stream(data + (mended ? 32 : 31), mine, 128, next, second);
}

static void strided_and_copy() {
    int32_t *data = words(), *mine = words(me);
    aclshmem_iget32(mine, data, 2, 1, 32, next);
    MUST(aclrtMemsetAsync(mine + (mended ? 41 : 40), 4, 0, 4, first));
}

static void signal_and_memset() {
    int32_t *flag = words();
    aclshmemx_signal_op_on_stream(flag, 1, SET, me, first);
    if (mended) aclshmemx_signal_wait_until_on_stream(flag, EQ, 1, second);
    MUST(aclrtMemsetAsync(flag, 4, 0, 4, second));
}

/* For one PE: a signal in another cache line orders nothing. */
static void wrong_signal() {
    int32_t *data = words(), *mine = words(1), *flags = words();
    aclshmem_put32_signal(data, mine, 64, flags, 1, SET, me);
    aclshmemx_signal_op_on_stream(flags + 32, 1, SET, me, first);
    aclshmemx_signal_wait_until_on_stream(flags + (mended ? 0 : 32), EQ, 1, second);
    MUST(aclrtMemsetAsync(data, 256, 0, 256, second));
}

static void two_barriers() {
    aclshmemx_barrier_all_on_stream(first);
    if (mended) finish(first);
    aclshmemx_barrier_all_on_stream(second);
}

/* No quiet or stream covers an engine that works after its kernel. A blocking call by that engine does. */
static void engine_not_awaited() {
    int32_t *data = words(me), *mine = words(-1);
    aclshmem_int32_get_nbi(mine, data, 32, next);
    if (release >= 105) aclshmemx_quiet_on_stream(nullptr);
    if (mended) aclshmem_int32_get(mine + 32, data, 32, next);
    finish(library);
    int32_t value = load(mine);
    if (mended || engines == ACLSHMEM_DATA_OP_MTE) EXPECT(value, next);
}

static void put_to_itself() {
    int32_t *data = words();
    aclshmemx_putmem_on_stream(data, data + 16, 4, me, first);
    faults(first);
}

static void freed_in_flight() {
    int32_t *data = words(), *mine = on_device<int32_t>({1, 2, 3});
    aclrtEvent gate = stall(first);
    aclshmemx_putmem_on_stream(data, mine, 12, next, first);
    MUST(aclrtFree(mine));
    open_gate(gate);
    faults(first);
}

/* Trap 4. */
static void bad_operands() {
    int32_t *data = words(), *freed = words(), *plain = on_device(std::vector<int32_t>(64)), host[64];
    aclshmem_free(freed);
    if (me > 0) return;
    aclshmem_putmem(data, plain, 4, pes), faults(library);
    aclshmemx_getmem_on_stream(plain, data, 4, -1, first), faults(first);
    aclshmem_putmem(plain, data, 4, next), faults(library);
    aclshmem_putmem(data + 1, plain, 256, next), faults(library);
    aclshmem_getmem(plain, freed, 4, next), faults(library);
    aclshmem_getmem(plain + 2, data, 256, next), faults(library);
    aclshmem_putmem(data, host, 4, next), faults(library);
    aclshmemx_signal_op_on_stream(plain, 1, SET, next, first), faults(first);
    aclshmem_iput32(data, plain, 2, 1, 33, next), faults(library);
    aclshmem_iput32(data, plain, 0, 1, 2, next), faults(library);
    aclshmemx_barrier_on_stream(5, first);
    // In 1.0.1 the call takes the error itself.
    EXPECT(aclrtSynchronizeStream(first), release == 100 ? 0 : FAULT);
    EXPECT(aclshmem_int32_g(plain, next), 0);
    aclshmemx_signal_op_on_stream(data, 1, 2, me, first), finish(first);
    EXPECT(load(data), 0);
    MUST(aclshmemx_set_mte_config(0, 0, 0));
    aclshmem_putmem(data, plain, 4, next), faults(library);
}

static void cut_to_32_bits() {
    int32_t *data = words(), *mine = on_device<int32_t>({1, 2, 3, 4});
    aclshmem_int32_put(data, mine, (size_t{1} << 30) + 2, me);
    aclshmem_iput32(data + 4, mine, (ptrdiff_t{1} << 30) + 2, 1, 2, me);
    aclshmem_iput32(data + 8, mine, 1, 2, (size_t{1} << 32) + 2, me);
    finish(library);
    EXPECT(load(data, 11) == std::vector<int32_t>({1, 2, 0, 0, 1, 0, 2, 0, 1, 3, 0}), true);
}

/* Trap 3. The blocking calls take the stream's error, so no fault is left to see. */
static void results_and_comparisons() {
    int32_t *data = words();
    int yes = 7, *device_yes = on_device<int>({7});
    size_t index = 7, count = 7;
    aclshmem_int32_test(data, EQ, 0, &yes), finish(library);
    EXPECT(yes, 7);
    aclshmem_int32_test(data, 6, 0, &yes);
    aclshmem_int32_wait_until_any(data, 4, nullptr, -1, 0, &index);
    aclshmem_int32_test_some(data, 4, nullptr, nullptr, 6, 0, &count);
    EXPECT(yes == 0 && index == SIZE_MAX && count == 0, true);
    aclshmem_int32_test(data, 6, 0, device_yes);
    EXPECT(load(device_yes), 7);
    aclshmemx_signal_wait_until_on_stream(data, 9, 1, first), finish(first);
}

static void null_result() { aclshmem_int32_test(words(), EQ, 0, nullptr); }

/* 1.0.1 gives up at the error that its first synchronize finds, so PE 0 goes on without PE 1. */
static void barrier_after_fault() {
    if (me == 0) aclshmemx_putmem_on_stream(nullptr, nullptr, 4, next, first);
    if (me == 0 || release > 100) aclshmemx_barrier_all_on_stream(first);
    EXPECT(aclrtSynchronizeStream(first), me == 0 && release > 100 ? FAULT : 0);
}

static void captured_barrier() {
    aclmdlRI captured;
    MUST(aclmdlRICaptureBegin(first, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
    aclshmemx_barrier_all_on_stream(first);
    if (aclmdlRICaptureEnd(first, &captured) == 0) MUST(aclmdlRIDestroy(captured));
}

/* Trap 12, and waits that only an abort or a copy ends. */
static void endless_waits() {
    int32_t *flag = words();
    aclshmem_team_t alone, both;
    MUST(aclshmem_team_split_strided(ACLSHMEM_TEAM_WORLD, 0, 1, 1, &alone));
    MUST(aclshmem_team_split_strided(ACLSHMEM_TEAM_WORLD, 0, 1, 2, &both));
    EXPECT(both, me == 0 ? 2 : 1);
    aclshmemx_barrier_on_stream(both, first), hangs(first);
    meet();

    // Both now have index 3, whose counter is ahead on PE 0.
    for (int team = 0; team <= me; team++) MUST(aclshmem_team_split_strided(ACLSHMEM_TEAM_WORLD, me, 1, 1, &alone));
    EXPECT(alone, 3);
    for (int round = 0; round < (me == 0 ? 2 : 0); round++) aclshmem_barrier(alone), finish(library);
    aclshmem_team_destroy(alone);
    MUST(aclshmem_team_split_strided(ACLSHMEM_TEAM_WORLD, 0, 1, 2, &both));
    EXPECT(both, 3);
    aclshmemx_barrier_on_stream(both, first);
    if (me == 0) hangs(first);
    meet();
    MUST(aclrtStreamAbort(first));

    aclshmemx_signal_wait_until_on_stream(flag, EQ, 1, first), hangs(first);
    aclshmemx_signal_wait_until_on_stream(flag, EQ, 1, first);
    store<int32_t>(flag, {1});
    finish(first);
}

static void reset_while_waiting() {
    aclshmemx_signal_wait_until_on_stream(words(), EQ, 1, first);
    EXPECT(aclrtSynchronizeStreamWithTimeout(first, 10), STILL_BUSY);
    MUST(aclrtResetDeviceForce(me));
    exit(0);
}

/* Peers on other servers, with or without RoCE. */
static void unmapped() {
    int32_t *data = words(), *mine = words(1), *flag = words(), *plain = on_device<int32_t>({1});
    bool has_roce = engines & ACLSHMEM_DATA_OP_ROCE;
    if (me == 0) {
        int oldest_faults = release == 100 ? FAULT : 0;
        aclshmem_putmem(data, mine, 4, next);
        EXPECT(aclrtSynchronizeStream(library), oldest_faults);
        aclshmemx_signal_op_on_stream(flag, 1, SET, next, first);
        EXPECT(aclrtSynchronizeStream(first), oldest_faults);
        aclshmemx_signal_op_on_stream(flag, 1, ADD, next, first), faults(first);
        aclshmem_int32_p(data, 2, next), faults(library);
        aclshmem_iput32(data, mine, 2, 2, 2, next), faults(library);
        aclshmem_put32_signal(data, mine, 1, flag, 2, SET, next), faults(library);
        EXPECT(aclshmem_int32_g(mine, next), 0);
        aclshmemx_barrier_all_on_stream(first);
        EXPECT(aclrtSynchronizeStream(first), FAULT - oldest_faults);
        aclshmem_putmem_nbi(data, plain, 4, next);
        EXPECT(aclrtSynchronizeStream(library), has_roce ? FAULT : 0);
        if (!has_roce) aclshmemx_handle_wait({ACLSHMEM_TEAM_WORLD}, first), faults(first);
    }
    meet();
    EXPECT(load(data), me == 1 && has_roce && release > 100);
    EXPECT(load(flag), me == 1 && has_roce && release > 100);
}

static void two_roce_signals() {
    int32_t *flags = words();
    aclshmemx_signal_op_on_stream(flags, 1, SET, next, first);
    aclshmemx_signal_op_on_stream(flags + 32, 2, SET, next, mended ? first : second);
}

/* With one PE, init marks it for SDMA and opens none. */
static void engine_not_opened() {
    int32_t *data = words();
    aclshmem_putmem(data, data + 8, 4, me);
    EXPECT(aclrtSynchronizeStream(library), release >= 105 ? FAULT : 0);
}

static void after_finalize() {
    int32_t *data = words();
    MUST(aclshmem_finalize());
    aclshmemx_putmem_on_stream(data, data + 8, 4, me, first);
}

int main(int argc, char **argv) {
    CASE(moves);
    CASE(waits);
    CASE(on_streams);
    CASE(roce);
    CASE(get_not_awaited);
    CASE(value_read_before_put);
    CASE(barrier_as_wait);
    CASE(two_streams_put);
    CASE(strided_and_copy);
    CASE(signal_and_memset);
    CASE(wrong_signal);
    CASE(two_barriers);
    CASE(engine_not_awaited);
    CASE(put_to_itself);
    CASE(freed_in_flight);
    CASE(bad_operands);
    CASE(cut_to_32_bits);
    CASE(results_and_comparisons);
    CASE(null_result);
    CASE(barrier_after_fault);
    CASE(captured_barrier);
    CASE(endless_waits);
    CASE(reset_while_waiting);
    CASE(unmapped);
    CASE(two_roce_signals);
    CASE(engine_not_opened);
    CASE(after_finalize);
    if (argc > 1 && strcmp(argv[1], "before_init") == 0) return aclshmem_barrier_all(), 0;
    return 2;
}
