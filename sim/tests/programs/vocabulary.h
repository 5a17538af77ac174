// Device memory with known contents, and a core's views of it.
#include <vector>

#include "check.h"
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t TILE = 64;

template <class T> static T *upload(const std::vector<T> &values) {
    const size_t bytes = values.size() * sizeof(T);
    void *memory = new_memory(bytes);
    MUST(aclrtMemcpy(memory, bytes, values.data(), bytes, ACL_MEMCPY_HOST_TO_DEVICE));
    return static_cast<T *>(memory);
}

template <class T> static T *zeros(size_t count) { return upload(std::vector<T>(count, T(0))); }

template <class T> static std::vector<T> download(const T *memory, size_t count) {
    std::vector<T> values(count);
    MUST(aclrtMemcpy(values.data(), count * sizeof(T), memory, count * sizeof(T), ACL_MEMCPY_DEVICE_TO_HOST));
    return values;
}

template <class T> __aicore__ GlobalTensor<T> global(__gm__ T *start) {
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(start);
    return tensor;
}

template <class T, TPosition position = TPosition::VECCALC> struct Scratch {
    __aicore__ explicit Scratch(uint32_t count = TILE) {
        TPipe().InitBuffer(buffer, count * sizeof(T));
        tensor = buffer.template Get<T>();
    }
    TBuf<position> buffer;
    LocalTensor<T> tensor;
};
