// The cube core's matrix product, of halves into floats: device memory to L1, to L0A and L0B, to L0C, and out.
//
// On the chip a matrix is cut into fractals of 16 x 16 elements. A layout's first letter orders the fractals
// and its second their elements: Z by rows, N by columns.
//   L1, L0C: Nz    L0A: Zz, but Nz on the 950    L0B: Zn
#pragma once

#include <vector>

#include "ascend_sim/tensors.h"

namespace ascend_sim {

constexpr size_t SIDE = 16, FRACTAL = SIDE * SIDE;

inline size_t fractals(size_t elements) { return (elements + SIDE - 1) / SIDE; }

// The `count` elements from `start` on of an operand that must lie in `buffer`.
template <class T> T *part(const AscendC::LocalTensor<T> &tensor, Buffer buffer, size_t start, size_t count) {
    return tensor.operand((start + count) * sizeof(T), buffer) + start;
}

template <class T>
void load_fractal(const AscendC::LocalTensor<T> &to, size_t to_index, const AscendC::LocalTensor<T> &from, size_t from_index,
                  bool transpose) {
    static_assert(sizeof(T) == 2, "LoadData is simulated for 16-bit types");
    const T *source = part(from, Buffer::L1, from_index * FRACTAL, FRACTAL);
    T *target = part(to, to.buffer() == Buffer::L0B ? Buffer::L0B : Buffer::L0A, to_index * FRACTAL, FRACTAL);
    for (size_t at = 0; at < FRACTAL; ++at) target[at] = source[transpose ? at % SIDE * SIDE + at / SIDE : at];
}

}  // namespace ascend_sim

enum QuantMode_t { NoQuant, F322F16 };

namespace AscendC {

// Matrices of nValue rows and dValue columns. The C0 and N strides count 32 bytes, and the others elements.
struct Nd2NzParams {
#if __NPU_ARCH__ == 3510
    using Size = uint32_t;
    using Stride = uint64_t;
#else
    using Size = uint16_t;
    using Stride = uint16_t;
#endif
    uint16_t ndNum = 0, nValue = 0;
    Size dValue = 0;
    Stride srcNdMatrixStride = 0, srcDValue = 0;
    uint16_t dstNzC0Stride = 0, dstNzNStride = 0;
    Size dstNzMatrixStride = 0;
};

// Each row is cut into pieces of 32 bytes, and zeros fill its last.
template <class T> void DataCopy(const LocalTensor<T> &to, const GlobalTensor<T> &from, const Nd2NzParams &shape) {
    constexpr size_t PIECE = 32 / sizeof(T);
    for (size_t matrix = 0; matrix < shape.ndNum; ++matrix) {
        for (size_t row = 0; row < shape.nValue; ++row) {
            const size_t first = matrix * shape.srcNdMatrixStride + row * shape.srcDValue;
            const T *source = reinterpret_cast<T *>(from.checked(first * sizeof(T), shape.dValue * sizeof(T), false));
            for (size_t column = 0; column < shape.dValue; column += PIECE) {
                const size_t start = matrix * shape.dstNzMatrixStride + column * shape.dstNzC0Stride + row * shape.dstNzNStride * PIECE;
                T *piece = ascend_sim::part(to, ascend_sim::Buffer::L1, start, PIECE);
                for (size_t at = 0; at < PIECE; ++at) piece[at] = column + at < shape.dValue ? source[column + at] : T{};
            }
        }
    }
}

// A run of fractals. All distances count fractals.
struct LoadData2DParams {
    uint16_t startIndex = 0;
    uint8_t repeatTimes = 0;
    uint16_t srcStride = 0;
    uint8_t sid = 0;
    uint16_t dstGap = 0;
    bool ifTranspose = false;
    uint8_t addrMode = 0;
};

template <class T> void LoadData(const LocalTensor<T> &to, const LocalTensor<T> &from, const LoadData2DParams &run) {
    ascend_sim::require(run.addrMode == 0, "LoadData with falling addresses is not simulated");
    for (size_t step = 0; step < run.repeatTimes; ++step) {
        ascend_sim::load_fractal(to, step * (run.dstGap + 1), from, run.startIndex + step * run.srcStride, run.ifTranspose);
    }
}

#if __NPU_ARCH__ == 3510
// A rectangle of fractals: m counts the source's rows and k its columns. The strides go from column to column.
struct LoadData2DParamsV2 {
    uint32_t mStartPosition = 0, kStartPosition = 0;
    uint16_t mStep = 0, kStep = 0;
    int32_t srcStride = 0;
    uint16_t dstStride = 0;
    bool ifTranspose = false;
    uint8_t sid = 0;
};

template <class T> void LoadData(const LocalTensor<T> &to, const LocalTensor<T> &from, const LoadData2DParamsV2 &area) {
    ascend_sim::require(area.srcStride >= 0, "LoadData with falling addresses is not simulated");
    for (size_t k = 0; k < area.kStep; ++k) {
        for (size_t m = 0; m < area.mStep; ++m) {
            const size_t source = (area.kStartPosition + k) * area.srcStride + area.mStartPosition + m;
            const size_t target = area.ifTranspose ? m * area.dstStride + k : k * area.dstStride + m;
            ascend_sim::load_fractal(to, target, from, source, area.ifTranspose);
        }
    }
}
#endif

struct MmadParams {
    uint16_t m = 0, n = 0, k = 0;
    uint8_t unitFlag = 0;
    bool cmatrixSource = false;
    // Whether the sums start at zero, rather than at what L0C holds.
    bool cmatrixInitVal = true;
};

inline void Mmad(const LocalTensor<float> &c, const LocalTensor<half> &a, const LocalTensor<half> &b, const MmadParams &shape) {
    using namespace ascend_sim;
    require(shape.m < 4096 && shape.n < 4096 && shape.k < 4096, "Mmad takes sizes up to 4095");
    require(shape.m != 1 && !shape.cmatrixSource, "Mmad of one row, or with a bias table, is not simulated");
    if (shape.m == 0 || shape.n == 0 || shape.k == 0) return;
    const size_t ms = fractals(shape.m), ns = fractals(shape.n), ks = fractals(shape.k);
    const auto widen = [](const LocalTensor<half> &tensor, Buffer buffer, size_t count) {
        const half *start = part(tensor, buffer, 0, count);
        return std::vector<float>(start, start + count);
    };
    const std::vector<float> left = widen(a, Buffer::L0A, ms * ks * FRACTAL), right = widen(b, Buffer::L0B, ks * ns * FRACTAL);
    float *sums = part(c, Buffer::L0C, 0, ms * ns * FRACTAL);
    for (size_t m = 0; m < shape.m; ++m) {
        for (size_t n = 0; n < shape.n; ++n) {
            float &place = sums[(n / SIDE * ms * SIDE + m) * SIDE + n % SIDE];
            float sum = shape.cmatrixInitVal ? 0 : place;
            for (size_t k = 0; k < ks; ++k) {
#if __NPU_ARCH__ == 3510
                const float *row = &left[(k * ms + m / SIDE) * FRACTAL + m % SIDE * SIDE];
#else
                const float *row = &left[(m / SIDE * ks + k) * FRACTAL + m % SIDE * SIDE];
#endif
                const float *column = &right[(k * ns * SIDE + n) * SIDE];
                for (size_t at = 0; at < SIDE && k * SIDE + at < shape.k; ++at) sum += row[at] * column[at];
            }
            place = sum;
        }
    }
}

// srcStride counts rows of a fractal, from one column of fractals to the next. dstStride counts elements.
struct FixpipeParamsV220 {
    uint16_t nSize = 0, mSize = 0, srcStride = 0;
    uint32_t dstStride = 0;
    bool reluEn = false;
    QuantMode_t quantPre = NoQuant;
    uint64_t deqScalar = 0;
    uint16_t ndNum = 1, srcNdStride = 0, dstNdStride = 0;
    uint8_t unitFlag = 0;
};

// Writes the product out by rows.
template <class T> void Fixpipe(const GlobalTensor<T> &to, const LocalTensor<float> &from, const FixpipeParamsV220 &shape) {
    using namespace ascend_sim;
    static_assert(std::is_same_v<T, float> || std::is_same_v<T, half>, "Fixpipe is simulated to float and to half");
    require(shape.quantPre == (std::is_same_v<T, half> ? F322F16 : NoQuant), "Fixpipe's quantPre does not give the output's type");
    require(shape.ndNum == 1, "Fixpipe of other than one matrix is not simulated");
    std::vector<T> row(shape.nSize);
    for (size_t m = 0; m < shape.mSize; ++m) {
        for (size_t n = 0; n < shape.nSize; n += SIDE) {
            const float *piece = part(from, Buffer::L0C, n * shape.srcStride + m * SIDE, SIDE);
            for (size_t at = 0; at < SIDE && n + at < shape.nSize; ++at) row[n + at] = shape.reluEn && piece[at] < 0 ? 0 : piece[at];
        }
        to.copy_in(m * shape.dstStride * sizeof(T), row.data(), row.size() * sizeof(T));
    }
}

}  // namespace AscendC
