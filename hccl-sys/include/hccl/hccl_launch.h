/* Launching communication kernels. */
#ifndef ASCEND_RS_HCCL_HCCL_LAUNCH_H
#define ASCEND_RS_HCCL_HCCL_LAUNCH_H

#include <stdint.h>
#include <string.h>

#include "acl/acl_base_rt.h"
#include "hccl/hccl_types.h"
#include "hcomm/hcomm_res_defs.h"

#ifdef __cplusplus
extern "C" {
#endif

#define HCCL_KERNEL_FUNC_NAME_MAX_LEN 256
#define HCCL_KERNEL_LAUNCH_CFG_MAGIC_WORD 0x0F0F0F0F
#define HCCL_KERNEL_LAUNCH_CFG_VERSION 1
#define HCCL_KERNEL_SO_NAME_MAX_LEN 256
#define HCCL_OPDESC_MAGIC_WORD 0x0F0F0F0F
#define HCCL_OPDESC_VERSION 1
#define HCCL_OP_DESC_OP_NAME_MAX_LEN 256
#define P2P_MAX_ARG_SIZE 8192

typedef struct HcclKernelFuncInfo {
    char kernelSoName[256];
    char kernelFuncName[256];
    void *args;
    uint32_t argSize;
} HcclKernelFuncInfo;

typedef struct HcclKernelLaunchCfg {
    CommAbiHeader header;
    uint64_t timeOut;
    uint8_t reserved[104];
} HcclKernelLaunchCfg;

typedef struct HcclOpP2pDesc {
    void *buffer;
    uint8_t reserved[8];
    HcclCMDType cmdType;
    HcclDataType dataType;
    uint64_t count;
    uint32_t remoteRank;
    void *unfoldStream;
} HcclOpP2pDesc;

typedef struct HcclOpDesc {
    CommAbiHeader header;
    uint32_t opDescType;
    char opName[256];
    union {
        uint8_t raws[76];
        HcclOpP2pDesc p2p;
    };
} HcclOpDesc;

typedef struct HcclP2pKernelParam {
    ThreadHandle sendRecvThread;
    uint8_t opParams[8192];
} HcclP2pKernelParam;

/** Since 9.2. */
HcclResult HcclAicpuKernelLaunch(HcclComm comm, const HcclOpDesc *opInfo, const HcclKernelFuncInfo *funcInfo, ThreadHandle aicpuThreadHandle, aclrtStream userStream, const HcclKernelLaunchCfg *kernelLaunchCfg);

static inline HcclResult HcclKernelLaunchCfgInit(HcclKernelLaunchCfg *item) {
    if (!item) return HCCL_E_PTR;
    memset(item, 0xFF, sizeof *item);
    ascend_abi_header(&item->header, HCCL_KERNEL_LAUNCH_CFG_VERSION, HCCL_KERNEL_LAUNCH_CFG_MAGIC_WORD, sizeof *item);
    return HCCL_SUCCESS;
}

static inline HcclResult HcclOpDescInit(HcclOpDesc *item) {
    if (!item) return HCCL_E_PTR;
    memset(item, 0xFF, sizeof *item);
    ascend_abi_header(&item->header, HCCL_OPDESC_VERSION, HCCL_OPDESC_MAGIC_WORD, sizeof *item);
    return HCCL_SUCCESS;
}

#ifdef __cplusplus
}
#endif

#endif
