// What the simulator's bisheng puts in front of device code: the language's keywords, and <<<>>>.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#define __global__
#define __aicpu__
#define __gm__
// bisheng acts on the marks and takes them out.
#ifdef ASCEND_SIM_MARKS
#define __aicore__ ascend_sim_core_mark
#define __ubuf__ ascend_sim_local_mark
#else
#define __aicore__
#define __ubuf__
#endif

namespace ascend_sim {

struct Closure {
    void *state;
    bool (*run)(void *state, uint32_t core);
    void (*destroy)(void *state);
};

// A kernel on the AI CPU. `run` gives its result, or -1 after an exception.
struct CpuClosure {
    void *state;
    int64_t (*run)(void *state, void *arguments);
    void (*destroy)(void *state);
};

extern "C" {
void ascend_sim_launch(const char *name, int64_t chip, uint32_t blocks, uint32_t cores_per_block, void *stream,
                       Closure closure, const uintptr_t *pointers, size_t pointer_count);
void ascend_sim_launch_aicpu(const char *name, int64_t chip, uint32_t blocks, void *stream, CpuClosure closure,
                             const void *arguments, size_t bytes);
bool ascend_sim_access(const void *address, size_t bytes, bool write);
char *ascend_sim_local_buffer(size_t bytes);
void ascend_sim_misuse(const char *rule);
float sim_aclFloat16ToFloat(uint16_t bits);
uint16_t sim_aclFloatToFloat16(float value);
}

// What this file is compiled for. A linter reads the header with no chip.
#ifdef __NPU_ARCH__
constexpr int64_t chip = __NPU_ARCH__;
#else
constexpr int64_t chip = 0;
#endif

enum class Cores { Vector, Cube, Mixed };

// What a core's instructions have set up.
struct Registers {
    // Taken of each of its memories.
    size_t local_bytes[5];
    // For each pair of pipes, a bit for each event.
    uint8_t flags[16][16];
    // The types that st_atomic and copies add as.
    int store_sum, copy_sum;
    // Where cores synchronise in hardware.
    uint64_t ffts;
    // The instance of SHMEM that it has chosen.
    uint64_t instance;
    bool has_instance;
};

// The core that this thread plays.
struct Core {
    bool vector, mixed;
    uint32_t index, blocks, sub_index, sub_blocks;
    Registers registers;
};

inline thread_local Core core;

// A mixed block is a cube core and two vector cores, and the vector cores are numbered across blocks.
inline Core core_at(Cores cores, uint32_t index, uint32_t blocks) {
    if (cores != Cores::Mixed) return {cores == Cores::Vector, false, index, blocks, 0, 1, {}};
    const uint32_t block = index / 3, place = index % 3;
    return place == 2 ? Core{false, true, block, blocks, 0, 1, {}} : Core{true, true, block * 2 + place, blocks, place, 2, {}};
}

// Ends a core. The stream's next synchronize then fails.
struct Fault {};

inline void require(bool condition, const char *rule) {
    if (condition) return;
    ascend_sim_misuse(rule);
    throw Fault{};
}

inline void touch(const void *address, size_t bytes, bool write) {
    if (!ascend_sim_access(address, bytes, write)) throw Fault{};
}

// The size of a vector core's local buffer.
constexpr size_t LOCAL_BYTES = size_t{chip == 3510 ? 256 : 192} * 1024;

inline char *local_buffer() {
    char *buffer = ascend_sim_local_buffer(LOCAL_BYTES);
    if (buffer == nullptr) throw Fault{};
    return buffer;
}

// On hardware a __ubuf__ pointer is an offset in the local buffer. bisheng sends casts to one through this.
class LocalAddress {
public:
    template <class T> explicit LocalAddress(T value) : value_((uintptr_t)value) {}

    template <class T> operator T *() const {
        // The host's own addresses are far higher.
        if (value_ >= uintptr_t{1} << 22) return reinterpret_cast<T *>(value_);
        require(value_ <= LOCAL_BYTES, "a __ubuf__ pointer is past the end of the local buffer");
        return reinterpret_cast<T *>(local_buffer() + value_);
    }

private:
    uintptr_t value_;
};

template <class Pointer, class T> Pointer local_cast(T value) { return LocalAddress(value); }

template <class T> uintptr_t address_in([[maybe_unused]] T argument) {
    if constexpr (std::is_pointer_v<T>) return reinterpret_cast<uintptr_t>(argument);
    return 0;
}

template <class Body> bool runs_to_its_end(Body body) {
    try {
        body();
        return true;
    } catch (Fault) {
        return false;
    }
}

template <class Body> Closure closure_of(Body body) {
    const auto run = [](void *state, uint32_t index) {
        return runs_to_its_end([=] { (*static_cast<Body *>(state))(index); });
    };
    return {new Body(body), run, [](void *state) { delete static_cast<Body *>(state); }};
}

// An AI Core kernel returns nothing. One on the AI CPU takes a pointer to a copy of a block of arguments.
template <class Kernel, class Result, class Block>
auto on_aicpu(const char *name, Kernel kernel, Result (* /* kernel */)(Block *), uint32_t blocks, void *stream) {
    return [=](const void *arguments, size_t bytes) {
        const auto run = [](void *state, void *copy) -> int64_t {
            try {
                return static_cast<uint32_t>((*static_cast<Kernel *>(state))(static_cast<Block *>(copy)));
            } catch (...) {
                return -1;
            }
        };
        const CpuClosure closure{new Kernel(kernel), run, [](void *state) { delete static_cast<Kernel *>(state); }};
        ascend_sim_launch_aicpu(name, chip, blocks, stream, closure, arguments, bytes);
    };
}

template <class Pointer> constexpr bool has_result = false;
template <class Result, class... Parameters> constexpr bool has_result<Result (*)(Parameters...)> = !std::is_void_v<Result>;

// Only for decltype. It has no match if the kernel is overloaded or its template arguments are to be deduced.
template <class Tag, class Result, class... Parameters>
auto signature(Tag, Result (*kernel)(Parameters...)) -> decltype(kernel);

// Takes arguments as the kernel does, so NULL and braced lists work. Default arguments go the generic way.
template <class Queue, class... Parameters> struct Typed {
    Queue queue;
    void operator()(Parameters... arguments) const { queue(arguments...); }
    template <class... Fewer, std::enable_if_t<sizeof...(Fewer) != sizeof...(Parameters), int> = 0>
    void operator()(Fewer... arguments) const {
        queue(arguments...);
    }
};

template <class Queue, class... Parameters> auto typed(Queue queue, void (* /* kernel */)(Parameters...)) {
    return Typed<Queue, Parameters...>{queue};
}

// The launch is a statement, as with the flags that ascend-build passes; a refusal is the thread's last error.
template <class Signature, class Kernel>
auto launch(const char *name, Cores cores, [[maybe_unused]] Signature signature, Kernel kernel, uint32_t blocks,
            void * /* l2 */, void *stream) {
    [[maybe_unused]] const auto queue = [=](auto... arguments) {
        const uintptr_t pointers[] = {0, address_in(arguments)...};
        const auto body = [=](uint32_t index) {
            core = core_at(cores, index, blocks);
            kernel(arguments...);
        };
        ascend_sim_launch(name, chip, blocks, cores == Cores::Mixed ? 3 : 1, stream, closure_of(body), pointers,
                          1 + sizeof...(arguments));
    };
    if constexpr (!std::is_invocable_v<Signature, int>) {
        return queue;
    } else if constexpr (has_result<decltype(signature(0))>) {
        return on_aicpu(name, kernel, signature(0), blocks, stream);
    } else {
        return typed(queue, signature(0));
    }
}

}  // namespace ascend_sim

// Arithmetic on the short floats goes through float.
struct half {
    uint16_t bits;
    half() = default;
    half(float value) : bits(ascend_sim::sim_aclFloatToFloat16(value)) {}
    operator float() const { return ascend_sim::sim_aclFloat16ToFloat(bits); }
};

using float16_t = half;

// Storage only: the vector instructions of A2 and A3 do not add or multiply it either.
struct bfloat16_t {
    uint16_t bits;
};

#include "ascend_sim/intrinsics.h"
