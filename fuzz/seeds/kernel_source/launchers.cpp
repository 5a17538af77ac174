#include "a.h"
#if 0
#else
namespace n { extern "C" {
[[nodiscard]] aclError one(const half *x, unsigned long n[4], a::B *b, aclrtStream s = nullptr); /* c */
__attribute__((weak)) auto two(GM_ADDR, std::uint32_t
#ifdef A
, int a
#endif
) -> int { return 0; } // d
} }
#endif
