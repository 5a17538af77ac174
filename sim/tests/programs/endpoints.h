/* Stand-alone endpoints. Side s has device s and an address that ends with s + 1. */
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"
#include "hccl/hccl_types.h"
#include "hcomm/hcomm_primitives.h"
#include "hcomm/hcomm_res.h"

#define OLD (ASCEND_CANN_RELEASE < 901)
#define NEW (ASCEND_CANN_RELEASE > 901)
#define BYTES 256

typedef struct Side {
    int index;
    CommEngine engine;
    CommProtocol protocol;
    EndpointHandle endpoint;
    CommMem memory;
    HcommMemHandle registration;
    HcommChannelDesc request;
    ChannelHandle channel;
} Side;

typedef struct Descriptor {
    uint32_t length;
    char bytes[512];
} Descriptor;

static inline EndpointDesc address_of(int index, CommProtocol protocol, bool on_host) {
    EndpointDesc description;
    MUST(EndpointDescInit(&description, 1));
    description.protocol = protocol;
    description.loc.locType = on_host ? ENDPOINT_LOC_TYPE_HOST : ENDPOINT_LOC_TYPE_DEVICE;
    description.commAddr.type = protocol == COMM_PROTOCOL_ROCE ? COMM_ADDR_TYPE_IP_V4 : COMM_ADDR_TYPE_EID;
    const uint8_t start[] = {192, 0, 2, (uint8_t)(index + 1)};
    memcpy(description.commAddr.raws, start, sizeof start);
    return description;
}

/* With registered memory, and a request for a channel to the other side. */
static inline void open_side(Side *side, int index, CommEngine engine, CommProtocol protocol) {
    memset(side, 0, sizeof *side);
    side->index = index, side->engine = engine, side->protocol = protocol;
    MUST(aclrtSetDevice(index));
    EndpointDesc own = address_of(index, protocol, engine == COMM_ENGINE_CPU);
    MUST(HcommEndpointCreate(&own, &side->endpoint));
    side->memory.addr = new_memory(BYTES), side->memory.size = BYTES;
    MUST(HcommMemReg(side->endpoint, "data", &side->memory, &side->registration));
    MUST(HcommChannelDescInit(&side->request, 1));
    side->request.remoteEndpoint = address_of(!index, protocol, engine == COMM_ENGINE_CPU);
    side->request.notifyNum = 3;
    side->request.exchangeAllMems = true;
    side->request.memHandles = &side->registration, side->request.memHandleNum = 1;
    side->request.role = index ? HCOMM_SOCKET_ROLE_CLIENT : HCOMM_SOCKET_ROLE_SERVER;
}

static inline int create(Side *side) {
    MUST(aclrtSetDevice(side->index));
    return HcommChannelCreate(side->endpoint, side->engine, &side->request, 1, &side->channel);
}

static inline int32_t status_of(Side *side) {
    int32_t status = -1;
    MUST(aclrtSetDevice(side->index));
    int code = HcommChannelGetStatus(&side->channel, 1, &status);
    EXPECT(code, OLD && status != 3 ? HCCL_E_AGAIN : 0);
    return status;
}

/* From 9.1, while the peer does the same. */
static inline void connect_side(Side *side) {
    MUST(create(side));
    while (status_of(side) == 1) usleep(1000);
    MUST(status_of(side));
}

static inline Descriptor export_memory(EndpointHandle endpoint, HcommMemHandle registration) {
    Descriptor descriptor = {0, {0}};
    void *bytes;
    MUST(HcommMemExport(endpoint, registration, &bytes, &descriptor.length));
    memcpy(descriptor.bytes, bytes, descriptor.length);
    return descriptor;
}

static inline void close_side(Side *side) {
    MUST(aclrtSetDevice(side->index));
    if (side->channel) MUST(HcommChannelDestroy(&side->channel, 1));
    MUST(HcommMemUnreg(side->endpoint, side->registration));
    MUST(HcommEndpointDestroy(side->endpoint));
    MUST(aclrtFree(side->memory.addr));
}

static int wires[2];

/* Gives the peer these bytes, and takes its own instead. */
static inline void trade(const Side *side, void *bytes, size_t length) {
    EXPECT(send(wires[side->index], bytes, length, 0), length);
    EXPECT(recv(wires[side->index], bytes, length, MSG_WAITALL), length);
}

static inline void meet(const Side *side) {
    char byte = 0;
    trade(side, &byte, 1);
}

static inline void *second_side(void *body) {
    (*(void (**)(int))body)(1);
    return NULL;
}

/* Runs both sides. The runtime is not initialised yet. */
static inline void on_both_sides(bool as_processes, void (*body)(int index)) {
    MUST(socketpair(AF_UNIX, SOCK_STREAM, 0, wires));
    pid_t child = as_processes ? fork() : 1;
    MUST(aclInit(NULL));
    if (as_processes) {
        int status = 0;
        close(wires[child != 0]);
        body(child == 0);
        if (child) EXPECT(waitpid(child, &status, 0), child);
        exit(status != 0);
    }
    pthread_t thread;
    MUST(pthread_create(&thread, NULL, second_side, &body));
    body(0);
    MUST(pthread_join(thread, NULL));
}
