// What the safe crates call of ACL, HCCL and SHMEM. It passes for an Atlas A2 whose streams are never idle, and whose
// events have been reached by the time that they are asked about.
#include "counting.h"

#include <acl/acl.h>
#include <hccl/hccl.h>
#include <hccl/hccl_rank_graph.h>
#include <hccl/hccl_res.h>
#include <hcomm/hcomm_primitives.h>
#include <shmem.h>
#include <string.h>

uint64_t vendor_calls;

const char *aclrtGetSocName(void) { return vendor_calls++, "Ascend910B1"; }
const char *aclGetRecentErrMsg(void) COUNT()
aclError aclInit(const char *config) COUNT()
aclError aclFinalizeReference(uint64_t *left) COUNT()
aclError aclrtGetLastError(aclrtLastErrLevel level) COUNT()
aclError aclrtGetDeviceCount(uint32_t *count) COUNT(*count = 1)
aclError aclrtSetDevice(int32_t device) COUNT()
aclError aclrtGetDevice(int32_t *device) COUNT(*device = 0)
aclError aclrtGetCurrentContext(aclrtContext *context) COUNT(*context = CONTEXT)
aclError aclrtSetCurrentContext(aclrtContext context) COUNT()
aclError aclrtGetMemInfo(aclrtMemAttr kind, size_t *free, size_t *total) COUNT(*free = *total = (size_t)1 << 36)
aclError aclrtMalloc(void **start, size_t bytes, aclrtMemMallocPolicy policy) COUNT(*start = fresh(bytes))
aclError aclrtFree(void *start) COUNT()
aclError aclrtCreateStream(aclrtStream *stream) COUNT(*stream = fresh(0))
aclError aclrtDestroyStream(aclrtStream stream) COUNT()
aclError aclrtSetStreamFailureMode(aclrtStream stream, uint64_t mode) COUNT()
aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t limit) COUNT()
aclError aclrtStreamQuery(aclrtStream stream, aclrtStreamStatus *status) COUNT(*status = ACL_STREAM_STATUS_NOT_READY)
aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event) COUNT()
aclError aclrtCreateEventExWithFlag(aclrtEvent *event, uint32_t flags) COUNT(*event = fresh(0))
aclError aclrtDestroyEvent(aclrtEvent event) COUNT()
aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream) COUNT()
aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus *status)
    COUNT(*status = ACL_EVENT_RECORDED_STATUS_COMPLETE)
aclError aclrtMemcpyAsync(void *to, size_t room, const void *from, size_t bytes, aclrtMemcpyKind kind, aclrtStream stream)
    COUNT()

// SHMEM's start sends a signal and reads it back, and nothing else is downloaded.
static int32_t last_signal;
aclError aclrtMemcpy(void *to, size_t room, const void *from, size_t bytes, aclrtMemcpyKind kind)
    COUNT(memset(to, 0, bytes), memcpy(to, &last_signal, sizeof last_signal))

#define STAGING_BYTES (200 << 20)
static uint32_t layer;
static CommLink link = {.linkAttr.linkProtocol = COMM_PROTOCOL_HCCS};

HcclResult HcclGetRootInfo(HcclRootInfo *info) COUNT()
HcclResult HcclGetRankId(HcclComm comm, uint32_t *rank) COUNT(*rank = 0)
HcclResult HcclGetRankSize(HcclComm comm, uint32_t *size) COUNT(*size = 2)
HcclResult HcclGetCommName(HcclComm comm, char *name) COUNT(strcpy(name, "counting"))
HcclResult HcclAllReduce(void *from, void *to, uint64_t count, HcclDataType type, HcclReduceOp op, HcclComm comm,
                         aclrtStream stream) COUNT()
HcclResult HcclRankGraphGetLayers(HcclComm comm, uint32_t **layers, uint32_t *count) COUNT(*layers = &layer, *count = 1)
HcclResult HcclRankGraphGetLinks(HcclComm comm, uint32_t layer, uint32_t from, uint32_t to, CommLink **links,
                                 uint32_t *count) COUNT(*links = &link, *count = 1)
HcclResult HcclThreadAcquireWithStream(HcclComm comm, CommEngine engine, aclrtStream stream, uint32_t notifies,
                                       ThreadHandle *thread) COUNT(*thread = 1)
HcclResult HcclChannelAcquire(HcclComm comm, CommEngine engine, const HcclChannelDesc *wanted, uint32_t count,
                              ChannelHandle *channels) COUNT(*channels = 1)
HcclResult HcclChannelGetHcclBuffer(HcclComm comm, ChannelHandle channel, void **start, uint64_t *bytes)
    COUNT(*start = fresh(*bytes = STAGING_BYTES))
int32_t HcommAcquireComm(const char *name) COUNT()
int32_t HcommReleaseComm(const char *name) COUNT()
int32_t HcommWriteOnThread(ThreadHandle thread, ChannelHandle channel, void *to, const void *from, uint64_t bytes) COUNT()

aclshmem_device_host_state_t g_state;
aclshmem_host_state_t g_state_host;
static size_t heap_taken;

int aclshmem_my_pe(void) COUNT()
int aclshmemx_init_status(void) COUNT()
int aclshmemx_set_log_level(int level) COUNT()
int aclshmemx_get_uniqueid(aclshmemx_uniqueid_t *id) COUNT()
int32_t aclshmemx_set_conf_store_tls(bool is_on, const char *info, const uint32_t bytes) COUNT()
uint64_t util_get_ffts_config(void) COUNT()

int aclshmemx_init_attr(aclshmemx_bootstrap_t mode, aclshmemx_init_attr_t *attributes) {
    vendor_calls++;
    g_state.npes = 1;
    g_state.topo_list[0] = ACLSHMEM_TRANSPORT_MTE;
    g_state.heap_size = attributes->local_mem_size + ACLSHMEM_EXTRA_SIZE;
    g_state.heap_base = fresh(g_state.heap_size);
    g_state.is_aclshmem_initialized = true;
    return 0;
}

void *aclshmem_calloc(size_t count, size_t bytes) {
    vendor_calls++;
    heap_taken += count * bytes;
    return (char *)g_state.heap_base + heap_taken - count * bytes;
}

void aclshmemx_putmem_on_stream(void *to, void *from, size_t bytes, int32_t pe, aclrtStream stream) { vendor_calls++; }

void aclshmemx_signal_op_on_stream(int32_t *word, int32_t value, int op, int pe, aclrtStream stream) {
    vendor_calls++;
    last_signal = value;
}

void aclshmemx_signal_wait_until_on_stream(int32_t *word, int condition, int32_t value, aclrtStream stream) {
    vendor_calls++;
}
