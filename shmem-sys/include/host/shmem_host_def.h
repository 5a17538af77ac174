/* Start-up attributes and status codes. */
#ifndef ASCEND_RS_HOST_SHMEM_HOST_DEF_H
#define ASCEND_RS_HOST_SHMEM_HOST_DEF_H

#include <stddef.h>
#include <stdint.h>

#include "host_device/shmem_common_types.h"
#include "shmem_release.h"

#define ACLSHMEM_MAJOR_VERSION 1
#define ACLSHMEM_MAX_IP_PORT_LEN 64
#define ACLSHMEM_MAX_NAME_LEN 256
#define ACLSHMEM_MINOR_VERSION 1
#define ACLSHMEM_UNIQUEID_VERSION 65672
#define ACLSHMEM_UNIQUE_ID_INNER_LEN 124
#define ACLSHMEM_VENDOR_MAJOR_VER 1
#define ACLSHMEM_VENDOR_MINOR_VER 1
#define ACLSHMEM_VENDOR_PATCH_VER 1
#define DEFAULT_TIMEOUT 120

typedef int32_t Result;
#ifdef __cplusplus
typedef int (*aclshmem_decrypt_handler)(const char *, size_t, char *, size_t &);
#else
typedef int (*aclshmem_decrypt_handler)(const char *, size_t, char *, size_t *);
#endif

typedef enum aclshmem_error_code_t {
    ACLSHMEM_NOT_SUPPORTED = -100,
    ACLSHMEM_UNDER_API_UNLOAD = -11,
    ACLSHMEM_INNER_TIMEOUT = -10,
    ACLSHMEM_DL_FUNC_FAILED = -9,
    ACLSHMEM_MALLOC_FAILED = -8,
    ACLSHMEM_TIMEOUT_ERROR = -7,
    ACLSHMEM_BOOTSTRAP_ERROR = -6,
    ACLSHMEM_NOT_INITED = -5,
    ACLSHMEM_INNER_ERROR = -4,
    ACLSHMEM_SMEM_ERROR = -3,
    ACLSHMEM_INVALID_VALUE = -2,
    ACLSHMEM_INVALID_PARAM = -1,
    ACLSHMEM_SUCCESS = 0,
} aclshmem_error_code_t;

typedef enum __attribute__((packed)) aclshmem_transport_t {
    ACLSHMEM_TRANSPORT_MTE = 1,
    ACLSHMEM_TRANSPORT_ROCE = 2,
    ACLSHMEM_TRANSPORT_SDMA = 4,
    ACLSHMEM_TRANSPORT_UDMA = 8,
} aclshmem_transport_t;

typedef enum aclshmemx_bootstrap_t {
    ACLSHMEMX_INIT_WITH_DEFAULT = 1,
    ACLSHMEMX_INIT_WITH_MPI = 2,
    ACLSHMEMX_INIT_WITH_UNIQUEID = 8,
#if ASCEND_SHMEM_RELEASE >= 199 && defined(__cplusplus) /* A C enumerator must fit an int. */
    ACLSHMEMX_INIT_MAX = 0x80000000,
#else
    ACLSHMEMX_INIT_MAX = INT32_MIN,
#endif
} aclshmemx_bootstrap_t;

typedef enum aclshmemx_init_status_t {
    ACLSHMEM_STATUS_NOT_INITIALIZED = 0,
    ACLSHMEM_STATUS_SHM_CREATED = 1,
    ACLSHMEM_STATUS_IS_INITIALIZED = 2,
    ACLSHMEM_STATUS_INVALID = 2147483647,
} aclshmemx_init_status_t;

typedef struct aclshmem_init_optional_attr_t {
    int version;
    data_op_engine_type_t data_op_engine_type;
    uint32_t shm_init_timeout;
    uint32_t shm_create_timeout;
    uint32_t control_operation_timeout;
    int32_t sockFd;
} aclshmem_init_optional_attr_t;

typedef struct aclshmemx_init_attr_t {
    int my_pe;
    int n_pes;
    char ip_port[64] ASCEND_CXX_DEFAULT({});
    uint64_t local_mem_size;
    aclshmem_init_optional_attr_t option_attr ASCEND_CXX_DEFAULT({(1 << 16) + 24, ACLSHMEM_DATA_OP_MTE, DEFAULT_TIMEOUT, DEFAULT_TIMEOUT, DEFAULT_TIMEOUT, 0});
    void *comm_args ASCEND_CXX_DEFAULT(NULL);
#if ASCEND_SHMEM_RELEASE >= 105
    uint64_t instance_id ASCEND_CXX_DEFAULT(0);
#endif
} aclshmemx_init_attr_t;

typedef struct aclshmemx_uniqueid_t {
    int32_t version;
    int my_pe;
    int n_pes;
    char internal[124];
} aclshmemx_uniqueid_t;

#endif
