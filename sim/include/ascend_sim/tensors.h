// Views of device memory and of a core's local buffer.
#pragma once

#include "ascend_sim/launch.h"

namespace AscendC {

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

private:
    T *start_ = nullptr;
    uint64_t count_ = 0;
};

template <class T> class LocalTensor {
public:
    LocalTensor() = default;
    uint32_t GetSize() const { return static_cast<uint32_t>(bytes_ / sizeof(T)); }
    T GetValue(uint32_t index) const { return *element(index); }
    void SetValue(uint32_t index, T value) const { *element(index) = value; }

    LocalTensor operator[](uint32_t offset) const {
        ascend_sim::require(offset <= GetSize(), "an offset is past the end of a local tensor");
        return over(start_ + offset, bytes_ - offset * sizeof(T));
    }

    // Not Ascend C.
    static LocalTensor over(void *start, size_t bytes) {
        LocalTensor tensor;
        tensor.start_ = static_cast<T *>(start), tensor.bytes_ = bytes;
        return tensor;
    }

    // Not Ascend C. The start of an operand of a copy or a vector instruction.
    T *operand(size_t bytes) const {
        ascend_sim::require(reinterpret_cast<uintptr_t>(start_) % 32 == 0, "a local tensor is not 32-byte aligned");
        ascend_sim::require(bytes <= bytes_, "an instruction reaches past the end of a local tensor");
        return start_;
    }

private:
    T *element(uint32_t index) const {
        ascend_sim::require(index < GetSize(), "an index is past the end of a local tensor");
        return start_ + index;
    }

    T *start_ = nullptr;
    size_t bytes_ = 0;
};

}  // namespace AscendC
