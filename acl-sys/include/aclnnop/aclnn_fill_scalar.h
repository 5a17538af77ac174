/* The `fill_scalar` operators. */
#ifndef ASCEND_RS_ACLNNOP_ACLNN_FILL_SCALAR_H
#define ASCEND_RS_ACLNNOP_ACLNN_FILL_SCALAR_H

#include <stdint.h>

#include "aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

aclnnStatus aclnnInplaceFillScalar(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);
aclnnStatus aclnnInplaceFillScalarGetWorkspaceSize(aclTensor *selfRef, const aclScalar *value, uint64_t *workspaceSize, aclOpExecutor **executor);

#ifdef __cplusplus
}
#endif

#endif
