// A symmetric block is freed twice, and another never. SHMEM only logs that.
// Report: aclshmem_free | symmetric
#include "mistakes.h"

int main(void) {
    start_shmem();
    int32_t *first = symmetric(1), *second = symmetric(2);
    expect_all(first, 1);
    expect_all(second, 2);
    aclshmem_free(first);
    aclshmem_free(first);
    return finish_shmem();
}
