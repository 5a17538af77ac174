// Kernels that reach a peer, for kernel_channels.c.
#include "channel_kernels.h"

#include "kernel_operator.h"

extern "C" __global__ __aicpu__ uint32_t send_or_receive(void *args);

constexpr int COUNT = 8, SIGNAL = 64;

static __aicore__ inline void copy(__gm__ int32_t *to, __gm__ int32_t *from) {
    AscendC::TPipe pipe;
    AscendC::TBuf<> room;
    AscendC::GlobalTensor<int32_t> target, source;
    pipe.InitBuffer(room, COUNT * 4);
    target.SetGlobalBuffer(to, COUNT), source.SetGlobalBuffer(from, COUNT);
    AscendC::DataCopy(room.Get<int32_t>(), source, COUNT);
    AscendC::PipeBarrier<PIPE_ALL>();
    AscendC::DataCopy(target, room.Get<int32_t>(), COUNT);
    AscendC::PipeBarrier<PIPE_ALL>();
}

// Only the signals order the ranks.
__global__ __aicore__ void swap(__gm__ int32_t *__gm__ *windows, __gm__ int32_t *data, int is_raw) {
    if (is_raw) {
        windows[1][0] = data[0];
        return;
    }
    copy(windows[1], data);
    __atomic_fetch_add(windows[1] + SIGNAL, 1, __ATOMIC_SEQ_CST);
    dcci(windows[1] + SIGNAL, SINGLE_CACHE_LINE);
    do {
        dcci(windows[0] + SIGNAL, SINGLE_CACHE_LINE);
    } while (__atomic_load_n(windows[0] + SIGNAL, __ATOMIC_SEQ_CST) == 0);
    copy(data, windows[0]);
}

void launch_send(Send arguments, aclrtStream stream) { send_or_receive<<<1, nullptr, stream>>>(&arguments, sizeof arguments); }

void launch_swap(int32_t **windows, int32_t *data, int is_raw, aclrtStream stream) { swap<<<1, nullptr, stream>>>(windows, data, is_raw); }
