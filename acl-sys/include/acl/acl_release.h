/* Chooses the form of each declaration that differs between CANN releases. */
#ifndef ASCEND_RS_ACL_ACL_RELEASE_H
#define ASCEND_RS_ACL_ACL_RELEASE_H

/* 805, 900, 901 or 902: major * 100 + minor. */
#ifndef ASCEND_CANN_RELEASE
#define ASCEND_CANN_RELEASE 902
#endif

#endif
