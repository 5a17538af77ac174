// What a kernel on the AI CPU has beyond the C++ library: printf and assert.
#pragma once

#include <cstdint>
#include <cstdio>

namespace AscendC {
using std::printf;
}

// The exception ends the kernel, and the stream's next synchronize fails.
#undef assert
#define assert(condition) \
    ((condition) ? void() : (std::fprintf(stderr, "%s:%d: assert(%s) failed\n", __FILE__, __LINE__, #condition), throw 0))
