// Copies between device memory and a core's local buffer.
#pragma once

#include "ascend_sim/tensors.h"

namespace ascend_sim {

// The hardware would drop the odd bytes without a word.
template <class T> size_t whole_lines(uint32_t count) {
    require(count * sizeof(T) % 32 == 0, "DataCopy moves multiples of 32 bytes; DataCopyPad takes any length");
    return count * sizeof(T);
}

inline size_t round_to_line(size_t bytes) { return (bytes + 31) / 32 * 32; }

}  // namespace ascend_sim

namespace AscendC {

template <class T> void DataCopy(const LocalTensor<T> &to, const GlobalTensor<T> &from, uint32_t count) {
    const size_t bytes = ascend_sim::whole_lines<T>(count);
    const auto buffer = to.buffer() == ascend_sim::Buffer::L1 ? to.buffer() : ascend_sim::Buffer::Unified;
    std::memcpy(to.operand(bytes, buffer), from.checked(0, bytes, false), bytes);
}

template <class T> void DataCopy(const GlobalTensor<T> &to, const LocalTensor<T> &from, uint32_t count) {
    const size_t bytes = ascend_sim::whole_lines<T>(count);
    to.copy_in(0, from.operand(bytes), bytes);
}

// Lengths are bytes. A stride is the gap between blocks: bytes in device memory, 32-byte lines locally.
struct DataCopyExtParams {
    uint16_t blockCount;
    uint32_t blockLen, srcStride, dstStride, rsv;
};

template <class T> struct DataCopyPadExtParams {
    bool isPad;
    uint8_t leftPadding, rightPadding;
    T paddingValue;
};

template <class T>
void DataCopyPad(const LocalTensor<T> &to, const GlobalTensor<T> &from, const DataCopyExtParams &shape,
                 const DataCopyPadExtParams<T> &pad) {
    const size_t left = pad.leftPadding * sizeof(T), right = pad.rightPadding * sizeof(T);
    const size_t padded = ascend_sim::round_to_line(left + shape.blockLen + right);
    for (size_t block = 0; block < shape.blockCount; ++block) {
        const size_t offset = block * (padded + shape.dstStride * size_t{32});
        T *start = to.operand(offset + padded) + offset / sizeof(T);
        if (pad.isPad && left + right != 0) {
            for (size_t index = 0; index < padded / sizeof(T); ++index) start[index] = pad.paddingValue;
        }
        const char *source = from.checked(block * (size_t{shape.blockLen} + shape.srcStride), shape.blockLen, false);
        std::memcpy(start + pad.leftPadding, source, shape.blockLen);
    }
}

template <class T> void DataCopyPad(const GlobalTensor<T> &to, const LocalTensor<T> &from, const DataCopyExtParams &shape) {
    for (size_t block = 0; block < shape.blockCount; ++block) {
        const size_t offset = block * (ascend_sim::round_to_line(shape.blockLen) + shape.srcStride * size_t{32});
        const T *start = from.operand(offset + shape.blockLen) + offset / sizeof(T);
        to.copy_in(block * (size_t{shape.blockLen} + shape.dstStride), start, shape.blockLen);
    }
}

}  // namespace AscendC
