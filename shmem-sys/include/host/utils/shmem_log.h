/* Logging. */
#ifndef ASCEND_RS_HOST_UTILS_SHMEM_LOG_H
#define ASCEND_RS_HOST_UTILS_SHMEM_LOG_H

#include <stdbool.h>
#include <stdint.h>

#include "host_device/shmem_common_types.h"

#ifdef __cplusplus
extern "C" {
#endif

#if ASCEND_SHMEM_RELEASE >= 105
/** Since 1.5.1. */
void aclshmemx_get_prof(aclshmem_prof_pe_t **out_profs, bool verbose);
#endif
int32_t aclshmemx_set_extern_logger(void (*func)(int, const char *));
int32_t aclshmemx_set_log_level(int level);
/** Since 1.3.0. */
void aclshmemx_show_prof(void);

#ifdef __cplusplus
}
#endif

#endif
