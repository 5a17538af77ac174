/* SHMEM's control plane: the heap, engines, teams and the log. */
#include "shmem_control.h"

#include "hccl/hccl.h"
#include "shmem_control_start.h"

static void the_allocator_fits_best() {
    MUST(init());
    char *a = allocate(100), *b = allocate(1), *c = allocate(40), *d = allocate(16);
    EXPECT(offset(a), TAKEN);
    EXPECT(b - a, 112);
    EXPECT(d - c, 48);
    EXPECT(load(a), 0xCD);
    aclshmem_free(a), aclshmem_free(c), aclshmem_free(nullptr);
    EXPECT(allocate(33), c);
    aclshmem_free(b);
    EXPECT(allocate(128), a);
    EXPECT(allocate(0), 0);
    EXPECT(allocate(SIZE_MAX), 0);
    EXPECT(aclshmem_align(48, 16), 0);
    EXPECT(aclshmem_calloc(SIZE_MAX, 2), 0);
    EXPECT(aclshmemx_malloc(16, HOST_SIDE), 0);
    char *zeros = static_cast<char *>(aclshmem_calloc(4, 8));
    EXPECT(load(zeros + 7), 0);
    EXPECT(load(zeros + 8), RELEASE == 199 ? 0 : 0xCD);
    size_t rest = 8 * MB - offset(zeros) - 32;
    EXPECT(allocate(rest + 1), 0);
    EXPECT(allocate(rest), zeros + 32);
    finalize();
}

static void align_spoils_the_free_list() {
    MUST(init());
    char *a = allocate(512);
    EXPECT(is("mended") ? allocate(512) : aclshmem_align(512, 512), a + 512);
    aclshmem_free(a);
    EXPECT(allocate(2 * MB), a + 1024);
    EXPECT(allocate(2 * MB), is("mended") ? nullptr : a);
}

/* The arguments are the engines, and each PE's digit in PE 0's topo_list. */
static void peers_are_reached() {
    set_engines(atoi(given[0]));
    MUST(init());
    char *block = allocate(64);
    MUST(aclrtMemset(block, 64, 10 + me, 64));
    meet();
    for (int pe = 0; pe < pes && me == 0; pe++) {
        unsigned char byte = 0;
        EXPECT(g_state.topo_list[pe], given[1][pe] - '0');
        EXPECT(aclshmem_ptr(block + 5, pe), block + 5 + pe * GB);
        if (g_state.topo_list[pe] & 1) EXPECT(load(block + pe * GB), 10 + pe);
        else if (given[2] != nullptr) EXPECT(try_load(block + pe * GB, &byte), 507013);
    }
    EXPECT(aclshmem_ptr(block, pes), 0);
    EXPECT(aclshmem_ptr(new_memory(64), 0), 0);
    finalize();
}

static void hccl_takes_the_heap() {
    MUST(init());
    HcclComm comm;
    HcclRootInfo root;
    MUST(HcclGetRootInfo(&root));
    MUST(HcclCommInitRootInfo(1, &root, 0, &comm));
    char *from = allocate(64), *to = allocate(64);
    aclrtStream stream = new_stream();
    MUST(aclrtMemsetAsync(from, 64, 7, 64, stream));
    MUST(HcclAllGather(from, to, 64, HCCL_DATA_TYPE_INT8, comm, stream));
    MUST(aclrtSynchronizeStream(stream));
    EXPECT(load(to + 63), 7);
    MUST(HcclCommDestroy(comm));
    finalize();
}

static void sizes_differ() {
    if (is("heaps")) attributes.local_mem_size += me * 2 * MB;
    MUST(init());
    allocate(is("heaps") ? 16 : 16 + me * 16);
    if (!is("heaps")) EXPECT(offset(allocate(16)), TAKEN + 16 + me * 16);
    finalize();
}

static void the_heap_is_misused() {
    MUST(init());
    char *block = allocate(64), *other = allocate(64);
    unsigned char byte;
    aclrtStream stream = new_stream();
    if (is("twice")) aclshmem_free(block), aclshmem_free(block);
    if (is("foreign")) aclshmem_free(new_memory(64));
    if (is("late")) aclshmem_free(block), try_load(block, &byte);
    if (is("overrun")) aclrtMemset(block, 65, 0, 65);
    if (is("reset")) aclrtResetDeviceForce(0), aclshmem_finalize();
    if (is("moved")) attributes.n_pes = 0, aclshmemx_malloc(16, HOST_SIDE);
    if (is("graph")) {
        aclmdlRI graph;
        MUST(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_RELAXED));
        MUST(aclrtMemcpyAsync(other, 64, block, 64, ACL_MEMCPY_DEVICE_TO_DEVICE, stream));
        MUST(aclmdlRICaptureEnd(stream, &graph));
        aclshmem_free(block);
    }
    if (is("free") || is("finalize")) {
        MUST(aclrtMemsetAsync(block, 64, 0, 64, stream));
        if (given[1] != nullptr) MUST(aclrtSynchronizeStream(stream));
        if (is("free")) aclshmem_free(block);
        else finalize();
    }
    if (is("peer")) {
        if (me == 1) aclshmem_free(block);
        meet();
        if (me == 0) try_load(aclshmem_ptr(block, 1), &byte);
        meet();
    }
}

/* The arguments are the engines, init's code, and whether there are notifies. */
static void engines_open() {
    uint32_t before, after;
    set_engines(atoi(given[0]));
    MUST(aclrtGetStreamAvailableNum(&before));
    EXPECT(util_get_ffts_config(), 0);
    EXPECT(init(), atoi(given[1]));
    meet();
    if (atoi(given[1]) != 0) return;
    EXPECT(util_get_ffts_config() == 0, strstr(aclrtGetSocName(), "950") != nullptr);
    bool has_sdma = atoi(given[2]);
    MUST(aclrtGetStreamAvailableNum(&after));
    EXPECT(before - after, 1 + (has_sdma ? RELEASE == 100 ? 40 : 48 : 0));
    MUST(aclshmemx_set_mte_config(32, 64, 1));
    EXPECT(g_state.mte_config.ub_size, 64);
#if ASCEND_SHMEM_RELEASE >= 103
    EXPECT(aclshmemx_set_rdma_config(0, 96, 0), RELEASE == 199 ? -2 : 0);
    EXPECT(g_state.rdma_config.ub_size, RELEASE == 199 ? 128 : 96);
    for (uint32_t index = 0, id; index < 48; index++) {
        EXPECT(aclrtGetNotifyId(g_state_host.notify_arr[index], &id) == 0 && id == index, has_sdma);
    }
#endif
    // The next init keeps the bits and the settings of this one.
    int bits = g_state.topo_list[0];
    finalize();
    set_engines(1);
    MUST(init());
    EXPECT(g_state.topo_list[0], bits);
    EXPECT(g_state.mte_config.ub_size, 64);
    finalize();
}

static void teams_have_the_vendors_defects() {
    aclshmem_team_t odd, all, inner, row, column;
    EXPECT(aclshmem_team_split_strided(0, 0, 1, 1, &odd), -1);
    MUST(init());
    EXPECT(aclshmem_team_split_strided(0, 1, 2, 3, &odd), -1);
    EXPECT(aclshmem_team_split_strided(0, 0, 0, 1, &odd), -1);
    MUST(aclshmem_team_split_strided(0, 1, 2, 2, &odd));
    MUST(aclshmem_team_split_strided(0, 0, 1, 4, &all));
    EXPECT(all, 1 + me % 2);
    EXPECT(aclshmem_team_my_pe(odd), me % 2 ? me / 2 : -1);
    if (me % 2) {
        EXPECT(aclshmem_team_translate_pe(odd, 1, 0), 3);
        EXPECT(aclshmem_team_translate_pe(0, 2, odd) > 3, true);
        // The team of PE 1 alone is given to PE 3, whose rank in the parent is 1.
        MUST(aclshmem_team_split_strided(odd, 0, 1, 1, &inner));
        EXPECT(inner != -1, me == 3);
        aclshmem_team_destroy(inner), aclshmem_team_destroy(odd);
    }
    aclshmem_team_destroy(all);
    MUST(aclshmem_team_split_2d(0, 3, &row, &column));
    EXPECT(aclshmem_team_n_pes(row), me < 3 ? 3 : 1);
    EXPECT(aclshmem_team_n_pes(column), me % 3 ? 1 : 2);
    EXPECT(aclshmem_team_my_pe(column), me / 3);
    for (int handle = 3; handle <= 64; handle++) {
        EXPECT(aclshmem_team_split_strided(0, 0, 1, 4, &all), handle < 64 ? 0 : -4);
        EXPECT(all, handle < 64 ? handle : -1);
    }
    aclshmem_team_config_t config;
    EXPECT(aclshmem_team_get_config(0, nullptr), 1);
    EXPECT(aclshmem_team_get_config(0, &config) | config.num_contexts, 0);
    aclshmem_team_destroy(0);
    EXPECT(aclshmem_team_n_pes(0), -1);
    MUST(aclshmem_team_split_strided(3, 0, 1, 4, &all));
    EXPECT(all, 0);
    finalize();
}

static void print(int level, const char *text) { printf("logger %d %s\n", level, text); }

static void ignore(int, const char *) {}

static void logs() {
    char info[] = "tlsCert:old";
    EXPECT(aclshmemx_set_log_level(5), getenv("SHMEM_LOG_LEVEL") ? 0 : -2);
    MUST(aclshmemx_set_log_level(0));
    if (is("logger")) aclshmemx_set_extern_logger(print), aclshmemx_set_extern_logger(ignore);
    MUST(aclshmemx_set_conf_store_tls(true, info, strlen(info)));
    MUST(aclshmemx_set_config_store_tls_key("\1\2\3", 3, "\4", 1, nullptr));
    memcpy(info + 8, "new", 3);
    MUST(init());
    allocate(0);
    finalize();
}

static void names_and_profiles() {
    char name[ACLSHMEM_MAX_NAME_LEN];
    int major, minor;
    aclshmem_info_get_name(name), aclshmem_info_get_version(&major, &minor);
    EXPECT(strcmp(name, "ACLSHMEM v1.1.1") == 0 && major == 1 && minor == 1, true);
#if ASCEND_SHMEM_RELEASE >= 105
    aclshmem_prof_pe_t *profile = nullptr;
    MUST(setenv("SHMEM_CYCLE_PROF_PE", "1", 1));
    MUST(init());
    aclshmemx_get_prof(&profile, false);
    EXPECT(profile != nullptr && profile->pe_id == 1 && profile->block_prof[63].cycles[1023] == 0, me == 1);
    finalize();
#endif
}

int main(int argc, char **argv) {
    CASE(attributes_are_checked);
    CASE(late_failures_undo_nothing);
    CASE(a_life_cycle);
    CASE(init_sets_the_device_again);
    CASE(a_start_on_another_device);
    CASE(ports_are_really_taken);
    CASE(an_id_is_reused);
    CASE(an_id_is_made_off_pe_0);
    CASE(a_second_init);
    CASE(a_peer_is_absent);
    CASE(pe_0_dies);
    CASE(one_pe_finalizes);
    CASE(one_pe_frees);
    CASE(a_plugin_is_missing);
    CASE(started_by_mpi);
    CASE(instances);
    CASE(the_allocator_fits_best);
    CASE(align_spoils_the_free_list);
    CASE(peers_are_reached);
    CASE(hccl_takes_the_heap);
    CASE(sizes_differ);
    CASE(the_heap_is_misused);
    CASE(engines_open);
    CASE(teams_have_the_vendors_defects);
    CASE(logs);
    CASE(names_and_profiles);
    return 2;
}
