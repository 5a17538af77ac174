// The arguments of the kernel that moves bytes over a stand-alone channel.
#pragma once

#include <stdint.h>

struct Move {
    uint64_t thread, channel, done;
    char *local, *remote;
    uint64_t bytes;
};
