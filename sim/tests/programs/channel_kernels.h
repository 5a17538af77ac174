/* The launchers of channel_kernels.cpp, and what its kernel on the AI CPU is given. */
#pragma once

#include "acl/acl.h"
#include "hcomm/hcomm_primitives.h"

enum Manner { PLAIN, WITH_NOTIFY, OVERRUN, UNBATCHED, UNCLAIMED };

/* It lies in an engine context. */
struct Handles {
    char name[128];
    ThreadHandle thread;
    ChannelHandle channel;
    int32_t *own, *theirs;
    uint32_t done;
};

struct Send {
    const struct Handles *handles;
    int32_t *data;
    uint32_t count, is_sender;
    enum Manner manner;
};

#ifdef __cplusplus
extern "C" {
#endif
void launch_send(struct Send arguments, aclrtStream stream);
/* `windows` holds this rank's buffer and the peer's. */
void launch_swap(int32_t **windows, int32_t *data, int is_raw, aclrtStream stream);
#ifdef __cplusplus
}
#endif
