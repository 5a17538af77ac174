// What an injected failure looks like to a program. Each case is run with the --fail of its name in faults.rs.
#include "check.h"
#include "aclnn/acl_meta.h"
#include "hccl/hccl.h"
#include "kernel_operator.h"
#include "shmem.h"

constexpr int NO_MEMORY = 207001, INTERNAL = 507000, FAULT = 507035;

__global__ __aicore__ void add(__gm__ int *out, int value) { *out += value; }

static int last_error() { return aclrtGetLastError(ACL_RT_THREAD_LEVEL); }

static bool is_blamed(const char *function) {
    const char *text = aclGetRecentErrMsg();
    return text != nullptr && strstr(text, function) && strstr(text, "injected");
}

static int *zeroed(void *memory) {
    MUST(aclrtMemset(memory, sizeof(int), 0, sizeof(int)));
    return static_cast<int *>(memory);
}

static int load(const int *device) {
    int value;
    MUST(aclrtMemcpy(&value, sizeof value, device, sizeof value, ACL_MEMCPY_DEVICE_TO_HOST));
    return value;
}

static size_t free_bytes() {
    size_t free, total;
    MUST(aclrtGetMemInfo(ACL_HBM_MEM, &free, &total));
    return free;
}

static void second_allocation() {
    void *first = new_memory(64), *second = nullptr;
    const size_t before = free_bytes();
    EXPECT(aclrtMalloc(&second, 64, ACL_MEM_MALLOC_HUGE_FIRST), NO_MEMORY);
    EXPECT(second == nullptr && free_bytes() == before, true);
    EXPECT(last_error(), NO_MEMORY);
    EXPECT(is_blamed("aclrtMalloc"), true);
    MUST(aclrtFree(new_memory(64)));
    MUST(aclrtFree(first));
}

static void other_results() {
    HcclRootInfo info;
    EXPECT(HcclGetRootInfo(&info), HCCL_E_TIMEOUT);
    EXPECT(is_blamed("HcclGetRootInfo"), true);
    const int64_t size = 1;
    EXPECT(aclCreateIntArray(&size, 1), 0);
    MUST(last_error());
}

// Two calls come before these.
static void third_call() {
    uint32_t count;
    EXPECT(aclFloatToFloat16(1), 0x3c00);
    EXPECT(aclrtGetDeviceCount(&count), INTERNAL);
    MUST(aclrtGetDeviceCount(&count));
}

static void add_thrice(int launch_status, int wait_status) {
    int *sum = zeroed(new_memory(sizeof(int)));
    for (int value : {1, 10, 100}) {
        add<<<1, nullptr, nullptr>>>(sum, value);
        EXPECT(last_error(), value == 10 ? launch_status : 0);
    }
    EXPECT(aclrtSynchronizeStream(nullptr), wait_status);
    EXPECT(load(sum), 101);
    MUST(aclrtFree(sum));
}

static void second_launch() { add_thrice(INTERNAL, 0); }

static void second_kernel() { add_thrice(0, FAULT); }

static void one_mebibyte() {
    EXPECT(free_bytes(), 1 << 20);
    void *first = new_memory(600 << 10), *second, *pinned;
    EXPECT(aclrtMalloc(&second, 600 << 10, ACL_MEM_MALLOC_HUGE_FIRST), NO_MEMORY);
    MUST(aclrtMallocHost(&pinned, 2 << 20));
    MUST(aclrtFreeHost(pinned));
    MUST(aclrtFree(first));
    MUST(aclrtFree(new_memory(600 << 10)));
}

static void void_call() {
    static aclshmemx_uniqueid_t id;
    static aclshmemx_init_attr_t attributes;
    MUST(aclshmemx_get_uniqueid(&id));
    MUST(aclshmemx_set_attr_uniqueid_args(0, 1, 4 << 20, &id, &attributes));
    MUST(aclshmemx_init_attr(ACLSHMEMX_INIT_WITH_UNIQUEID, &attributes));
    int *word = zeroed(aclshmem_malloc(sizeof(int)));
    aclshmem_int32_p(word, 7, 0);
    MUST(last_error());
    aclshmem_int32_p(word, 8, 0);
    EXPECT(last_error(), INTERNAL);
    MUST(aclrtSynchronizeDevice());
    EXPECT(load(word), 7);
    aclshmem_free(word);
    MUST(aclshmem_finalize());
}

static void nothing() {}

static int run(int argc, char **argv) {
    RUN(second_allocation);
    RUN(other_results);
    RUN(third_call);
    RUN(second_launch);
    RUN(second_kernel);
    RUN(one_mebibyte);
    RUN(void_call);
    RUN(nothing);
    return 2;
}

int main(int argc, char **argv) {
    MUST(aclInit(nullptr));
    MUST(aclrtSetDevice(0));
    const int status = run(argc, argv);
    MUST(aclrtResetDevice(0));
    MUST(aclFinalize());
    return status;
}
