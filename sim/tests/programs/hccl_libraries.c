/* What the barrier of libhccl.so answers, which depends on the order of the libraries. */
#define _GNU_SOURCE
#include <dlfcn.h>

#include "check.h"
#include "hccl/hccl.h"

/* The argument is the code for a barrier with null arguments. */
int main(int argc, char **argv) {
    EXPECT(argc, 2);
    HcclResult (*barrier)(HcclComm, aclrtStream) = dlsym(dlopen("libhccl.so", RTLD_NOW), "HcclBarrier");
    EXPECT(barrier != NULL && barrier(NULL, NULL) == (HcclResult)atoi(argv[1]), 1);
    return 0;
}
