# 1 "k.cpp"
template <class T, int N> ascend_sim_kernel_mark void k(T *x) {}
[[bisheng::core_ratio(0, 1)]] ascend_sim_kernel_mark void a::m(int n) { R"x(")x"; }
void go(void *s) { if (s) ::k<V<T>, (1 > 2)><<<8, nullptr, s>>>(0); else a::m<<<1'0, 0, s>>>('"'); }
