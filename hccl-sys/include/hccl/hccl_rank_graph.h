/* Topology queries. */
#ifndef ASCEND_RS_HCCL_HCCL_RANK_GRAPH_H
#define ASCEND_RS_HCCL_HCCL_RANK_GRAPH_H

#include <stdint.h>
#include <string.h>

#include "hccl/hccl_types.h"
#include "hcomm/hcomm_res_defs.h"

#ifdef __cplusplus
extern "C" {
#endif

#define COMM_LINK_MAGIC_WORD 0x0F0E0F0F
#define COMM_LINK_VERSION 1

typedef uint32_t EndpointAttrBwCoeff;
typedef uint32_t EndpointAttrDieId;
typedef uint32_t EndpointAttrLocation;

typedef enum CommTopo {
    COMM_TOPO_RESERVED = -1,
    COMM_TOPO_CLOS = 0,
    COMM_TOPO_1DMESH = 1,
    COMM_TOPO_910_93 = 2,
    COMM_TOPO_310P = 3,
    COMM_TOPO_A2AXSERVER = 4,
    COMM_TOPO_CUSTOM = 5,
} CommTopo;

typedef enum EndpointAttr {
    ENDPOINT_ATTR_INVALID = -1,
    ENDPOINT_ATTR_BW_COEFF = 0,
    ENDPOINT_ATTR_DIE_ID = 1,
    ENDPOINT_ATTR_LOCATION = 2,
} EndpointAttr;

typedef enum HcclHeterogMode {
    HCCL_HETEROG_MODE_INVALID = -1,
    HCCL_HETEROG_MODE_HOMOGENEOUS = 0,
    HCCL_HETEROG_MODE_MIX_A2_A3 = 1,
} HcclHeterogMode;

typedef struct CommLink {
    CommAbiHeader header;
    EndpointDesc srcEndpointDesc;
    EndpointDesc dstEndpointDesc;
    union {
        uint8_t raws[128];
        struct {
            CommProtocol linkProtocol;
#if ASCEND_CANN_RELEASE >= 900
            uint8_t hop;
#endif
        };
    } linkAttr;
} CommLink;

HcclResult HcclGetHeterogMode(HcclComm comm, HcclHeterogMode *mode);
/** Since 9.0. */
HcclResult HcclRankGraphGetEndpointDesc(HcclComm comm, uint32_t layer, uint32_t topoInstId, uint32_t *descNum, EndpointDesc *endpointDesc);
/** Since 9.0. */
HcclResult HcclRankGraphGetEndpointInfo(HcclComm comm, uint32_t rankId, const EndpointDesc *endpointDesc, EndpointAttr endpointAttr, uint32_t infoLen, void *info);
/** Since 9.0. */
HcclResult HcclRankGraphGetEndpointNum(HcclComm comm, uint32_t layer, uint32_t topoInstId, uint32_t *num);
HcclResult HcclRankGraphGetInstSizeListByLayer(HcclComm comm, uint32_t netLayer, uint32_t **instSizeList, uint32_t *listSize);
HcclResult HcclRankGraphGetLayers(HcclComm comm, uint32_t **netLayers, uint32_t *netLayerNum);
HcclResult HcclRankGraphGetLinks(HcclComm comm, uint32_t netLayer, uint32_t srcRank, uint32_t dstRank, CommLink **links, uint32_t *linkNum);
HcclResult HcclRankGraphGetRankSizeByLayer(HcclComm comm, uint32_t netLayer, uint32_t *rankNum);
HcclResult HcclRankGraphGetRanksByLayer(HcclComm comm, uint32_t netLayer, uint32_t **ranks, uint32_t *rankNum);
/** Since 9.0. */
HcclResult HcclRankGraphGetRanksByTopoInst(HcclComm comm, uint32_t netLayer, uint32_t topoInstId, uint32_t **ranks, uint32_t *rankNum);
/** Since 9.0. */
HcclResult HcclRankGraphGetTopoInstsByLayer(HcclComm comm, uint32_t netLayer, uint32_t **topoInsts, uint32_t *topoInstNum);
/** Since 9.0. */
HcclResult HcclRankGraphGetTopoType(HcclComm comm, uint32_t netLayer, uint32_t topoInstId, CommTopo *topoType);
HcclResult HcclRankGraphGetTopoTypeByLayer(HcclComm comm, uint32_t netLayer, CommTopo *topoType);

static inline HcclResult CommLinkInit(CommLink *items, uint32_t count) {
    if (!items && count) return HCCL_E_PTR;
    for (uint32_t i = 0; i < count; i++) {
        CommLink *item = &items[i];
        memset(item, 0xFF, sizeof *item);
        ascend_abi_header(&item->header, COMM_LINK_VERSION, COMM_LINK_MAGIC_WORD, sizeof *item);
        EndpointDescInit(&item->srcEndpointDesc, 1);
        EndpointDescInit(&item->dstEndpointDesc, 1);
        item->linkAttr.linkProtocol = COMM_PROTOCOL_RESERVED;
#if ASCEND_CANN_RELEASE >= 900
        item->linkAttr.hop = 1;
#endif
    }
    return HCCL_SUCCESS;
}

#ifdef __cplusplus
}
#endif

#endif
