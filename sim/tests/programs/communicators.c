/* Root info, all of a process's devices, sub-communicators and groups. */
#include "communicators.h"

#include <sched.h>
#include <signal.h>

static uint32_t port(void) {
    uint32_t value;
    memcpy(&value, root.internal + 64, sizeof value);
    return value;
}

static void root_info_has_the_vendors_layout(void) {
    const char *identifier = root.internal + (is_950() ? 69 : 72);
    const char *prefix = is_950() ? "192.0.2.7_60000_3_" : "192.0.2.7%eth0_60000_3_";
    EXPECT(HcclGetRootInfo(&root), HCCL_E_RUNTIME);
    MUST(aclrtSetDevice(3));
    EXPECT(HcclGetRootInfo(NULL), HCCL_E_PTR);
    MUST(setenv("HCCL_IF_IP", "192.0.2.7", 1));
    memset(&root, 7, sizeof root);
    MUST(HcclGetRootInfo(&root));
    MUST(strcmp(root.internal, "192.0.2.7"));
    EXPECT(port(), 60000);
    EXPECT(root.internal[68], 1);
    MUST(strncmp(identifier, prefix, strlen(prefix)));
    EXPECT(root.internal[204], 7);
    HcclRootInfo first = root;
    for (uint32_t index = 1; index < 32; ++index) {
        MUST(HcclGetRootInfo(&root));
        EXPECT(port(), 60000 + index);
    }
    EXPECT(HcclGetRootInfo(&root), HCCL_E_UNAVAIL);
    MUST(setenv("HCCL_IF_BASE_PORT", "50000", 1));
    MUST(HcclGetRootInfo(&root));
    EXPECT(port(), 50003);
    MUST(setenv("HCCL_HOST_SOCKET_PORT_RANGE", "50003,40000-40009", 1));
    MUST(HcclGetRootInfo(&root));
    EXPECT(port(), 40000);
    root = first;
    has_name(join(1, 0), identifier);
}

static void ports_that_are_malformed_or_named_twice(void) {
    const char *names[] = {"HCCL_HOST_SOCKET_PORT_RANGE", "HCCL_NPU_SOCKET_PORT_RANGE"};
    const char *bad[] = {"10-20,20-30", "15,10-20", "7,7", "20-10", "0-5", "65536", "+7", "7,", " auto"};
    HcclComm comm;
    MUST(aclrtSetDevice(0) || HcclGetRootInfo(&root));
    for (int name = 0; name < 2; ++name) {
        for (size_t index = 0; index < sizeof bad / sizeof *bad; ++index) {
            MUST(setenv(names[name], bad[index], 1));
            EXPECT(HcclGetRootInfo(&root), HCCL_E_PARA);
            EXPECT(HcclCommInitRootInfo(1, &root, 0, &comm), HCCL_E_PARA);
        }
        MUST(setenv(names[name], "2 1-30, 10-20", 1));
    }
    MUST(HcclGetRootInfo(&root));
    EXPECT(port(), 21);
    MUST(setenv("HCCL_IF_BASE_PORT", "1023", 1));
    EXPECT(HcclGetRootInfo(&root), HCCL_E_PARA);
    MUST(unsetenv("HCCL_IF_BASE_PORT") || setenv(names[0], " ", 1) || HcclGetRootInfo(&root));
    EXPECT(port(), 60001);
}

static void root_info_serves_once_and_only_as_it_is(void) {
    HcclComm comm;
    MUST(aclrtSetDevice(0));
    MUST(HcclGetRootInfo(&root));
    EXPECT(HcclCommInitRootInfo(0, &root, 0, &comm), HCCL_E_PARA);
    EXPECT(HcclCommInitRootInfo(1, NULL, 0, &comm), HCCL_E_PTR);
    const struct { int offset; HcclResult code; } changes[] = {{0, HCCL_E_PARA}, {64, HCCL_E_TIMEOUT}, {80, HCCL_E_TIMEOUT}};
    for (int index = 0; index < 3; ++index) {
        HcclRootInfo changed = root;
        changed.internal[changes[index].offset] = 'x';
        EXPECT(HcclCommInitRootInfo(1, &changed, 0, &comm), changes[index].code);
    }
    MUST(HcclCommInitRootInfo(1, &root, 0, &comm));
    EXPECT(HcclCommInitRootInfo(1, &root, 0, &comm), HCCL_E_PARA);
    MUST(HcclCommDestroy(comm));
    EXPECT(HcclCommInitRootInfo(1, &root, 0, &comm), HCCL_E_TIMEOUT);
}

static void root_info_without_a_nul(void) {
    HcclComm comm;
    MUST(aclrtSetDevice(0));
    memset(&root, '1', sizeof root);
    EXPECT(HcclCommInitRootInfo(1, &root, 0, &comm), HCCL_E_PARA);
}

static void root_info_ends_with_its_process(void) {
    HcclComm comm;
    int ends[2];
    MUST(pipe(ends));
    if (fork() == 0) {
        MUST(aclrtSetDevice(1));
        MUST(HcclGetRootInfo(&root));
        EXPECT(write(ends[1], &root, sizeof root), sizeof root);
        usleep(100000);
        raise(SIGKILL);
    }
    EXPECT(read(ends[0], &root, sizeof root), sizeof root);
    MUST(aclrtSetDevice(0));
    EXPECT(HcclCommInitRootInfo(2, &root, 0, &comm), HCCL_E_TIMEOUT);
    EXPECT(wait(NULL) > 0, 1);
    MUST(HcclGetRootInfo(&root));
    EXPECT(port(), 60000);
}

static void disagree(uint32_t rank) {
    HcclComm comm;
    if (given("card")) MUST(aclrtSetDevice(0));
    EXPECT(HcclCommInitRootInfo(given("size") ? 2 + rank : 2, &root, given("rank") ? 0 : rank, &comm), HCCL_E_PARA);
}

static void ranks_disagree(void) { on_ranks(2, disagree); }

static void split_in_halves(uint32_t rank) {
    HcclComm world = join(4, rank), half, found;
    uint32_t ranks[2] = {rank % 2 + 2, rank % 2};
    /* The second round must not meet what a slow peer has left of the first. */
    for (int round = 0; round < 3; ++round) {
        HcclCommConfig own;
        HcclCommConfigInit(&own);
        if (round == 2) strcpy(own.hcclCommName, "half");
        MUST(HcclCreateSubCommConfig(&world, 2, ranks, 7, rank < 2, &own, &half));
        has_place(half, rank < 2, 2);
        has_name(half, round == 2 ? "half" : "world_sub_7");
        MUST(HcclCommGetHandleWithName(round == 2 ? "half" : "world_sub_7", &found));
        EXPECT(found == half, 1);
        EXPECT(sum(half, 1 << rank), rank % 2 ? 10 : 5);
        MUST(HcclCommDestroy(half));
    }
    EXPECT(HcclCommGetHandleWithName("half", &found), HCCL_E_PARA);
    EXPECT(sum(world, 1 << rank), 15);
    MUST(HcclCommDestroy(world));
}

static void halves(void) {
    strcpy(config.hcclCommName, "world");
    on_ranks(4, split_in_halves);
}

static void processes_in_network_namespaces(void) {
    int ends[2], status;
    if (geteuid() != 0 && unshare(CLONE_NEWUSER) != 0) exit(77);
    if (unshare(CLONE_NEWNET) != 0) exit(77);
    MUST(pipe(ends));
    strcpy(config.hcclCommName, "world");
    for (int rank = 0; rank < 4; ++rank) {
        if (fork() != 0) continue;
        MUST(unshare(CLONE_NEWNET));
        MUST(aclrtSetDevice(rank));
        if (rank == 0) MUST(HcclGetRootInfo(&root));
        for (int peer = 1; peer < 4 && rank == 0; ++peer) EXPECT(write(ends[1], &root, 256), 256);
        if (rank != 0) EXPECT(read(ends[0], &root, 256), 256);
        split_in_halves(rank);
        exit(0);
    }
    while (wait(&status) > 0) MUST(status);
}

static void a_split_waits_for_nobody_and_checks_its_list(void) {
    HcclComm comms[2], sub = &root, other;
    pair(comms);
    MUST(HcclCreateSubCommConfig(comms, 2, NULL, 0xFFFFFFFF, 0, &config, &sub));
    EXPECT(sub == &root, 1);
    uint32_t both[] = {0, 1};
    EXPECT(HcclCreateSubCommConfig(comms, 2, NULL, 1, 0, &config, &sub), HCCL_E_PARA);
    EXPECT(HcclCreateSubCommConfig(comms, 2, both, 0xFFFFFFFF, 0, &config, &sub), HCCL_E_PARA);
    EXPECT(HcclCreateSubCommConfig(comms, 2, both, 1, 2, &config, &sub), HCCL_E_PARA);
    EXPECT(HcclCreateSubCommConfig(comms, 2, (uint32_t[]){0, 2}, 1, 0, &config, &sub), HCCL_E_PARA);
    EXPECT(HcclCreateSubCommConfig(comms, 2, both, 1, 0, NULL, &sub), HCCL_E_PTR);
    MUST(HcclCreateSubCommConfig(comms, 2, both, 1, 0, &config, &sub));
    /* The 950 has written a 0 into the configuration. */
    EXPECT(HcclCreateSubCommConfig(comms, 2, both, 2, 0, &config, &other), is_950() ? HCCL_E_PARA : 0);
    HcclCommConfigInit(&config);
    EXPECT(HcclCreateSubCommConfig(comms, 2, both, 1, 0, &config, &other), HCCL_E_PARA);
}

static void a_bad_split(void) {
    HcclComm comms[2], sub;
    pair(comms);
    HcclCommConfig first = config;
    MUST(HcclCreateSubCommConfig(comms, 2, (uint32_t[]){0, 1}, 1, 0, &first, &sub));
    if (given("nested")) EXPECT(HcclCreateSubCommConfig(&sub, 1, (uint32_t[]){0}, 2, 0, &config, &sub), HCCL_E_INTERNAL);
    if (given("twice")) EXPECT(HcclCreateSubCommConfig(comms, 2, (uint32_t[]){0, 0}, 2, 0, &config, &sub), HCCL_E_PARA);
    if (given("absent")) EXPECT(HcclCreateSubCommConfig(comms, 1, (uint32_t[]){1}, 2, 0, &config, &sub), HCCL_E_NOT_FOUND);
    if (given("index")) EXPECT(HcclCreateSubCommConfig(comms, 2, (uint32_t[]){1, 0}, 2, 0, &config, &sub), HCCL_E_PARA);
}

static void a_parent_goes_first(void) {
    HcclComm comms[2], sub;
    pair(comms);
    MUST(HcclCreateSubCommConfig(comms, 1, (uint32_t[]){0}, 1, 0, &config, &sub));
    if (given("mended")) MUST(HcclCommDestroy(sub));
    MUST(HcclCommDestroy(comms[0]));
}

static void destroyed_twice(void) {
    HcclComm comms[2];
    pair(comms);
    MUST(HcclCommDestroy(comms[0]));
    EXPECT(HcclCommDestroy(comms[0]), HCCL_E_PARA);
}

static HcclComm all[3];

static int32_t is_set(int device) {
    int32_t active;
    MUST(aclrtGetPrimaryCtxState(device, NULL, &active));
    return active;
}

static void add_up(uint32_t device) {
    has_place(all[2 - device], 2 - device, 3);
    EXPECT(sum(all[2 - device], 1 << device), 7);
    MUST(aclrtResetDevice((int)device));
}

static void all_devices_hold_a_reference(void) {
    int32_t devices[] = {2, 1, 0}, current;
    EXPECT(HcclCommInitAll(3, devices, all), HCCL_E_RUNTIME);
    EXPECT(HcclCommDestroy(NULL), HCCL_E_RUNTIME);
    MUST(aclrtSetDevice(0));
    EXPECT(HcclCommInitAll(0, devices, all), HCCL_E_PARA);
    EXPECT(HcclCommInitAll(3, NULL, all), HCCL_E_PTR);
    EXPECT(HcclCommInitAll(2, (int32_t[]){1, 1}, all), HCCL_E_PARA);
    EXPECT(HcclCommInitAll(2, (int32_t[]){1, 99}, all), HCCL_E_INTERNAL);
    EXPECT(is_set(1), 0);
    MUST(HcclCommInitAll(3, devices, all));
    MUST(aclrtGetDevice(&current));
    EXPECT(current, 0);
    on_ranks(3, add_up);
    for (int rank = 0; rank < 3; ++rank) {
        EXPECT(is_set(devices[rank]), 1);
        MUST(HcclCommDestroy(all[rank]));
        EXPECT(is_set(devices[rank]), devices[rank] == 0 || is_950());
    }
}

static void one_thread_makes_all_ranks_in_a_group(void) {
    HcclComm found;
    MUST(aclrtSetDevice(0));
    MUST(HcclGroupStart());
    for (int device = 0; device < 3; ++device) {
        MUST(aclrtSetDevice(device));
        MUST(HcclCommInitRootInfoConfig(3, &root, 2 - device, &config, &all[2 - device]));
    }
    /* Nothing has been read or written yet. */
    EXPECT(all[0] == NULL, 1);
    MUST(HcclGetRootInfo(&root));
    strcpy(config.hcclCommName, "late");
    MUST(HcclGroupEnd());
    on_ranks(3, add_up);
    MUST(HcclGroupStart());
    MUST(HcclCommDestroy(all[2]));
    MUST(HcclCommGetHandleWithName("late", &found));
    MUST(HcclGroupEnd());
    EXPECT(HcclCommGetHandleWithName("late", &found), HCCL_E_PARA);
}

static void each_code_has_its_own_text(void) {
    for (int code = 0; code <= HCCL_E_OOM + 1; ++code)
        for (int other = 0; other < code; ++other) EXPECT(strcmp(HcclGetErrorString(code), HcclGetErrorString(other)) != 0, 1);
    MUST(strcmp(HcclGetErrorString(-1), HcclGetErrorString(HCCL_E_RESERVED)));
}

int main(int argc, char **argv) {
    start(argc, argv);
    RUN(root_info_has_the_vendors_layout);
    RUN(ports_that_are_malformed_or_named_twice);
    RUN(root_info_serves_once_and_only_as_it_is);
    RUN(root_info_without_a_nul);
    RUN(root_info_ends_with_its_process);
    RUN(ranks_disagree);
    RUN(halves);
    RUN(processes_in_network_namespaces);
    RUN(a_split_waits_for_nobody_and_checks_its_list);
    RUN(a_bad_split);
    RUN(a_parent_goes_first);
    RUN(destroyed_twice);
    RUN(all_devices_hold_a_reference);
    RUN(one_thread_makes_all_ranks_in_a_group);
    RUN(each_code_has_its_own_text);
    return 2;
}
