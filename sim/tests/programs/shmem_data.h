/* PEs as child processes, for the cases of SHMEM's host data plane. */
#include <dlfcn.h>

#include <vector>

#include "check.h"
#include "children.h"
#include "shmem.h"

#pragma weak aclshmemx_quiet_on_stream

constexpr int FAULT = 507035, STILL_BUSY = 507046;
constexpr int SET = ACLSHMEM_SIGNAL_SET, ADD = ACLSHMEM_SIGNAL_ADD;
constexpr int EQ = ACLSHMEM_CMP_EQ, GE = ACLSHMEM_CMP_GE;

static int me, pes, next, previous, engines, release;
static bool mended;
static aclrtStream library, first, second;

static struct Shared {
    pthread_barrier_t barrier;
    aclshmemx_uniqueid_t id;
} *shared;

/* Borrows a lambda. Hundreds of `std::function`s take seconds to compile. */
struct Action {
    const void *lambda;
    void (*run)(const void *);
    template <typename F> Action(const F &f) : lambda(&f), run([](const void *it) { (*static_cast<const F *>(it))(); }) {}
    void operator()() const { run(lambda); }
};

/* Orders the hosts, with no call that the simulator sees. */
static inline void meet() { pthread_barrier_wait(&shared->barrier); }

static inline void finish(aclrtStream stream) { MUST(aclrtSynchronizeStream(stream)); }

template <typename T> static void store(T *device, const std::vector<T> &values) {
    size_t bytes = values.size() * sizeof(T);
    MUST(aclrtMemcpy(device, bytes, values.data(), bytes, ACL_MEMCPY_HOST_TO_DEVICE));
}

template <typename T> static std::vector<T> load(const T *device, size_t count) {
    std::vector<T> values(count);
    MUST(aclrtMemcpy(values.data(), count * sizeof(T), device, count * sizeof(T), ACL_MEMCPY_DEVICE_TO_HOST));
    return values;
}

template <typename T> static T load(const T *device) { return load(device, 1)[0]; }

template <typename T> static T *on_device(const std::vector<T> &values) {
    T *device = static_cast<T *>(new_memory(values.size() * sizeof(T)));
    store(device, values);
    return device;
}

/* Collective. Every PE has its values when it returns. */
template <typename T> static T *symmetric(const std::vector<T> &values) {
    T *device = static_cast<T *>(aclshmem_malloc(values.size() * sizeof(T)));
    EXPECT(device != nullptr, true);
    store(device, values);
    meet();
    return device;
}

static inline int32_t *words(int32_t value = 0) { return symmetric(std::vector<int32_t>(64, value)); }

static inline bool is_busy(aclrtStream stream) {
    aclrtStreamStatus status;
    MUST(aclrtStreamQuery(stream, &status));
    return status == ACL_STREAM_STATUS_NOT_READY;
}

static inline void open_gate(aclrtEvent gate) { MUST(aclrtRecordEvent(gate, new_stream())); }

[[noreturn]] static inline void run_pe(void (*test)()) {
    alarm(120);
    next = (me + 1) % pes, previous = (me + pes - 1) % pes;
    MUST(aclInit(nullptr));
    MUST(aclrtSetDevice(me));
    if (me == 0) MUST(aclshmemx_get_uniqueid(&shared->id));
    meet();
    static aclshmemx_uniqueid_t id = shared->id;
    static aclshmemx_init_attr_t attributes;
    MUST(aclshmemx_set_attr_uniqueid_args(me, pes, 4 << 20, &id, &attributes));
    attributes.option_attr.data_op_engine_type = static_cast<data_op_engine_type_t>(engines);
    MUST(aclshmemx_init_attr(ACLSHMEMX_INIT_WITH_UNIQUEID, &attributes));
    library = *static_cast<aclrtStream *>(dlsym(RTLD_DEFAULT, "g_state_host"));
    first = new_stream(), second = new_stream();
    test();
    MUST(aclrtSynchronizeDevice());
    meet();
    MUST(aclshmem_finalize());
    exit(0);
}

/* The arguments are the case, the PEs, the engines, SHMEM's release, and perhaps `mended`. */
static inline int run_pes(int argc, char **argv, void (*test)()) {
    pes = atoi(argv[2]), engines = atoi(argv[3]), release = atoi(argv[4]), mended = argc > 5;
    shared = static_cast<Shared *>(new_shared_memory(sizeof(Shared)));
    init_shared_barrier(&shared->barrier, pes);
    me = fork_children(pes);
    run_pe(test);
}

#define CASE(name) if (argc > 4 && strcmp(argv[1], #name) == 0) return run_pes(argc, argv, name)
