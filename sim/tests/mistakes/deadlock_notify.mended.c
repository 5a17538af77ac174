#include "mistakes.h"

static aclrtNotify ready;

static void *produce(void *data) {
    MUST(aclrtSetDevice(0));
    be_slow();
    fill(data, 7);
    MUST(aclrtRecordNotify(ready, NULL));
    MUST(aclrtSynchronizeStream(NULL) || aclrtResetDevice(0));
    return NULL;
}

int main(void) {
    start();
    int32_t *data = filled(0), *copy = filled(0);
    pthread_t producer;
    MUST(aclrtCreateNotify(&ready, ACL_NOTIFY_DEFAULT) || aclrtWaitAndResetNotify(ready, stream, 0));
    queue_copy(copy, data, stream);
    MUST(pthread_create(&producer, NULL, produce, data));
    MUST(aclrtSynchronizeStream(stream) || pthread_join(producer, NULL));
    expect_all(copy, 7);
    MUST(aclrtDestroyNotify(ready) || aclrtFree(data) || aclrtFree(copy));
    return finish();
}
