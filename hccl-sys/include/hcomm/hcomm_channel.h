/* Stand-alone channels. */
#ifndef ASCEND_RS_HCOMM_HCOMM_CHANNEL_H
#define ASCEND_RS_HCOMM_HCOMM_CHANNEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "hcomm/hcomm_res_defs.h"

#ifdef __cplusplus
extern "C" {
#endif

#define HCOMM_CHANNEL_DESC_ABI_V1_SIZE 344
#define HCOMM_CHANNEL_DESC_RAW_MAX_LEN 128
#define HCOMM_CHANNEL_MAGIC_WORD 0x0FCF0F0F
#define HCOMM_CHANNEL_NAME_MAX_LEN 191
#if ASCEND_CANN_RELEASE < 901
#define HCOMM_CHANNEL_VERSION 1
#endif
#if ASCEND_CANN_RELEASE >= 901 && ASCEND_CANN_RELEASE < 902
#define HCOMM_CHANNEL_VERSION 2
#endif
#if ASCEND_CANN_RELEASE >= 902
#define HCOMM_CHANNEL_VERSION 4
#endif
#define HCOMM_CHANNEL_VERSION_ONE 1

typedef void *HcommChannelConfig;

typedef enum HcommChannelConfigType {
    HCOMM_CHANNEL_CONFIG_TYPE_INVALID = -1,
    HCOMM_CHANNEL_CONFIG_TYPE_IS_SHARED_QUEUE = 0,
} HcommChannelConfigType;

typedef struct HcommChannelDesc {
    CommAbiHeader header;
    EndpointDesc remoteEndpoint;
    uint32_t notifyNum;
    bool exchangeAllMems;
    HcommMemHandle *memHandles;
    uint32_t memHandleNum;
    HcommSocket socket;
    HcommSocketRole role;
    uint16_t port;
    union {
        uint8_t raws[128];
        struct {
            uint32_t queueNum;
            uint32_t retryCnt;
            uint32_t retryInterval;
            uint8_t tc;
            uint8_t sl;
#if ASCEND_CANN_RELEASE >= 901
            uint32_t qpThreshold;
#endif
#if ASCEND_CANN_RELEASE >= 902
            uint32_t cqAttrFlags;
            uint16_t *srcPortList;
#endif
        } roceAttr;
        struct {
            uint32_t qos;
        } hccsAttr;
#if ASCEND_CANN_RELEASE >= 901
        struct {
            uint32_t sqDepth;
        } ubAttr;
#endif
#if ASCEND_CANN_RELEASE >= 902
        struct {
            uint8_t pathMode;
        } ubMemAttr;
#endif
    };
#if ASCEND_CANN_RELEASE >= 901
    uint32_t qos;
#endif
#if ASCEND_CANN_RELEASE >= 902
    const char *channelName;
#endif
} HcommChannelDesc;

/** Since 9.2. */
HcommResult HcommChannelConfigCreate(HcommChannelConfig *config);
/** Since 9.2. */
HcommResult HcommChannelConfigDestroy(HcommChannelConfig config);
/** Since 9.2. */
HcommResult HcommChannelConfigSetInt(HcommChannelConfig config, HcommChannelConfigType type, uint32_t value);
/** Since 9.0. */
HcommResult HcommChannelCreate(EndpointHandle endpointHandle, CommEngine engine, HcommChannelDesc *channelDescs, uint32_t channelNum, ChannelHandle *channels);
#if ASCEND_CANN_RELEASE >= 902
/** Since 9.2. */
HcommResult HcommChannelCreateWithConfig(EndpointHandle endpointHandle, CommEngine engine, HcommChannelDesc *channelDescs, uint32_t channelNum, HcommChannelConfig config, ChannelHandle *channels);
#endif
/** Since 9.0. */
HcommResult HcommChannelDestroy(const ChannelHandle *channels, uint32_t channelNum);
/** Since 9.0. */
HcommResult HcommChannelGetStatus(const ChannelHandle *channelList, uint32_t listNum, int32_t *statusList);

static inline HcommResult HcommChannelDescInit(HcommChannelDesc *items, uint32_t count) {
    if (!items && count) return 2;
    for (uint32_t i = 0; i < count; i++) {
        HcommChannelDesc *item = &items[i];
        memset(item, 0xFF, sizeof *item);
        ascend_abi_header(&item->header, HCOMM_CHANNEL_VERSION, HCOMM_CHANNEL_MAGIC_WORD, sizeof *item);
        EndpointDescInit(&item->remoteEndpoint, 1);
        item->notifyNum = item->memHandleNum = item->port = 0;
        item->exchangeAllMems = false;
        item->memHandles = NULL;
        item->socket = NULL;
        item->role = HCOMM_SOCKET_ROLE_RESERVED;
#if ASCEND_CANN_RELEASE >= 902
        item->roceAttr.srcPortList = NULL;
        item->channelName = NULL;
#endif
    }
    return 0;
}

#ifdef __cplusplus
}
#endif

#endif
