/* Symmetric windows. */
#ifndef ASCEND_RS_HCCL_HCCL_SYM_WIN_H
#define ASCEND_RS_HCCL_HCCL_SYM_WIN_H

#include <stddef.h>
#include <stdint.h>

#include "hccl/hccl_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Since 9.0. */
HcclResult HcclSymWinGetPeerPointer(HcclCommSymWindow winHandle, size_t offset, uint32_t peerRank, void **ptr);

#ifdef __cplusplus
}
#endif

#endif
