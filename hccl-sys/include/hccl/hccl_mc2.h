/* Arguments for fused compute and communication. */
#ifndef ASCEND_RS_HCCL_HCCL_MC2_H
#define ASCEND_RS_HCCL_HCCL_MC2_H

#include <stdint.h>

#include "hccl/hccl_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Since 9.0. */
HcclResult HcclCreateOpResCtx(HcclComm comm, uint8_t opType, void *opArgs, void **opResCtx);
/** Since 9.0. */
HcclResult HcclKfcAllocOpArgs(void **opArgs);
/** Since 9.0. */
HcclResult HcclKfcFreeOpArgs(void *opArgs);
/** Since 9.0. */
HcclResult HcclKfcOpArgsSetAlgConfig(void *opArgs, char *algConfig);
/** Since 9.0. */
HcclResult HcclKfcOpArgsSetCommEngine(void *opArgs, uint8_t commEngine);
/** Since 9.0. */
HcclResult HcclKfcOpArgsSetCount(void *opArgs, uint64_t count);
/** Since 9.0. */
HcclResult HcclKfcOpArgsSetDstDataType(void *opArgs, uint8_t dstDataType);
/** Since 9.0. */
HcclResult HcclKfcOpArgsSetReduceType(void *opArgs, uint32_t reduceType);
/** Since 9.0. */
HcclResult HcclKfcOpArgsSetSrcDataType(void *opArgs, uint8_t srcDataType);

#ifdef __cplusplus
}
#endif

#endif
