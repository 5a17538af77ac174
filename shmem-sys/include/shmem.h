/* The whole host interface of SHMEM. */
#ifndef ASCEND_RS_SHMEM_H
#define ASCEND_RS_SHMEM_H

#include "host/data_plane/shmem_host_cc.h"
#include "host/data_plane/shmem_host_p2p_sync.h"
#include "host/data_plane/shmem_host_rma.h"
#include "host/data_plane/shmem_host_so.h"
#include "host/init/shmem_host_init.h"
#include "host/mem/shmem_host_heap.h"
#include "host/shmem_host_def.h"
#include "host/team/shmem_host_team.h"
#include "host/utils/shmem_log.h"
#include "host_device/shmem_common_types.h"

/* The simulator's compiler defines this for device code. */
#ifdef ASCEND_SIM_MARKS
#include "ascend_sim/shmem.h"
#endif

#endif
