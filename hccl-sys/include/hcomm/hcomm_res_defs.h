/* Endpoint, memory and thread descriptions. */
#ifndef ASCEND_RS_HCOMM_HCOMM_RES_DEFS_H
#define ASCEND_RS_HCOMM_HCOMM_RES_DEFS_H

#include <stdint.h>
#include <string.h>
#include <arpa/inet.h>

#include "acl/acl_release.h"

#ifdef __cplusplus
extern "C" {
#endif

#define COMM_ADDR_EID_LEN 16
#define HCOMM_THREAD_CONFIG_MAGIC_WORD 0x0F0F0F2F
#define HCOMM_THREAD_CONFIG_VERSION 1

typedef uint64_t ChannelHandle;
typedef void *EndpointHandle;
typedef void *HcommMemHandle;
typedef int32_t HcommResult;
typedef void *HcommSocket;
typedef uint64_t ThreadHandle;

typedef enum CommAddrType {
    COMM_ADDR_TYPE_RESERVED = -1,
    COMM_ADDR_TYPE_IP_V4 = 0,
    COMM_ADDR_TYPE_IP_V6 = 1,
    COMM_ADDR_TYPE_ID = 2,
    COMM_ADDR_TYPE_EID = 3,
} CommAddrType;

typedef enum CommEngine {
    COMM_ENGINE_RESERVED = -1,
    COMM_ENGINE_CPU = 0,
    COMM_ENGINE_CPU_TS = 1,
    COMM_ENGINE_AICPU = 2,
    COMM_ENGINE_AICPU_TS = 3,
    COMM_ENGINE_AIV = 4,
    COMM_ENGINE_CCU = 5,
} CommEngine;

typedef enum CommMemType {
    COMM_MEM_TYPE_INVALID = -1,
    COMM_MEM_TYPE_DEVICE = 0,
    COMM_MEM_TYPE_HOST = 1,
} CommMemType;

typedef enum CommProtocol {
    COMM_PROTOCOL_RESERVED = -1,
    COMM_PROTOCOL_HCCS = 0,
    COMM_PROTOCOL_ROCE = 1,
    COMM_PROTOCOL_PCIE = 2,
    COMM_PROTOCOL_SIO = 3,
    COMM_PROTOCOL_UBC_CTP = 4,
    COMM_PROTOCOL_UB_CTP = 4,
    COMM_PROTOCOL_UBC_TP = 5,
    COMM_PROTOCOL_UB_MEM = 6,
    COMM_PROTOCOL_UBOE = 7,
    COMM_PROTOCOL_HCCS_ONLY = 8,
    COMM_PROTOCOL_UBG = 9,
    COMM_PROTOCOL_UB_RTP = 9,
} CommProtocol;

typedef enum EndpointLocType {
    ENDPOINT_LOC_TYPE_RESERVED = -1,
    ENDPOINT_LOC_TYPE_DEVICE = 0,
    ENDPOINT_LOC_TYPE_HOST = 1,
} EndpointLocType;

typedef enum HcommEndpointFeatureType {
    HCOMM_ENDPOINT_FEATURE_INVALID = -1,
    HCOMM_ENDPOINT_FEATURE_NDA = 0,
} HcommEndpointFeatureType;

typedef enum HcommSocketRole {
    HCOMM_SOCKET_ROLE_RESERVED = -1,
    HCOMM_SOCKET_ROLE_CLIENT = 0,
    HCOMM_SOCKET_ROLE_SERVER = 1,
} HcommSocketRole;

typedef enum ThreadResType {
    THREAD_RES_TYPE_INVALID = -1,
    THREAD_RES_TYPE_STREAM = 0,
} ThreadResType;

typedef enum ThreadType {
    THREAD_TYPE_INVALID = -1,
    THREAD_TYPE_TS = 0,
} ThreadType;

typedef struct CommAbiHeader {
    uint32_t version;
    uint32_t magicWord;
    uint32_t size;
    uint32_t reserved;
} CommAbiHeader;

typedef struct CommAddr {
    CommAddrType type;
    union {
        uint8_t raws[36];
        struct in_addr addr;
        struct in6_addr addr6;
        uint32_t id;
#if ASCEND_CANN_RELEASE >= 900
        uint8_t eid[16];
#endif
    };
} CommAddr;

typedef struct CommMem {
    CommMemType type;
    void *addr;
    uint64_t size;
} CommMem;

typedef struct EndpointLoc {
    EndpointLocType locType;
    union {
        uint8_t raws[60];
        struct {
            uint32_t devPhyId;
            uint32_t superDevId;
            uint32_t serverIdx;
            uint32_t superPodIdx;
        } device;
        struct {
            uint32_t id;
        } host;
    };
} EndpointLoc;

typedef struct EndpointDesc {
    CommProtocol protocol;
    CommAddr commAddr;
    EndpointLoc loc;
    uint8_t raws[52];
} EndpointDesc;

typedef struct ThreadConfig {
    CommAbiHeader header;
    uint16_t notifyNumPerThread;
    uint8_t reserved[14];
} ThreadConfig;

static inline void ascend_abi_header(CommAbiHeader *header, uint32_t version, uint32_t magic, uint32_t size) {
    CommAbiHeader filled = {version, magic, size, 0};
    *header = filled;
}

#if ASCEND_CANN_RELEASE < 900
#include "hccl/hccl_types.h"
typedef HcclResult ascend_endpoint_result;
#else
typedef HcommResult ascend_endpoint_result;
#endif
static inline ascend_endpoint_result EndpointDescInit(EndpointDesc *items, uint32_t count) {
    if (!items && count) return (ascend_endpoint_result)2;
    for (uint32_t i = 0; i < count; i++) {
        EndpointDesc *item = &items[i];
        memset(item, 0xFF, sizeof *item);
        item->protocol = COMM_PROTOCOL_RESERVED;
        item->commAddr.type = COMM_ADDR_TYPE_RESERVED;
        item->loc.locType = ENDPOINT_LOC_TYPE_RESERVED;
    }
    return (ascend_endpoint_result)0;
}

static inline HcommResult ThreadConfigInit(ThreadConfig *items, uint32_t count) {
    if (!items) return 2;
    for (uint32_t i = 0; i < count; i++) {
        ThreadConfig *item = &items[i];
        memset(item, 0, sizeof *item);
        ascend_abi_header(&item->header, HCOMM_THREAD_CONFIG_VERSION, HCOMM_THREAD_CONFIG_MAGIC_WORD, sizeof *item);
    }
    return 0;
}

#ifdef __cplusplus
}
#endif

#endif
