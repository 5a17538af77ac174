/* The symmetric heap. */
#ifndef ASCEND_RS_HOST_MEM_SHMEM_HOST_HEAP_H
#define ASCEND_RS_HOST_MEM_SHMEM_HOST_HEAP_H

#include <stddef.h>

#include "host_device/shmem_common_types.h"

#ifdef __cplusplus
extern "C" {
#endif

void *aclshmem_align(size_t alignment, size_t size);
void *aclshmem_calloc(size_t nmemb, size_t size);
void aclshmem_free(void *ptr);
void *aclshmem_malloc(size_t size);
void *aclshmemx_align(size_t alignment, size_t size, aclshmem_mem_type_t mem_type);
void *aclshmemx_calloc(size_t count, size_t size, aclshmem_mem_type_t mem_type);
void aclshmemx_free(void *ptr, aclshmem_mem_type_t mem_type);
/** Since 1.5.1. */
void *aclshmemx_get_heap_base(aclshmem_mem_type_t mem_type);
void *aclshmemx_malloc(size_t size, aclshmem_mem_type_t mem_type);

#ifdef __cplusplus
}
#endif

#endif
