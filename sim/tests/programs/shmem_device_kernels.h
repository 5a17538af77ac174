// Kernels that use SHMEM's device API rightly, written as for the vendor's headers.
#include "kernel_operator.h"
#include "shmem.h"

using namespace AscendC;
using Word = __gm__ int32_t;

// Words from one signal to the next.
constexpr int LINE = 16;

__aicore__ inline int vector_cores() { return GetBlockNum() * GetSubBlockNum(); }
__aicore__ inline int next_pe() { return (aclshmem_my_pe() + 1) % aclshmem_n_pes(); }
__aicore__ inline __ubuf__ int32_t *at(uint64_t offset) { return reinterpret_cast<__ubuf__ int32_t *>(offset); }

__aicore__ inline GlobalTensor<int32_t> tensor(Word *start) {
    GlobalTensor<int32_t> result;
    result.SetGlobalBuffer(start);
    return result;
}

__aicore__ inline LocalTensor<int32_t> local_tensor(uint32_t offset, uint32_t bytes) {
    LocalTensor<int32_t> result;
    result.address_.logicPos = static_cast<uint8_t>(TPosition::VECOUT);
    result.address_.bufferAddr = offset, result.address_.dataLen = bytes;
    return result;
}

__aicore__ inline void sdma_quiet() {
#if ASCEND_SHMEM_RELEASE >= 103
    aclshmemx_sdma_quiet(at(1024), 64, EVENT_ID0);
#else
    aclshmemi_sdma_quiet(at(1024), 64, EVENT_ID0);
#endif
}

// Each core puts `each` words to every PE with a signal, waits for the same core of each, and copies them out.
__global__ __aicore__ void gather(Word *all, Word *flags, Word *own, Word *out, int each) {
    if ASCEND_IS_AIC return;
    const int me = aclshmem_my_pe(), pes = aclshmem_n_pes(), core = GetBlockIdx(), cores = vector_cores();
    for (int pe = 0; pe < pes; pe++) {
        const int slot = me * cores + core;
        aclshmem_int32_put_signal(all + slot * each, own + core * each, each, flags + slot * LINE, 7 + me, ACLSHMEM_SIGNAL_SET, pe);
    }
    for (int pe = 0; pe < pes; pe++) {
        const int slot = pe * cores + core;
        if (aclshmem_signal_wait_until(flags + slot * LINE, ACLSHMEM_CMP_NE, 0) != 7 + pe) Trap();
        aclshmemx_mte_get_nbi(out + slot * each, all + slot * each, at(0), 32, each, me, EVENT_ID0);
    }
}

// In each round a core takes the word that the next core of the next PE had, and adds 1.
template <bool vectors_only> __aicore__ inline void rotate(uint64_t ffts, Word *words, int rounds, aclshmem_team_t team) {
    util_set_ffts_config(ffts);
    const int size = aclshmem_team_n_pes(team), rank = aclshmem_team_my_pe(team);
    const int peer = aclshmem_team_translate_pe(team, (rank + 1) % size, ACLSHMEM_TEAM_WORLD);
    for (int round = 0; round < rounds; round++) {
        const int value = ASCEND_IS_AIV ? aclshmem_int32_g(words + (GetBlockIdx() + 1) % vector_cores() * LINE, peer) : 0;
        vectors_only ? aclshmemx_barrier_vec(team) : aclshmem_barrier(team);
        if ASCEND_IS_AIV aclshmem_int32_p(words + GetBlockIdx() * LINE, value + 1, aclshmem_my_pe());
        vectors_only ? aclshmemx_barrier_vec(team) : aclshmem_barrier(team);
    }
}

__global__ __aicore__ void rotate_mixed(uint64_t ffts, Word *words, int rounds, aclshmem_team_t team) {
    rotate<false>(ffts, words, rounds, team);
}

[[bisheng::core_ratio(0, 1)]] __global__ __aicore__ void rotate_vectors(uint64_t ffts, Word *words, int rounds) {
    rotate<true>(ffts, words, rounds, ACLSHMEM_TEAM_WORLD);
}

constexpr int ROW = 24, PUTS = 12, GETS = 9;

// Each form fills one row: of `put` on the next PE from `source`, or of `got` from the next PE's `source`.
[[bisheng::core_ratio(0, 1)]] __global__ __aicore__ void every_form(Word *put, Word *got, Word *source, Word *flag) {
    const int pe = next_pe();
    const non_contiguous_copy_param halves{2, ROW / 2, ROW / 2, ROW / 2};
    aclshmemx_mte_put_nbi(put, source, at(0), 40, ROW, pe, EVENT_ID0);
    aclshmemx_mte_put_nbi(tensor(put + ROW), tensor(source), local_tensor(64, 32), ROW, pe, EVENT_ID1);
    aclshmemx_mte_put_nbi(put + 2 * ROW, source, at(0), 128, halves, pe, EVENT_ID0);
    aclshmem_int32_put(put + 3 * ROW, source, ROW, pe);
    aclshmem_putmem(put + 4 * ROW, source, ROW * 4, pe);
    aclshmem_put64_nbi(put + 5 * ROW, source, ROW / 2, pe);
    aclshmem_int32_put_nbi(tensor(put + 6 * ROW), tensor(source), ROW, pe);
    for (int start = 0; start < 2; start++) aclshmem_int32_iput(put + 7 * ROW + start, source + start, 2, 2, ROW / 2, pe);
    for (int index = 0; index < ROW; index++) aclshmem_int32_p(put + 8 * ROW + index, source[index], pe);
    for (int index = 0; index < ROW; index++) ((__ubuf__ int32_t *)32768)[index] = source[index];
    aclshmem_int32_put_nbi(put + 9 * ROW, at(32768), ROW, pe);
    for (int index = 0; index < ROW; index++) aclshmem_int32_atomic_add(put + 10 * ROW + index, source[index], pe);
    aclshmem_put32_signal(put + 11 * ROW, source, ROW, flag, 5, ACLSHMEM_SIGNAL_ADD, pe);

    aclshmemx_mte_get_nbi(got, source, at(0), 40, ROW, pe, EVENT_ID0);
    aclshmemx_mte_get_nbi(tensor(got + ROW), tensor(source), local_tensor(64, 128), halves, pe, EVENT_ID0);
    aclshmem_int32_get(got + 2 * ROW, source, ROW, pe);
    aclshmem_getmem(got + 3 * ROW, source, ROW * 4, pe);
    aclshmem_int32_get_nbi(got + 4 * ROW, source, ROW, pe);
    aclshmem_iget64(got + 5 * ROW, source, 1, 1, ROW / 2, pe);
    for (int index = 0; index < ROW; index++) got[6 * ROW + index] = aclshmem_int32_g(source + index, pe);
    for (int index = 0; index < ROW; index++) got[7 * ROW + index] = static_cast<Word *>(aclshmem_ptr(source, pe))[index];
    aclshmem_int32_get_nbi(local_tensor(65536, ROW * 4), tensor(source), ROW, pe);
    for (int index = 0; index < ROW; index++) got[8 * ROW + index] = *(at(65536) + index);
    aclshmem_quiet();
    while (!aclshmem_int32_test(flag, ACLSHMEM_CMP_EQ, 6)) {}
}

// `words` are 3, 8, 5, 9, and `status` leaves the second out.
[[bisheng::core_ratio(0, 1)]] __global__ __aicore__ void search(Word *words, Word *status, __gm__ size_t *out) {
    out[0] = aclshmem_int32_wait_until_any(words, 4, status, ACLSHMEM_CMP_GT, 5);
    out[1] = aclshmem_int32_test_any(words, 4, nullptr, ACLSHMEM_CMP_LT, 3);
    out[2] = aclshmem_int32_test_all_vector(words, 4, nullptr, ACLSHMEM_CMP_LE, words);
    out[3] = aclshmem_int32_test_all_vector(words, 3, nullptr, ACLSHMEM_CMP_LE, words + 1);
    out[4] = aclshmem_int32_wait_until_some(words, 4, out + 5, status, ACLSHMEM_CMP_GE, 5);
    aclshmem_int32_wait_until_all(words, 4, status, ACLSHMEM_CMP_NE, 8);
}

enum class End { Nothing, MteQuiet, Quiet, OneQuiet, Notify };

// Each core moves its `each` words of each PE's part. Odd cores take the tensor forms.
__global__ __aicore__ void sdma_gather(Word *all, int each, bool puts, End end) {
    if ASCEND_IS_AIC return;
    const int me = aclshmem_my_pe(), core = GetBlockIdx();
    LocalTensor<int32_t> scratch = local_tensor(1024, 64);
    for (int pe = 0; pe < aclshmem_n_pes(); pe++) {
        if (pe == me) continue;
        Word *part = all + ((puts ? me : pe) * vector_cores() + core) * each;
        GlobalTensor<int32_t> view = tensor(part);
        if (puts && core % 2 == 0) aclshmemx_sdma_put_nbi(part, part, at(1024), 64, each, pe, EVENT_ID0);
        if (puts && core % 2 == 1) aclshmemx_sdma_put_nbi(view, view, scratch, each, pe, EVENT_ID0);
        if (!puts && core % 2 == 0) aclshmemx_sdma_get_nbi(part, part, at(1024), 64, each, pe, EVENT_ID0);
        if (!puts && core % 2 == 1) aclshmemx_sdma_get_nbi(view, view, scratch, each, pe, EVENT_ID0);
        if (end == End::Quiet) sdma_quiet();
    }
    if (end == End::MteQuiet) aclshmem_quiet();
    if (end == End::OneQuiet) sdma_quiet();
#if ASCEND_SHMEM_RELEASE >= 103
    // The event is the same on every core, and is not the notify's index.
    if (end == End::Notify) aclshmemx_sdma_notify_record(scratch, EVENT_ID3);
#endif
}

// It polls for data that no quiet follows.
[[bisheng::core_ratio(0, 1)]] __global__ __aicore__ void sdma_polled(Word *flag, Word *one) {
    aclshmemx_sdma_put_nbi(flag, one, at(0), 64, 1, next_pe(), EVENT_ID0);
    aclshmem_signal_wait_until(flag, ACLSHMEM_CMP_EQ, 1);
    sdma_quiet();
}

// The default scratch is where TPipe puts its first buffer.
[[bisheng::core_ratio(0, 1)]] __global__ __aicore__ void scratch_over_queue(Word *words, bool moves_scratch) {
    TPipe pipe;
    TBuf<> buffer;
    pipe.InitBuffer(buffer, 32);
    buffer.Get<int32_t>().SetValue(0, -1);
    if (moves_scratch) aclshmemx_set_mte_config(4096, 64, EVENT_ID0);
    aclshmem_int32_put(words + 1, words, 1, aclshmem_my_pe());
    words[2] = buffer.Get<int32_t>().GetValue(0);
    words[3] = aclshmemi_get_state()->mte_config.ub_size;
}

#define HAS(NAME)                                                                                 \
    template <class... A> __aicore__ auto has_##NAME(int, A... a) -> decltype(NAME(a...), 'y');   \
    template <class... A> __aicore__ int has_##NAME(long, A...);
HAS(aclshmemi_sdma_quiet)
HAS(aclshmemx_sdma_quiet)
HAS(aclshmemx_sdma_notify_record)
HAS(aclshmemx_mte_quiet)
HAS(aclshmem_sync_all)
#define SAY_IF_THERE(NAME, ...) if (sizeof(has_##NAME(__VA_ARGS__)) == 1) fputs(#NAME " ", stderr)
