/* Communicators. */
#ifndef ASCEND_RS_HCCL_HCCL_COMM_H
#define ASCEND_RS_HCCL_HCCL_COMM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "acl/acl_base_rt.h"
#include "acl/acl_rt.h"
#include "hccl/hccl_launch.h"
#include "hccl/hccl_res.h"
#include "hccl/hccl_types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef HcclResult (*HcclCommStateCallback)(HcclComm, HcclCommStatePhase, void *);

typedef enum HcclOpExpansionMode {
    HCCL_OP_EXPANSION_MODE_INVALID = -1,
    HCCL_OP_EXPANSION_MODE_AI_CPU = 0,
    HCCL_OP_EXPANSION_MODE_AIV = 1,
    HCCL_OP_EXPANSION_MODE_HOST = 2,
    HCCL_OP_EXPANSION_MODE_HOST_TS = 3,
    HCCL_OP_EXPANSION_CCU_MS = 4,
    HCCL_OP_EXPANSION_MODE_CCU_MS = 4,
    HCCL_OP_EXPANSION_CCU_SCHED = 5,
    HCCL_OP_EXPANSION_MODE_CCU_SCHED = 5,
    HCCL_OP_EXPANSION_AIV_ONLY = 6,
} HcclOpExpansionMode;
typedef HcclOpExpansionMode HcclConfigTypeOpExpansionMode;

typedef enum HcclConfigType {
    HCCL_CONFIG_TYPE_INVALID = -1,
    HCCL_CONFIG_TYPE_OP_EXPANSION_MODE = 0,
    HCCL_CONFIG_TYPE_HCCL_ALGO = 1,
} HcclConfigType;

HcclResult HcclBarrier(HcclComm comm, aclrtStream stream);
HcclResult HcclCommActivateCommMemory(HcclComm comm, void *virPtr, size_t size, size_t offset, aclrtDrvMemHandle handle, uint64_t flags);
HcclResult HcclCommDeactivateCommMemory(HcclComm comm, void *virPtr);
HcclResult HcclCommDestroy(HcclComm comm);
/** Since 9.0. */
HcclResult HcclCommGetHandleWithName(const char *commName, HcclComm *comm);
/** Since 9.1. */
HcclResult HcclCommGetStatus(const char *commId, HcclCommStatus *status);
HcclResult HcclCommInitAll(uint32_t ndev, int32_t *devices, HcclComm *comms);
HcclResult HcclCommInitClusterInfo(const char *clusterInfo, uint32_t rank, HcclComm *comm);
HcclResult HcclCommInitClusterInfoConfig(const char *clusterInfo, uint32_t rank, HcclCommConfig *config, HcclComm *comm);
HcclResult HcclCommInitRootInfo(uint32_t nRanks, const HcclRootInfo *rootInfo, uint32_t rank, HcclComm *comm);
HcclResult HcclCommInitRootInfoConfig(uint32_t nRanks, const HcclRootInfo *rootInfo, uint32_t rank, const HcclCommConfig *config, HcclComm *comm);
/** Since 9.2. */
HcclResult HcclCommRegCommStateCallback(const char *regName, HcclCommStateCallback cb, void *args);
HcclResult HcclCommResume(HcclComm comm);
HcclResult HcclCommSetMemoryRange(HcclComm comm, void *baseVirPtr, size_t size, size_t alignment, uint64_t flags);
HcclResult HcclCommSuspend(HcclComm comm);
/** Since 9.0. */
HcclResult HcclCommSymWinDeregister(HcclCommSymWindow winHandle);
/** Since 9.0. */
HcclResult HcclCommSymWinGet(HcclComm comm, void *ptr, size_t size, HcclCommSymWindow *winHandle, size_t *offset);
/** Since 9.0. */
HcclResult HcclCommSymWinRegister(HcclComm comm, void *addr, uint64_t size, HcclCommSymWindow *winHandle, uint32_t flag);
HcclResult HcclCommUnsetMemoryRange(HcclComm comm, void *baseVirPtr);
HcclResult HcclCommWorkingDevNicSet(HcclComm comm, uint32_t *ranks, bool *useBackup, uint32_t nRanks);
/** Since 9.1. */
HcclResult HcclConfigGetInfo(HcclComm comm, HcclConfigType cfgType, uint32_t infoLen, void *info);
HcclResult HcclCreateSubCommConfig(HcclComm *comm, uint32_t rankNum, uint32_t *rankIds, uint64_t subCommId, uint32_t subCommRankId, HcclCommConfig *config, HcclComm *subComm);
HcclResult HcclGetCommAsyncError(HcclComm comm, HcclResult *asyncError);
uint32_t HcclGetCommConfigCapability(void);
HcclResult HcclGetCommName(HcclComm comm, char *commName);
HcclResult HcclGetConfig(HcclConfig config, HcclConfigValue *configValue);
const char *HcclGetErrorString(HcclResult code);
HcclResult HcclGetRankId(HcclComm comm, uint32_t *rank);
HcclResult HcclGetRankSize(HcclComm comm, uint32_t *rankSize);
HcclResult HcclGetRootInfo(HcclRootInfo *rootInfo);
/** Since 9.0. */
HcclResult HcclGroupEnd(void);
/** Since 9.0. */
HcclResult HcclGroupStart(void);
/** Since 9.2. */
HcclResult HcclGroupStatusGet(bool *isGroupEnabled);
HcclResult HcclSetConfig(HcclConfig config, HcclConfigValue configValue);

/* These are in libhcomm.so. Being weak, they let a program link with -lhccl alone. */
#pragma weak HcclBarrier
#pragma weak HcclCommActivateCommMemory
#pragma weak HcclCommDeactivateCommMemory
#pragma weak HcclCommDestroy
#pragma weak HcclCommInitAll
#pragma weak HcclCommInitClusterInfo
#pragma weak HcclCommInitClusterInfoConfig
#pragma weak HcclCommInitRootInfo
#pragma weak HcclCommInitRootInfoConfig
#pragma weak HcclCommResume
#pragma weak HcclCommSetMemoryRange
#pragma weak HcclCommSuspend
#pragma weak HcclCommUnsetMemoryRange
#pragma weak HcclCommWorkingDevNicSet
#pragma weak HcclCreateSubCommConfig
#pragma weak HcclGetCommAsyncError
#pragma weak HcclGetCommConfigCapability
#pragma weak HcclGetCommName
#pragma weak HcclGetConfig
#pragma weak HcclGetErrorString
#pragma weak HcclGetRankId
#pragma weak HcclGetRankSize
#pragma weak HcclGetRootInfo
#pragma weak HcclSetConfig

static inline void HcclCommConfigInit(HcclCommConfig *item) {
    const uint64_t size = sizeof *item;
    const uint32_t tag[2] = {HCCL_COMM_CONFIG_MAGIC_WORD, HCCL_COMM_CONFIG_VERSION};
    if (!item) return;
    memset(item, 0, sizeof *item);
    memcpy(item->reserved, &size, sizeof size);
    memcpy(item->reserved + sizeof size, tag, sizeof tag);
    item->hcclBufferSize = item->hcclDeterministic = UINT32_MAX;
    item->hcclRdmaTrafficClass = item->hcclRdmaServiceLevel = UINT32_MAX;
    item->hcclExecTimeOut = -1;
#if ASCEND_CANN_RELEASE >= 900
    item->hcclQos = UINT32_MAX;
    item->hcclSymWinMaxMemSizePerRank = HCCL_DEFAULT_SYMMETRIC_MEMORY_STRIDE;
#endif
#if ASCEND_CANN_RELEASE >= 902
    item->hcclChannelSqDepth = UINT32_MAX;
#endif
}

#ifdef __cplusplus
}
#endif

#endif
