/* Every family of calls against the host's own result. */

constexpr size_t ROOM = 1 << 17;
static uint8_t *source, *target;

static uint8_t pattern(int pe, size_t index) { return static_cast<uint8_t>(index * 7 + index / 251 + pe * 31); }

static void make_buffers() {
    std::vector<uint8_t> bytes(ROOM);
    for (size_t index = 0; index < ROOM; index++) bytes[index] = pattern(me, index);
    source = symmetric(bytes), target = symmetric(bytes);
}

/* `move` brings elements from the source of PE `owner` to this PE's target, and touches nothing else. */
static void check_move(const char *name, int owner, size_t width, size_t count, size_t to_stride, size_t from_stride,
                       Action move) {
    std::vector<uint8_t> expected(count * width * to_stride + 32, 0xEE);
    store(target, expected);
    meet();
    move();
    finish(library);
    meet();
    for (size_t index = 0; index < count; index++)
        for (size_t byte = 0; byte < width; byte++)
            expected[index * to_stride * width + byte] = pattern(owner, index * from_stride * width + byte);
    if (load(target, expected.size()) != expected) fprintf(stderr, "%s differs\n", name), exit(3);
}

#define CONTIGUOUS(T, width, call, owner) \
    check_move(#call, owner, width, 37, 1, 1, [] { call((T *)target, (T *)source, 37, next); })
#define STRIDED(T, width, call, owner) \
    check_move(#call, owner, width, 11, 3, 2, [] { call((T *)target, (T *)source, 3, 2, 11, next); })
/* The wait alone lets the data be read, and each call adds 2. */
#define SIGNALLED(T, S, width, call)                                            \
    check_move(#call, previous, width, 5, 1, 1, [&] {                           \
        call((T *)target, (T *)source, 5, (S *)flag, 2, ADD, next);             \
        aclshmem_signal_wait_until(flag, EQ, total += 2);                       \
        EXPECT(load(target + 5 * width - 1), pattern(previous, 5 * width - 1)); \
    })
#define FAMILIES(T, width, put, get)           \
    CONTIGUOUS(T, width, put, previous);       \
    CONTIGUOUS(T, width, put##_nbi, previous); \
    CONTIGUOUS(T, width, get, next);           \
    CONTIGUOUS(T, width, get##_nbi, next)
#define SIZED(bits)                                                   \
    FAMILIES(void, bits / 8, aclshmem_put##bits, aclshmem_get##bits); \
    STRIDED(void, bits / 8, aclshmem_iput##bits, previous);           \
    STRIDED(void, bits / 8, aclshmem_iget##bits, next);               \
    SIGNALLED(void, int32_t, bits / 8, aclshmem_put##bits##_signal);  \
    SIGNALLED(void, int32_t, bits / 8, aclshmem_put##bits##_signal_nbi);
#define TYPED(name, T)                                                             \
    FAMILIES(T, sizeof(T), aclshmem_##name##_put, aclshmem_##name##_get);          \
    STRIDED(T, sizeof(T), aclshmem_##name##_iput, previous);                       \
    STRIDED(T, sizeof(T), aclshmem_##name##_iget, next);                           \
    SIGNALLED(T, uint8_t, sizeof(T), aclshmem_##name##_put_signal);                \
    SIGNALLED(T, uint8_t, sizeof(T), aclshmem_##name##_put_signal_nbi);            \
    check_move(#name "_p", previous, sizeof(T), 1, 1, 1,                           \
               [] { aclshmem_##name##_p((T *)target, load((T *)source), next); }); \
    check_move(#name "_g", next, sizeof(T), 1, 1, 1,                               \
               [] { store<T>((T *)target, {aclshmem_##name##_g((T *)source, next)}); });
#define EACH_WAIT_TYPE(X)                                                                               \
    X(float, float) X(char, char) X(int8, int8_t) X(int16, int16_t) X(int32, int32_t) X(int64, int64_t) \
    X(uint8, uint8_t) X(uint16, uint16_t) X(uint32, uint32_t) X(uint64, uint64_t)

static void moves() {
    make_buffers();
    int32_t *flag = words(), total = 0;
    EACH_WAIT_TYPE(TYPED) TYPED(double, double)
    SIZED(8) SIZED(16) SIZED(32) SIZED(64) SIZED(128)
    FAMILIES(void, 1, aclshmem_putmem, aclshmem_getmem);
    SIGNALLED(void, void, 1, aclshmemx_putmem_signal);
    SIGNALLED(void, void, 1, aclshmemx_putmem_signal_nbi);
    check_move("several bursts", previous, 2, 9000, 2, 3, [] { aclshmem_iput16(target, source, 2, 3, 9000, next); });
    check_move("nothing", next, 1, 0, 1, 1, [] { aclshmem_getmem(nullptr, nullptr, 0, next); });
}

/* The contiguous calls that wait for their engine, whichever that is. */
static void blocking_moves() {
    make_buffers();
    check_move("put", previous, 1, 70001, 1, 1, [] {
        aclshmemx_putmem_on_stream(target, source, 70001, next, first);
        finish(first);
    });
    check_move("get", next, 1, 70001, 1, 1, [] {
        aclshmemx_getmem_on_stream(target, source, 70001, next, first);
        finish(first);
    });
    check_move("strides of 1", previous, 4, 9, 1, 1, [] { aclshmem_iput32(target, source, 1, 1, 9, next); });
}

template <typename T> static bool holds(T word, int cmp, T value) {
    const bool results[] = {word == value, word != value, word > value, word >= value, word < value, word <= value};
    return results[cmp];
}

/* Words and arguments on the device, and the host's answers. */
template <typename T> struct Questions {
    /* -2 tells signed from unsigned, and the float's 1.5 tells it from an integer. */
    std::vector<T> values{T(-2), T(5), T(1.5), T(5), T(9), T(0)}, others{T(7), T(5), T(3), T(4), T(9), T(-1)};
    std::vector<int> left_out{0, 1, 0, 0, 0, 0};
    T *words = symmetric(values), *each = on_device(others);
    int *mask = on_device(left_out), *yes = on_device<int>({7});
    size_t *result = on_device<size_t>({7}), *indices = on_device(std::vector<size_t>(6));
    std::vector<size_t> met;

    void expect(int cmp, bool is_vector) {
        met.clear();
        for (size_t index = 0; index < 6; index++)
            if (!left_out[index] && holds(values[index], cmp, is_vector ? others[index] : T(5))) met.push_back(index);
    }
    void check_any() {
        EXPECT(load(result), met.empty() ? SIZE_MAX : met[0]);
        store<size_t>(result, {7});
    }
    void check_some() {
        EXPECT(load(result), met.size());
        if (!met.empty()) EXPECT(load(indices, met.size()) == met, true);
        store<size_t>(result, {7});
    }
};

#define WAITS(name, T)                                                                                          \
    {                                                                                                           \
        Questions<T> q;                                                                                         \
        for (int cmp = 0; cmp < 6; cmp++) {                                                                     \
            q.expect(cmp, false);                                                                               \
            aclshmem_##name##_test(q.words, cmp, 5, q.yes);                                                     \
            EXPECT(load(q.yes), holds<T>(q.values[0], cmp, 5));                                                 \
            aclshmem_##name##_test_any(q.words, 6, q.mask, cmp, 5, q.result), q.check_any();                    \
            aclshmem_##name##_wait_until_any(q.words, 6, q.mask, cmp, 5, q.result), q.check_any();              \
            aclshmem_##name##_test_some(q.words, 6, q.indices, q.mask, cmp, 5, q.result), q.check_some();       \
            aclshmem_##name##_wait_until_some(q.words, 6, q.indices, q.mask, cmp, 5, q.result), q.check_some(); \
            q.expect(cmp, true);                                                                                \
            aclshmem_##name##_test_all_vector(q.words, 6, q.mask, cmp, q.each, q.yes);                          \
            EXPECT(load(q.yes), q.met.size() == 5);                                                             \
            aclshmem_##name##_test_any_vector(q.words, 6, q.mask, cmp, q.each, q.result), q.check_any();        \
            aclshmem_##name##_wait_until_any_vector(q.words, 6, q.mask, cmp, q.each, q.result), q.check_any();  \
            aclshmem_##name##_test_some_vector(q.words, 6, q.indices, q.mask, cmp, q.each, q.result);           \
            q.check_some();                                                                                     \
            aclshmem_##name##_wait_until_some_vector(q.words, 6, q.indices, q.mask, cmp, q.each, q.result);     \
            q.check_some();                                                                                     \
        }                                                                                                       \
        aclshmem_##name##_test_all_vector(q.words, 6, nullptr, EQ, q.words, q.yes);                             \
        EXPECT(load(q.yes), 1);                                                                                 \
        q.met.clear();                                                                                          \
        aclshmem_##name##_test_any(q.words, 6, nullptr, EQ, 77, q.result), q.check_any();                       \
        aclshmem_##name##_test_some(q.words, 6, q.indices, nullptr, EQ, 77, q.result), q.check_some();          \
        aclshmem_##name##_wait_until_any(q.words + 1, 1, q.mask + 1, EQ, 77, q.result), q.check_any();          \
        aclshmem_##name##_wait_until_some(q.words, 0, q.indices, nullptr, EQ, 77, q.result), q.check_some();    \
        /* Each PE passes values on only after its own wait, so the first PE's waits block. */                  \
        auto pass = [&](size_t index, size_t count, T value, Action wait) {                                     \
            meet();                                                                                             \
            if (me > 0) wait();                                                                                 \
            for (size_t at = index; at < index + count; at++) aclshmem_##name##_p(q.words + at, value, next);   \
            if (me == 0) wait();                                                                                \
            EXPECT(load(q.words + index, count) == std::vector<T>(count, value), true);                         \
            finish(library);                                                                                    \
        };                                                                                                      \
        pass(5, 1, 20, [&] { aclshmem_##name##_wait(q.words + 5, 0); });                                        \
        pass(5, 1, 21, [&] { aclshmem_##name##_wait_until(q.words + 5, GE, 21); });                             \
        pass(2, 2, 22, [&] { aclshmem_##name##_wait_until_all(q.words + 1, 3, q.mask + 1, EQ, 22); });          \
        store<T>(q.each, {23, 23});                                                                             \
        pass(0, 2, 23, [&] { aclshmem_##name##_wait_until_all_vector(q.words, 2, nullptr, EQ, q.each); });      \
        pass(4, 1, 24, [&] { aclshmem_##name##_wait_until_any(q.words, 6, nullptr, EQ, 24, q.result); });       \
        EXPECT(load(q.result), 4);                                                                              \
    }

static void waits() { EACH_WAIT_TYPE(WAITS) }

/* One stream puts and signals. Another reuses the source once the peer has answered. */
static void signals_order_streams() {
    int32_t *data = words(), *arrived = words(), *answered = words(), *sum = words();
    int32_t *mine = on_device(std::vector<int32_t>(64, me + 1));
    aclshmemx_signal_wait_until_on_stream(arrived, EQ, 1, second);
    aclshmemx_signal_op_on_stream(answered, 1, SET, previous, second);
    aclshmemx_signal_wait_until_on_stream(answered, EQ, 1, second);
    MUST(aclrtMemcpyAsync(mine, 256, data, 256, ACL_MEMCPY_DEVICE_TO_DEVICE, second));
    aclshmemx_putmem_on_stream(data, mine, 256, next, first);
    aclshmemx_signal_op_on_stream(arrived, 1, SET, next, first);
    finish(second);
    EXPECT(load(mine, 64) == std::vector<int32_t>(64, previous + 1), true);

    for (int round = 0; round < 50; round++)
        for (aclrtStream stream : {first, second}) aclshmemx_signal_op_on_stream(sum, me + 1, ADD, 0, stream);
    if (me == 0) aclshmem_signal_wait_until(sum, EQ, 50 * pes * (pes + 1));
    EXPECT(load(sum), me == 0 ? 50 * pes * (pes + 1) : 0);
}

/* A graph that shifts each PE's words to the next PE. */
static void graph() {
    int32_t *data = words(me), *inbox = words(), *count = words();
    aclmdlRI shift;
    MUST(aclmdlRICaptureBegin(first, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
    aclshmemx_putmem_on_stream(inbox, data, 256, next, first);
    aclshmemx_signal_op_on_stream(count, 1, ADD, next, first);
    aclshmemx_barrier_all_on_stream(first);
    MUST(aclrtMemcpyAsync(data, 256, inbox, 256, ACL_MEMCPY_DEVICE_TO_DEVICE, first));
    aclshmemx_barrier_all_on_stream(first);
    MUST(aclmdlRICaptureEnd(first, &shift));
    EXPECT(load(count), 0);
    meet();
    for (int round = 0; round < 7; round++) MUST(aclmdlRIExecuteAsync(shift, second));
    finish(second);
    EXPECT(load(count), 7);
    EXPECT(load(data, 64) == std::vector<int32_t>(64, (me + 7 * (pes - 1)) % pes), true);
    MUST(aclmdlRIDestroy(shift));
}

/* Null is the library stream, but for barriers the default stream. The calls return while their stream is held. */
static void null_streams() {
    int32_t *data = words(me), *flag = words();
    aclrtEvent gate = stall(library);
    aclshmemx_putmem_on_stream(data + 8, data, 32, next, nullptr);
    aclshmemx_getmem_on_stream(data + 16, data, 32, next, nullptr);
    aclshmemx_signal_op_on_stream(flag, 3, SET, next, nullptr);
    aclshmemx_signal_wait_until_on_stream(flag, EQ, 3, nullptr);
    if (release >= 105) aclshmemx_quiet_on_stream(nullptr);
    aclshmemx_barrier_all_on_stream(nullptr);
    finish(nullptr);
    EXPECT(load(flag), 0);
    EXPECT(load(data + 8) == me && load(data + 16) == me, true);
    meet();
    open_gate(gate);
    finish(library);
    EXPECT(load(data + 8), previous);
    EXPECT(load(data + 16), next);
}

/* Which barriers block the host. Where one does not, the other PEs come only after PE 0's call has returned. */
static void barriers() {
    int32_t *data = words();
    aclshmem_team_t evens;
    MUST(aclshmem_team_split_strided(ACLSHMEM_TEAM_WORLD, 0, 2, (pes + 1) / 2, &evens));
    int round = 0;
    auto check = [&](bool blocks, aclrtStream stream, Action barrier) {
        if (!blocks && me > 0) meet();
        aclshmemx_signal_op_on_stream(data + round, 1, SET, next, stream);
        barrier();
        if (blocks) EXPECT(is_busy(stream), false);
        if (!blocks && me == 0 && pes > 1) EXPECT(is_busy(stream), true);
        if (!blocks && me == 0) meet();
        finish(stream);
        EXPECT(load(data + round++), 1);
    };
    check(release != 103, library, [] { aclshmem_barrier_all(); });
    check(release != 103, library, [] { aclshmem_sync_all(); });
    check(release != 103, library, [] { aclshmem_barrier(ACLSHMEM_TEAM_WORLD); });
    check(release != 103, library, [] { aclshmem_sync(ACLSHMEM_TEAM_WORLD); });
    check(release == 100, first, [] { aclshmemx_barrier_all_on_stream(first); });
    check(release == 100, first, [] { aclshmemx_barrier_on_stream(ACLSHMEM_TEAM_WORLD, first); });

    // The odd PEs are in no team, and are not waited for.
    int partner = me % 2 == 0 ? (pes - 1) / 2 * 2 - me : me;
    aclshmemx_signal_op_on_stream(data + round, me + 1, SET, partner, first);
    aclshmemx_barrier_on_stream(evens, first);
    finish(first);
    EXPECT(load(data + round), partner + 1);
}

static void on_streams() {
    blocking_moves();
    signals_order_streams();
    null_streams();
    barriers();
    if (release > 100) graph();
}

/* Unmapped peers. A handle's wait completes transfers, and is a barrier. */
static void roce() {
    int32_t *mine = words(me + 1), *data = words(), *flag = words();
    aclshmem_int32_put_nbi(data, mine, 32, next);
    aclshmem_int32_get_nbi(data + 32, mine, 32, next);
    aclshmemx_handle_wait({ACLSHMEM_TEAM_WORLD}, library);
    finish(library);
    EXPECT(load(data, 32) == std::vector<int32_t>(32, previous + 1), true);
    EXPECT(load(data + 32, 32) == std::vector<int32_t>(32, next + 1), true);
    aclshmemx_handle_wait({ACLSHMEM_TEAM_WORLD}, nullptr);
    finish(nullptr);
    if (release == 100) return;

    // A signal follows the transfers to its peer.
    aclshmem_int32_put_nbi(data + 32, mine, 32, next);
    aclshmemx_signal_op_on_stream(flag, 9, SET, next, nullptr);
    aclshmem_signal_wait_until(flag, EQ, 9);
    EXPECT(load(data + 32, 32) == std::vector<int32_t>(32, previous + 1), true);
    blocking_moves();
}
