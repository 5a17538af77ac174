// Signals, atomic adds and pipe flags.
#include <unistd.h>

#include "../../../build-support/include/ascend_rs/comm_context.h"
#include "vocabulary.h"

using ascend_rs::Signals;

constexpr int FAULT = 507035;
constexpr HardEvent LOADED = HardEvent::MTE2_MTE3;

static bool mended;

template <class T> __aicore__ void fill(__gm__ T *to, T value, uint32_t count = TILE) {
    Scratch<T> scratch;
    Duplicate(scratch.tensor, value, count);
    DataCopy(global(to), scratch.tensor, count);
}

__aicore__ void move(__gm__ int *to, __gm__ int *from) {
    Scratch<int> scratch;
    DataCopy(scratch.tensor, global(from), TILE);
    SetFlag<LOADED>(EVENT_ID0);
    WaitFlag<LOADED>(EVENT_ID0);
    DataCopy(global(to), scratch.tensor, TILE);
}

// The ways in which the vendor's kernels raise a signal.
enum Way { SET, ADD, FLUSH_AFTERWARDS, TENSOR, COPY, WAYS };

__aicore__ void raise(__gm__ int *signal, int way) {
    if (way == SET) return Signals(signal, 1).set(0, 0, 1);
    if (way == ADD) return Signals(signal, 1).add(0, 0, 1);
    PipeBarrier<PIPE_ALL>();
    if (way == COPY) return fill(signal, 1, 8);
    if (way == TENSOR) global(signal).SetValue(0, 1);
    if (way == FLUSH_AFTERWARDS) *static_cast<volatile int *>(signal) = 1;
    usleep(2000);  // The other side sees the store and goes on meanwhile.
    dcci(signal, SINGLE_CACHE_LINE);
}

__aicore__ void await(__gm__ int *signal, int way) {
    if (way != TENSOR) return Signals(signal, 1).wait(0, 0, 1);
    do DataCacheCleanAndInvalid<int, CacheLine::SINGLE_CACHE_LINE>(global(signal));
    while (global(signal).GetValue(0) == 0);
}

__global__ __aicore__ void produce(__gm__ int *tiles, __gm__ int *signals, int count, int way) {
    if ASCEND_IS_AIC return;
    for (int tile = GetBlockIdx(); tile < count; tile += 2 * block_num) {
        fill(tiles + tile * TILE, tile + 1);
        raise(signals + tile * 16, way);
    }
}

__global__ __aicore__ void consume(__gm__ int *out, __gm__ int *tiles, __gm__ int *signals, int count, int way) {
    if ASCEND_IS_AIC return;
    for (int tile = GetBlockIdx(); tile < count; tile += 2 * block_num) {
        await(signals + tile * 16, way);
        move(out + tile * TILE, tiles + tile * TILE);
    }
}

static void signals_order_two_streams() {
    aclrtStream first = new_stream(), second = new_stream();
    for (int way = 0; way < WAYS; ++way) {
        // More tiles than the checker remembers accesses.
        const int count = 200;
        int *out = zeros<int>(count * TILE), *tiles = zeros<int>(count * TILE), *signals = zeros<int>(count * 16);
        consume<<<2, nullptr, second>>>(out, tiles, signals, count, way);
        produce<<<3, nullptr, first>>>(tiles, signals, count, way);
        // What the cores waited for is known to their stream, and so to the host.
        MUST(aclrtSynchronizeStream(second));
        const std::vector<int> copied = download(out, count * TILE), made = download(tiles, count * TILE);
        for (size_t at = 0; at < copied.size(); ++at) EXPECT(copied[at] == int(at / TILE + 1) && made[at] == copied[at], true);
        MUST(aclrtSynchronizeStream(first));
    }
}

// Each rank gives its number to the next, through the next one's window.
__global__ __aicore__ void pass_on(const __gm__ CommDeviceContext *context, __gm__ int *window, __gm__ int *out) {
    if (ASCEND_IS_AIC || get_subblockid() != 0) return;
    const uint32_t next = (context->rankId + 1) % context->rankNum;
    const Signals signals(window + TILE, 3);
    fill<int>(ascend_rs::on_rank(context, window, next), context->rankId + 10);
    for (uint32_t rank = 0; rank < context->rankNum; ++rank) signals.on_rank(context, rank).add(1, 2, 1);
    signals.wait(1, 2, context->rankNum);
    move(out, window);
}

static void ranks_reach_each_others_windows() {
    CommDeviceContext context{};
    context.rankNum = 3;
    int *windows[3], *outs[3];
    for (int rank = 0; rank < 3; ++rank) {
        windows[rank] = zeros<int>(TILE + 6 * 16), outs[rank] = zeros<int>(TILE);
        context.windowsIn[rank] = reinterpret_cast<uint64_t>(windows[rank]);
    }
    for (uint32_t rank = 0; rank < 3; ++rank) {
        context.rankId = rank;
        pass_on<<<1, nullptr, new_stream()>>>(upload(std::vector{context}), windows[rank], outs[rank]);
    }
    MUST(aclrtSynchronizeDevice());
    for (int rank = 0; rank < 3; ++rank) {
        EXPECT(download(outs[rank], TILE).back(), 10 + (rank + 2) % 3);
        const std::vector<int> signals = download(windows[rank] + TILE, 6 * 16);
        for (int at = 0; at < 6 * 16; ++at) EXPECT(signals[at], at == 5 * 16 ? 3 : 0);
    }
}

// Runs one body on each of two streams, with a tile and two signals to share.
template <class Body> __global__ __aicore__ void run(Body body, __gm__ int *tile, __gm__ int *signals) {
    if ASCEND_IS_AIV body(tile, Signals(signals, 2));
}

template <class First, class Second> static void side_by_side(First first, Second second) {
    int *tile = zeros<int>(TILE), *signals = zeros<int>(32);
    run<<<1, nullptr, new_stream()>>>(first, tile, signals);
    run<<<1, nullptr, new_stream()>>>(second, tile, signals);
    MUST(aclrtSynchronizeDevice());
}

static const auto reader = [](int *tile, Signals signals) {
    signals.wait(0, 0, 1);
    DataCopy(Scratch<int>().tensor, global(tile), TILE);
};

static void a_write_after_the_signal() {
    const auto writer = [](int *tile, Signals signals) {
        if (GetBlockIdx() != 0) return;
        if (!mended) signals.set(0, 0, 1);
        fill(tile, 1);
        if (mended) signals.set(0, 0, 1);
    };
    side_by_side(writer, reader);
}

static void a_signal_from_another_core() {
    const auto writer = [](int *tile, Signals signals) {
        if (GetBlockIdx() == 0) fill(tile, 1);
        if (GetBlockIdx() == 1) usleep(20000);
        if (GetBlockIdx() == (mended ? 0 : 1)) signals.set(0, 0, 1);
    };
    side_by_side(writer, reader);
}

static void a_wait_for_another_signal() {
    int *tile = zeros<int>(TILE), *signals = upload(std::vector<int>(32, mended ? 0 : 1));
    const auto writer = [](int *tile, Signals signals) {
        if (GetBlockIdx() == 0) fill(tile, 1), signals.set(0, mended ? 0 : 1, 1);
    };
    // Unmended, the reader is through before the writer starts.
    run<<<1, nullptr, new_stream()>>>(reader, tile, signals);
    usleep(20000);
    run<<<1, nullptr, new_stream()>>>(writer, tile, signals);
    MUST(aclrtSynchronizeDevice());
}

template <class T> __global__ __aicore__ void accumulate(__gm__ T *sums, __gm__ T *plain, int times) {
    if ASCEND_IS_AIC return;
    Scratch<T> scratch;
    Duplicate(scratch.tensor, T(block_idx + 1), TILE);
    SetAtomicAdd<T>();
    for (int time = 0; time < times; ++time) DataCopy(global(sums), scratch.tensor, TILE);
    DataCopyPad(global(sums), scratch.tensor, {1, 3 * sizeof(T), 0, 0, 0});
    SetAtomicNone();
    for (int time = 0; time < 2; ++time) DataCopy(global(plain)[GetBlockIdx() * TILE], scratch.tensor, TILE);
}

// Two streams of two blocks, whose two vector cores each add the block's number.
template <class T> static void adds_up(int times) {
    T *sums = zeros<T>(TILE), *plain = zeros<T>(8 * TILE);
    for (int half = 0; half < 2; ++half) accumulate<<<2, nullptr, new_stream()>>>(sums, plain + half * 4 * TILE, times);
    MUST(aclrtSynchronizeDevice());
    const std::vector<T> got = download(sums, TILE), stored = download(plain, 8 * TILE);
    for (uint32_t at = 0; at < TILE; ++at) EXPECT(got[at], 12 * (times + (at < 3)));
    for (uint32_t at = 0; at < 8 * TILE; ++at) EXPECT(stored[at], at / TILE / 2 % 2 + 1);
}

static void copies_add_atomically() {
    adds_up<float>(2000), adds_up<int32_t>(2000), adds_up<half>(100), adds_up<int16_t>(100), adds_up<int8_t>(5);
}

static void an_add_beside_a_write() {
    const auto adder = [](int *tile, Signals) { SetAtomicAdd<int>(), fill(tile, 1); };
    side_by_side(adder, [](int *tile, Signals) {
        if (mended) SetAtomicAdd<int>();
        fill(tile, 1);
    });
}

static void a_wait_ends_with_its_stream() {
    int *tiles = zeros<int>(TILE), *out = zeros<int>(TILE), *signals = zeros<int>(16);
    aclrtStream stream = new_stream();
    consume<<<1, nullptr, stream>>>(out, tiles, signals, 1, SET);
    EXPECT(aclrtSynchronizeStreamWithTimeout(stream, 50), 507046);
    MUST(aclrtStreamAbort(stream));
    produce<<<1, nullptr, stream>>>(tiles, signals, 1, SET);
    MUST(aclrtSynchronizeStream(stream));
    EXPECT(download(out, 1)[0], 0);

    consume<<<1, nullptr, stream>>>(out, tiles, zeros<int>(16), 1, SET);
    EXPECT(aclrtSynchronizeStreamWithTimeout(stream, 50), 507046);
    MUST(aclrtResetDeviceForce(0));
}

template <class Body> __global__ __aicore__ void on_all_cores(Body body, __gm__ int *memory) { body(memory); }

template <class Body> static void faults(Body body) {
    on_all_cores<<<1, nullptr, nullptr>>>(body, zeros<int>(TILE));
    EXPECT(aclrtSynchronizeStream(nullptr), FAULT);
}

static void a_fault_ends_the_cores_that_wait() {
    faults([](int *signal) { ASCEND_IS_AIC ? Trap() : await(signal, SET); });
}

static void broken_rules() {
    faults([](int *) { Duplicate(Scratch<int>().tensor, 1, TILE); });
    faults([](int *memory) { DataCopy(Scratch<int, TPosition::A1>().tensor, global(memory), TILE); });
    faults([](int *memory) { ASCEND_IS_AIC ? DataCopy(Scratch<int, TPosition::A2>().tensor, global(memory), Nd2NzParams{1, 1, 8, 0, 8, 1, 1, 0}) : void(); });
    faults([](int *) { ASCEND_IS_AIC ? void(Scratch<int, TPosition::B2>(16 * 1024 + 1)) : void(); });
    faults([](int *) { ASCEND_IS_AIC ? WaitFlag<HardEvent::M_FIX>(EVENT_ID1) : void(); });
    faults([](int *) { ASCEND_IS_AIC ? (SetFlag<HardEvent::M_FIX>(1), set_flag(PIPE_M, PIPE_FIX, EVENT_ID1)) : void(); });
    faults([](int *memory) { ASCEND_IS_AIC ? st_atomic<int32_t>(1, memory) : void(); });
    faults([](int *memory) { ASCEND_IS_AIV ? (SetAtomicAdd<float>(), fill(memory, 1)) : void(); });
    faults([](int *memory) { ASCEND_IS_AIC ? Signals(memory, 1).set(8, 0, 1) : void(); });
}

int main(int argc, char **argv) {
    mended = argc > 2;
    MUST(aclrtSetDevice(0));
    RUN(signals_order_two_streams);
    RUN(ranks_reach_each_others_windows);
    RUN(a_write_after_the_signal);
    RUN(a_signal_from_another_core);
    RUN(a_wait_for_another_signal);
    RUN(copies_add_atomically);
    RUN(an_add_beside_a_write);
    RUN(a_wait_ends_with_its_stream);
    RUN(a_fault_ends_the_cores_that_wait);
    RUN(broken_rules);
    return 2;
}
