// Element-wise vector instructions.
#pragma once

#include "ascend_sim/tensors.h"

namespace ascend_sim {

template <class T, class Operation, class... Inputs>
void map(int32_t count, Operation operation, const AscendC::LocalTensor<T> &out, const Inputs &...inputs) {
    require(count >= 0, "a vector instruction has a negative count");
    const size_t bytes = count * sizeof(T);
    [&](T *to, const auto *...from) {
        for (int32_t index = 0; index < count; ++index) to[index] = static_cast<T>(operation(from[index]...));
    }(out.operand(bytes), inputs.operand(bytes)...);
}

}  // namespace ascend_sim

namespace AscendC {

template <class T> void Add(const LocalTensor<T> &out, const LocalTensor<T> &x, const LocalTensor<T> &y, int32_t count) {
    ascend_sim::map(count, [](T a, T b) { return a + b; }, out, x, y);
}

template <class T> void Sub(const LocalTensor<T> &out, const LocalTensor<T> &x, const LocalTensor<T> &y, int32_t count) {
    ascend_sim::map(count, [](T a, T b) { return a - b; }, out, x, y);
}

template <class T> void Mul(const LocalTensor<T> &out, const LocalTensor<T> &x, const LocalTensor<T> &y, int32_t count) {
    ascend_sim::map(count, [](T a, T b) { return a * b; }, out, x, y);
}

template <class T> void Adds(const LocalTensor<T> &out, const LocalTensor<T> &x, const T &scalar, int32_t count) {
    ascend_sim::map(count, [&](T a) { return a + scalar; }, out, x);
}

template <class T> void Muls(const LocalTensor<T> &out, const LocalTensor<T> &x, const T &scalar, int32_t count) {
    ascend_sim::map(count, [&](T a) { return a * scalar; }, out, x);
}

template <class T> void Duplicate(const LocalTensor<T> &out, const T &scalar, int32_t count) {
    ascend_sim::map(count, [&] { return scalar; }, out);
}

}  // namespace AscendC
