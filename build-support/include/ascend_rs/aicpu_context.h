// For an AI CPU kernel whose handles come from `hccl::custom::Pack`.
#pragma once

#include <stdint.h>

#include "hccl/hcomm_primitives.h"

namespace ascend_rs {

// The first field of every struct that is packed for the AI CPU.
struct AicpuHeader {
    // The id of the notify that the host's stream waits for after the launch.
    uint64_t done;
    // The communicator's name, which is empty if the handles belong to none.
    char comm[128];
};

// A part of the staging buffer, or of a peer's memory. Nothing checks a transfer against it.
struct Memory {
    uint8_t *address;
    uint64_t bytes;
};

// Runs `queue`, which queues tasks and returns 0 or a status, as one batch. Then `main` tells the host's stream that the
// operator is over, so `queue` must make it wait for every other thread that it uses. The result is the kernel's.
template <typename Queue>
inline uint32_t run_batch(const AicpuHeader &header, ThreadHandle main, Queue queue) {
    const bool has_comm = header.comm[0] != '\0';
    if (has_comm && HcommAcquireComm(header.comm) != 0) return 1;
    bool failed = HcommBatchModeStart(nullptr) != 0;
    if (!failed) {
        failed = queue() != 0;
        failed |= HcommAclrtNotifyRecordOnThread(main, header.done) != 0;
        failed |= HcommBatchModeEnd(nullptr) != 0;
    }
    if (has_comm) failed |= HcommReleaseComm(header.comm) != 0;
    return failed ? 1 : 0;
}

}  // namespace ascend_rs
