/* A communicator's Threads, channels, contexts and registered memory. */
#include "resources.h"

static void threads(void) {
    ThreadHandle first[2], second[201], wrapped = on_stream(1), again = 0;
    uint32_t most = release() < 901 ? 40 : 200, is_shared = is_950() && release() >= 901;
    EXPECT(HcclThreadAcquire(comm, CPU_TS, 0, 1, first), PARA);
    EXPECT(HcclThreadAcquire(comm, COMM_ENGINE_AIV, 1, 1, first), PARA);
    EXPECT(HcclThreadAcquire(comm, CPU_TS, 1, 1, NULL), PTR);
    EXPECT(HcclThreadAcquire(comm, CPU_TS, 1, 65, first) == HCCL_E_UNAVAIL, release() < 901);
    MUST(HcclThreadAcquire(comm, AICPU_TS, 2, 1, first) || HcclThreadAcquire(comm, AICPU_TS, 3, 2, second));
    EXPECT(first[1] == second[1], is_shared);
    EXPECT(HcclThreadAcquire(comm, AICPU_TS, is_shared ? most : most - 4, 0, second), HCCL_E_UNAVAIL);
    EXPECT(HcclThreadAcquireWithStream(comm, AICPU_TS, new_stream(), 1, &again), PARA);
    EXPECT(HcclThreadAcquireWithStream(comm, CPU_TS, NULL, 1, &again), PTR);
    EXPECT(on_stream(2) == wrapped, release() >= 900);
    EXPECT(HcommThreadNotifyRecordOnThread(wrapped, wrapped, 1), release() < 901 ? PTR : 0);
    EXPECT(HcommAcquireComm("nobody"), release() < 900 ? 0 : PTR);
    EXPECT(HcommAcquireComm(name), is_950() ? PTR : 0);
}

static void contexts(void) {
    void *host = NULL, *device = NULL, *found = NULL;
    uint64_t bytes = 0;
    int32_t data[2] = {5, 6};
    char tag[257] = {0};
    EXPECT(HcclEngineCtxGet(comm, "a", CPU_TS, &found, &bytes), is_950() ? HCCL_E_NOT_FOUND : PARA);
    EXPECT(HcclEngineCtxCreate(comm, "a", CPU_TS, 0, &host), PARA);
    EXPECT(HcclEngineCtxCreate(comm, memset(tag, 'x', 256), CPU_TS, 8, &host), PARA);
    EXPECT(HcclEngineCtxCreate(comm, NULL, CPU_TS, 8, &host), release() < 900 ? PTR : 0);
    MUST(HcclEngineCtxCreate(comm, "a", CPU_TS, 12, &host) || HcclEngineCtxCreate(comm, "a", AICPU_TS, 12, &device));
    EXPECT(HcclEngineCtxCreate(comm, "a", CPU_TS, 12, &found), PARA);
    MUST(HcclEngineCtxCopy(comm, CPU_TS, "a", data, 8, 4) || HcclEngineCtxCopy(comm, AICPU_TS, "a", data, 8, 4));
    MUST(memcmp(host, (int32_t[]){0, 5, 6}, 12));
    HOLDS(device, 3, i ? 4 + (int)i : (int32_t)0xCDCDCDCD);
    MUST(HcclEngineCtxGet(comm, "a", AICPU_TS, &found, &bytes) || found != device || bytes != 12);
    if (release() < 900) return;
    MUST(HcclEngineCtxDestroy(comm, "a", AICPU_TS));
    EXPECT(HcclEngineCtxDestroy(comm, "a", AICPU_TS), PARA);
}

static void copy_past_a_context(void) {
    void *context = NULL;
    MUST(HcclEngineCtxCreate(comm, "a", CPU_TS, 8, &context));
    EXPECT(HcclEngineCtxCopy(comm, CPU_TS, "a", "12345678", 8, given("wrapping") ? (uint64_t)-4 : 4), PARA);
}

static void silent_successes(void) {
    void *context = NULL, *handle = NULL;
    uint32_t count = 7;
    CommMem memory = {COMM_MEM_TYPE_DEVICE, new_memory(64), 64}, *blocks = NULL;
    char **tags = NULL;
    MUST(HcclCommMemReg(comm, "a", &memory, &handle) || handle);
    MUST(HcclChannelGetRemoteMems(comm, 1, &count, &blocks, &tags) || count != 7);
    count = 257;
    EXPECT(HcclChannelGetRemoteMems(comm, 1, &count, &blocks, &tags), release() == 900 ? PARA : 0);
    MUST(HcclEngineCtxCreate(comm, "a", CPU_TS, 8, &context) || !buffer(0));
    EXPECT(context == NULL, is_950());
}

static void channels(void) {
    CommEngine engine = is_a2() ? CPU_TS : AICPU_TS;
    HcclChannelDesc good = to_other(), list[2];
    ChannelHandle made[2];
    if (is_a3()) good.channelProtocol = COMM_PROTOCOL_HCCS;
#define REFUSED(change) list[0] = good, list[0].change; EXPECT(HcclChannelAcquire(comm, engine, list, 1, made), PARA)
    REFUSED(header.magicWord = 0);
    EXPECT(HcclChannelAcquire(comm, engine, &good, 0, made), PARA);
    if (release() >= 900) { REFUSED(notifyNum = 65); }
    if (!is_950()) {
        REFUSED(remoteRank = rank);
        REFUSED(channelProtocol = COMM_PROTOCOL_PCIE);
        if (release() < 901) { REFUSED(channelProtocol = COMM_PROTOCOL_SIO); }
        EXPECT(HcclChannelAcquire(comm, COMM_ENGINE_AIV, &good, 1, made), release() < 902 ? PARA : 0);
    } else {
        EXPECT(HcclChannelAcquire(comm, CPU_TS, &good, 1, made), NOT_SUPPORT);
    }
    ChannelHandle channel = acquire(engine, good);
    list[0] = list[1] = good;
    EXPECT(HcclChannelAcquire(comm, engine, list, 2, made), is_950() ? 0 : PARA);
    MUST(is_950() && (made[0] != channel || made[1] == channel));
    /* A hit needs no peer, and keeps its notifies. */
    good.notifyNum = 3;
    MUST(rank == 0 && acquire(engine, good) != channel);
    if (is_a2()) EXPECT(RECORD(on_stream(0), channel, 2), INTERNAL);
    MUST(buffer(channel) == buffer(0));
}

static void ranks_disagree(void) {
    HcclChannelDesc description = to_other();
    ChannelHandle channel = 0;
    description.notifyNum += given("notifies") ? rank : 0;
    MUST(!HcclChannelAcquire(comm, given("engine") && rank ? AICPU_TS : CPU_TS, &description, 1, &channel));
}

static void without_endpoints(void) {
    HcclChannelDesc description = to_other();
    ChannelHandle channel = 0;
    MUST(EndpointDescInit(&description.remoteEndpoint, 1));
    EXPECT(HcclChannelAcquire(comm, AICPU_TS, &description, 1, &channel), PARA);
}

/* Each rank reads a small block of the other's through the mapping. */
static void registered(void) {
    int32_t *own = input(5), *copy = output(4);
    CommMem memory = {COMM_MEM_TYPE_DEVICE, own + 1, 16}, *blocks = NULL;
    HcclMemHandle handle = NULL, again = NULL;
    HcclChannelDesc description = describe(rank ^ 1, is_950() ? COMM_PROTOCOL_UB_MEM : COMM_PROTOCOL_RESERVED);
    uint32_t count = 0;
    char **tags = NULL;
    MUST(HcclCommMemReg(comm, "flags", &memory, &handle));
    EXPECT(HcclCommMemReg(comm, "flags", &memory, &again), is_950() ? PARA : 0);
    MUST(!is_950() && again != handle);
    EXPECT(HcclCommMemReg(comm, "", &memory, &again), PARA);
    description.memHandles = &handle, description.memHandleNum = 1;
    MUST(HcclChannelGetRemoteMems(comm, acquire(COMM_ENGINE_AIV, description), &count, &blocks, &tags));
    EXPECT(count, is_950() && release() >= 901 ? 2 : 1);
    MUST(strcmp(tags[count - 1], is_950() ? "flags" : "HcclBuffer") || blocks[count - 1].size != 16);
    MUST(aclrtMemcpyAsync(copy, 16, blocks[count - 1].addr, 16, ACL_MEMCPY_DEVICE_TO_DEVICE, stream));
    finish();
    HOLDS(copy, 4, value(rank ^ 1, i + 1));
    meet();
    MUST(given("freed") && aclrtFree(own));
}

static void operators_spoil_the_buffer(void) {
    int32_t *own = buffer(0), kept = 7;
    size_t places[] = {0, MB / 4 - 1, MB / 4, MB / 2 - 1};
    for (int at = 0; at < 4; ++at) put(own + places[at], &kept, 4);
    MUST(given("unordered") && aclrtMemsetAsync(own + MB / 8, 4, 0, 4, new_stream()));
    warm_up();
    for (int at = 0; at < 4; ++at) HOLDS(own + places[at], 1, (int32_t)0xCDCDCDCD);
    MUST(aclrtSynchronizeDevice());
}

/* Messages are a queue, not flags, and the caller waits. */
static void host_card(void) {
    ChannelHandle channel = acquire(COMM_ENGINE_CPU, describe(rank ^ 1, COMM_PROTOCOL_ROCE));
    uint32_t patience = release() < 902 ? 60000 : 60;
    EXPECT(HcommChannelNotifyWaitOnThread(0, channel, 0, release() < 902 ? 200 : 0), HCCL_E_TIMEOUT);
    EXPECT(RECORD(0, channel, 2), PARA);
    meet();
    MUST(RECORD(0, channel, 0) || RECORD(0, channel, 0) || RECORD(0, channel, 1));
    for (int turn = 0; turn < 2; ++turn) MUST(HcommChannelNotifyWaitOnThread(0, channel, 0, patience));
    EXPECT(HcommChannelNotifyWaitOnThread(0, channel, 0, patience), HCCL_E_NETWORK);
}

int main(int argc, char **argv) {
    CASE(2, threads);
    CASE(2, contexts);
    CASE(2, copy_past_a_context);
    CASE(2, silent_successes);
    CASE(2, channels);
    CASE(2, ranks_disagree);
    CASE(2, without_endpoints);
    CASE(2, registered);
    CASE(2, operators_spoil_the_buffer);
    CASE(2, host_card);
    return 2;
}
