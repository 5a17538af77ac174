// The cube core's product, by the steps that the vendor gives for each chip.
#include "vocabulary.h"

// No two sides have the same number of fractals, and M and K end within one.
constexpr uint16_t M = 24, N = 64, K = 40, MS = 2, NS = 4, KS = 3;

template <class T> __global__ __aicore__ void multiply(__gm__ half *a, __gm__ half *b, __gm__ T *c, bool twice) {
    if ASCEND_IS_AIV return;
    Scratch<half, TPosition::A1> a1(MS * KS * 256);
    Scratch<half, TPosition::B1> b1(KS * NS * 256);
    Scratch<half, TPosition::A2> a2(MS * KS * 256);
    Scratch<half, TPosition::B2> b2(KS * NS * 256);
    Scratch<float, TPosition::CO1> sums(MS * NS * 256);
    DataCopy(a1.tensor, global(a), Nd2NzParams{1, M, K, 0, K, MS * 16, 1, 0});
    DataCopy(b1.tensor, global(b), Nd2NzParams{1, K, N, 0, N, KS * 16, 1, 0});
#if __NPU_ARCH__ == 3510
    LoadData(a2.tensor, a1.tensor, LoadData2DParamsV2{0, 0, MS, KS, MS, MS, false, 0});
    LoadData(b2.tensor, b1.tensor, LoadData2DParamsV2{0, 0, KS, NS, KS, NS, true, 0});
#else
    for (uint16_t m = 0; m < MS; ++m) LoadData(a2.tensor[m * KS * 256], a1.tensor, LoadData2DParams{m, KS, MS, 0, 0, false, 0});
    for (uint16_t k = 0; k < KS; ++k) LoadData(b2.tensor[k * NS * 256], b1.tensor, LoadData2DParams{k, NS, KS, 0, 0, true, 0});
#endif
    Mmad(sums.tensor, a2.tensor, b2.tensor, {M, N, K, 0, false, true});
    if (twice) Mmad(sums.tensor, a2.tensor, b2.tensor, {M, N, K, 0, false, false});
    Fixpipe(global(c), sums.tensor, {N, M, MS * 16, N + 8, twice, sizeof(T) == 2 ? F322F16 : NoQuant, 0, 1, 0, 0, 0});
}

static void the_cube_multiplies() {
    std::vector<half> a(M * K), b(K * N);
    for (half &value : a) value = float(rand() % 7 - 3);
    for (half &value : b) value = float(rand() % 7 - 3);
    float *plain = zeros<float>(M * (N + 8));
    half *doubled = zeros<half>(M * (N + 8));
    multiply<<<1, nullptr, nullptr>>>(upload(a), upload(b), plain, false);
    multiply<<<1, nullptr, nullptr>>>(upload(a), upload(b), doubled, true);
    MUST(aclrtSynchronizeStream(nullptr));
    const std::vector<float> once = download(plain, M * (N + 8));
    const std::vector<half> twice = download(doubled, M * (N + 8));
    for (int at = 0; at < M * (N + 8); ++at) {
        const int m = at / (N + 8), n = at % (N + 8);
        int sum = 0;
        for (int k = 0; k < K && n < N; ++k) sum += int(a[m * K + k]) * int(b[k * N + n]);
        EXPECT(once[at], sum);
        EXPECT(twice[at], sum < 0 ? 0 : 2 * sum);
    }
}

int main(int argc, char **argv) {
    MUST(aclrtSetDevice(0));
    RUN(the_cube_multiplies);
    return 2;
}
