/* The real runtime's answers, as numbers, so that a wrong constant in our headers shows too. */
#include "aclnnop/aclnn_add.h"
#include "check.h"

static void initialisation_is_counted(void) {
    uint64_t left;
    EXPECT(aclFinalizeReference(&left), 100037);
    EXPECT(aclInit("/no/such/file.json"), 100003);
    MUST(aclInit(NULL));
    EXPECT(aclInit(NULL), 100002);
    EXPECT(aclInit(NULL), 100002);
    MUST(aclFinalizeReference(&left));
    EXPECT(left, 2);
    MUST(aclFinalize());
    EXPECT(aclFinalize(), 100037);
    MUST(aclInit(NULL));
}

static void set_device_is_a_retain(void) {
    void *memory;
    aclrtContext context;
    EXPECT(aclrtMalloc(&memory, 8, ACL_MEM_MALLOC_HUGE_FIRST), 107002);
    EXPECT(aclrtSetDevice(8), 107001);
    MUST(aclrtSetDevice(1));
    MUST(aclrtSetDevice(1));
    MUST(aclrtGetCurrentContext(&context));
    EXPECT(aclrtDestroyContext(context), 107002);
    EXPECT(aclrtSetCurrentContext(NULL), 100000);
    aclrtStream stream = new_stream();
    MUST(aclrtResetDevice(1));
    MUST(aclrtSynchronizeStream(stream));
    MUST(aclrtResetDevice(1));
    EXPECT(aclrtResetDevice(1), 507007);
    EXPECT(aclrtSetCurrentContext(context), 107000);
    MUST(aclrtSetDevice(1));
    EXPECT(aclrtSynchronizeStream(stream), 107017);
}

static void a_stream_needs_its_context(void) {
    aclrtContext other;
    MUST(aclrtSetDevice(0));
    aclrtStream stream = new_stream();
    void *memory = new_memory(8);
    aclrtEvent gate = stall(stream);
    aclrtStream opener = new_stream();
    MUST(aclrtCreateContext(&other, 0));
    EXPECT(aclrtMemsetAsync(memory, 8, 0, 8, stream), 107003);
    EXPECT(aclrtDestroyStream(stream), 107003);
    /* It covers this context only. */
    MUST(aclrtSynchronizeDevice());
    MUST(aclrtSetDevice(0));
    MUST(aclrtRecordEvent(gate, opener));
    MUST(aclrtSetCurrentContext(other));
    MUST(aclrtSynchronizeStream(stream));
}

static void streams_are_asynchronous(void) {
    aclrtStreamStatus status;
    unsigned char *pinned;
    MUST(aclrtSetDevice(0));
    MUST(aclrtMallocHost((void **)&pinned, 1));
    void *memory = new_memory(1);
    aclrtStream stream = new_stream();
    aclrtEvent gate = stall(stream);
    *pinned = 1;
    MUST(aclrtMemsetAsync(memory, 1, 7, 1, stream));
    MUST(aclrtMemcpyAsync(pinned, 1, memory, 1, ACL_MEMCPY_DEVICE_TO_HOST, stream));
    EXPECT(aclrtSynchronizeStreamWithTimeout(stream, 0), 107000);
    EXPECT(aclrtSynchronizeStreamWithTimeout(stream, 5), 507046);
    MUST(aclrtStreamQuery(stream, &status));
    EXPECT(status, ACL_STREAM_STATUS_NOT_READY);
    EXPECT(*pinned, 1);
    MUST(aclrtRecordEvent(gate, new_stream()));
    MUST(aclrtSynchronizeStream(stream));
    EXPECT(*pinned, 7);
}

static void events_are_of_three_kinds(void) {
    aclrtEvent plain, ex, timing;
    aclrtEventRecordedStatus status;
    float time;
    MUST(aclrtSetDevice(0));
    aclrtStream stream = new_stream();
    EXPECT(aclrtCreateEventExWithFlag(&ex, 0), 107000);
    MUST(aclrtCreateEvent(&plain));
    MUST(aclrtCreateEventExWithFlag(&ex, ACL_EVENT_SYNC));
    MUST(aclrtCreateEventExWithFlag(&timing, ACL_EVENT_TIME_LINE));
    MUST(aclrtQueryEventStatus(ex, &status));
    EXPECT(status, ACL_EVENT_RECORDED_STATUS_COMPLETE);
    MUST(aclrtQueryEventStatus(plain, &status));
    EXPECT(status, ACL_EVENT_RECORDED_STATUS_NOT_READY);
    MUST(aclrtStreamWaitEvent(stream, ex));
    EXPECT(aclrtStreamWaitEvent(stream, plain), 107000);
    EXPECT(aclrtStreamWaitEvent(stream, timing), 207000);
    EXPECT(aclrtResetEvent(ex, stream), 207000);
    EXPECT(aclrtEventElapsedTime(&time, plain, plain), 507000);
    MUST(aclrtDestroyEvent(ex));
    EXPECT(aclrtDestroyEvent(ex), 107017);
}

static void memory_refuses_bad_sizes(void) {
    void *memory;
    uint64_t word = 0;
    MUST(aclrtSetDevice(0));
    EXPECT(aclrtMalloc(&memory, 0, ACL_MEM_MALLOC_HUGE_FIRST), 100000);
    EXPECT(aclrtMalloc(&memory, SIZE_MAX, ACL_MEM_MALLOC_HUGE_FIRST), 100000);
    EXPECT(aclrtMalloc(&memory, (size_t)1 << 50, ACL_MEM_MALLOC_HUGE_FIRST), 207001);
    EXPECT(aclrtFree(NULL), 100000);
    memory = new_memory(8);
    EXPECT((uintptr_t)memory % 64, 0);
    EXPECT(aclrtFreeHost(memory), 107000);
    EXPECT(aclrtMemcpy(&word, 4, memory, 8, ACL_MEMCPY_DEVICE_TO_HOST), 107000);
    EXPECT(aclrtMemcpy(&word, 8, memory, 0, ACL_MEMCPY_DEVICE_TO_HOST), ASCEND_CANN_RELEASE < 901 ? 107000 : 0);
    MUST(aclrtMemcpy(&word, 8, memory, 8, ACL_MEMCPY_DEVICE_TO_HOST));
    EXPECT(word != 0, 1);
}

static void errors_are_remembered_until_read(void) {
    MUST(aclrtSetDevice(0));
    EXPECT(aclGetRecentErrMsg(), NULL);
    EXPECT(aclrtSetDevice(-1), 107001);
    EXPECT(aclrtFree(NULL), 100000);
    EXPECT(aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL), 107001);
    EXPECT(aclrtGetLastError(ACL_RT_THREAD_LEVEL), 107001);
    MUST(aclrtGetLastError(ACL_RT_THREAD_LEVEL));
    EXPECT(aclGetRecentErrMsg() != NULL, 1);
    EXPECT(aclGetRecentErrMsg(), NULL);
}

static aclTensor *tensor(int64_t rows, int64_t columns, void *data) {
    int64_t shape[] = {rows, columns};
    return aclCreateTensor(shape, 2, ACL_INT32, NULL, 0, ACL_FORMAT_ND, shape, 2, data);
}

static void add_broadcasts_and_checks_shapes(void) {
    int32_t values[] = {1, 2, 3}, ten = 10, sums[6];
    uint64_t bytes;
    aclOpExecutor *executor;
    MUST(aclrtSetDevice(0));
    void *in = new_memory(sizeof values), *out = new_memory(sizeof sums);
    MUST(aclrtMemcpy(in, sizeof values, values, sizeof values, ACL_MEMCPY_HOST_TO_DEVICE));
    aclTensor *row = tensor(1, 3, in), *column = tensor(2, 1, in);
    aclScalar *alpha = aclCreateScalar(&ten, ACL_INT32);
    EXPECT(aclnnAddGetWorkspaceSize(row, column, NULL, tensor(2, 3, out), &bytes, &executor), 161001);
    EXPECT(aclnnAddGetWorkspaceSize(row, column, alpha, tensor(3, 2, out), &bytes, &executor), 161002);
    MUST(aclnnAddGetWorkspaceSize(row, column, alpha, tensor(2, 3, out), &bytes, &executor));
    MUST(aclnnAdd(new_memory(bytes), bytes, executor, NULL));
    MUST(aclrtSynchronizeStream(NULL));
    MUST(aclrtMemcpy(sums, sizeof sums, out, sizeof sums, ACL_MEMCPY_DEVICE_TO_HOST));
    MUST(memcmp(sums, (int32_t[]){11, 12, 13, 21, 22, 23}, sizeof sums));
}

static void a_data_buffer_is_an_address_and_a_size(void) {
    char bytes[5];
    aclDataBuffer *buffer = aclCreateDataBuffer(bytes, sizeof bytes);
    EXPECT(aclGetDataBufferAddr(buffer), bytes);
    EXPECT(aclGetDataBufferSizeV2(buffer), 5);
    MUST(aclDestroyDataBuffer(buffer));
    EXPECT(aclDestroyDataBuffer(NULL), 100000);
}

static void unmodelled(void) {
    aclrtGroupInfo *info = aclrtCreateGroupInfo();
    EXPECT(info, NULL);
    EXPECT(aclrtSetGroup(0), 207000);
}

int main(int argc, char **argv) {
    RUN(initialisation_is_counted);
    RUN(set_device_is_a_retain);
    RUN(a_stream_needs_its_context);
    RUN(streams_are_asynchronous);
    RUN(events_are_of_three_kinds);
    RUN(memory_refuses_bad_sizes);
    RUN(errors_are_remembered_until_read);
    RUN(add_broadcasts_and_checks_shapes);
    RUN(a_data_buffer_is_an_address_and_a_size);
    RUN(unmodelled);
    return 2;
}
