/* Set-up for operators. */
#ifndef ASCEND_RS_ACLNN_ACLNN_BASE_H
#define ASCEND_RS_ACLNN_ACLNN_BASE_H

#include "aclnn/acl_meta.h"

#ifdef __cplusplus
extern "C" {
#endif

aclnnStatus aclnnFinalize(void);
aclnnStatus aclnnInit(const char *configPath);

#ifdef __cplusplus
}
#endif

#endif
