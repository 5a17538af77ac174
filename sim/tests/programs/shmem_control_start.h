/* Cases of init and finalize. */

#define REFUSED(member, value, code)             \
    do {                                         \
        aclshmemx_init_attr_t good = attributes; \
        attributes.member = value;               \
        EXPECT(init(), code);                    \
        attributes = good;                       \
    } while (0)

static void attributes_are_checked() {
    REFUSED(my_pe, -1, -2);
    REFUSED(my_pe, 1, -1);
    REFUSED(n_pes, 0, -2);
    REFUSED(n_pes, 16385, -2);
    REFUSED(local_mem_size, 0, -2);
    REFUSED(local_mem_size, 40 * GB + 1, -2);
    REFUSED(option_attr.shm_init_timeout, 0, -2);
    REFUSED(option_attr.control_operation_timeout, 0, -2);
    REFUSED(ip_port[0], 0, -1);
    const int bad_engines[] = {0, 16, RELEASE == 100 ? 3 : 0, RELEASE <= 103 ? 8 : 0};
    for (int engines : bad_engines) {
        set_engines(engines);
        EXPECT(init(), -2);
    }
    set_engines(1);
    EXPECT(init(static_cast<aclshmemx_bootstrap_t>(4)), -1);
    EXPECT(init(BY_ID), -1);
    if (RELEASE != 105) EXPECT(aclshmemx_init_attr(BY_PORT, nullptr), -1);
    const char *bad_urls[] = {"127.0.0.1:%d", "tcp://127.0.0.1:1024", "tcp://127.0.0.1:%dx", "tcp6://::1:%d"};
    for (const char *url : bad_urls) {
        set_url(url);
        EXPECT(init(), RELEASE == 100 ? -4 : -1);
    }
    set_url("tcp://::1:%d");
    EXPECT(init(), -4);
    EXPECT(aclshmem_my_pe(), -1);
    EXPECT(aclshmemx_set_attr_uniqueid_args(0, 1, -1, nullptr, &attributes), -2);
    set_url("tcp://localhost:%d");
    EXPECT(init(), RELEASE == 100 ? -4 : RELEASE == 103 ? -1 : 0);
}

static void late_failures_undo_nothing() {
    REFUSED(local_mem_size, 3 * MB, -3);
    EXPECT(aclshmem_my_pe(), 0);
    EXPECT(aclshmemx_init_status(), 0);
    EXPECT(aclshmemx_get_uniqueid(&shared->id), -1);
    MUST(aclshmem_finalize());
    EXPECT(init(), 0);
    MUST(aclshmem_finalize());
    // Anyone may write to its lib64.
    MUST(setenv("ASCEND_HOME_PATH", getenv("OPEN_TOOLKIT"), 1));
    EXPECT(init(), RELEASE >= 105 ? -3 : 0);
    MUST(aclshmem_finalize());
    MUST(unsetenv("ASCEND_HOME_PATH"));
    EXPECT(init(), -3);
    MUST(aclshmem_finalize());
    MUST(aclrtResetDeviceForce(0));
    EXPECT(init(), 107002);
}

static void a_life_cycle() {
    EXPECT(aclshmem_n_pes(), -1);
    EXPECT(g_state.version, (1 << 16) + sizeof g_state);
    EXPECT(g_state.mype, -1);
    MUST(aclshmem_finalize());
    EXPECT(allocate(16), 0);
    for (int round = 0; round < 3; round++) {
        if (round > 0) share_id();
        // An address that is invalid falls back to the id.
        if (round == 2) set_url("none");
        MUST(init(round == 1 || (round == 2 && RELEASE == 100) ? BY_ID : BY_PORT));
        EXPECT(aclshmemx_init_status(), 2);
        EXPECT(aclshmem_n_pes(), pes);
        EXPECT(g_state.mype, me);
        EXPECT(g_state.npes, pes);
        EXPECT(g_state.heap_size, 8 * MB);
        EXPECT(g_state.is_aclshmem_initialized, true);
        EXPECT(g_state.sync_counter - g_state.sync_pool, 5 * MB);
        EXPECT(g_state.sdma_config.aclshmem_ub, 191 * KB);
        MUST(aclrtSynchronizeStream(g_state_host.default_stream));
        EXPECT(g_state_host.default_stream != nullptr && g_state_host.default_block_num == 1, true);
        if (RELEASE > 100) EXPECT(init(), -4);
        aclshmem_global_exit(9);
        finalize();
        EXPECT(aclshmem_my_pe(), me);
        EXPECT(aclshmemx_init_status(), RELEASE == 100);
        EXPECT(g_state_host.default_stream, 0);
    }
}

static void init_sets_the_device_again() {
    aclrtContext primary, own, current;
    MUST(aclrtGetCurrentContext(&primary));
    MUST(aclrtCreateContext(&own, 0));
    MUST(init());
    MUST(aclrtGetCurrentContext(&current));
    EXPECT(current, primary);
    finalize();
    MUST(aclrtResetDevice(0));
    MUST(aclrtResetDevice(0));
    EXPECT(aclrtResetDevice(0), 507007);
}

static void a_start_on_another_device() {
    MUST(init());
    finalize();
    MUST(aclrtSetDevice(1));
    MUST(init());
    finalize();
}

static void ports_are_really_taken() {
    aclshmemx_uniqueid_t id;
    int other = 0, busy = bind_loopback(&other);
    MUST(listen(busy, 1));
    set_url("tcp://127.0.0.1:%d", other);
    EXPECT(init(), -4);
    set_variable("SHMEM_UID_SESSION_ID", "127.0.0.1:%d", other);
    EXPECT(aclshmemx_get_uniqueid(&id), -1);
    // Given as sockFd, it is used and then closed.
    attributes.option_attr.sockFd = busy;
    MUST(init());
    finalize();
    EXPECT(fcntl(busy, F_GETFD), -1);

    const struct { const char *format; int code; } sessions[] = {
        {"127.0.0.1", -1}, {"127.0.0.1:1023", -1}, {"[127.0.0.1]:%d", -5},
        {"localhost:%d", RELEASE >= 105 ? 0 : -5}, {"127.0.0.1:%dx", RELEASE >= 105 ? -1 : 0}, {"127.0.0.1:%d", 0}};
    for (auto session : sessions) {
        set_variable("SHMEM_UID_SESSION_ID", session.format, port);
        EXPECT(aclshmemx_get_uniqueid(&id), session.code);
    }
    int descriptor;
    sockaddr_in address;
    socklen_t length = sizeof address;
    memcpy(&descriptor, id.internal, sizeof descriptor);
    MUST(getsockname(descriptor, reinterpret_cast<sockaddr *>(&address), &length));
    EXPECT(ntohs(address.sin_port), port);
    MUST(unsetenv("SHMEM_UID_SESSION_ID"));
    MUST(setenv("SHMEM_UID_SOCK_IFNAME", "lo:inet4", 1));
    EXPECT(aclshmemx_get_uniqueid(&id), -1);
}

static void an_id_is_reused() {
    share_id();
    MUST(init(BY_ID));
    finalize();
    EXPECT(init(BY_ID), -4);
}

static void an_id_is_made_off_pe_0() {
    share_id(1);
    if (me == 0) EXPECT(init(BY_ID), -4);
}

static void a_second_init() {
    MUST(init());
    MUST(init());
}

static void a_peer_is_absent() {
    attributes.option_attr.shm_init_timeout = attributes.option_attr.control_operation_timeout = 1;
    attributes.n_pes = 2, attributes.my_pe = is("first") ? 1 : 0;
    EXPECT(init(), is("first") ? -4 : -3);
}

static void pe_0_dies() {
    MUST(init());
    meet();
    if (me == 0) _exit(0);
    EXPECT(allocate(16), 0);
}

/* Only master waits for the other PE, which comes after this one has returned. */
static void one_pe_finalizes() {
    if (RELEASE == 199 && me == 1) attributes.option_attr.control_operation_timeout = 2;
    meet();
    MUST(init());
    if (me == 1) EXPECT(aclshmem_finalize(), RELEASE == 199 ? -3 : 0);
    meet();
}

/* On master the barrier of the free is matched by that of the other PE's allocation. */
static void one_pe_frees() {
    MUST(init());
    char *block = allocate(16);
    if (me == 1) aclshmem_free(block);
    else if (RELEASE == 199) EXPECT(allocate(16), block + 16);
    meet();
}

static void a_plugin_is_missing() {
    aclshmemx_uniqueid_t id;
    EXPECT(init(), atoi(given[0]));
    EXPECT(aclshmemx_get_uniqueid(&id) == -2, atoi(given[0]) == -2);
    MUST(aclshmem_finalize());
    EXPECT(init(ACLSHMEMX_INIT_WITH_MPI), -2);
}

/* A stand-in with MPICH's handles, whose ranks are the PEs in reverse. */
constexpr int MPI_WORLD = 0x44000000, MPI_BYTE = 0x4c00010d, MPI_COPY = -7;
static int mpi_phase, mpi_source;
static int mpi_barriers;
extern "C" {
int MPI_Initialized(int *flag) { return *flag = mpi_phase > 0, 0; }
int MPI_Finalized(int *flag) { return *flag = mpi_phase > 1, 0; }
int MPI_Init(int *, char ***) { return mpi_phase++ != 0; }
int MPI_Finalize() { return mpi_phase++ != 1; }
int MPI_Comm_dup(int comm, int *copy) { return mpi_source = comm, *copy = MPI_COPY, 0; }
int MPI_Comm_free(int *comm) { return *comm != MPI_COPY; }
int MPI_Comm_rank(int comm, int *rank) { return *rank = pes - 1 - me, comm != MPI_COPY; }
int MPI_Comm_size(int comm, int *size) { return *size = pes, comm != MPI_COPY; }
int MPI_Barrier(int comm) { return meet(), mpi_barriers++, comm != MPI_COPY; }
int MPI_Abort(int comm, int status) { _exit(comm != MPI_COPY || status != 9); }
int MPI_Bcast(void *data, int count, int type, int root, int comm) {
    if (pes - 1 - me == root) memcpy(shared->message, data, count);
    meet();
    memcpy(data, shared->message, count);
    meet();
    return type != MPI_BYTE || comm != MPI_COPY;
}
}

static void started_by_mpi() {
    int own = 77;
    if (!is("cold")) mpi_phase = 1, attributes.comm_args = &own;
    MUST(init(ACLSHMEMX_INIT_WITH_MPI));
    EXPECT(mpi_source, is("cold") ? MPI_WORLD : own);
    EXPECT(aclshmem_my_pe(), me);
    int before = mpi_barriers;
    EXPECT(offset(allocate(16)), TAKEN);
    EXPECT(mpi_barriers, before + 1);
    if (is("abort")) aclshmem_global_exit(9), exit(3);
    finalize();
    EXPECT(mpi_phase, is("cold") ? 2 : 1);
}

static void instances() {
#if ASCEND_SHMEM_RELEASE >= 105
    MUST(init());
    void *first = aclshmemx_get_heap_base(DEVICE_SIDE);
    attributes.instance_id = 2;
    EXPECT(init(), -2);
    int next = 0;
    bind_loopback(&next);
    set_variable("SHMEM_INSTANCE_PORT_RANGE", "%d:%d", next - 2, next);
    EXPECT(init(), -2);
    set_url("tcp://127.0.0.1:0");
    MUST(init());
    EXPECT(atoi(strrchr(attributes.ip_port, ':') + 1), next);
    EXPECT(aclshmemx_instance_ctx_get()->id, 2);
    EXPECT(g_state.heap_base != first && offset(allocate(16)) == TAKEN, true);
    EXPECT(aclshmem_team_n_pes(0), -100);
    EXPECT(aclshmemx_instance_ctx_set(3), -4);
    MUST(aclshmemx_instance_ctx_set(0));
    EXPECT(g_state.heap_base, first);
    MUST(aclshmemx_finalize(2));
    EXPECT(aclshmemx_instance_ctx_get()->id, 0);
    EXPECT(aclshmemx_init_status(), 2);
    // The other instance has taken the host's teams with it.
    EXPECT(aclshmem_team_n_pes(0), -1);
#else
    exit(3);
#endif
}
