// Both sides run the kernel of endpoint_kernels.aicpu. The arguments are the case, and "threads" or "processes".
#include <aicpu_api.h>

#include "endpoint_kernels.h"
#include "endpoints.h"

extern "C" __global__ __aicpu__ uint32_t move(void *args);

static const char *name;
static bool is(const char *other) { return strcmp(name, other) == 0; }

static void run(int index) {
    const int part = BYTES / 4;
    Side side;
    open_side(&side, index, COMM_ENGINE_AICPU_TS, COMM_PROTOCOL_UB_CTP);
    uint8_t bytes[BYTES] = {};
    for (int i = 0; i < part; ++i) bytes[i] = 100 * index + i + 1;
    MUST(aclrtMemcpy(side.memory.addr, BYTES, bytes, BYTES, ACL_MEMCPY_HOST_TO_DEVICE));
    if (is("not_ready")) MUST(create(&side));
    else connect_side(&side);

    HcommMemHandle exported = side.registration;
    CommMem late = {COMM_MEM_TYPE_DEVICE, new_memory(BYTES), BYTES}, remote;
    if (is("registered_late")) MUST(HcommMemReg(side.endpoint, "late", &late, &exported));
    Descriptor descriptor = export_memory(side.endpoint, exported);
    trade(&side, &descriptor, sizeof descriptor);
    MUST(HcommMemImport(side.endpoint, descriptor.bytes, descriptor.length, &remote));
    if (is("unimported")) MUST(HcommMemUnimport(side.endpoint, descriptor.bytes, descriptor.length));
    if (is("unregistered")) MUST(HcommMemUnreg(side.endpoint, side.registration));
    meet(&side);

    aclrtStream stream = new_stream();
    aclrtNotify done;
    uint32_t id, notifies = 0;
    MUST(aclrtCreateNotify(&done, 0));
    MUST(aclrtGetNotifyId(done, &id));
    Move arguments = {0, side.channel, id, (char *)side.memory.addr, (char *)remote.addr, part};
    if (is("past_the_end")) arguments.remote += 2 * part + 1;
    MUST(HcommThreadAlloc(COMM_ENGINE_AICPU_TS, 1, &notifies, &arguments.thread));
    move<<<1, nullptr, stream>>>(&arguments, sizeof arguments);
    EXPECT(aclrtSynchronizeStream(stream) != 0, is("not_ready") || is("registered_late") || is("past_the_end"));
    if (is("unregistered")) EXPECT(aclrtWaitAndResetNotify(done, stream, 1) || aclrtSynchronizeStream(stream), true);
    if (!is("clean")) return meet(&side);

    MUST(aclrtWaitAndResetNotify(done, stream, 100));
    MUST(aclrtSynchronizeStream(stream));
    MUST(aclrtMemcpy(bytes, BYTES, side.memory.addr, BYTES, ACL_MEMCPY_DEVICE_TO_HOST));
    for (int i = 0; i < part; ++i) {
        EXPECT(bytes[part + i], 100 * !index + i + 1);
        EXPECT(bytes[2 * part + i], 100 * index + i + 1);
        EXPECT(bytes[3 * part + i], 0);
    }
    meet(&side);
    MUST(HcommThreadFree(&arguments.thread, 1));
    MUST(HcommMemUnimport(side.endpoint, descriptor.bytes, descriptor.length));
    close_side(&side);
}

int main(int argc, char **argv) {
    name = argv[1];
    on_both_sides(argc > 2 && *argv[2] == 'p', run);
}
