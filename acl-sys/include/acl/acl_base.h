/* The older name of acl_base_rt.h. */
#ifndef ASCEND_RS_ACL_ACL_BASE_H
#define ASCEND_RS_ACL_ACL_BASE_H

#include "acl/acl_base_rt.h"

#endif
