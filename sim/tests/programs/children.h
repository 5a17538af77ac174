/* What a case shares with the processes that it forks. Include it after check.h. */
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static inline void *new_shared_memory(size_t bytes) {
    return mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
}

static inline void init_shared_barrier(pthread_barrier_t *barrier, unsigned count) {
    pthread_barrierattr_t kind;
    MUST(pthread_barrierattr_init(&kind));
    MUST(pthread_barrierattr_setpshared(&kind, PTHREAD_PROCESS_SHARED));
    MUST(pthread_barrier_init(barrier, &kind, count));
}

/* Returns only in the children, with each one's index. The parent ends with them, and kills the rest when one fails. */
static inline int fork_children(int count) {
    pid_t children[64] = {0};
    EXPECT(count <= 64, 1);
    for (int index = 0; index < count; index++) {
        EXPECT((children[index] = fork()) >= 0, 1);
        if (children[index] == 0) return index;
    }
    int status = 0;
    for (int left = count; left > 0 && status == 0; left--) {
        pid_t ended = wait(&status);
        for (int index = 0; index < count; index++) children[index] = children[index] == ended ? 0 : children[index];
    }
    for (int index = 0; index < count; index++) {
        if (children[index] != 0) kill(children[index], SIGKILL);
    }
    exit(status == 0 ? 0 : 3);
}
