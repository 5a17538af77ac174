// Launches the kernels of aicpu_kernels.aicpu.
#include <aicpu_api.h>

#include "aicpu_kernels.h"
#include "check.h"

extern "C" __global__ __aicpu__ uint32_t append(void *args);
extern "C" __global__ __aicpu__ uint32_t acquire(void *args);

static aclrtStream stream;
static uint32_t *number;

static int launch(Append arguments, uint32_t blocks = 1) {
    append<<<blocks, nullptr, stream>>>(&arguments, sizeof arguments);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}

static uint32_t read_number() {
    uint32_t value = 0;
    MUST(aclrtSynchronizeStream(stream));
    MUST(aclrtMemcpy(&value, sizeof value, number, sizeof value, ACL_MEMCPY_DEVICE_TO_HOST));
    return value;
}

static void arguments_are_copied_and_kernels_run_once_in_order() {
    aclrtEvent gate = stall(stream);
    for (uint32_t digit = 1; digit <= 3; digit++) MUST(launch({number, digit, 0}, digit));
    MUST(aclrtRecordEvent(gate, new_stream()));
    EXPECT(read_number(), 123);
}

static void each_replay_has_the_arguments_of_the_launch() {
    aclmdlRI graph;
    MUST(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
    MUST(launch({number, 7, 0}));
    MUST(aclmdlRICaptureEnd(stream, &graph));
    for (int replay = 0; replay < 2; replay++) MUST(aclmdlRIExecuteAsync(graph, stream));
    EXPECT(read_number(), 77);
}

static void a_result_is_a_fault() {
    MUST(launch({number, 4, 1}));
    EXPECT(aclrtSynchronizeStream(stream), ACL_ERROR_RT_AICPU_EXCEPTION);
    EXPECT(read_number(), 4);
}

static void an_assertion_ends_the_kernel() {
    MUST(launch({number, 10, 0}));
    EXPECT(aclrtSynchronizeStream(stream), ACL_ERROR_RT_AICPU_EXCEPTION);
    EXPECT(read_number(), 0);
}

static void a_kernel_reaches_the_data_plane() {
    char name[] = "no communicator's name";
    acquire<<<1, nullptr, stream>>>(name, sizeof name);
    EXPECT(aclrtSynchronizeStream(stream), ACL_ERROR_RT_AICPU_EXCEPTION);
}

static void a_refused_launch_is_the_last_error() {
    EXPECT(launch({number, 1, 0}, 0), ACL_ERROR_RT_PARAM_INVALID);
    append<<<1, nullptr, stream>>>(nullptr, sizeof(Append));
    EXPECT(aclrtGetLastError(ACL_RT_THREAD_LEVEL), ACL_ERROR_RT_PARAM_INVALID);
    EXPECT(read_number(), 0);
}

int main(int argc, char **argv) {
    MUST(aclrtSetDevice(0));
    stream = new_stream();
    number = static_cast<uint32_t *>(new_memory(sizeof *number));
    MUST(aclrtMemset(number, sizeof *number, 0, sizeof *number));
    RUN(arguments_are_copied_and_kernels_run_once_in_order);
    RUN(each_replay_has_the_arguments_of_the_launch);
    RUN(a_result_is_a_fault);
    RUN(an_assertion_ends_the_kernel);
    RUN(a_kernel_reaches_the_data_plane);
    RUN(a_refused_launch_is_the_last_error);
    return 2;
}
