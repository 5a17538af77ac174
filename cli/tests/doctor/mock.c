/* As much of the driver, the runtime and HCCL as opening four cards and connecting them takes.
 *
 * MOCK_AT names a function, or with "@N" a function on one device. It then does what MOCK_DOES says: hang, crash,
 * or return that code with the text MOCK_SAYS. */
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef DRIVER
int drvGetDevNum(void) { return 4; }

#elif defined RUNTIME
int drvGetDevNum(void);
static __thread int device = -1;
static __thread const char *text;

int mock(const char *function) {
    const char *at = getenv("MOCK_AT"), *does = getenv("MOCK_DOES");
    char here[99];
    snprintf(here, sizeof here, "%s@%d", function, device);
    printf("{\"noise\" from %s", function);
    fflush(stdout);
    if (!at || (strcmp(at, function) && strcmp(at, here))) return 0;
    while (!strcmp(does, "hang")) pause();
    if (!strcmp(does, "crash")) fputs("last \033[2Jwords\xff", stderr), abort();
    text = getenv("MOCK_SAYS");
    return atoi(does);
}
#define CALL mock(__func__)
#define PLAIN(name) int name(void) { return CALL; }

/* Fills in the visible cards, and gives their number. */
static int visible(int *cards) {
    const char *set = getenv("ASCEND_RT_VISIBLE_DEVICES");
    char *list = (char *)(set ? set : "0,1,2,3");
    int count = 0;
    while (*list >= '0' && *list <= '9') {
        int card = strtol(list, &list, 10);
        if (card >= drvGetDevNum()) break;
        if (count && card <= cards[count - 1]) return 0;
        cards[count++] = card;
        list += *list == ',';
    }
    return count;
}

const char *aclGetRecentErrMsg(void) { const char *said = text; text = NULL; return said; }
const char *aclrtGetSocName(void) { return getenv("MOCK_SOC") ? getenv("MOCK_SOC") : "Ascend910B1"; }
int aclrtGetDeviceCount(int *count) { int cards[4]; return (*count = visible(cards)) ? CALL : 207004; }
int aclrtGetPhyDevIdByLogicDevId(int id, int *card) { int cards[4]; visible(cards); *card = cards[id]; return 0; }
int aclrtSetDevice(int id) { device = id; return CALL; }
int aclrtGetDevice(int *id) { *id = device; return 0; }
int aclrtGetCurrentContext(intptr_t *context) { *context = device + 1; return device < 0 ? 107002 : 0; }
int aclrtSetCurrentContext(intptr_t context) { device = context - 1; return 0; }
int aclrtResetDevice(void) { device = -1; return 0; }
int aclrtCreateStream(void **stream) { *stream = malloc(1); return CALL; }
int aclrtGetMemInfo(int kind, size_t *free, size_t *total) {
    *total = 64ul << 30;
    *free = (getenv("MOCK_FULL") && device == 2 ? 5ul : 61ul) << 30;
    return 0;
}
PLAIN(aclInit) PLAIN(aclFinalizeReference) PLAIN(aclrtGetLastError) PLAIN(aclrtDestroyStream)
PLAIN(aclrtSynchronizeStream) PLAIN(aclrtSynchronizeStreamWithTimeout)

#else
int mock(const char *function);
int HcclGetRootInfo(void) { return mock(__func__); }
int HcclCommDestroy(void) { return mock(__func__); }
int HcclCommInitRootInfo(void) {
    int code = mock(__func__);
    /* The other ranks wait for the one that fails. */
    while (!code && getenv("MOCK_AT") && strstr(getenv("MOCK_AT"), __func__)) pause();
    return code;
}
#endif
