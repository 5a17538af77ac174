/* The runtime interface. */
#ifndef ASCEND_RS_ACL_ACL_H
#define ASCEND_RS_ACL_ACL_H

#include "acl/acl_rt.h"
#include "acl/acl_rt_allocator.h"
#include "acl/acl_rt_memory_soma.h"

#endif
