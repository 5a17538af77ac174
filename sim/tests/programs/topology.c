/* The rank graph. The case's argument is a rank table, or a list of devices of which the first is the caller's. */
#include "communicators.h"
#include "hccl/hccl_rank_graph.h"

#define SAY(...) fprintf(stderr, __VA_ARGS__)

static HcclComm comm, comms[32];
static char **more;

static uint32_t numbers(char *text, int32_t *list) {
    uint32_t count = 0;
    while (*text) list[count++] = (int32_t)strtol(text + (*text == ','), &text, 10);
    return count;
}

static void make(void) {
    int32_t devices[32];
    MUST(aclrtSetDevice(0));
    if (*argument == '/') {
        MUST(HcclCommInitClusterInfo(argument, 0, &comm));
    } else {
        MUST(HcclCommInitAll(numbers((char *)argument, devices), devices, comms));
        comm = comms[0];
    }
}

static void say_list(const uint32_t *list, uint32_t count) {
    for (uint32_t i = 0; i < count; ++i) SAY("%s%u", i ? "," : " ", list[i]);
}

/* A line for each layer: its type, the own ranks, all sizes, and the protocols that lead to each peer. */
static void layers(void) {
    static const char *const TYPES[] = {"CLOS", "1DMESH", "910_93", "", "", "CUSTOM"};
    static const char LETTERS[] = "HRPSC?M";
    uint32_t *all, count, size, *list, length, ranks;
    MUST(HcclGetRankSize(comm, &size));
    MUST(HcclRankGraphGetLayers(comm, &all, &count));
    for (uint32_t *layer = all; layer < all + count; ++layer) {
        CommTopo type;
        MUST(HcclRankGraphGetTopoTypeByLayer(comm, *layer, &type));
        SAY("%u %s", *layer, TYPES[type]);
        MUST(HcclRankGraphGetRanksByLayer(comm, *layer, &list, &length));
        MUST(HcclRankGraphGetRankSizeByLayer(comm, *layer, &ranks));
        EXPECT(ranks, length);
        say_list(list, length);
        MUST(HcclRankGraphGetInstSizeListByLayer(comm, *layer, &list, &length));
        say_list(list, length);
        for (uint32_t peer = 1; peer < size; ++peer) {
            CommLink *links;
            MUST(HcclRankGraphGetLinks(comm, *layer, 0, peer, &links, &length));
            EXPECT(links == NULL, length == 0);
            SAY(length ? " " : " -");
            for (uint32_t i = 0; i < length; ++i) SAY("%c", LETTERS[links[i].linkAttr.linkProtocol]);
        }
        SAY("\n");
    }
}

/* Then comes the list of ranks. */
static void layers_of_a_split(void) {
    int32_t ranks[32];
    HcclComm parent = comm;
    MUST(HcclCreateSubCommConfig(&parent, numbers(more[0], ranks), (uint32_t *)ranks, 1, 0, &config, &comm));
    layers();
}

static void say_endpoint(const EndpointDesc *end) {
    char text[64] = "ID";
    CommAddrType type = end->commAddr.type;
    if (type != COMM_ADDR_TYPE_ID) inet_ntop(type ? AF_INET6 : AF_INET, end->commAddr.raws, text, sizeof text);
    SAY("%d %s%s ", end->protocol, type == COMM_ADDR_TYPE_EID ? "EID " : "", text);
    SAY(end->loc.locType == ENDPOINT_LOC_TYPE_HOST ? "host;" : "device %d;", (int)end->loc.device.devPhyId);
}

/* Then come the layer and the peer. */
static void link_ends(void) {
    CommLink *links;
    uint32_t count;
    MUST(HcclRankGraphGetLinks(comm, atoi(more[0]), 0, atoi(more[1]), &links, &count));
    for (uint32_t i = 0; i < count; ++i) {
        EXPECT(links[i].header.magicWord, COMM_LINK_MAGIC_WORD);
        EXPECT(links[i].header.size, sizeof *links);
        say_endpoint(&links[i].srcEndpointDesc);
        say_endpoint(&links[i].dstEndpointDesc);
    }
}

/* Then comes the layer. Its first instance: the type, and each endpoint with its three attributes. */
static void instance(void) {
    uint32_t layer = atoi(more[0]), count, room = 0, value;
    EndpointDesc ends[8] = {0};
    CommTopo type;
    MUST(HcclRankGraphGetTopoType(comm, layer, 0, &type));
    SAY("%d:", type);
    MUST(HcclRankGraphGetEndpointNum(comm, layer, 9, &count));
    EXPECT(count, 0);
    MUST(HcclRankGraphGetEndpointNum(comm, layer, 0, &count));
    EXPECT(HcclRankGraphGetEndpointDesc(comm, layer, 0, &room, ends), HCCL_E_PARA);
    room = 8;
    MUST(HcclRankGraphGetEndpointDesc(comm, layer, 0, &room, ends));
    EXPECT(room, count);
    for (uint32_t i = 0; i < count; ++i) {
        say_endpoint(&ends[i]);
        for (EndpointAttr which = 0; which < 3; ++which) {
            MUST(HcclRankGraphGetEndpointInfo(comm, 0, &ends[i], which, sizeof value, &value));
            SAY("%d;", (int)value);
        }
    }
    EXPECT(HcclRankGraphGetEndpointInfo(comm, 0, ends, 0, 8, &value), HCCL_E_PARA);
    EXPECT(HcclRankGraphGetEndpointInfo(comm, 99, ends, 0, 4, &value), is_950() ? HCCL_E_PTR : HCCL_E_NOT_FOUND);
    ends[0].protocol = COMM_PROTOCOL_UBOE;
    EXPECT(HcclRankGraphGetEndpointInfo(comm, 0, ends, 0, 4, &value), HCCL_E_NOT_FOUND);
}

/* With one server. */
static void codes(void) {
    uint32_t *list, count;
    CommLink *links;
    CommTopo type;
    HcclHeterogMode mode = HCCL_HETEROG_MODE_INVALID;
    MUST(HcclGetHeterogMode(comm, &mode));
    EXPECT(mode, HCCL_HETEROG_MODE_HOMOGENEOUS);
    EXPECT(HcclRankGraphGetLayers(comm, NULL, &count), HCCL_E_PTR);
    EXPECT(HcclRankGraphGetLayers(NULL, &list, &count), HCCL_E_PTR);
    SAY("layer %d", HcclRankGraphGetRanksByLayer(comm, 1, &list, &count));
    SAY(" links %d", HcclRankGraphGetLinks(comm, 2, 0, 1, &links, &count));
    SAY(" %d", HcclRankGraphGetLinks(comm, 3, 0, 1, &links, &count));
    SAY(" stranger %d", HcclRankGraphGetLinks(comm, 0, 0, 9, &links, &count));
    SAY(" self %d", HcclRankGraphGetLinks(comm, 0, 0, 0, &links, &count));
    if (more[0]) return;
    SAY(" instances %d", HcclRankGraphGetTopoInstsByLayer(comm, 0, &list, &count));
    SAY(" %d", HcclRankGraphGetTopoType(comm, 0, 9, &type));
    SAY(" %d", HcclRankGraphGetRanksByTopoInst(comm, 0, 0, &list, &count));
    SAY(" %d", HcclRankGraphGetEndpointNum(comm, 0, 0, &count));
}

/* With two servers of two ranks. */
static void lists_are_borrowed(void) {
    uint32_t *first, *second, count;
    CommLink *near, *far;
    MUST(HcclRankGraphGetInstSizeListByLayer(comm, 0, &first, &count));
    MUST(HcclRankGraphGetRanksByLayer(comm, 1, &second, &count));
    MUST(HcclRankGraphGetInstSizeListByLayer(comms[1], 1, &second, &count));
    EXPECT(first[0] == 2 && first[1] == 2, true);
    MUST(HcclRankGraphGetInstSizeListByLayer(comm, 1, &second, &count));
    EXPECT(first[0] == 2 || first[1] == 2, !is_950());

    MUST(HcclRankGraphGetLinks(comm, 0, 0, 1, &near, &count));
    MUST(HcclRankGraphGetLinks(comm, 1, 0, 2, &far, &count));
    EXPECT(near->dstEndpointDesc.loc.device.devPhyId == 1, !is_950());
    if (is_950()) return;

    MUST(HcclRankGraphGetTopoInstsByLayer(comm, 0, &first, &count));
    EXPECT(count == 2 && first[1] == 1, true);
    MUST(HcclRankGraphGetTopoInstsByLayer(comms[3], 1, &second, &count));
    EXPECT(count == 1 && second == first && first[1] != 1, true);
}

static void ranks_of_another_instance(void) {
    uint32_t *list, count;
    MUST(HcclRankGraphGetRanksByTopoInst(comm, 0, 1, &list, &count));
    EXPECT(count, 2);
    EXPECT(list[0], 0);
}

int main(int argc, char **argv) {
    start(argc, argv);
    more = argv + 3;
    make();
    RUN(layers);
    RUN(layers_of_a_split);
    RUN(link_ends);
    RUN(instance);
    RUN(codes);
    RUN(lists_are_borrowed);
    RUN(ranks_of_another_instance);
    return 2;
}
