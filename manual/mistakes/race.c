#include "acl/acl.h"

int main(void) {
    aclrtStream first, second;
    void *x, *y;
    if (aclInit(NULL) || aclrtSetDevice(0) || aclrtCreateStream(&first) || aclrtCreateStream(&second)) return 2;
    if (aclrtMalloc(&x, 64, ACL_MEM_MALLOC_HUGE_FIRST) || aclrtMalloc(&y, 64, ACL_MEM_MALLOC_HUGE_FIRST)) return 2;

    aclrtMemsetAsync(x, 64, 0, 64, first);
    aclrtMemcpyAsync(y, 64, x, 64, ACL_MEMCPY_DEVICE_TO_DEVICE, second);

    return aclrtSynchronizeDevice();
}
