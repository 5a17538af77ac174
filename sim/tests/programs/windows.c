/* Symmetric windows, and zero copy. */
#include "communicators.h"

static HcclCommSymWindow none;

/* What the chip takes. */
static char *memory(uint32_t device, size_t size) {
    aclrtPhysicalMemProp properties = {.memAttr = ACL_HBM_MEM_HUGE, .location = {device, ACL_MEM_LOCATION_TYPE_DEVICE}};
    aclrtDrvMemHandle handle;
    void *start;
    if (is_950()) return new_memory(size);
    MUST(aclrtMallocPhysical(&handle, size, &properties, 0));
    MUST(aclrtReserveMemAddress(&start, size, 0, NULL, 0));
    MUST(aclrtMapMem(start, size, 0, handle, 0));
    return start;
}

static HcclCommSymWindow enrol(HcclComm comm, void *start, size_t size) {
    HcclCommSymWindow window;
    MUST(HcclCommSymWinRegister(comm, start, size, &window, 1));
    return window;
}

static void misses(HcclComm comm, void *start, size_t size) {
    HcclCommSymWindow found = &root;
    size_t offset;
    EXPECT(HcclCommSymWinGet(comm, start, size, &found, &offset), is_950() ? 0 : HCCL_E_NOT_FOUND);
    EXPECT(found == NULL, is_950());
}

static void look_up(uint32_t rank) {
    HcclComm comm = join(2, rank);
    HcclCommSymWindow found;
    size_t offset;
    char *start = memory(rank, 4 * MB);
    EXPECT(HcclCommSymWinRegister(comm, start, MB, &found, 0), HCCL_E_PARA);
    EXPECT(HcclCommSymWinRegister(comm, start, 0, &found, 1), HCCL_E_PARA);
    EXPECT(HcclCommSymWinRegister(comm, NULL, MB, &found, 1), HCCL_E_PTR);
    if (!is_950()) {
        EXPECT(HcclCommSymWinRegister(comm, new_memory(2 * MB), MB, &found, 1), HCCL_E_PARA);
        EXPECT(HcclCommSymWinRegister(comm, start + MB, 4 * MB, &found, 1), HCCL_E_PARA);
    }
    HcclCommSymWindow window = enrol(comm, start + MB, MB);
    MUST(HcclCommSymWinGet(comm, start + MB + 8, 8, &found, &offset));
    EXPECT(found == window, 1);
    /* The A3's window is the whole mapping. */
    EXPECT(offset, is_950() ? 8 : MB + 8);
    misses(comm, start + MB, is_950() ? MB + 1 : 3 * MB + 1);
    if (is_950()) EXPECT(enrol(comm, start + MB + 64, 64) == window, 1);
    MUST(HcclCommSymWinDeregister(window));
    EXPECT(HcclCommSymWinDeregister(window), HCCL_E_PARA);
    misses(comm, start + MB, 8);
    MUST(HcclCommDestroy(comm));
}

static void a_window_is_found(void) { on_ranks(2, look_up); }

static void a_lone_rank_gets_only_a_handle(void) {
    MUST(aclrtSetDevice(0));
    MUST(HcclGetRootInfo(&root));
    HcclComm comm = join(1, 0);
    char *start = memory(0, 2 * MB);
    HcclCommSymWindow window = enrol(comm, start, MB);
    misses(comm, start, 8);
    MUST(HcclCommSymWinDeregister(window));
}

static void there_are_none(void) {
    HcclComm comms[2];
    size_t offset;
    pair(comms);
    EXPECT(HcclCommSymWinRegister(comms[0], memory(0, 2 * MB), MB, &none, 1), HCCL_E_NOT_SUPPORT);
    EXPECT(HcclCommSymWinGet(comms[0], &root, 8, &none, &offset), HCCL_E_PTR);
}

static void fill_up(uint32_t rank) {
    HcclComm comm = join(2, rank);
    char *first = memory(rank, 600 * MB), *second = memory(rank, 600 * MB);
    if (config.hcclSymWinMaxMemSizePerRank != 1) {
        EXPECT(HcclCommSymWinRegister(comm, first, 8, &none, 1), HCCL_E_PARA);
        return;
    }
    HcclCommSymWindow window = enrol(comm, first, 8), again = enrol(comm, first + 8, 8);
    MUST(HcclCommSymWinDeregister(window));
    EXPECT(HcclCommSymWinRegister(comm, second, 8, &none, 1), HCCL_E_MEMORY);
    MUST(HcclCommSymWinDeregister(again));
    enrol(comm, second, 8);
}

static void the_addresses_run_out(void) {
    const uint64_t gigabytes[] = {0, 1, 65};
    for (int index = 0; index < 3; ++index) {
        config.hcclSymWinMaxMemSizePerRank = gigabytes[index];
        on_ranks(2, fill_up);
    }
}

static void differ(uint32_t rank) {
    HcclCommSymWindow window;
    const size_t size = 2 * MB << rank;
    EXPECT(HcclCommSymWinRegister(join(2, rank), memory(rank, size), size, &window, 1), is_950() ? 0 : HCCL_E_INTERNAL);
}

static void sizes_differ(void) { on_ranks(2, differ); }

static void one_thread_registers_for_all(void) {
    HcclComm comms[2];
    pair(comms);
    for (int rank = 0; rank < 2; ++rank) {
        MUST(aclrtSetDevice(rank));
        enrol(comms[rank], memory(rank, MB), MB);
    }
}

static void end_it(uint32_t rank) {
    HcclComm comm = join(2, rank);
    char *start = memory(rank, 2 * MB);
    HcclCommSymWindow window = enrol(comm, start, MB);
    if (given("deregistered")) MUST(HcclCommSymWinDeregister(window));
    if (given("destroyed") || given("stale")) MUST(HcclCommDestroy(comm));
    if (given("stale")) EXPECT(HcclCommSymWinDeregister(window), HCCL_E_PARA);
    MUST(is_950() ? aclrtFree(start) : aclrtUnmapMem(start));
}

static void the_memory_ends(void) { on_ranks(2, end_it); }

static void copy_nothing(uint32_t rank) {
    aclrtPhysicalMemProp properties = {.memAttr = ACL_HBM_MEM_HUGE, .location = {rank, ACL_MEM_LOCATION_TYPE_DEVICE}};
    HcclComm comm = join(2, rank);
    aclrtDrvMemHandle handle;
    int32_t *start, values[2] = {1, 0};
    MUST(aclrtReserveMemAddress((void **)&start, 4 * MB, 0, NULL, 1));
    EXPECT(HcclCommSetMemoryRange(comm, NULL, 4 * MB, 0, 0), HCCL_E_PTR);
    if (is_a2() || is_950()) {
        EXPECT(HcclCommSetMemoryRange(comm, start, 4 * MB, 0, 0), HCCL_E_NOT_SUPPORT);
        return;
    }
    MUST(HcclCommSetMemoryRange(comm, start, 4 * MB, 0, 0));
    EXPECT(HcclCommSetMemoryRange(comm, start + 1, MB, 0, 0), HCCL_E_PARA);
    MUST(aclrtMallocPhysical(&handle, 2 * MB, &properties, 0));
    MUST(aclrtMapMem(start, 2 * MB, 0, handle, 0));
    EXPECT(HcclCommActivateCommMemory(comm, start, 6 * MB, 0, handle, 0), HCCL_E_PARA);
    MUST(HcclCommActivateCommMemory(comm, start, 2 * MB, 0, handle, 0));
    EXPECT(HcclCommActivateCommMemory(comm, start, 2 * MB, 0, handle, 0), HCCL_E_PARA);
    EXPECT(HcclCommUnsetMemoryRange(comm, start), HCCL_E_PARA);

    aclrtStream stream = new_stream();
    MUST(aclrtMemcpy(start, sizeof values, values, sizeof values, ACL_MEMCPY_HOST_TO_DEVICE));
    MUST(HcclAllReduce(start, start + 1, 1, HCCL_DATA_TYPE_INT32, HCCL_REDUCE_SUM, comm, stream));
    MUST(aclrtSynchronizeStream(stream));
    MUST(aclrtMemcpy(values, sizeof values, start, sizeof values, ACL_MEMCPY_DEVICE_TO_HOST));
    EXPECT(values[0] != 1 && values[1] == 2, 1);

    MUST(HcclCommDeactivateCommMemory(comm, start));
    EXPECT(HcclCommDeactivateCommMemory(comm, start), HCCL_E_PARA);
    MUST(HcclCommUnsetMemoryRange(comm, start));
    EXPECT(HcclCommUnsetMemoryRange(comm, start), HCCL_E_PARA);
}

static void zero_copy_spoils_the_input(void) {
    /* As the vendor's benchmark begins. */
    MUST(aclrtSetDevice(0));
    MUST(aclrtSetDeviceSatMode(ACL_RT_OVERFLOW_MODE_INFNAN));
    on_ranks(2, copy_nothing);
}

int main(int argc, char **argv) {
    start(argc, argv);
    RUN(a_window_is_found);
    RUN(a_lone_rank_gets_only_a_handle);
    RUN(there_are_none);
    RUN(the_addresses_run_out);
    RUN(sizes_differ);
    RUN(one_thread_registers_for_all);
    RUN(the_memory_ends);
    RUN(zero_copy_spoils_the_input);
    return 2;
}
