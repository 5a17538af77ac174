// How a core's local buffer is divided up and handed between pipeline stages.
#pragma once

#include <deque>
#include <new>
#include <vector>

#include "ascend_sim/tensors.h"

namespace ascend_sim {

// The unit of local memory. It starts as garbage.
struct alignas(32) Line {
    Line() { std::memset(bytes, 0xCD, sizeof bytes); }
    char bytes[32];
};

// A vector core's lie in its one local buffer, where kernels may also point. Others are allocated.
struct Lines {
    Line *in_local_buffer;
    size_t count;
    std::vector<Line> own;

    Line *data() { return own.empty() ? in_local_buffer : own.data(); }
};

constexpr Buffer buffer_at(AscendC::TPosition position) {
    switch (position) {
        case AscendC::TPosition::A1:
        case AscendC::TPosition::B1: return Buffer::L1;
        case AscendC::TPosition::A2: return Buffer::L0A;
        case AscendC::TPosition::B2: return Buffer::L0B;
        case AscendC::TPosition::CO1: return Buffer::L0C;
        default: return Buffer::Unified;
    }
}

inline Lines reserve_local(AscendC::TPosition position, size_t bytes) {
    static constexpr struct {
        size_t kib;
        const char *rule;
    } LIMITS[] = {
        {192, "a core's buffers take more than 192 KiB"},
        {512, "a core's buffers take more than the 512 KiB of L1"},
        {64, "a core's buffers take more than the 64 KiB of L0A"},
        {64, "a core's buffers take more than the 64 KiB of L0B"},
#if __NPU_ARCH__ == 3510
        {256, "a core's buffers take more than the 256 KiB of L0C"},
#else
        {128, "a core's buffers take more than the 128 KiB of L0C"},
#endif
    };
    const size_t lines = (bytes + 31) / 32, buffer = static_cast<size_t>(buffer_at(position));
    size_t &taken = core.registers.local_bytes[buffer];
    taken += lines * 32;
    require(taken <= LIMITS[buffer].kib * 1024, LIMITS[buffer].rule);
    if (buffer_at(position) != Buffer::Unified) return {nullptr, lines, std::vector<Line>(lines)};
    Line *start = reinterpret_cast<Line *>(local_buffer() + taken) - lines;
    for (size_t index = 0; index < lines; ++index) new (start + index) Line;
    return {start, lines, {}};
}

template <class T> AscendC::LocalTensor<T> view(AscendC::TPosition position, Lines &lines) {
    return AscendC::LocalTensor<T>::over(lines.data(), lines.count * 32, buffer_at(position));
}

}  // namespace ascend_sim

namespace AscendC {

template <TPosition position, int32_t depth> class TQue {
public:
    template <class T> LocalTensor<T> AllocTensor() {
        Slot *slot = find([](Slot &slot) { return !slot.taken; }, "AllocTensor: every buffer of the queue is in use");
        slot->taken = true;
        return ascend_sim::view<T>(position, slot->lines);
    }

    template <class T> bool EnQue(const LocalTensor<T> &tensor) {
        ascend_sim::require(queued_.size() < static_cast<size_t>(depth), "EnQue: the queue is full");
        queued_.push_back(slot_of(tensor.address()));
        return true;
    }

    template <class T> LocalTensor<T> DeQue() {
        ascend_sim::require(!queued_.empty(), "DeQue: the queue is empty");
        Slot *slot = queued_.front();
        queued_.pop_front();
        return ascend_sim::view<T>(position, slot->lines);
    }

    template <class T> void FreeTensor(LocalTensor<T> &tensor) { slot_of(tensor.address())->taken = false; }

private:
    friend class TPipe;

    struct Slot {
        ascend_sim::Lines lines;
        bool taken;
    };

    template <class Test> Slot *find(Test test, const char *otherwise) {
        for (Slot &slot : slots_) {
            if (test(slot)) return &slot;
        }
        ascend_sim::require(false, otherwise);
        return nullptr;
    }

    Slot *slot_of(const void *start) {
        return find([=](Slot &slot) { return slot.taken && slot.lines.data() == start; },
                    "the tensor was not allocated from this queue, or was freed");
    }

    std::deque<Slot> slots_;
    std::deque<Slot *> queued_;
};

template <TPosition position = TPosition::VECCALC> class TBuf {
public:
    template <class T> LocalTensor<T> Get() { return ascend_sim::view<T>(position, lines_); }

private:
    friend class TPipe;
    ascend_sim::Lines lines_{};
};

class TPipe {
public:
    template <TPosition position, int32_t depth> bool InitBuffer(TQue<position, depth> &queue, uint8_t count, uint32_t bytes) {
        for (uint8_t made = 0; made < count; ++made) queue.slots_.push_back({ascend_sim::reserve_local(position, bytes), false});
        return true;
    }

    template <TPosition position> bool InitBuffer(TBuf<position> &buffer, uint32_t bytes) {
        buffer.lines_ = ascend_sim::reserve_local(position, bytes);
        return true;
    }
};

}  // namespace AscendC
