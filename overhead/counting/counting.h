// Every function counts its call, writes what its caller must be given, and succeeds.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Only one thread is in the library at a time.
extern uint64_t vendor_calls;

// Runs the statements and returns 0.
#define COUNT(...) { vendor_calls++; __VA_ARGS__; return 0; }

// A handle, or an address with room behind it. Nothing is ever read or written there.
static inline void *fresh(size_t bytes) {
    static uintptr_t next = (uintptr_t)1 << 40;
    uintptr_t start = next;
    next += (bytes / 512 + 1) * 512;
    return (void *)start;
}

#define CONTEXT ((void *)0x1000)
