/* A communicator's channels. */
#ifndef ASCEND_RS_HCCL_HCCL_CHANNEL_H
#define ASCEND_RS_HCCL_HCCL_CHANNEL_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "hccl/hccl_types.h"
#include "hcomm/hcomm_channel.h"
#include "hcomm/hcomm_res_defs.h"

#ifdef __cplusplus
extern "C" {
#endif

#define HCCL_CHANNEL_CONFIG_SHARED_QUEUE_TAG_MAX_LEN 255
#define HCCL_CHANNEL_DESC_RAW_MAX_LEN 128
#define HCCL_CHANNEL_MAGIC_WORD 0x0F0F0F0F
#define HCCL_CHANNEL_VERSION 1

typedef void *HcclChannelConfig;
typedef void *HcclMemHandle;

typedef enum HcclChannelConfigType {
    HCCL_CHANNEL_CONFIG_TYPE_INVALID = -1,
    HCCL_CHANNEL_CONFIG_TYPE_IS_SHARED_QUEUE = 0,
    HCCL_CHANNEL_CONFIG_TYPE_SHARED_QUEUE_TAG = 1,
} HcclChannelConfigType;

typedef struct HcclChannelDesc {
    CommAbiHeader header;
    uint32_t remoteRank;
    CommProtocol channelProtocol;
    EndpointDesc localEndpoint;
    EndpointDesc remoteEndpoint;
    uint32_t notifyNum;
#if ASCEND_CANN_RELEASE >= 900
    HcclMemHandle *memHandles;
#endif
#if ASCEND_CANN_RELEASE < 900
    void *memHandles;
#endif
    uint32_t memHandleNum;
    union {
        uint8_t raws[128];
        struct {
            uint32_t queueNum;
            uint32_t retryCnt;
            uint32_t retryInterval;
            uint8_t tc;
            uint8_t sl;
        } roceAttr;
#if ASCEND_CANN_RELEASE >= 902
        struct {
            uint8_t pathMode;
        } ubMemAttr;
#endif
    };
} HcclChannelDesc;

HcclResult HcclChannelAcquire(HcclComm comm, CommEngine engine, const HcclChannelDesc *channelDescs, uint32_t channelNum, ChannelHandle *channels);
/** Since 9.2. */
HcclResult HcclChannelAcquireWithConfig(HcclComm comm, CommEngine engine, const HcclChannelDesc *channelDescs, uint32_t channelNum, HcclChannelConfig config, ChannelHandle *channels);
/** Since 9.2. */
HcclResult HcclChannelConfigCreate(HcclChannelConfig *config);
/** Since 9.2. */
HcclResult HcclChannelConfigDestroy(HcclChannelConfig config);
/** Since 9.2. */
HcclResult HcclChannelConfigSetInt(HcclChannelConfig config, HcclChannelConfigType type, uint32_t value);
/** Since 9.2. */
HcclResult HcclChannelConfigSetStr(HcclChannelConfig config, HcclChannelConfigType type, const char *value);
/** Since 9.2. */
HcclResult HcclChannelDestroy(HcclComm comm, const ChannelHandle *channels, uint32_t channelNum);
HcclResult HcclChannelGetHcclBuffer(HcclComm comm, ChannelHandle channel, void **buffer, uint64_t *size);
/** Since 9.0. */
HcclResult HcclChannelGetRemoteMems(HcclComm comm, ChannelHandle channel, uint32_t *memNum, CommMem **remoteMems, char ***memTags);
/** Since 9.2. */
HcclResult HcclChannelQuery(HcclComm comm, CommEngine engine, const HcclChannelDesc *channelDescs, uint32_t channelNum, ChannelHandle *channels);

static inline HcclResult HcclChannelDescInit(HcclChannelDesc *items, uint32_t count) {
    if (!items && count) return HCCL_E_PTR;
    for (uint32_t i = 0; i < count; i++) {
        HcclChannelDesc *item = &items[i];
        memset(item, 0xFF, sizeof *item);
        ascend_abi_header(&item->header, HCCL_CHANNEL_VERSION, HCCL_CHANNEL_MAGIC_WORD, sizeof *item);
        item->channelProtocol = COMM_PROTOCOL_RESERVED;
        EndpointDescInit(&item->localEndpoint, 1);
        EndpointDescInit(&item->remoteEndpoint, 1);
        item->notifyNum = item->memHandleNum = 0;
        item->memHandles = NULL;
    }
    return HCCL_SUCCESS;
}

#ifdef __cplusplus
}
#endif

#endif
