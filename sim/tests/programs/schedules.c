/* Prints a sum that depends on the order of its terms, after each of a few all-reduces on three ranks. */
#include <pthread.h>

#include "check.h"
#include "hccl/hccl.h"

enum { RANKS = 3, ROUNDS = 12 };

static HcclComm comms[RANKS];
static float sums[RANKS][ROUNDS];

static void *rank_main(void *argument) {
    const int rank = (int)(intptr_t)argument;
    const float terms[RANKS] = {1e8f, 1, -1e8f};
    MUST(aclrtSetDevice(rank));
    float *data = new_memory(sizeof *data);
    aclrtStream stream = new_stream();
    for (int round = 0; round < ROUNDS; ++round) {
        MUST(aclrtMemcpy(data, sizeof *data, &terms[rank], sizeof *data, ACL_MEMCPY_HOST_TO_DEVICE));
        MUST(HcclAllReduce(data, data, 1, HCCL_DATA_TYPE_FP32, HCCL_REDUCE_SUM, comms[rank], stream));
        MUST(aclrtSynchronizeStream(stream));
        MUST(aclrtMemcpy(&sums[rank][round], sizeof *data, data, sizeof *data, ACL_MEMCPY_DEVICE_TO_HOST));
    }
    return NULL;
}

int main(int argc, char **argv) {
    pthread_t ranks[RANKS];
    int32_t devices[RANKS] = {0, 1, 2};
    HcclConfigValue level = {.value = argc > 1 && strcmp(argv[1], "deterministic") == 0};
    MUST(aclInit(NULL) || aclrtSetDevice(0) || HcclCommInitAll(RANKS, devices, comms) || HcclSetConfig(HCCL_DETERMINISTIC, level));
    for (intptr_t rank = 0; rank < RANKS; ++rank) MUST(pthread_create(&ranks[rank], NULL, rank_main, (void *)rank));
    for (int rank = 0; rank < RANKS; ++rank) MUST(pthread_join(ranks[rank], NULL));
    for (int round = 0; round < ROUNDS; ++round) {
        EXPECT(sums[0][round] == sums[1][round] && sums[0][round] == sums[2][round], 1);
        fprintf(stderr, "%g", sums[0][round]);
    }
    return 0;
}
