/* PEs as child processes that meet on a loopback port, for the cases of SHMEM's control plane. */
#include <arpa/inet.h>
#include <fcntl.h>

#include "check.h"
#include "children.h"
#include "shmem.h"

extern aclshmem_device_host_state_t g_state;
extern aclshmem_host_state_t g_state_host;

constexpr int RELEASE = ASCEND_SHMEM_RELEASE;
constexpr size_t KB = 1 << 10, MB = 1 << 20, GB = 1 << 30;
/* What init takes from the heap. */
constexpr size_t TAKEN = (RELEASE >= 103 ? 512 : 0) + 5 * MB + 128 * KB;
constexpr aclshmemx_bootstrap_t BY_PORT = ACLSHMEMX_INIT_WITH_DEFAULT, BY_ID = ACLSHMEMX_INIT_WITH_UNIQUEID;

static int me, pes, port;
/* The case's arguments. */
static char **given;
static aclshmemx_init_attr_t attributes;

static struct Shared {
    pthread_barrier_t barrier;
    aclshmemx_uniqueid_t id;
    char message[8];
} *shared;

/* Orders the hosts, with no call that the simulator sees. */
static inline void meet() { pthread_barrier_wait(&shared->barrier); }

static inline bool is(const char *word) { return given[0] != nullptr && strcmp(given[0], word) == 0; }

/* Others can share the port until one of them listens. */
static inline int bind_loopback(int *number) {
    int fd = socket(AF_INET, SOCK_STREAM, 0), on = 1;
    sockaddr_in address = {AF_INET, htons(*number), {htonl(INADDR_LOOPBACK)}, {}};
    socklen_t length = sizeof address;
    MUST(setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on));
    MUST(bind(fd, reinterpret_cast<sockaddr *>(&address), length));
    MUST(getsockname(fd, reinterpret_cast<sockaddr *>(&address), &length));
    *number = ntohs(address.sin_port);
    return fd;
}

static inline void set_variable(const char *name, const char *format, int first, int second = 0) {
    char text[64];
    snprintf(text, sizeof text, format, first, second);
    MUST(setenv(name, text, 1));
}

static inline void set_url(const char *format, int number = port) { snprintf(attributes.ip_port, 64, format, number); }

static inline void set_engines(int bits) { memcpy(&attributes.option_attr.data_op_engine_type, &bits, sizeof bits); }

static inline int init(aclshmemx_bootstrap_t mode = BY_PORT) { return aclshmemx_init_attr(mode, &attributes); }

static inline void share_id(int maker = 0) {
    meet();
    if (me == maker) MUST(aclshmemx_get_uniqueid(&shared->id));
    meet();
    MUST(aclshmemx_set_attr_uniqueid_args(me, pes, 2 * MB, &shared->id, &attributes));
}

static inline void finalize() {
    meet();
    MUST(aclshmem_finalize());
    meet();
}

static inline char *allocate(size_t bytes) { return static_cast<char *>(aclshmem_malloc(bytes)); }

static inline long offset(void *address) { return static_cast<char *>(address) - static_cast<char *>(g_state.heap_base); }

static inline int try_load(void *device, unsigned char *byte) {
    return aclrtMemcpy(byte, 1, device, 1, ACL_MEMCPY_DEVICE_TO_HOST);
}

static inline int load(void *device) {
    unsigned char byte;
    MUST(try_load(device, &byte));
    return byte;
}

[[noreturn]] static inline void run_pe(void (*test)()) {
    alarm(100);
    MUST(aclInit(nullptr));
    MUST(aclrtSetDevice(me));
    attributes.my_pe = me, attributes.n_pes = pes, attributes.local_mem_size = 2 * MB;
    set_url("tcp://127.0.0.1:%d");
    test();
    exit(0);
}

/* The arguments are the case, the PEs, and the case's own. */
static inline int run_pes(char **argv, void (*test)()) {
    pes = atoi(argv[2]), given = argv + 3;
    bind_loopback(&port);
    set_variable("SHMEM_UID_SESSION_ID", "127.0.0.1:%d", port);
    shared = static_cast<Shared *>(new_shared_memory(sizeof(Shared)));
    init_shared_barrier(&shared->barrier, pes);
    me = fork_children(pes);
    run_pe(test);
}

#define CASE(name) if (argc > 2 && strcmp(argv[1], #name) == 0) return run_pes(argv, name)
