#include "acl/acl.h"

int main(void) {
    aclrtStream stream;
    aclrtEvent never_recorded;
    if (aclInit(NULL) || aclrtSetDevice(0) || aclrtCreateStream(&stream)) return 2;
    if (aclrtCreateEventWithFlag(&never_recorded, ACL_EVENT_SYNC)) return 2;

    aclrtStreamWaitEvent(stream, never_recorded);
    return aclrtSynchronizeStream(stream);
}
