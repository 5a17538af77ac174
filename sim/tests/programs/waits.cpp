// Rank 1 waits in each way for rank 0, which is late by the argument's milliseconds and until it has seen all of
// rank 1's threads asleep. A line for each wait gives its seconds, its seconds of CPU, how often it woke, and its name.
#include <glob.h>
#include <sys/resource.h>

#include <chrono>
#include <fstream>
#include <string>

#include "check.h"
#include "children.h"
#include "hccl/hccl.h"
#include "kernel_operator.h"
#include "shmem.h"

struct Shared {
    pthread_barrier_t barrier;
    pid_t waiter;
    HcclRootInfo root;
    aclshmemx_uniqueid_t id;
};

static Shared *shared;
static int rank, lateness;
static aclrtStream stream;

__global__ __aicore__ void await_flag(__gm__ int32_t *flag) {
    do dcci(flag, SINGLE_CACHE_LINE);
    while (*static_cast<volatile __gm__ int32_t *>(flag) == 0);
}

static double now() { return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count(); }

static double cpu_seconds(const rusage &used) {
    return used.ru_utime.tv_sec + used.ru_stime.tv_sec + (used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
}

// A thread that spins or yields is never in this state, however little of a CPU it gets.
static bool is_asleep(pid_t process) {
    glob_t threads;
    MUST(glob(("/proc/" + std::to_string(process) + "/task/*/stat").c_str(), 0, nullptr, &threads));
    bool all = true;
    for (size_t index = 0; index < threads.gl_pathc; index++) {
        std::string line;
        std::getline(std::ifstream(threads.gl_pathv[index]), line);
        all = all && line.find(") S ") != std::string::npos;
    }
    globfree(&threads);
    return all;
}

static void be_late(const char *name) {
    usleep(lateness * 1000);
    for (int looks = 0, in_a_row = 0; in_a_row < 3; looks++) {
        in_a_row = is_asleep(shared->waiter) ? in_a_row + 1 : 0;
        if (looks == 5000) fprintf(stderr, "%s never sleeps\n", name), exit(3);
        usleep(5000);
    }
}

template <class Call> static void wait_in(const char *name, Call call) {
    rusage before, after;
    pthread_barrier_wait(&shared->barrier);
    if (rank == 0) be_late(name);
    const double began = now();
    MUST(getrusage(RUSAGE_SELF, &before));
    call();
    MUST(getrusage(RUSAGE_SELF, &after));
    const double cpu = cpu_seconds(after) - cpu_seconds(before);
    if (rank == 1) printf("%f %f %ld %s\n", now() - began, cpu, after.ru_nvcsw - before.ru_nvcsw, name);
}

static void in_hccl() {
    HcclComm comm;
    void *data = new_memory(4);
    const auto all_reduce = [&] {
        MUST(HcclAllReduce(data, data, 1, HCCL_DATA_TYPE_INT32, HCCL_REDUCE_SUM, comm, stream));
        MUST(aclrtSynchronizeStream(stream));
    };
    MUST(rank == 0 && HcclGetRootInfo(&shared->root));
    wait_in("creating a communicator", [&] { MUST(HcclCommInitRootInfo(2, &shared->root, rank, &comm)); });
    wait_in("the first collective, which connects", all_reduce);
    wait_in("a synchronize behind a collective", all_reduce);
    MUST(HcclCommDestroy(comm) || aclrtFree(data));
}

static void in_shmem() {
    static aclshmemx_init_attr_t attributes;
    attributes.option_attr = {(1 << 16) + 24, ACLSHMEM_DATA_OP_MTE, 120, 120, 120, 0};
    MUST(rank == 0 && aclshmemx_get_uniqueid(&shared->id));
    wait_in("starting SHMEM", [] {
        MUST(aclshmemx_set_attr_uniqueid_args(rank, 2, 2 << 20, &shared->id, &attributes));
        MUST(aclshmemx_init_attr(ACLSHMEMX_INIT_WITH_UNIQUEID, &attributes));
    });
    int32_t *signal = static_cast<int32_t *>(aclshmem_calloc(1, 256)), *flag = signal + 32;
    wait_in("a SHMEM barrier", [] {
        aclshmemx_barrier_all_on_stream(stream);
        MUST(aclrtSynchronizeStream(stream));
    });
    wait_in("a SHMEM signal wait", [&] {
        if (rank == 0) aclshmemx_signal_op_on_stream(signal, 1, ACLSHMEM_SIGNAL_SET, 1, stream);
        if (rank == 1) aclshmemx_signal_wait_until_on_stream(signal, ACLSHMEM_CMP_EQ, 1, stream);
        MUST(aclrtSynchronizeStream(stream));
    });
    wait_in("a kernel that spins on a flag", [&] {
        if (rank == 0) aclshmemx_signal_op_on_stream(flag, 1, ACLSHMEM_SIGNAL_SET, 1, stream);
        if (rank == 1) await_flag<<<1, nullptr, stream>>>(flag);
        MUST(aclrtSynchronizeStream(stream));
    });
    aclshmem_barrier_all();
    aclshmem_free(signal);
    MUST(aclshmem_finalize());
}

int main(int argc, char **argv) {
    EXPECT(argc, 2);
    lateness = atoi(argv[1]);
    shared = static_cast<Shared *>(new_shared_memory(sizeof *shared));
    init_shared_barrier(&shared->barrier, 2);
    rank = fork_children(2);
    if (rank == 1) shared->waiter = getpid();
    MUST(aclInit(nullptr) || aclrtSetDevice(rank));
    stream = new_stream();
    in_hccl();
    in_shmem();
    return aclrtDestroyStream(stream) || aclrtResetDevice(rank) || aclFinalize();
}
