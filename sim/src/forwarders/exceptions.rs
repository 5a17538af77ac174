//! Where the vendor's libraries depart from their headers.

/// Only the runtime for microcontrollers defines these. The source of `libascendcl.so` is not public, so it keeps them.
const NOT_IN_ACL_RT: &[&str] = &[
    "aclrtCreateStreamConfigHandle",
    "aclrtCreateStreamV2",
    "aclrtDestroyStreamConfigHandle",
    "aclrtProcessHostFunc",
    "aclrtSetStreamConfigOpt",
    "aclrtSubscribeHostFunc",
    "aclrtUnSubscribeHostFunc",
];

/// Whether `library` lacks a function of its headers.
pub fn lacks(library: &str, name: &str) -> bool {
    library == "lib64/libacl_rt.so" && NOT_IN_ACL_RT.contains(&name)
}

/// The public names among the stubs of `libhccl_compat.so` in 9.1.
const STUBS: &str = "
    HcclAicpuKernelLaunch HcclChannelGetRemoteMems HcclCommGetStatus HcclCommMemReg HcclCommSymWinGet HcclConfigGetInfo
    HcclEngineCtxDestroy HcclGroupStatusGet HcclRankGraphGetEndpointDesc HcclRankGraphGetEndpointInfo
    HcclRankGraphGetEndpointNum HcclRankGraphGetRanksByTopoInst HcclRankGraphGetTopoInstsByLayer HcclRankGraphGetTopoType
    HcclSymWinGetPeerPointer HcclThreadAcquireWithConfig HcommChannelFence HcommChannelFenceOnThread
    HcommChannelNotifyRecord HcommChannelNotifyRecordOnThread HcommChannelNotifyWait HcommChannelNotifyWaitOnThread
    HcommChannelNotifyWaitOnThreadWithDefaultTimeout HcommFenceOnThread
    HcommReadNbi HcommReadNbiOnThread HcommReadReduceOnThread HcommSetNotifyWaitTimeOut HcommThreadNotifyRecordOnThread
    HcommThreadNotifyWaitOnThread HcommThreadNotifyWaitOnThreadWithDefaultTimeout HcommThreadResAcquireTimeOut
    HcommWriteNbi HcommWriteNbiOnThread HcommWriteReduceWithNotifyOnThread HcommWriteWithNotifyNbi
    HcommWriteWithNotifyNbiOnThread HcommWriteWithNotifyOnThread";
const STUBS_SINCE_9_2: &str = "
    HcclCommRegCommStateCallback HcclDedicatedThreadAcquire HcommAicpuTsTaskCacheClear HcommAicpuTsTaskCacheEnd
    HcommAicpuTsTaskCacheExecute HcommAicpuTsTaskCacheLookup HcommAicpuTsTaskCacheStart";

/// The source of `libhccl_compat.so`, which `libhccl.so` links after `libhcomm.so` since 9.1. A lookup through
/// `libhccl.so` thus finds a stub that returns -1 for what `libhcomm.so` lacks.
pub fn compat(release: u32) -> Option<String> {
    let names = STUBS.split_whitespace().chain(STUBS_SINCE_9_2.split_whitespace().filter(|_| release >= 902));
    let stubs = names.map(|name| format!("__attribute__((weak)) int {name}(void) {{ return -1; }}\n"));
    (release >= 901).then(|| stubs.collect())
}
