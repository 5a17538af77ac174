/* Start-up and shutdown. */
#ifndef ASCEND_RS_HOST_INIT_SHMEM_HOST_INIT_H
#define ASCEND_RS_HOST_INIT_SHMEM_HOST_INIT_H

#include <stdbool.h>
#include <stdint.h>

#include "host/shmem_host_def.h"
#include "host_device/shmem_common_types.h"

#ifdef __cplusplus
extern "C" {
#endif

int aclshmem_finalize(void);
void aclshmem_global_exit(int status);
void aclshmem_info_get_name(char *name);
void aclshmem_info_get_version(int *major, int *minor);
/** Since 1.5.1. */
int aclshmemx_finalize(uint64_t instance_id);
int aclshmemx_get_uniqueid(aclshmemx_uniqueid_t *uid);
int aclshmemx_init_attr(aclshmemx_bootstrap_t bootstrap_flags, aclshmemx_init_attr_t *attributes);
int aclshmemx_init_status(void);
/** Since 1.5.1. */
aclshmem_instance_ctx *aclshmemx_instance_ctx_get(void);
/** Since 1.5.1. */
int aclshmemx_instance_ctx_set(uint64_t instance_id);
int aclshmemx_set_attr_uniqueid_args(int my_pe, int n_pes, int64_t local_mem_size, aclshmemx_uniqueid_t *uid, aclshmemx_init_attr_t *aclshmem_attr);
int32_t aclshmemx_set_conf_store_tls(bool enable, const char *tls_info, const uint32_t tls_info_len);
int32_t aclshmemx_set_config_store_tls_key(const char *tls_pk, const uint32_t tls_pk_len, const char *tls_pk_pw, const uint32_t tls_pk_pw_len, const aclshmem_decrypt_handler decrypt_handler);

#ifdef __cplusplus
}
#endif

#endif
