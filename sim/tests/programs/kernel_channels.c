/* Channels in kernels: on a vector core through the mapping, and on the AI CPU through the data plane. */
#include "resources.h"

#include "channel_kernels.h"

enum { AICPU_FAULT = 507018, CORE_FAULT = 507035 };

/* On a sub-communicator that has the ranks in reverse. */
static void vector_cores(void) {
    HcclComm parent = comm;
    HcclCommConfig config;
    HcclCommConfigInit(&config);
    MUST(HcclCreateSubCommConfig(&parent, 2, (uint32_t[]){1, 0}, 1, rank ^ 1, &config, &comm));
    int is_mapped = !given("unmapped");
    HcclChannelDesc description = describe(rank, is_950() && is_mapped ? COMM_PROTOCOL_UB_MEM : COMM_PROTOCOL_RESERVED);
    int32_t *windows[2] = {buffer(0), buffer(acquire(COMM_ENGINE_AIV, description))}, *data = input(8);
    int32_t **table = new_memory(sizeof windows);
    put((void *)table, (void *)windows, sizeof windows);
    MUST(aclrtMemset(windows[0], 1024, 0, 1024));
    meet();
    launch_swap(table, data, given("raw"), stream);
    EXPECT(aclrtSynchronizeStream(stream), is_mapped || given("raw") ? 0 : CORE_FAULT);
    HOLDS(data, 8, value(is_mapped ? rank ^ 1 : rank, i));
    meet();
    destroy();
    comm = parent;
}

static void ai_cpu(void) {
    const char *manners[] = {"plain", "with_notify", "overrun", "unbatched", "unclaimed"};
    enum Manner manner = UNCLAIMED;
    while (manner != PLAIN && !given(manners[manner])) --manner;
    uint32_t count = 1000;
    struct Handles handles = {.thread = given("host_thread") ? worker(CPU_TS) : worker(AICPU_TS), .channel = acquire(AICPU_TS, to_other())};
    int32_t *data = rank ? output(count) : input(count);
    aclrtNotify done = NULL;
    void *context = NULL;
    handles.own = buffer(0), handles.theirs = buffer(handles.channel);
    MUST(HcclGetCommName(comm, handles.name) || aclrtCreateNotify(&done, 0) || aclrtGetNotifyId(done, &handles.done));
    MUST(HcclEngineCtxCreate(comm, "send", AICPU_TS, sizeof handles, &context));
    MUST(HcclEngineCtxCopy(comm, AICPU_TS, "send", &handles, sizeof handles, 0));
    launch_send((struct Send){context, data, count, rank == 0 || given("fails"), manner}, stream);
    if (given("fails")) {
        EXPECT(aclrtSynchronizeStream(stream), AICPU_FAULT);
        return;
    }
    if (given("unjoined")) return;
    MUST(aclrtWaitAndResetNotify(done, stream, 60));
    finish();
    HOLDS(data, count, value(0, i) * (rank && manner == WITH_NOTIFY ? 2 : 1));
    MUST(aclrtDestroyNotify(done));
}

int main(int argc, char **argv) {
    CASE(2, vector_cores);
    CASE(2, ai_cpu);
    return 2;
}
