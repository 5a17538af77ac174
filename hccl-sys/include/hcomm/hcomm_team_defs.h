/* Team handles. */
#ifndef ASCEND_RS_HCOMM_HCOMM_TEAM_DEFS_H
#define ASCEND_RS_HCOMM_HCOMM_TEAM_DEFS_H

#include <stdint.h>

typedef uint64_t *HcommTeamHandle;
typedef uint64_t *HcommWindowHandle;

typedef struct HcommTeamSyncMemRequirement {
    uint32_t signalCount;
    uint32_t counterCount;
    uint32_t barrierCount;
    uint32_t reserved[5];
} HcommTeamSyncMemRequirement;

#endif
