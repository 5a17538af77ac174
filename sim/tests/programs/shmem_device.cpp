// SHMEM's device API, with each PE in a process of its own.
#include <numeric>

#include "shmem_data.h"
#include "shmem_device_kernels.h"

using Values = std::vector<int32_t>;

static Values counting(size_t count, int32_t first) {
    Values values(count);
    std::iota(values.begin(), values.end(), first);
    return values;
}

static void put_signal_and_wait() {
    const int blocks = 20, each = 11, part = blocks * 2 * each;
    int32_t *all = symmetric(Values(pes * part)), *flags = symmetric(Values(pes * blocks * 2 * LINE));
    int32_t *own = on_device(counting(part, me * part)), *out = on_device(Values(pes * part, -1));
    gather<<<blocks, nullptr, first>>>(all, flags, own, out, each);
    finish(first);
    EXPECT(load(out, pes * part) == counting(pes * part, 0), true);
}

// The team is every `stride`th PE. With no blocks of a mixed kernel, the kernel has vector cores only.
static void check_rotation(int mixed_blocks, int stride, aclshmem_team_t team) {
    const int cores = mixed_blocks == 0 ? 5 : 2 * mixed_blocks, rounds = 2, size = (pes + stride - 1) / stride;
    int32_t *words = symmetric(counting(cores * LINE, 10000 * me));
    if (me % stride != 0) return;
    if (mixed_blocks == 0) rotate_vectors<<<cores, nullptr, first>>>(util_get_ffts_config(), words, rounds);
    else rotate_mixed<<<mixed_blocks, nullptr, first>>>(util_get_ffts_config(), words, rounds, team);
    finish(first);
    const Values got = load(words, cores * LINE);
    for (int core = 0; core < cores; core++) {
        EXPECT(got[core * LINE], 10000 * ((me / stride + rounds) % size * stride) + (core + rounds) % cores * LINE + rounds);
    }
}

static void barriers() {
    aclshmem_team_t even;
    MUST(aclshmem_team_split_strided(ACLSHMEM_TEAM_WORLD, 0, 2, (pes + 1) / 2, &even));
    check_rotation(20, 1, ACLSHMEM_TEAM_WORLD);
    // The host's barrier counts in the same words.
    aclshmemx_barrier_all_on_stream(first);
    finish(first);
    check_rotation(0, 1, ACLSHMEM_TEAM_WORLD);
    check_rotation(1, 2, even);
}

static void forms() {
    int32_t *put = symmetric(Values(PUTS * ROW)), *got = on_device(Values(GETS * ROW));
    int32_t *source = symmetric(counting(ROW, 100 * me + 1)), *flag = words(1);
    every_form<<<1, nullptr, first>>>(put, got, source, flag);
    finish(first);
    for (int row = 0; row < PUTS; row++) EXPECT(load(put + row * ROW, ROW) == counting(ROW, 100 * previous + 1) ? -1 : row, -1);
    for (int row = 0; row < GETS; row++) EXPECT(load(got + row * ROW, ROW) == counting(ROW, 100 * next + 1) ? -1 : row, -1);

    size_t *out = on_device(std::vector<size_t>(7));
    search<<<1, nullptr, first>>>(symmetric(Values{3, 8, 5, 9}), on_device(Values{0, 1, 0, 0}), out);
    finish(first);
    EXPECT((load(out, 7) == std::vector<size_t>{3, SIZE_MAX, 1, 0, 2, 2, 3}), true);

    for (const bool moves_scratch : {false, true}) {
        int32_t *four = symmetric(Values{42, 0, 0, 0});
        scratch_over_queue<<<1, nullptr, first>>>(four, moves_scratch);
        finish(first);
        EXPECT((load(four, 4) == Values{42, 42, moves_scratch ? -1 : 42, moves_scratch ? 64 : 16384}), true);
    }
}

constexpr int EACH = 5;

static int32_t *start_sdma(int blocks, bool puts, End end) {
    const int part = blocks * 2 * EACH;
    Values values(pes * part, -1);
    std::iota(values.begin() + me * part, values.begin() + (me + 1) * part, me * part);
    int32_t *all = symmetric(values);
    sdma_gather<<<blocks, nullptr, first>>>(all, EACH, puts, end);
    return all;
}

static void wait_for_notifies([[maybe_unused]] int count) {
#if ASCEND_SHMEM_RELEASE >= 103
    const auto *host = static_cast<aclshmem_host_state_t *>(dlsym(RTLD_DEFAULT, "g_state_host"));
    for (int core = 0; core < count; core++) MUST(aclrtWaitAndResetNotify(host->notify_arr[core], second, 60));
#endif
}

static void sdma() {
    for (const End end : {End::Quiet, release >= 103 ? End::Notify : End::Quiet}) {
        for (const bool puts : {false, true}) {
            int32_t *all = start_sdma(20, puts, end);
            if (end == End::Notify) wait_for_notifies(40);
            aclrtStream stream = end == End::Notify ? second : first;
            aclshmemx_barrier_all_on_stream(stream);
            finish(stream);
            EXPECT(load(all, pes * 40 * EACH) == counting(pes * 40 * EACH, 0), true);
            finish(first);
            aclshmem_free(all);
        }
    }
}

static void everything() {
    put_signal_and_wait();
    barriers();
    if (engines == ACLSHMEM_DATA_OP_SDMA) sdma();
    else forms();
}

// Reads what the two cores got from `pe`, and checks for each whether it has arrived.
static void expect_arrived(int32_t *all, int pe, bool by_first, bool by_second) {
    const Values got = load(all + pe * 2 * EACH, 2 * EACH);
    // With a seed, a transfer may be over early.
    const bool is_late = strstr(getenv("ASCEND_SIM_MACHINE"), "seed=") == nullptr;
    if (by_first || is_late) EXPECT(got[0], by_first ? pe * 2 * EACH : -1);
    if (by_second || is_late) EXPECT(got[EACH], by_second ? pe * 2 * EACH + EACH : -1);
}

static void only_the_stream_is_awaited() {
    for (const End end : {End::Nothing, End::MteQuiet, End::Notify}) {
        int32_t *all = start_sdma(1, false, end);
        finish(first);
        expect_arrived(all, next, false, false);
    }
}

static void one_notify_of_two() {
    int32_t *all = start_sdma(1, false, End::Notify);
    wait_for_notifies(mended ? 2 : 1);
    finish(second);
    expect_arrived(all, next, true, mended);
}

static void stale_notify() {
    start_sdma(1, false, End::Notify);
    // Before the next are recorded, since two records may be one.
    if (mended) wait_for_notifies(2), finish(second);
    int32_t *all = start_sdma(1, false, End::Notify);
    finish(first);
    wait_for_notifies(2);
    finish(second);
    expect_arrived(all, next, mended, mended);
}

static void one_quiet_for_two_transfers() {
    int32_t *all = start_sdma(1, false, End::OneQuiet);
    finish(first);
    expect_arrived(all, me == 0 ? 1 : 0, true, true);
    expect_arrived(all, me == 2 ? 1 : 2, release >= 103, release >= 103);
}

static void freed_under_sdma() {
    int32_t *all = start_sdma(1, true, mended ? End::Quiet : End::Nothing);
    finish(first);
    meet();
    aclshmem_free(all);
}

static void sdma_ends_unasked() {
    int32_t *flag = words();
    sdma_polled<<<1, nullptr, first>>>(flag, on_device(Values{1}));
    finish(first);
    EXPECT(load(flag), 1);
}

__global__ __aicore__ void mistake(int which, uint64_t ffts, Word *words, Word *local) {
    const int pe = next_pe();
    if (which == 0) aclshmem_barrier_all();
    if (which == 1) SyncAll();
    SetSyncBaseAddr(ffts);
    if (which == 2 && GetBlockIdx() == 0) SyncAll();
    if (which == 3) aclshmemx_sdma_put_nbi(words, local, at(0), 64, 1, pe, EVENT_ID0);
    if (which == 4) aclshmem_int32_put_signal(words, local, 1, words + LINE, 1, ACLSHMEM_SIGNAL_SET, pe);
    if ASCEND_IS_AIC return;
    if (which == 5) aclshmem_int32_put(words, local, 1, aclshmem_n_pes());
    if (which == 6) aclshmem_int32_put(local, words, 1, pe);
    if (which == 7) aclshmem_int32_get(local, words + 1, 64, pe);
    if (which == 8) aclshmemx_mte_get_nbi(local, words + 4096, at(0), 64, 1, pe, EVENT_ID0);
    if (which == 9) aclshmemx_sdma_get_nbi(local + 2, words, at(0), 64, 64, pe, EVENT_ID0);
    if (which == 10) aclshmemx_mte_put_nbi(words, local, at(0), 3, 1, pe, EVENT_ID0);
    if (which == 11) aclshmemx_mte_put_nbi(words, local, at(192 * 1024 - 32), 256, 64, pe, EVENT_ID0);
    if (which == 12) aclshmemx_sdma_put_nbi(words, local, at(0), 32, 1, pe, EVENT_ID0);
    if (which == 13) aclshmemx_mte_put_nbi(words, local, at(4), 64, 1, pe, EVENT_ID0);
    // The core that waits must end with the one that faults.
    if (which == 14) aclshmem_signal_wait_until(words + 2 * LINE, GetBlockIdx() == 0 ? 6 : ACLSHMEM_CMP_EQ, -1);
    if (which == 15) aclshmemx_barrier_vec(9);
    if (which == 16) sdma_quiet();
    if (which == 17) SyncAll();
    if (which == 18) aclshmemx_signal_op(words, 1, ACLSHMEM_SIGNAL_ADD, pe);
}

static void make_mistakes(std::initializer_list<int> list, int blocks = 1, int result = FAULT) {
    int32_t *data = words(), *local = on_device(Values(64));
    for (const int which : list) {
        if (me == 0) mistake<<<blocks, nullptr, first>>>(which, util_get_ffts_config(), data, local);
        EXPECT(aclrtSynchronizeStream(first), me == 0 ? result : 0);
    }
}

static void no_ffts() { make_mistakes({0, 1}, 1, mended ? 0 : FAULT); }
static void wrong_cores() { make_mistakes({2, 4, 14, 15, 3}); }
static void bad_operands() { make_mistakes({5, 6, 7, 8, 9}); }
static void bad_scratch() { make_mistakes({10, 11, 12, 13}); }
static void sdma_not_open() { make_mistakes({16}); }
static void too_many_cores() { make_mistakes({16, 17}, 25); }

static void wrong_ffts() {
    mistake<<<1, nullptr, first>>>(17, 64, nullptr, nullptr);
    EXPECT(aclrtSynchronizeStream(first), FAULT);
}

static void adds_from_two_cores() {
    int32_t *sum = words();
    mistake<<<1, nullptr, first>>>(18, 0, sum, nullptr);
    finish(first);
    EXPECT(load(sum), release >= 103 ? 2 : 1);
}

static void barrier_with_no_cube() {
    struct Kernel {
        [[bisheng::core_ratio(0, 1)]] static __global__ __aicore__ void meets(uint64_t ffts) {
            util_set_ffts_config(ffts);
            aclshmem_barrier_all();
        }
    };
    Kernel::meets<<<1, nullptr, first>>>(util_get_ffts_config());
    EXPECT(aclrtSynchronizeStream(first), FAULT);
}

__global__ __aicore__ void send(Word *to, Word *from) {
    if (ASCEND_IS_AIV && GetBlockIdx() == 0) aclshmem_int32_put_signal(to, from, LINE, to + LINE, 1, ACLSHMEM_SIGNAL_SET, next_pe());
}

__global__ __aicore__ void receive(Word *to, Word *from, bool waits) {
    if (waits) aclshmem_signal_wait_until(from + LINE, ACLSHMEM_CMP_EQ, 1);
    if (GetBlockIdx() == 0) aclshmem_int32_get(to, from, LINE, aclshmem_my_pe());
}

static void two_streams() {
    int32_t *data = words(), *from = on_device(counting(LINE, 1)), *to = on_device(Values(LINE));
    receive<<<1, nullptr, second>>>(to, data, mended);
    send<<<1, nullptr, first>>>(data, from);
    finish(second);
    if (mended) EXPECT(load(to, LINE) == counting(LINE, 1), true);
}

__global__ __aicore__ void send_far(Word *to, Word *from, bool by_mte) {
    if (ASCEND_IS_AIC || GetBlockIdx() != 0) return;
    if (by_mte) aclshmemx_mte_put_nbi(to, from, at(0), 64, LINE, next_pe(), EVENT_ID0);
    aclshmem_int32_put(to, from, LINE, next_pe());
    aclshmemx_signal_op(to + LINE, 1, ACLSHMEM_SIGNAL_SET, next_pe());
    aclshmem_signal_wait_until(to + LINE, ACLSHMEM_CMP_EQ, 1);
}

static void unmapped_peer() {
    int32_t *data = words(), *from = symmetric(counting(LINE, 100 * me));
    send_far<<<1, nullptr, first>>>(data, from, !mended);
    EXPECT(aclrtSynchronizeStream(first), mended ? 0 : FAULT);
    if (mended) EXPECT(load(data, LINE) == counting(LINE, 100 * previous), true);
}

static void waits_end_on_an_abort() {
    int32_t *data = words();
    if (me != 0) return;
    receive<<<2, nullptr, first>>>(data, data, true);
    rotate_mixed<<<2, nullptr, second>>>(util_get_ffts_config(), data, 1, ACLSHMEM_TEAM_WORLD);
    for (aclrtStream stream : {first, second}) {
        EXPECT(aclrtSynchronizeStreamWithTimeout(stream, 50), STILL_BUSY);
        MUST(aclrtStreamAbort(stream));
    }
}

static void any_kernel_faults() {
    send<<<1, nullptr, first>>>(nullptr, nullptr);
    EXPECT(aclrtSynchronizeStream(first), FAULT);
}

static void after_finalize() {
    MUST(aclshmem_finalize());
    any_kernel_faults();
}

static void before_init() {
    MUST(aclInit(nullptr));
    MUST(aclrtSetDevice(0));
    any_kernel_faults();
}

static void names() {
    SAY_IF_THERE(aclshmemi_sdma_quiet, 0, at(0), 64, 0);
    SAY_IF_THERE(aclshmemx_sdma_quiet, 0, at(0), 64, 0);
    SAY_IF_THERE(aclshmemx_sdma_notify_record, 0, at(0), 64, 0);
    SAY_IF_THERE(aclshmemx_mte_quiet, 0);
    SAY_IF_THERE(aclshmem_sync_all, 0);
}

int main(int argc, char **argv) {
    CASE(everything);
    CASE(only_the_stream_is_awaited);
    CASE(one_notify_of_two);
    CASE(stale_notify);
    CASE(one_quiet_for_two_transfers);
    CASE(freed_under_sdma);
    CASE(sdma_ends_unasked);
    CASE(no_ffts);
    CASE(wrong_cores);
    CASE(bad_operands);
    CASE(bad_scratch);
    CASE(sdma_not_open);
    CASE(too_many_cores);
    CASE(wrong_ffts);
    CASE(adds_from_two_cores);
    CASE(barrier_with_no_cube);
    CASE(two_streams);
    CASE(unmapped_peer);
    CASE(waits_end_on_an_abort);
    CASE(any_kernel_faults);
    CASE(after_finalize);
    RUN(before_init);
    RUN(names);
    return 2;
}
