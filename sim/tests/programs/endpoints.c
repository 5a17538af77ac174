/* The stand-alone calls on the host. Each release has a build of its own. */
#define _GNU_SOURCE
#include "endpoints.h"

HcommResult HcommChannelGetNotifyNum(ChannelHandle channel, uint32_t *count);

static Side a, b;

static void open_both(CommEngine engine, CommProtocol protocol) {
    open_side(&b, 1, engine, protocol);
    open_side(&a, 0, engine, protocol);
}

static void endpoints_need_a_protocol_of_their_location(void) {
    EndpointHandle endpoint;
    EndpointDesc description = address_of(0, COMM_PROTOCOL_ROCE, true);
    EXPECT(HcommEndpointCreate(&description, &endpoint), HCCL_E_RUNTIME);
    MUST(aclrtSetDevice(0));
    EXPECT(HcommEndpointCreate(NULL, &endpoint), HCCL_E_PTR);
    const struct {
        CommProtocol protocol;
        bool on_host, exists;
    } kinds[] = {{COMM_PROTOCOL_ROCE, true, true},    {COMM_PROTOCOL_UB_CTP, false, true}, {COMM_PROTOCOL_UB_MEM, false, true},
                 {COMM_PROTOCOL_UB_CTP, true, !OLD},  {COMM_PROTOCOL_ROCE, false, !OLD},   {COMM_PROTOCOL_UB_RTP, false, NEW},
                 {COMM_PROTOCOL_UB_MEM, true, false}, {COMM_PROTOCOL_SIO, false, false}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; ++i) {
        description = address_of(0, kinds[i].protocol, kinds[i].on_host);
        EXPECT(HcommEndpointCreate(&description, &endpoint), kinds[i].exists ? 0 : HCCL_E_PARA);
        EXPECT(HcommEndpointDestroy(endpoint), kinds[i].exists ? 0 : HCCL_E_NOT_FOUND);
    }
    description = address_of(0, COMM_PROTOCOL_UB_CTP, false);
    description.commAddr.type = COMM_ADDR_TYPE_ID;
    EXPECT(HcommEndpointCreate(&description, &endpoint), HCCL_E_NOT_SUPPORT);
}

static void a_repeated_registration_differs_by_release(void) {
    open_side(&a, 0, COMM_ENGINE_AICPU_TS, COMM_PROTOCOL_UB_CTP);
    HcommMemHandle again = NULL;
    CommMem part = a.memory;
    part.size = 0;
    EXPECT(HcommMemReg(a.endpoint, "", &part, &again), HCCL_E_PARA);
    EXPECT(HcommMemReg(&a, "", &a.memory, &again), HCCL_E_NOT_FOUND);
    EXPECT(HcommMemReg(a.endpoint, "", &a.memory, &again), OLD ? HCCL_E_AGAIN : 0);
    EXPECT(again == a.registration, !NEW);
    EXPECT(HcommMemUnreg(a.endpoint, again), OLD ? HCCL_E_AGAIN : 0);
    part.size = 8;
    EXPECT(HcommMemReg(a.endpoint, "", &part, &again), OLD ? HCCL_E_INTERNAL : 0);
    if (!OLD) {
        Descriptor descriptor = export_memory(a.endpoint, again);
        MUST(HcommMemImport(a.endpoint, descriptor.bytes, descriptor.length, &part));
        EXPECT(part.size, NEW ? 8 : BYTES);
        MUST(HcommMemUnimport(a.endpoint, descriptor.bytes, descriptor.length));
        MUST(HcommMemUnreg(a.endpoint, again));
    }
    close_side(&a);
}

static void imports_are_counted_and_descriptors_borrowed(void) {
    open_both(COMM_ENGINE_CPU, COMM_PROTOCOL_ROCE);
    CommMem host = {COMM_MEM_TYPE_HOST, NULL, 64}, imported;
    HcommMemHandle registration;
    void *lent;
    MUST(aclrtMallocHost(&host.addr, host.size));
    MUST(HcommMemReg(b.endpoint, "host", &host, &registration));
    Descriptor descriptor = export_memory(b.endpoint, registration);
    const char *bytes = descriptor.bytes;
    MUST(HcommMemExport(b.endpoint, registration, &lent, &descriptor.length));
    MUST(memcmp(lent, bytes, descriptor.length));
    MUST(HcommMemImport(a.endpoint, bytes, descriptor.length, &imported));
    EXPECT(imported.addr == host.addr && imported.size == 64 && imported.type != COMM_MEM_TYPE_HOST, true);
    EXPECT(HcommMemImport(a.endpoint, bytes, descriptor.length, &imported), HCCL_E_AGAIN);
    EXPECT(HcommMemUnimport(a.endpoint, bytes, descriptor.length), HCCL_E_AGAIN);
    MUST(HcommMemUnimport(a.endpoint, bytes, descriptor.length));
    EXPECT(HcommMemUnimport(a.endpoint, bytes, descriptor.length), HCCL_E_NOT_FOUND);
    if (NEW) EXPECT(HcommMemImport(a.endpoint, bytes, 100, &imported), HCCL_E_INTERNAL);
    MUST(HcommMemUnreg(b.endpoint, registration));
    EXPECT(memcmp(lent, bytes, descriptor.length) != 0, true);
    close_side(&a), close_side(&b);
}

static void requests_are_refused(void) {
    open_side(&a, 0, COMM_ENGINE_CPU, COMM_PROTOCOL_ROCE);
    const Side good = a;
#define REFUSED(change, code) do { change; EXPECT(create(&a), code); a = good; } while (0)
    REFUSED(memset(&a.request, 0, sizeof a.request), HCCL_E_PARA);
    REFUSED(a.engine = COMM_ENGINE_CPU_TS, HCCL_E_NOT_SUPPORT);
    REFUSED(a.engine = COMM_ENGINE_RESERVED, HCCL_E_NOT_FOUND);
    REFUSED(a.engine = COMM_ENGINE_CCU, HCCL_E_PTR);
    REFUSED(a.request.remoteEndpoint.protocol = COMM_PROTOCOL_UBOE, HCCL_E_NOT_SUPPORT);
    REFUSED((a.request.exchangeAllMems = false, a.request.memHandles = NULL), HCCL_E_PTR);
    /* 9.0 asks for a socket first. */
    REFUSED(a.request.remoteEndpoint.commAddr.type = COMM_ADDR_TYPE_ID, OLD ? HCCL_E_PTR : HCCL_E_NOT_SUPPORT);
    if (OLD) return;
    open_side(&b, 1, COMM_ENGINE_AICPU_TS, COMM_PROTOCOL_ROCE);
    b.request.notifyNum = 2;
    EXPECT(create(&b), HCCL_E_PARA);
    b.engine = COMM_ENGINE_CPU;
    EXPECT(create(&b), HCCL_E_INTERNAL);
}

/* Not in 9.1. 9.0 needs a socket. */
static void only_polling_on_both_ends_connects(void) {
    const int32_t ready = OLD ? 3 : 0;
    open_both(COMM_ENGINE_CPU, COMM_PROTOCOL_ROCE);
    if (OLD) a.request.socket = b.request.socket = &a;
    MUST(create(&a) || create(&b));
    for (int i = 0; i < 10; ++i) EXPECT(status_of(&a), OLD ? 0 : 1);
    EXPECT(status_of(&b), OLD ? 0 : 1);
    for (int i = 0; i < 10; ++i) EXPECT(status_of(&a), 1);
    EXPECT(status_of(&b), 1);
    EXPECT(status_of(&a), ready);
    close_side(&a);
    EXPECT(status_of(&b), ready);
    int32_t status;
    EXPECT(HcommChannelGetStatus(&a.channel, 1, &status), OLD ? HCCL_E_NOT_FOUND : HCCL_E_INTERNAL);
    close_side(&b);
}

#if NEW
static int32_t outcome(void) {
    MUST(create(&a) || create(&b));
    for (int i = 0; i < 5; ++i) status_of(&a), status_of(&b);
    int32_t status = status_of(&a);
    EXPECT(status_of(&b), status);
    MUST(HcommChannelDestroy(&b.channel, 1));
    EXPECT(HcommChannelDestroy(&a.channel, 1), HCCL_E_NOT_FOUND);
    MUST(aclrtSetDevice(0));
    MUST(HcommChannelDestroy(&a.channel, 1));
    return status;
}

static void the_ends_must_match(void) {
    open_both(COMM_ENGINE_CPU, COMM_PROTOCOL_ROCE);
    const HcommChannelDesc good = b.request;
#define LEADS_TO(change, status) do { change; EXPECT(outcome(), status); b.request = good; } while (0)
    LEADS_TO(b.request.port = 60001, 0);
    LEADS_TO(b.request.port = 60002, 1);
    LEADS_TO(b.request.role = HCOMM_SOCKET_ROLE_SERVER, 1);
    LEADS_TO(b.request.channelName = "other", 1);
    LEADS_TO(b.request.notifyNum = 2, 2);
    LEADS_TO(a.request.role = b.request.role = HCOMM_SOCKET_ROLE_RESERVED, 0);
}

static void an_ai_cpus_channels_are_ready_together(void) {
    open_both(COMM_ENGINE_AICPU_TS, COMM_PROTOCOL_UB_CTP);
    HcommChannelDesc requests[2] = {a.request, a.request};
    ChannelHandle channels[2];
    int32_t statuses[2];
    requests[1].channelName = "unanswered";
    MUST(HcommChannelCreate(a.endpoint, a.engine, requests, 2, channels));
    MUST(create(&b));
    for (int i = 0; i < 5; ++i) {
        status_of(&b);
        MUST(aclrtSetDevice(0));
        MUST(HcommChannelGetStatus(channels, 2, statuses));
        EXPECT(statuses[0] == 1 && statuses[1] == 1, true);
    }
    a.channel = channels[0];
    MUST(status_of(&a) || status_of(&b));
}

static void a_server_that_does_not_listen(void) {
    open_both(COMM_ENGINE_CPU, COMM_PROTOCOL_ROCE);
    a.request.exchangeAllMems = false;
    EXPECT(outcome(), 3);
}

static void open_a_channel(void) {
    open_side(&a, 0, COMM_ENGINE_CPU, COMM_PROTOCOL_ROCE);
    MUST(create(&a));
}

static void a_second_channel_on_one_socket(void) { open_a_channel(); EXPECT(create(&a), HCCL_E_TIMEOUT); }
static void the_endpoint_before_its_channel(void) { open_a_channel(); MUST(HcommEndpointDestroy(a.endpoint)); }
static void memory_before_its_channel(void) { open_a_channel(); MUST(HcommMemUnreg(a.endpoint, a.registration)); }
static void a_notify_too_early(void) { open_a_channel(); EXPECT(HcommChannelNotifyRecordOnThread(0, a.channel, 0) != 0, true); }
#endif

/* Two channels in one call, on two ports, which the sides list in opposite orders. */
static void signal_each_other(int index) {
    Side side;
    ChannelHandle channels[2];
    int32_t statuses[2];
    uint32_t count = 0;
    open_side(&side, index, COMM_ENGINE_CPU, COMM_PROTOCOL_ROCE);
    HcommChannelDesc requests[2] = {side.request, side.request};
    requests[index].port = 7000;
    MUST(HcommChannelCreate(side.endpoint, side.engine, requests, 2, channels));
    /* In 9.1 they are connected by now. */
    do MUST(HcommChannelGetStatus(channels, 2, statuses));
    while (NEW && (statuses[0] == 1 || statuses[1] == 1) && !usleep(1000));
    MUST(statuses[0] || statuses[1]);
    MUST(HcommChannelGetNotifyNum(channels[0], &count));
    EXPECT(count, 3);
    MUST(HcommChannelNotifyRecordOnThread(0, channels[0], index + 1));
    MUST(HcommChannelNotifyWaitOnThread(0, channels[1], 2 - index, 100000));
    if (!NEW) EXPECT(HcommChannelNotifyWaitOnThread(0, channels[0], 0, 1), HCCL_E_TIMEOUT);
    meet(&side);
    MUST(HcommChannelDestroy(channels, 2));
    close_side(&side);
}

static void threads_belong_to_their_device(void) {
    ThreadHandle threads[2];
    uint32_t notifies[] = {64, 65};
    EXPECT(HcommThreadAlloc(COMM_ENGINE_CPU_TS, 1, notifies, threads), HCCL_E_RUNTIME);
    MUST(aclrtSetDevice(0));
    EXPECT(HcommThreadAlloc(COMM_ENGINE_AIV, 1, notifies, threads), HCCL_E_PARA);
    EXPECT(HcommThreadAlloc(COMM_ENGINE_CPU_TS, 1001, notifies, threads), HCCL_E_PARA);
    EXPECT(HcommThreadAlloc(COMM_ENGINE_CPU_TS, 1, notifies + 1, threads), HCCL_E_PARA);
    MUST(HcommThreadAlloc(COMM_ENGINE_AICPU_TS, 2, notifies, threads));
    EXPECT(HcommThreadFree(NULL, 1), OLD ? HCCL_E_PARA : HCCL_E_PTR);
    MUST(HcommThreadFree(threads + 1, 1));
    MUST(aclrtSetDevice(1));
    if (!OLD) EXPECT(HcommThreadFree(threads, 1), HCCL_E_NOT_FOUND);
    MUST(aclrtSetDevice(0));
    /* It frees the first, and stops at the second. */
    EXPECT(HcommThreadFree(threads, 2), HCCL_E_NOT_FOUND);
    EXPECT(HcommThreadFree(threads, 1), HCCL_E_NOT_FOUND);
}

static void a_busy_thread(void) {
    ThreadHandle thread;
    MUST(aclrtSetDevice(0));
    MUST(HcommThreadAlloc(COMM_ENGINE_CPU_TS, 1, &(uint32_t){1}, &thread));
    for (int i = 0; i < 2; ++i) MUST(HcommThreadNotifyWaitOnThread(thread, 0, 100));
    MUST(HcommThreadFree(&thread, 1));
}

static void open_a(CommProtocol protocol) { open_side(&a, 0, COMM_ENGINE_AICPU_TS, protocol); }
static void freeing_registered_memory(void) { open_a(COMM_PROTOCOL_UB_CTP); MUST(aclrtFree(a.memory.addr)); }
static void the_endpoint_before_its_memory(void) { open_a(COMM_PROTOCOL_UB_CTP); MUST(HcommEndpointDestroy(a.endpoint)); }
static void a_channel_without_a_socket(void) { open_a(COMM_PROTOCOL_UB_CTP); EXPECT(create(&a), HCCL_E_PTR); }

static void an_export_that_does_nothing(void) {
    void *bytes = NULL;
    uint32_t length = 7;
    open_a(COMM_PROTOCOL_UB_MEM);
    MUST(HcommMemExport(a.endpoint, a.registration, &bytes, &length));
    EXPECT(bytes == NULL && length == 7, true);
}

static void a_corrupt_descriptor(void) {
    open_a(COMM_PROTOCOL_UB_CTP);
    Descriptor descriptor = export_memory(a.endpoint, a.registration);
    descriptor.bytes[9] ^= 1;
    EXPECT(HcommMemImport(a.endpoint, descriptor.bytes, descriptor.length, &a.memory), HCCL_E_PARA);
}

int main(int argc, char **argv) {
    if (argc > 2 && strcmp(argv[1], "signal_each_other") == 0) return on_both_sides(*argv[2] == 'p', signal_each_other), 0;
    MUST(aclInit(NULL));
    RUN(endpoints_need_a_protocol_of_their_location);
    RUN(a_repeated_registration_differs_by_release);
    RUN(imports_are_counted_and_descriptors_borrowed);
    RUN(requests_are_refused);
    RUN(only_polling_on_both_ends_connects);
    RUN(threads_belong_to_their_device);
    RUN(a_busy_thread);
    RUN(freeing_registered_memory);
    RUN(the_endpoint_before_its_memory);
    RUN(a_channel_without_a_socket);
    RUN(an_export_that_does_nothing);
    RUN(a_corrupt_descriptor);
#if NEW
    RUN(the_ends_must_match);
    RUN(an_ai_cpus_channels_are_ready_together);
    RUN(a_server_that_does_not_listen);
    RUN(a_second_channel_on_one_socket);
    RUN(the_endpoint_before_its_channel);
    RUN(memory_before_its_channel);
    RUN(a_notify_too_early);
#endif
    return 2;
}
