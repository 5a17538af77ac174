/* Stand-alone endpoints, memory and threads. */
#ifndef ASCEND_RS_HCOMM_HCOMM_RES_H
#define ASCEND_RS_HCOMM_HCOMM_RES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "hcomm/hcomm_channel.h"
#include "hcomm/hcomm_res_defs.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Since 9.1. */
HcommResult HcommEndpointCheckFeature(HcommEndpointFeatureType featureType, const EndpointDesc *endpointDesc, bool *value);
/** Since 9.0. */
HcommResult HcommEndpointCreate(const EndpointDesc *endpoint, EndpointHandle *endpointHandle);
/** Since 9.0. */
HcommResult HcommEndpointDestroy(EndpointHandle endpointHandle);
/** Since 9.2. */
HcommResult HcommEndpointGetDescNum(int32_t deviceLogicId, uint32_t *descNum);
/** Since 9.2. */
HcommResult HcommEndpointGetDescs(int32_t deviceLogicId, uint32_t *descNum, EndpointDesc *endpointDescs);
/** Since 9.1. */
HcommResult HcommEndpointGetListenPort(EndpointHandle endpointHandle, uint32_t *port);
/** Since 9.2. */
HcommResult HcommMemAlloc(void **ptr, size_t size);
/** Since 9.0. */
HcommResult HcommMemExport(EndpointHandle endpointHandle, HcommMemHandle memHandle, void **memDesc, uint32_t *memDescLen);
/** Since 9.2. */
HcommResult HcommMemFree(void *ptr);
/** Since 9.0. */
HcommResult HcommMemImport(EndpointHandle endpointHandle, const void *memDesc, uint32_t descLen, CommMem *outMem);
/** Since 9.0. */
HcommResult HcommMemReg(EndpointHandle endpointHandle, const char *memTag, const CommMem *mem, HcommMemHandle *memHandle);
/** Since 9.0. */
HcommResult HcommMemUnimport(EndpointHandle endpointHandle, const void *memDesc, uint32_t descLen);
/** Since 9.0. */
HcommResult HcommMemUnreg(EndpointHandle endpointHandle, HcommMemHandle memHandle);
/** Since 9.0. */
HcommResult HcommThreadAlloc(CommEngine engine, uint32_t threadNum, const uint32_t *notifyNumPerThread, ThreadHandle *threads);
/** Since 9.0. */
HcommResult HcommThreadFree(const ThreadHandle *threads, uint32_t threadNum);
/** Since 9.2. */
HcommResult HcommThreadResGetInfo(ThreadHandle thread, ThreadResType resType, uint32_t infoLen, void **info);

#ifdef __cplusplus
}
#endif

#endif
