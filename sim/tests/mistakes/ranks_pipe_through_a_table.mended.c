#include "mistakes.h"

#include <poll.h>
#include <semaphore.h>

static ssize_t (*volatile receive)(int, void *, size_t) = read;

int main(void) {
    int ends[2];
    char word = 0;
    sem_t own;
    MUST(pipe(ends) || sem_init(&own, 0, 1));
    start_shmem();
    int32_t result[COUNT] = {0}, *data = filled(7), *inbox = aclshmem_calloc(1, BYTES);
    if (rank == 0) {
        aclshmemx_putmem_on_stream(inbox, data, BYTES, 1, stream);
        MUST(aclrtSynchronizeStream(stream) || write(ends[1], &word, 1) != 1);
    } else {
        MUST(poll(NULL, 0, 300) || sem_wait(&own) || receive == NULL);
        EXPECT(receive(ends[0], &word, 1), 1);
        MUST(aclrtMemcpy(result, BYTES, inbox, BYTES, ACL_MEMCPY_DEVICE_TO_HOST));
    }
    meet();
    for (int at = 0; rank == 1 && at < COUNT; at++) EXPECT(result[at], 7);
    aclshmem_free(inbox);
    MUST(aclrtFree(data));
    return finish_shmem();
}
