/* Configurations, the variables behind them, and the HCCL buffer. */
#include "communicators.h"

#include <stddef.h>

static size_t expected;

static size_t used(void) {
    size_t left, total;
    MUST(aclrtGetMemInfo(ACL_HBM_MEM, &left, &total));
    return total - left;
}

static void describe(uint64_t size, uint32_t version) {
    memcpy(config.reserved, &size, sizeof size);
    memcpy(config.reserved + 12, &version, sizeof version);
}

/* Tries the configuration on one rank, and then resets it. */
static HcclResult attempt(void) {
    HcclComm comm;
    MUST(aclrtSetDevice(0));
    MUST(setenv("HCCL_HOST_SOCKET_PORT_RANGE", "auto", 1));
    HcclResult result = HcclGetRootInfo(&root);
    if (result == 0) result = HcclCommInitRootInfoConfig(1, &root, 0, &config, &comm);
    if (result == 0) MUST(HcclCommDestroy(comm));
    HcclCommConfigInit(&config);
    return result;
}

#define WITH(change, elsewhere, on_950) EXPECT(((change), attempt()), is_950() ? (on_950) : (elsewhere))

static void own_a_buffer(uint32_t rank) {
    char *buffer, back[4];
    uint64_t size;
    HcclComm comm = join(2, rank);
    EXPECT(used(), 2 * expected);
    MUST(HcclGetHcclBuffer(comm, (void **)&buffer, &size));
    EXPECT(size, given("8.5") ? expected : 2 * expected);
    MUST(aclrtMemcpy(buffer + size - 4, 4, "abcd", 4, ACL_MEMCPY_HOST_TO_DEVICE));
    MUST(aclrtMemcpy(back, 4, buffer + size - 4, 4, ACL_MEMCPY_DEVICE_TO_HOST));
    MUST(memcmp(back, "abcd", 4));
    MUST(HcclCommDestroy(comm));
    EXPECT(used(), 0);
}

static void lack_memory(uint32_t rank) {
    HcclComm comm;
    EXPECT(HcclCommInitRootInfoConfig(2, &root, rank, &config, &comm), HCCL_E_OOM);
}

static void a_field_beats_its_variable_which_beats_the_default(void) {
    expected = 200 * MB;
    on_ranks(2, own_a_buffer);
    MUST(setenv("HCCL_BUFFSIZE", "3", 1));
    expected = 3 * MB;
    on_ranks(2, own_a_buffer);
    config.hcclBufferSize = 20000;
    expected = 20000 * MB;
    on_ranks(2, own_a_buffer);
    config.hcclBufferSize = 70000;
    on_ranks(2, lack_memory);
}

static void a_lone_rank_ignores_its_buffer_size(void) {
    void *buffer;
    uint64_t size = 1;
    MUST(aclrtSetDevice(0));
    MUST(HcclGetRootInfo(&root));
    config.hcclBufferSize = 3;
    HcclComm comm = join(1, 0);
    EXPECT(used(), 0);
    EXPECT(HcclGetHcclBuffer(comm, &buffer, &size), given("8.5") ? HCCL_E_INTERNAL : 0);
    if (!given("8.5")) EXPECT(size, is_950() ? 0 : 400 * MB);
}

static void one_buffer_name_is_one_buffer(void) {
    HcclComm comms[2], sub;
    void *buffers[2];
    uint64_t size;
    pair(comms);
    config.hcclBufferSize = 5;
    strcpy(config.hcclBufferName, "shared");
    for (int id = 0; id < 2; ++id) {
        MUST(HcclCreateSubCommConfig(comms, 2, (uint32_t[]){0, 1}, id, 0, &config, &sub));
        MUST(HcclGetHcclBuffer(sub, &buffers[id], &size));
    }
    EXPECT(buffers[0] == buffers[1], 1);
    EXPECT(used(), 410 * MB);
}

static void the_buffer_is_freed(void) {
    HcclComm comms[2];
    void *buffer;
    uint64_t size;
    pair(comms);
    MUST(HcclGetHcclBuffer(comms[0], &buffer, &size));
    MUST(aclrtFree(buffer));
    MUST(HcclCommDestroy(comms[0]));
}

static void fields_have_ranges(void) {
    WITH(config.hcclBufferSize = 0, HCCL_E_PARA, 0);
    WITH(config.hcclDeterministic = 1, 0, 0);
    WITH(config.hcclDeterministic = 2, is_a2() ? 0 : HCCL_E_PARA, 0);
    WITH(config.hcclDeterministic = 3, HCCL_E_PARA, 0);
    WITH(config.hcclOpExpansionMode = 1, 0, HCCL_E_NOT_SUPPORT);
    WITH(config.hcclOpExpansionMode = 99, 0, HCCL_E_NOT_SUPPORT);
    WITH(config.hcclRdmaTrafficClass = 252, 0, 0);
    WITH(config.hcclRdmaTrafficClass = 130, HCCL_E_PARA, HCCL_E_PARA);
    WITH(config.hcclRdmaServiceLevel = 8, HCCL_E_PARA, HCCL_E_PARA);
    WITH(config.hcclQos = 8, 0, HCCL_E_PARA);
    WITH(config.aclGraphZeroCopyEnable = 2, HCCL_E_PARA, 0);
    WITH(config.hcclExecTimeOut = -5, 0, 0);
    WITH(strcpy(config.hcclRetryParams, "MaxCnt:10, HoldTime:0, IntervalTime:60000"), 0, 0);
    WITH(strcpy(config.hcclRetryParams, "MaxCnt:11, HoldTime:0, IntervalTime:60000"), HCCL_E_PARA, 0);
    if (!is_950()) EXPECT((memset(&config, 0, sizeof config), attempt()), HCCL_E_PARA);
    HcclComm comm;
    EXPECT(HcclCommInitRootInfoConfig(1, &root, 0, NULL, &comm), is_950() ? HCCL_E_PTR : HCCL_E_PARA);
}

static void variables_have_ranges(void) {
    const struct { const char *name, *good, *bad; } variables[] = {
        {"HCCL_BUFFSIZE", "1", "0"},
        {"HCCL_EXEC_TIMEOUT", "1.25", "1.255"},
        {"HCCL_CONNECT_TIMEOUT", "120", "119"},
        {"HCCL_OP_EXPANSION_MODE", is_950() ? "CCU_MS" : "HOST", is_950() ? "HOST" : "CCU_MS"},
        {"HCCL_DETERMINISTIC", "Strict", "1"},
    };
    for (int index = 0; index < (is_950() ? 4 : 5); ++index) {
        WITH(setenv(variables[index].name, variables[index].bad, 1), HCCL_E_PARA, HCCL_E_PARA);
        WITH(setenv(variables[index].name, variables[index].good, 1), 0, 0);
    }
}

static void only_the_fields_of_both_version_and_release_are_read(void) {
    WITH((describe(288, 3), config.hcclRdmaServiceLevel = 8), 0, 0);
    WITH((describe(304, 5), config.hcclRdmaServiceLevel = 8), HCCL_E_PARA, HCCL_E_PARA);
    WITH(describe(4096, 12), 0, 0);
    if (given("8.5")) WITH(memset(config.hcclBufferName, 'x', sizeof config.hcclBufferName), 0, 0);
}

static void a_bad_configuration(void) {
    if (given("name")) WITH(memset(config.hcclCommName, 'x', sizeof config.hcclCommName), HCCL_E_PARA, HCCL_E_PARA);
    if (given("short")) WITH(describe(offsetof(HcclCommConfig, hcclQos), 10), HCCL_E_PARA, HCCL_E_PARA);
    if (given("long")) WITH(describe(sizeof config, 8), 0, 0);
    if (given("zeroed")) WITH(memset(&config, 0, sizeof config), HCCL_E_PARA, 0);
}

static void differ(uint32_t rank) {
    HcclComm comm;
    HcclCommConfig own = config;
    if (given("size")) own.hcclBufferSize = 1 + rank;
    if (given("name")) own.hcclCommName[0] = (char)('a' + rank);
    MUST(HcclCommInitRootInfoConfig(2, &root, rank, &own, &comm));
}

static void ranks_differ(void) { on_ranks(2, differ); }

static void leave_early(uint32_t rank) {
    HcclComm comm = join(2, rank);
    EXPECT(sum(comm, 1), 2);
    if (rank == 1) return;
    void *data = new_memory(4);
    aclrtStream stream = new_stream();
    MUST(HcclAllReduce(data, data, 1, HCCL_DATA_TYPE_INT32, HCCL_REDUCE_SUM, comm, stream));
    EXPECT(aclrtSynchronizeStream(stream), 507048);
}

static void the_time_limit_is_the_fields(void) {
    MUST(setenv("HCCL_EXEC_TIMEOUT", "0", 1));
    config.hcclExecTimeOut = 2;
    on_ranks(2, leave_early);
}

static int32_t determinism(void) {
    HcclConfigValue value = {-1};
    MUST(HcclGetConfig(HCCL_DETERMINISTIC, &value));
    return value.value;
}

static void settings_can_be_read(void) {
    EXPECT(HcclGetCommConfigCapability(), given("8.5") ? 11 : is_950() ? 10 : 12);
    EXPECT(determinism(), is_950());
    EXPECT(HcclSetConfig(HCCL_DETERMINISTIC, (HcclConfigValue){3}), is_950() ? 0 : HCCL_E_PARA);
    MUST(HcclSetConfig(HCCL_DETERMINISTIC, (HcclConfigValue){1}));
    EXPECT(HcclSetConfig(HCCL_DETERMINISTIC, (HcclConfigValue){2}), is_a2() || is_950() ? 0 : HCCL_E_NOT_SUPPORT);
    EXPECT(determinism(), is_a2() ? 2 : 1);
    MUST(setenv("HCCL_DETERMINISTIC", "false", 1));
    MUST(HcclSetConfig(HCCL_DETERMINISTIC, (HcclConfigValue){1}));
    EXPECT(determinism(), is_950());
    if (given("8.5")) return;

    HcclOpExpansionMode mode;
    HcclCommStatus status = HCCL_COMM_STATUS_INVALID;
    char algorithm[HCCL_COMM_ALGO_MAX_LENGTH];
    MUST(setenv("HCCL_OP_EXPANSION_MODE", "AIV", 1));
    MUST(aclrtSetDevice(0));
    MUST(HcclGetRootInfo(&root));
    config.hcclOpExpansionMode = 6;
    strcpy(config.hcclCommName, "mine");
    strcpy(config.hcclAlgo, "level0:NA;level1:ring");
    HcclComm comm = join(1, 0);
    EXPECT(HcclCommGetStatus("other", &status), HCCL_E_NOT_FOUND);
    EXPECT(HcclCommGetStatus("mine", &status), is_950() ? 0 : HCCL_E_NOT_SUPPORT);
    EXPECT(HcclConfigGetInfo(comm, HCCL_CONFIG_TYPE_OP_EXPANSION_MODE, sizeof mode, &mode), is_950() ? 0 : HCCL_E_PTR);
    if (!is_950()) return;
    EXPECT(status, HCCL_COMM_STATUS_READY);
    EXPECT(mode, HCCL_OP_EXPANSION_MODE_CCU_SCHED);
    EXPECT(HcclConfigGetInfo(comm, HCCL_CONFIG_TYPE_HCCL_ALGO, sizeof algorithm - 1, algorithm), HCCL_E_PARA);
    MUST(HcclConfigGetInfo(comm, HCCL_CONFIG_TYPE_HCCL_ALGO, sizeof algorithm, algorithm));
    MUST(strcmp(algorithm, config.hcclAlgo));
}

int main(int argc, char **argv) {
    start(argc, argv);
    RUN(a_field_beats_its_variable_which_beats_the_default);
    RUN(a_lone_rank_ignores_its_buffer_size);
    RUN(one_buffer_name_is_one_buffer);
    RUN(the_buffer_is_freed);
    RUN(fields_have_ranges);
    RUN(variables_have_ranges);
    RUN(only_the_fields_of_both_version_and_release_are_read);
    RUN(a_bad_configuration);
    RUN(ranks_differ);
    RUN(the_time_limit_is_the_fields);
    RUN(settings_can_be_read);
    return 2;
}
