/* Teams. */
#ifndef ASCEND_RS_HOST_TEAM_SHMEM_HOST_TEAM_H
#define ASCEND_RS_HOST_TEAM_SHMEM_HOST_TEAM_H

#include "host_device/shmem_common_types.h"

#ifdef __cplusplus
extern "C" {
#endif

int aclshmem_my_pe(void);
int aclshmem_n_pes(void);
void aclshmem_team_destroy(aclshmem_team_t team);
int aclshmem_team_get_config(aclshmem_team_t team, aclshmem_team_config_t *config);
int aclshmem_team_my_pe(aclshmem_team_t team);
int aclshmem_team_n_pes(aclshmem_team_t team);
int aclshmem_team_split_2d(aclshmem_team_t parent_team, int x_range, aclshmem_team_t *x_team, aclshmem_team_t *y_team);
int aclshmem_team_split_strided(aclshmem_team_t parent_team, int pe_start, int pe_stride, int pe_size, aclshmem_team_t *new_team);
int aclshmem_team_translate_pe(aclshmem_team_t src_team, int src_pe, aclshmem_team_t dest_team);

#ifdef __cplusplus
}
#endif

#endif
