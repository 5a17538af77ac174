/* Barriers. */
#ifndef ASCEND_RS_HOST_DATA_PLANE_SHMEM_HOST_CC_H
#define ASCEND_RS_HOST_DATA_PLANE_SHMEM_HOST_CC_H

#include "acl/acl_base_rt.h"
#include "host_device/shmem_common_types.h"

#ifdef __cplusplus
extern "C" {
#endif

void aclshmem_barrier(aclshmem_team_t team);
void aclshmem_barrier_all(void);
void aclshmem_sync(aclshmem_team_t team);
void aclshmem_sync_all(void);
void aclshmemx_barrier_all_on_stream(aclrtStream stream);
void aclshmemx_barrier_on_stream(aclshmem_team_t team, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
