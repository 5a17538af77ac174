ascend_sim_shmem_mark int aclshmem_a() {}
ascend_sim_core_mark K::K() : x{aclshmem_a()}, y{} {
  p = (ascend_sim_local_mark T *)32;
  return reinterpret_cast<ascend_sim_local_mark a::T *>(0);
}
