/* Assertions, and a main that runs the case that its argument names. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "acl/acl.h"

#define EXPECT(actual, expected)                                                                       \
    do {                                                                                               \
        long long got_ = (long long)(actual);                                                          \
        if (got_ != (long long)(expected)) {                                                           \
            fprintf(stderr, "line %d: %s is %lld, not %s\n", __LINE__, #actual, got_, #expected);      \
            exit(3);                                                                                   \
        }                                                                                              \
    } while (0)
#define MUST(call) EXPECT(call, 0)
#define RUN(name) if (argc > 1 && strcmp(argv[1], #name) == 0) return name(), 0

static inline aclrtStream new_stream(void) {
    aclrtStream stream;
    MUST(aclrtCreateStream(&stream));
    return stream;
}

static inline void *new_memory(size_t bytes) {
    void *memory;
    MUST(aclrtMalloc(&memory, bytes, ACL_MEM_MALLOC_HUGE_FIRST));
    return memory;
}

/* Holds a stream up until the event is recorded on another. */
static inline aclrtEvent stall(aclrtStream stream) {
    aclrtEvent gate;
    MUST(aclrtCreateEventWithFlag(&gate, ACL_EVENT_SYNC));
    MUST(aclrtStreamWaitEvent(stream, gate));
    return gate;
}
