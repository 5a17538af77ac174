/* Communicators from the rank table at the case's argument. */
#include "communicators.h"

static char **more;

/* Then come the rank argument, the device, the code, and on success the rank and the size. */
static void gives(void) {
    HcclComm comm;
    MUST(aclrtSetDevice(atoi(more[1])));
    EXPECT(HcclCommInitClusterInfo(argument, atoi(more[0]), &comm), atoi(more[2]));
    if (atoi(more[2]) == 0) has_place(comm, atoi(more[3]), atoi(more[4]));
}

/* Then come the cards of the table's four ranks. */
static void use_it_again_and_again(uint32_t rank) {
    HcclComm comm, second;
    MUST(aclrtSetDevice(atoi(more[rank])));
    /* One that is never used is unknown to the peers. */
    for (uint32_t round = 0; round < rank; ++round) {
        MUST(HcclCommInitClusterInfo(argument, rank, &comm));
        MUST(HcclCommDestroy(comm));
    }
    for (int round = 0; round < 3; ++round) {
        MUST(HcclCommInitClusterInfo(argument, rank, &comm));
        has_name(comm, "hccl_world_group");
        has_place(comm, rank, 4);
        EXPECT(HcclCommInitClusterInfo(argument, rank, &second), is_950() ? HCCL_E_PARA : HCCL_E_UNAVAIL);
        EXPECT(HcclCommInitClusterInfoConfig(argument, rank, &config, &second), is_950() ? 0 : HCCL_E_UNAVAIL);
        if (is_950()) MUST(HcclCommDestroy(second));
        EXPECT(sum(comm, (1 << rank) + round), 15 + 4 * round);
        MUST(HcclCommDestroy(comm));
    }
}

static void four_ranks(void) {
    strcpy(config.hcclCommName, "second");
    on_ranks(4, use_it_again_and_again);
}

static void two_super_nodes_have_no_windows(void) {
    HcclComm comm;
    HcclCommSymWindow window;
    MUST(aclrtSetDevice(0));
    MUST(HcclCommInitClusterInfo(argument, 0, &comm));
    EXPECT(HcclCommSymWinRegister(comm, new_memory(8), 8, &window, 1), HCCL_E_NOT_SUPPORT);
}

int main(int argc, char **argv) {
    start(argc, argv);
    more = argv + 3;
    RUN(gives);
    RUN(four_ranks);
    RUN(two_super_nodes_have_no_windows);
    return 2;
}
