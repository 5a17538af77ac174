// What the host tells the AI CPU kernel of exchange.aicpu.
#pragma once

#include "ascend_rs/aicpu_context.h"

// `mine` is empty if the launch has a scratch buffer in its place. `start` is a notify to wait for, if it is not all ones.
struct Pair {
    ascend_rs::AicpuHeader header;
    ThreadHandle thread;
    ChannelHandle channel;
    ascend_rs::Memory mine, theirs;
    uint64_t start;
};

enum Way : uint32_t { WRITE, READ, WRITE_REDUCE, READ_REDUCE, WRITE_WITH_NOTIFY, WRITE_REDUCE_WITH_NOTIFY };

struct Exchange {
    const Pair *pair;
    const int32_t *in;
    int32_t *out, *scratch;
    uint32_t count, way;
};
