/* Sums floats over the ranks, with MPI and with HCCL in turn, and checks every result. Its arguments are the count, the
 * rounds to warm up and the rounds to time, and "alone" leaves MPI's out. Rank 0 prints the slowest rank's seconds. */
#define _GNU_SOURCE
#include <mpi.h>
#include <sched.h>

#include "check.h"
#include "hccl/hccl.h"

static int rank, size, count;
static size_t bytes;
static float *input, *output, *device_input, *device_output;
static HcclComm comm;
static aclrtStream stream;

/* Small integers, so that their sum is exact in any order. */
static float term(int of, int index) { return (float)((of + 1) * (index % 1021 + 1)); }

/* Under this name the checker does not wrap it, which would slow it. */
static void with_mpi(void) { MUST(PMPI_Allreduce(input, output, count, MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD)); }

static void with_hccl(void) {
    MUST(HcclAllReduce(device_input, device_output, count, HCCL_DATA_TYPE_FP32, HCCL_REDUCE_SUM, comm, stream));
    MUST(aclrtSynchronizeStream(stream));
}

/* No rank is inside MPI, where it spins, until its own part of HCCL's round is over. */
static double timed(void (*all_reduce)(void)) {
    MUST(MPI_Barrier(MPI_COMM_WORLD));
    double seconds = MPI_Wtime();
    all_reduce();
    seconds = MPI_Wtime() - seconds;
    MUST(MPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD));
    return seconds;
}

static void verify(void) {
    for (int index = 0; index < count; index++) EXPECT(output[index] == term(0, index) * (size * (size + 1) / 2), 1);
}

/* The process's memory in bytes, with each shared page divided among those who map it. */
static double memory(void) {
    char line[256];
    double kibibytes = 0;
    FILE *file = fopen("/proc/self/smaps_rollup", "r");
    EXPECT(file != NULL, 1);
    while (fgets(line, sizeof line, file) && sscanf(line, "Pss: %lf", &kibibytes) != 1) {}
    MUST(fclose(file) || kibibytes == 0);
    return kibibytes * 1024;
}

static void start(void) {
    HcclRootInfo root;
    MUST(MPI_Init(NULL, NULL) || MPI_Comm_rank(MPI_COMM_WORLD, &rank) || MPI_Comm_size(MPI_COMM_WORLD, &size));
    MUST(aclInit(NULL) || aclrtSetDevice(rank) || (rank == 0 && HcclGetRootInfo(&root)));
    MUST(MPI_Bcast(&root, sizeof root, MPI_BYTE, 0, MPI_COMM_WORLD) || HcclCommInitRootInfo(size, &root, rank, &comm));
    stream = new_stream();
    input = malloc(bytes), output = malloc(bytes), device_input = new_memory(bytes), device_output = new_memory(bytes);
    for (int index = 0; index < count; index++) input[index] = term(rank, index);
    MUST(aclrtMemcpy(device_input, bytes, input, bytes, ACL_MEMCPY_HOST_TO_DEVICE));
}

int main(int argc, char **argv) {
    EXPECT(argc >= 4, 1);
    count = atoi(argv[1]), bytes = count * sizeof(float);
    start();
    for (int round = -atoi(argv[2]); round < atoi(argv[3]); round++) {
        if (argc == 4) {
            memset(output, 0, bytes);
            double seconds = timed(with_mpi);
            verify();
            if (rank == 0 && round >= 0) printf("mpi %.9f\n", seconds);
        }
        MUST(aclrtMemset(device_output, bytes, 0, bytes));
        double seconds = timed(with_hccl);
        MUST(aclrtMemcpy(output, bytes, device_output, bytes, ACL_MEMCPY_DEVICE_TO_HOST));
        verify();
        if (rank == 0 && round >= 0) printf("hccl %.9f\n", seconds);
    }
    cpu_set_t cores;
    double held = memory();
    MUST(sched_getaffinity(0, sizeof cores, &cores));
    MUST(MPI_Allreduce(MPI_IN_PLACE, &held, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD));
    if (rank == 0) printf("cores %d\nmemory %.0f\n", CPU_COUNT(&cores), held);
    MUST(HcclCommDestroy(comm) || aclrtFree(device_input) || aclrtFree(device_output) || aclrtDestroyStream(stream));
    return aclrtResetDevice(rank) || aclFinalize() || MPI_Finalize();
}
