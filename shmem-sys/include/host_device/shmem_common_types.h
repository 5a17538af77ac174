/* State that host and device code share. */
#ifndef ASCEND_RS_HOST_DEVICE_SHMEM_COMMON_TYPES_H
#define ASCEND_RS_HOST_DEVICE_SHMEM_COMMON_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "shmem_release.h"

#define ACLSHMEMI_SYNCBIT_SIZE 64
#define ACLSHMEM_BARRIER_TG_DISSEM_KVAL 8
#define ACLSHMEM_CORE_SYNC_COUNTER_SIZE 64
#define ACLSHMEM_CORE_SYNC_POOL_SIZE 18432
#if ASCEND_SHMEM_RELEASE < 105
#define ACLSHMEM_CYCLE_PROF_FRAME_CNT 32
#endif
#if ASCEND_SHMEM_RELEASE >= 105
#define ACLSHMEM_CYCLE_PROF_FRAME_CNT 1024
#endif
#if ASCEND_SHMEM_RELEASE < 105
#define ACLSHMEM_CYCLE_PROF_MAX_BLOCK 32
#endif
#if ASCEND_SHMEM_RELEASE >= 105
#define ACLSHMEM_CYCLE_PROF_MAX_BLOCK 64
#endif
#define ACLSHMEM_EXTRA_SIZE 6291456
#define ACLSHMEM_EXTRA_SIZE_UNALIGHED 5242880
#define ACLSHMEM_EXTRA_SIZE_UNALIGNED 5242880
#define ACLSHMEM_HEAP_ALIGNMENT_SIZE 0x40000000
#define ACLSHMEM_LOG_MAX_AIV_PER_NPU 6
#define ACLSHMEM_MAX_AIV_PER_NPU 48
#define ACLSHMEM_MAX_LOCAL_SIZE 42949672960ULL
#define ACLSHMEM_MAX_PES 16384
#define ACLSHMEM_MAX_TEAMS 2048
#define ACLSHMEM_PAGE_SIZE 2097152
#define ACLSHMEM_RDMA_MTE_STAGING_UB_SIZE 128
#define ACLSHMEM_SDMA_FLAG_LENGTH 64
#define ACLSHMEM_SDMA_MAX_CHAN 40
#define ACLSHMEM_SIGNAL_SIZE 8
#define ACLSHMEM_STARS_NOTIFY_ADDR_OFFSET 14336
#define ACLSHMEM_SYNCBIT_SIZE 64
#define ACLSHMEM_UDMA_MTE_STAGING_UB_SIZE 128
#define GLOBAL_STATE_SIZE 4194304
#define L2_CACHELINE_SIZE 512
#define SCALAR_DATA_CACHELINE_SIZE 64
#define SVM_END_ADDR 26387205324800ULL
#define SVM_START_ADDR 17592186044416ULL
#define SYNC_ARRAY_SIZE 2560
#define SYNC_COUNTERS_SIZE 131072
#define SYNC_COUNTER_SIZE 64
#define SYNC_LOG_MAX_PES 5
#define SYNC_POOL_SIZE 5242880
#define TEAM_CONFIG_PADDING 48

typedef int aclshmem_team_t;
typedef int32_t aclshmemi_sync_bit[16];
typedef int32_t aclshmemx_sync_bit[16];
typedef uint64_t aclshmemx_team_uniqueid_t;

typedef enum aclshmem_cmp_op_type_t {
    ACLSHMEM_CMP_EQ = 0,
    ACLSHMEM_CMP_NE = 1,
    ACLSHMEM_CMP_GT = 2,
    ACLSHMEM_CMP_GE = 3,
    ACLSHMEM_CMP_LT = 4,
    ACLSHMEM_CMP_LE = 5,
} aclshmem_cmp_op_type_t;

typedef enum aclshmem_mem_type_t {
    HOST_SIDE = 0,
    DEVICE_SIDE = 1,
} aclshmem_mem_type_t;

typedef enum aclshmem_signal_op_type_t {
    ACLSHMEM_SIGNAL_SET = 0,
    ACLSHMEM_SIGNAL_ADD = 1,
} aclshmem_signal_op_type_t;

typedef enum aclshmem_team_index_t {
    ACLSHMEM_TEAM_INVALID = -1,
    ACLSHMEM_TEAM_WORLD = 0,
} aclshmem_team_index_t;

typedef enum aclshmemi_op_t {
    ACLSHMEMI_OP_PUT = 0,
    ACLSHMEMI_OP_P = 1,
    ACLSHMEMI_OP_PUT_SIGNAL = 2,
    ACLSHMEMI_OP_GET = 3,
    ACLSHMEMI_OP_G = 4,
} aclshmemi_op_t;

typedef enum data_op_engine_type_t {
    ACLSHMEM_DATA_OP_MTE = 1,
    ACLSHMEM_DATA_OP_SDMA = 2,
    ACLSHMEM_DATA_OP_ROCE = 4,
#if ASCEND_SHMEM_RELEASE < 105
    ACLSHMEM_DATA_OP_MAX = 4,
#endif
#if ASCEND_SHMEM_RELEASE >= 105
    ACLSHMEM_DATA_OP_MAX = 8,
#endif
    ACLSHMEM_DATA_OP_UDMA = 8,
} data_op_engine_type_t;

typedef struct aclshmem_mte_config_t {
    int64_t aclshmem_ub;
    uint32_t ub_size;
    uint32_t sync_id;
} aclshmem_mte_config_t;

typedef struct aclshmem_prof_block_t {
#if ASCEND_SHMEM_RELEASE >= 105
    int64_t ccount[1024];
#endif
#if ASCEND_SHMEM_RELEASE < 105
    int64_t ccount[32];
#endif
#if ASCEND_SHMEM_RELEASE >= 105
    int64_t cycles[1024];
#endif
#if ASCEND_SHMEM_RELEASE < 105
    int64_t cycles[32];
#endif
} aclshmem_prof_block_t;

typedef struct aclshmem_prof_pe_t {
    int32_t pe_id;
#if ASCEND_SHMEM_RELEASE >= 105
    aclshmem_prof_block_t block_prof[64];
#endif
#if ASCEND_SHMEM_RELEASE < 105
    aclshmem_prof_block_t block_prof[32];
#endif
} aclshmem_prof_pe_t;

typedef struct aclshmem_rdma_config_t {
    int64_t aclshmem_ub;
    uint32_t ub_size;
    uint32_t sync_id;
} aclshmem_rdma_config_t;

typedef struct aclshmem_sdma_config_t {
    int64_t aclshmem_ub;
    uint32_t ub_size;
    uint32_t sync_id;
} aclshmem_sdma_config_t;

typedef struct aclshmem_udma_config_t {
    int64_t aclshmem_ub;
    uint32_t ub_size;
    uint32_t sync_id;
} aclshmem_udma_config_t;

typedef struct aclshmem_team_config_t {
    int32_t version;
    int32_t num_contexts;
    aclshmemx_team_uniqueid_t uniqueid;
    char padding[48];
} aclshmem_team_config_t;

typedef struct aclshmemx_team_t {
    int mype;
    int start;
    int stride;
    int size;
    int team_idx;
    aclshmem_team_config_t config;
    int32_t pe_mapping[32768];
} aclshmemx_team_t;

typedef struct aclshmem_device_host_state_t {
    int version;
    int mype;
    int npes;
    void *heap_base;
    void *host_heap_base;
    void **p2p_device_heap_base;
    void **rdma_device_heap_base;
    void **sdma_device_heap_base;
    void **p2p_host_heap_base;
    void **rdma_host_heap_base;
    void **sdma_host_heap_base;
    uint8_t topo_list[16384];
    size_t heap_size;
    aclshmemx_team_t *team_pools[2048];
    uint64_t sync_pool;
    uint64_t sync_counter;
    uint64_t core_sync_pool;
    uint64_t core_sync_counter;
    bool is_aclshmem_initialized;
    bool is_aclshmem_created;
    aclshmem_mte_config_t mte_config;
    aclshmem_sdma_config_t sdma_config;
#if ASCEND_SHMEM_RELEASE >= 103
    aclshmem_rdma_config_t rdma_config;
#endif
#if ASCEND_SHMEM_RELEASE >= 199
    aclshmem_udma_config_t udma_config;
#endif
    uint64_t qp_info;
    uint64_t sdma_workspace_addr;
#if ASCEND_SHMEM_RELEASE >= 103
    aclshmem_prof_pe_t *profs;
    uint64_t signal_addr;
#endif
} aclshmem_device_host_state_t;

typedef struct aclshmem_handle_t {
    aclshmem_team_t team_id;
} aclshmem_handle_t;

typedef struct aclshmem_host_state_t {
    void *default_stream;
    int8_t default_event_id;
    uint32_t default_block_num;
#if ASCEND_SHMEM_RELEASE >= 103
    void *notify_arr[48];
#endif
} aclshmem_host_state_t;

typedef struct aclshmem_instance_ctx {
    uint64_t id;
    void *instance;
} aclshmem_instance_ctx;

typedef struct aclshmem_ub_config_t {
    int64_t aclshmem_ub;
    uint32_t ub_size;
    uint32_t sync_id;
} aclshmem_ub_config_t;

#endif
