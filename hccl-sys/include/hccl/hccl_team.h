/* Teams. */
#ifndef ASCEND_RS_HCCL_HCCL_TEAM_H
#define ASCEND_RS_HCCL_HCCL_TEAM_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "hccl/hccl_types.h"
#include "hcomm/hcomm_res_defs.h"
#include "hcomm/hcomm_team_defs.h"

#ifdef __cplusplus
extern "C" {
#endif

#define HCCL_TEAM_CREATE_CHANNELS_DESC_MAGIC_WORD 0x0FCF0F15
#define HCCL_TEAM_CREATE_CHANNELS_DESC_VERSION 1
#define HCCL_TEAM_CREATE_DESC_MAGIC_WORD 0x0FCF0F14
#define HCCL_TEAM_CREATE_DESC_VERSION 1

typedef struct HcclTeamCreateChannelsDesc {
    CommAbiHeader header;
    CommEngine engine;
    uint32_t notifyNum;
    CommProtocol protocol;
    uint32_t channelCnt;
    uint32_t reserved[4];
} HcclTeamCreateChannelsDesc;

typedef struct HcclTeamCreateDesc {
    CommAbiHeader header;
    const uint32_t *rankIds;
    uint32_t rankNum;
    uint32_t selfRankId;
    uint32_t netLayer;
    CommProtocol protocol;
    HcommTeamSyncMemRequirement requirement;
    uint32_t reserved[4];
} HcclTeamCreateDesc;

/** Since 9.2. */
HcclResult HcclSubTeamCreate(HcommTeamHandle worldTeam, const HcclTeamCreateDesc *desc, HcommTeamHandle *team);
/** Since 9.2. */
HcclResult HcclTeamChannelsCreate(HcclComm comm, HcommTeamHandle team, const HcclTeamCreateChannelsDesc *desc);
/** Since 9.2. */
HcclResult HcclTeamDestroy(HcommTeamHandle team);
/** Since 9.2. */
HcclResult HcclTeamWindowDeregister(HcommTeamHandle worldTeam, HcommWindowHandle window);
/** Since 9.2. */
HcclResult HcclTeamWindowRegister(HcclComm comm, HcommTeamHandle worldTeam, const CommMem *localMem, HcommWindowHandle *window, uint32_t flag);
/** Since 9.2. */
HcclResult HcclWorldTeamCreate(HcclComm comm, const HcclTeamCreateDesc *desc, HcommTeamHandle *worldTeam);

static inline HcclResult HcclTeamCreateChannelsDescInit(HcclTeamCreateChannelsDesc *item) {
    if (!item) return HCCL_E_PTR;
    memset(item, 0xFF, sizeof *item);
    ascend_abi_header(&item->header, HCCL_TEAM_CREATE_CHANNELS_DESC_VERSION, HCCL_TEAM_CREATE_CHANNELS_DESC_MAGIC_WORD, sizeof *item);
    item->engine = COMM_ENGINE_RESERVED;
    item->protocol = COMM_PROTOCOL_RESERVED;
    item->notifyNum = item->channelCnt = 0;
    memset(item->reserved, 0, sizeof item->reserved);
    return HCCL_SUCCESS;
}

static inline HcclResult HcclTeamCreateDescInit(HcclTeamCreateDesc *item) {
    if (!item) return HCCL_E_PTR;
    memset(item, 0xFF, sizeof *item);
    ascend_abi_header(&item->header, HCCL_TEAM_CREATE_DESC_VERSION, HCCL_TEAM_CREATE_DESC_MAGIC_WORD, sizeof *item);
    item->rankIds = NULL;
    item->rankNum = item->selfRankId = item->netLayer = 0;
    item->protocol = COMM_PROTOCOL_RESERVED;
    item->requirement.signalCount = item->requirement.counterCount = item->requirement.barrierCount = 0;
    memset(item->reserved, 0, sizeof item->reserved);
    return HCCL_SUCCESS;
}

#ifdef __cplusplus
}
#endif

#endif
