// Views of device memory and of a core's local buffer.
#pragma once

#include "ascend_sim/launch.h"

namespace ascend_sim {

// A vector core has the first of these memories, and a cube core the others.
enum class Buffer { Unified, L1, L0A, L0B, L0C };

}  // namespace ascend_sim

namespace AscendC {

enum class TPosition { A1, A2, B1, B2, CO1, VECIN, VECOUT, VECCALC };
using QuePosition = TPosition;

// Where a local tensor is. Kernels fill it in to put one at an offset of their choice.
struct TBuffAddr {
    uint32_t dataLen;
    uint64_t bufferAddr;
    uint8_t logicPos;
};

template <class T> class GlobalTensor {
public:
    void SetGlobalBuffer(T *start, uint64_t count = 0) { start_ = start, count_ = count; }
    uint64_t GetSize() const { return count_; }
    const T *GetPhyAddr() const { return start_; }

    GlobalTensor operator[](uint64_t offset) const {
        GlobalTensor rest;
        rest.SetGlobalBuffer(start_ + offset, offset < count_ ? count_ - offset : 0);
        return rest;
    }

    T GetValue(uint64_t index) const { return *reinterpret_cast<T *>(checked(index * sizeof(T), sizeof(T), false)); }
    void SetValue(uint64_t index, T value) { std::memcpy(checked(index * sizeof(T), sizeof(T), true), &value, sizeof(T)); }

    // Not Ascend C. The size is only a hint to the hardware, so the bound is the allocation's.
    char *checked(size_t offset, size_t bytes, bool write) const {
        char *address = reinterpret_cast<char *>(start_) + offset;
        if (bytes != 0) ascend_sim::touch(address, bytes, write);
        return address;
    }

    // Not Ascend C. The write of a copy, which SetAtomicAdd turns into a sum.
    void copy_in(size_t offset, const T *from, size_t bytes) const {
        T *to = reinterpret_cast<T *>(reinterpret_cast<char *>(start_) + offset);
        ascend_sim::store(to, from, bytes, ascend_sim::core.registers.copy_sum);
    }

private:
    T *start_ = nullptr;
    uint64_t count_ = 0;
};

template <class T> class LocalTensor {
public:
    LocalTensor() = default;
    LocalTensor(TPosition position, uint32_t offset, uint32_t count)
        : address_{static_cast<uint32_t>(count * sizeof(T)), offset, static_cast<uint8_t>(position)} {
        ascend_sim::require(position >= TPosition::VECIN, "a tensor at an offset is simulated in a vector core's buffer only");
    }

    uint64_t GetPhyAddr() const { return address_.bufferAddr; }
    uint32_t GetSize() const { return static_cast<uint32_t>(address_.dataLen / sizeof(T)); }
    T GetValue(uint32_t index) const { return *element(index); }
    void SetValue(uint32_t index, T value) const { *element(index) = value; }

    LocalTensor operator[](uint32_t offset) const {
        ascend_sim::require(offset <= GetSize(), "an offset is past the end of a local tensor");
        return over(start() + offset, address_.dataLen - offset * sizeof(T), buffer_);
    }

    // Not Ascend C.
    static LocalTensor over(void *start, size_t bytes, ascend_sim::Buffer buffer) {
        LocalTensor tensor;
        tensor.address_ = {static_cast<uint32_t>(bytes), reinterpret_cast<uintptr_t>(start), 0}, tensor.buffer_ = buffer;
        return tensor;
    }

    // Not Ascend C.
    ascend_sim::Buffer buffer() const { return buffer_; }
    const void *address() const { return start(); }

    // Not Ascend C. The start of an operand of an instruction that works on `buffer`.
    T *operand(size_t bytes, ascend_sim::Buffer buffer = ascend_sim::Buffer::Unified) const {
        // Ascend C would skip the instruction without a word.
        const bool is_vector = buffer == ascend_sim::Buffer::Unified;
        ascend_sim::require(is_vector == ascend_sim::core.vector,
                            is_vector ? "a cube core runs a vector core's instruction" : "a vector core runs a cube core's instruction");
        ascend_sim::require(buffer == buffer_, "a local tensor's position does not suit the instruction");
        ascend_sim::require(reinterpret_cast<uintptr_t>(start()) % 32 == 0, "a local tensor is not 32-byte aligned");
        ascend_sim::require(bytes <= address_.dataLen, "an instruction reaches past the end of a local tensor");
        return start();
    }

    TBuffAddr address_{};

private:
    T *element(uint32_t index) const {
        ascend_sim::require(index < GetSize(), "an index is past the end of a local tensor");
        return start() + index;
    }

    T *start() const {
        const bool is_offset = address_.bufferAddr < ascend_sim::LOCAL_BYTES;
        ascend_sim::require(!is_offset || address_.bufferAddr + address_.dataLen <= ascend_sim::LOCAL_BYTES,
                            "a local tensor reaches past the end of the local buffer");
        return ascend_sim::LocalAddress(address_.bufferAddr);
    }

    ascend_sim::Buffer buffer_ = ascend_sim::Buffer::Unified;
};

}  // namespace AscendC
