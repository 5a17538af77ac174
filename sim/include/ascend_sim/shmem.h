// SHMEM's device API, as the release that `shmem_release.h` names has it. `shmem.h` includes this in device code.
//
// Many of its functions have the name of a host function. bisheng tells the two apart by ACLSHMEM_DEVICE.
#pragma once

#include "ascend_sim/shmem/barriers.h"
#include "ascend_sim/shmem/mte.h"
#include "ascend_sim/shmem/sdma.h"
#include "ascend_sim/shmem/signals.h"
#include "ascend_sim/shmem/transfers.h"
#include "ascend_sim/shmem/waits.h"
