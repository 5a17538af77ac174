// Written by `cargo xtask bindgen` from the headers in include/. Do not edit.

use crate::{HCCL};
use super::types::*;
use acl_sys::{aclrtDrvMemHandle, aclrtStream};
use libc::{in6_addr, in_addr};

acl_sys::__bind!(HCCL, "HcclAicpuKernelLaunch", Some("9.2"), "Declared in `hccl/hccl_launch.h`. Since CANN 9.2.",
    fn HcclAicpuKernelLaunch(comm: HcclComm, opInfo: *const HcclOpDesc, funcInfo: *const HcclKernelFuncInfo, aicpuThreadHandle: ThreadHandle, userStream: aclrtStream, kernelLaunchCfg: *const HcclKernelLaunchCfg) -> HcclResult);
acl_sys::__bind!(HCCL, "HcommChannelConfigCreate", Some("9.2"), "Declared in `hcomm/hcomm_channel.h`. Since CANN 9.2.",
    fn HcommChannelConfigCreate(config: *mut HcommChannelConfig) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommChannelConfigDestroy", Some("9.2"), "Declared in `hcomm/hcomm_channel.h`. Since CANN 9.2.",
    fn HcommChannelConfigDestroy(config: HcommChannelConfig) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommChannelConfigSetInt", Some("9.2"), "Declared in `hcomm/hcomm_channel.h`. Since CANN 9.2.",
    fn HcommChannelConfigSetInt(config: HcommChannelConfig, type_: HcommChannelConfigType, value: u32) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommChannelCreate", Some("9.0"), "Declared in `hcomm/hcomm_channel.h`. Since CANN 9.0.",
    fn HcommChannelCreate(endpointHandle: EndpointHandle, engine: CommEngine, channelDescs: *mut HcommChannelDesc, channelNum: u32, channels: *mut ChannelHandle) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommChannelCreateWithConfig", Some("9.2"), "Declared in `hcomm/hcomm_channel.h`. Since CANN 9.2.",
    fn HcommChannelCreateWithConfig(endpointHandle: EndpointHandle, engine: CommEngine, channelDescs: *mut HcommChannelDesc, channelNum: u32, config: HcommChannelConfig, channels: *mut ChannelHandle) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommChannelDestroy", Some("9.0"), "Declared in `hcomm/hcomm_channel.h`. Since CANN 9.0.",
    fn HcommChannelDestroy(channels: *const ChannelHandle, channelNum: u32) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommChannelGetStatus", Some("9.0"), "Declared in `hcomm/hcomm_channel.h`. Since CANN 9.0.",
    fn HcommChannelGetStatus(channelList: *const ChannelHandle, listNum: u32, statusList: *mut i32) -> HcommResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_channel.h`.",
    fn HcclChannelAcquire(comm: HcclComm, engine: CommEngine, channelDescs: *const HcclChannelDesc, channelNum: u32, channels: *mut ChannelHandle) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclChannelAcquireWithConfig", Some("9.2"), "Declared in `hccl/hccl_channel.h`. Since CANN 9.2.",
    fn HcclChannelAcquireWithConfig(comm: HcclComm, engine: CommEngine, channelDescs: *const HcclChannelDesc, channelNum: u32, config: HcclChannelConfig, channels: *mut ChannelHandle) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclChannelConfigCreate", Some("9.2"), "Declared in `hccl/hccl_channel.h`. Since CANN 9.2.",
    fn HcclChannelConfigCreate(config: *mut HcclChannelConfig) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclChannelConfigDestroy", Some("9.2"), "Declared in `hccl/hccl_channel.h`. Since CANN 9.2.",
    fn HcclChannelConfigDestroy(config: HcclChannelConfig) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclChannelConfigSetInt", Some("9.2"), "Declared in `hccl/hccl_channel.h`. Since CANN 9.2.",
    fn HcclChannelConfigSetInt(config: HcclChannelConfig, type_: HcclChannelConfigType, value: u32) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclChannelConfigSetStr", Some("9.2"), "Declared in `hccl/hccl_channel.h`. Since CANN 9.2.",
    fn HcclChannelConfigSetStr(config: HcclChannelConfig, type_: HcclChannelConfigType, value: *const ::core::ffi::c_char) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclChannelDestroy", Some("9.2"), "Declared in `hccl/hccl_channel.h`. Since CANN 9.2.",
    fn HcclChannelDestroy(comm: HcclComm, channels: *const ChannelHandle, channelNum: u32) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_channel.h`.",
    fn HcclChannelGetHcclBuffer(comm: HcclComm, channel: ChannelHandle, buffer: *mut *mut ::core::ffi::c_void, size: *mut u64) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclChannelGetRemoteMems", Some("9.0"), "Declared in `hccl/hccl_channel.h`. Since CANN 9.0.",
    fn HcclChannelGetRemoteMems(comm: HcclComm, channel: ChannelHandle, memNum: *mut u32, remoteMems: *mut *mut CommMem, memTags: *mut *mut *mut ::core::ffi::c_char) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclChannelQuery", Some("9.2"), "Declared in `hccl/hccl_channel.h`. Since CANN 9.2.",
    fn HcclChannelQuery(comm: HcclComm, engine: CommEngine, channelDescs: *const HcclChannelDesc, channelNum: u32, channels: *mut ChannelHandle) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclCommMemReg", Some("9.0"), "Declared in `hccl/hccl_res.h`. Since CANN 9.0.",
    fn HcclCommMemReg(comm: HcclComm, memTag: *const ::core::ffi::c_char, mem: *const CommMem, memHandle: *mut HcclMemHandle) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclDedicatedThreadAcquire", Some("9.2"), "Declared in `hccl/hccl_res.h`. Since CANN 9.2.",
    fn HcclDedicatedThreadAcquire(comm: HcclComm, useType: HcclDedicatedThreadType, notifyNumPerThread: u32, thread: *mut ThreadHandle) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_res.h`.",
    fn HcclEngineCtxCopy(comm: HcclComm, engine: CommEngine, ctxTag: *const ::core::ffi::c_char, srcCtx: *const ::core::ffi::c_void, size: u64, dstCtxOffset: u64) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_res.h`.",
    fn HcclEngineCtxCreate(comm: HcclComm, ctxTag: *const ::core::ffi::c_char, engine: CommEngine, size: u64, ctx: *mut *mut ::core::ffi::c_void) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclEngineCtxDestroy", Some("9.0"), "Declared in `hccl/hccl_res.h`. Since CANN 9.0.",
    fn HcclEngineCtxDestroy(comm: HcclComm, ctxTag: *const ::core::ffi::c_char, engine: CommEngine) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_res.h`.",
    fn HcclEngineCtxGet(comm: HcclComm, ctxTag: *const ::core::ffi::c_char, engine: CommEngine, ctx: *mut *mut ::core::ffi::c_void, size: *mut u64) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_res.h`.",
    fn HcclGetHcclBuffer(comm: HcclComm, buffer: *mut *mut ::core::ffi::c_void, size: *mut u64) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclGetHcclBufferCleared", Some("9.1"), "Declared in `hccl/hccl_res.h`. Since CANN 9.1.",
    fn HcclGetHcclBufferCleared(comm: HcclComm, buffer: *mut *mut ::core::ffi::c_void, size: *mut u64) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_res.h`.",
    fn HcclThreadAcquire(comm: HcclComm, engine: CommEngine, threadNum: u32, notifyNumPerThread: u32, threads: *mut ThreadHandle) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclThreadAcquireWithConfig", Some("9.2"), "Declared in `hccl/hccl_res.h`. Since CANN 9.2.",
    fn HcclThreadAcquireWithConfig(comm: HcclComm, engine: CommEngine, threadNum: u32, type_: ThreadType, config: *const ThreadConfig, threads: *mut ThreadHandle) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_res.h`.",
    fn HcclThreadAcquireWithStream(comm: HcclComm, engine: CommEngine, stream: aclrtStream, notifyNum: u32, thread: *mut ThreadHandle) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclThreadResGetInfo", Some("9.1"), "Declared in `hccl/hccl_res.h`. Since CANN 9.1.",
    fn HcclThreadResGetInfo(comm: HcclComm, thread: ThreadHandle, resType: ThreadResType, infoLen: u32, info: *mut *mut ::core::ffi::c_void) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_comm.h`.",
    fn HcclBarrier(comm: HcclComm, stream: aclrtStream) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_comm.h`.",
    fn HcclCommActivateCommMemory(comm: HcclComm, virPtr: *mut ::core::ffi::c_void, size: usize, offset: usize, handle: aclrtDrvMemHandle, flags: u64) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_comm.h`.",
    fn HcclCommDeactivateCommMemory(comm: HcclComm, virPtr: *mut ::core::ffi::c_void) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_comm.h`.",
    fn HcclCommDestroy(comm: HcclComm) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclCommGetHandleWithName", Some("9.0"), "Declared in `hccl/hccl_comm.h`. Since CANN 9.0.",
    fn HcclCommGetHandleWithName(commName: *const ::core::ffi::c_char, comm: *mut HcclComm) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclCommGetStatus", Some("9.1"), "Declared in `hccl/hccl_comm.h`. Since CANN 9.1.",
    fn HcclCommGetStatus(commId: *const ::core::ffi::c_char, status: *mut HcclCommStatus) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_comm.h`.",
    fn HcclCommInitAll(ndev: u32, devices: *mut i32, comms: *mut HcclComm) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_comm.h`.",
    fn HcclCommInitClusterInfo(clusterInfo: *const ::core::ffi::c_char, rank: u32, comm: *mut HcclComm) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclCommInitClusterInfoConfig", None, "Declared in `hccl/hccl_comm.h`.",
    fn HcclCommInitClusterInfoConfig(clusterInfo: *const ::core::ffi::c_char, rank: u32, config: *mut HcclCommConfig, comm: *mut HcclComm) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_comm.h`.",
    fn HcclCommInitRootInfo(nRanks: u32, rootInfo: *const HcclRootInfo, rank: u32, comm: *mut HcclComm) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclCommInitRootInfoConfig", None, "Declared in `hccl/hccl_comm.h`.",
    fn HcclCommInitRootInfoConfig(nRanks: u32, rootInfo: *const HcclRootInfo, rank: u32, config: *const HcclCommConfig, comm: *mut HcclComm) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclCommRegCommStateCallback", Some("9.2"), "Declared in `hccl/hccl_comm.h`. Since CANN 9.2.",
    fn HcclCommRegCommStateCallback(regName: *const ::core::ffi::c_char, cb: HcclCommStateCallback, args: *mut ::core::ffi::c_void) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_comm.h`.",
    fn HcclCommResume(comm: HcclComm) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_comm.h`.",
    fn HcclCommSetMemoryRange(comm: HcclComm, baseVirPtr: *mut ::core::ffi::c_void, size: usize, alignment: usize, flags: u64) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_comm.h`.",
    fn HcclCommSuspend(comm: HcclComm) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclCommSymWinDeregister", Some("9.0"), "Declared in `hccl/hccl_comm.h`. Since CANN 9.0.",
    fn HcclCommSymWinDeregister(winHandle: HcclCommSymWindow) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclCommSymWinGet", Some("9.0"), "Declared in `hccl/hccl_comm.h`. Since CANN 9.0.",
    fn HcclCommSymWinGet(comm: HcclComm, ptr: *mut ::core::ffi::c_void, size: usize, winHandle: *mut HcclCommSymWindow, offset: *mut usize) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclCommSymWinRegister", Some("9.0"), "Declared in `hccl/hccl_comm.h`. Since CANN 9.0.",
    fn HcclCommSymWinRegister(comm: HcclComm, addr: *mut ::core::ffi::c_void, size: u64, winHandle: *mut HcclCommSymWindow, flag: u32) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_comm.h`.",
    fn HcclCommUnsetMemoryRange(comm: HcclComm, baseVirPtr: *mut ::core::ffi::c_void) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_comm.h`.",
    fn HcclCommWorkingDevNicSet(comm: HcclComm, ranks: *mut u32, useBackup: *mut bool, nRanks: u32) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclConfigGetInfo", Some("9.1"), "Declared in `hccl/hccl_comm.h`. Since CANN 9.1.",
    fn HcclConfigGetInfo(comm: HcclComm, cfgType: HcclConfigType, infoLen: u32, info: *mut ::core::ffi::c_void) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclCreateSubCommConfig", None, "Declared in `hccl/hccl_comm.h`.",
    fn HcclCreateSubCommConfig(comm: *mut HcclComm, rankNum: u32, rankIds: *mut u32, subCommId: u64, subCommRankId: u32, config: *mut HcclCommConfig, subComm: *mut HcclComm) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_comm.h`.",
    fn HcclGetCommAsyncError(comm: HcclComm, asyncError: *mut HcclResult) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_comm.h`.",
    fn HcclGetCommConfigCapability() -> u32);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_comm.h`.",
    fn HcclGetCommName(comm: HcclComm, commName: *mut ::core::ffi::c_char) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_comm.h`.",
    fn HcclGetConfig(config: HcclConfig, configValue: *mut HcclConfigValue) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_comm.h`.",
    fn HcclGetErrorString(code: HcclResult) -> *const ::core::ffi::c_char);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_comm.h`.",
    fn HcclGetRankId(comm: HcclComm, rank: *mut u32) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_comm.h`.",
    fn HcclGetRankSize(comm: HcclComm, rankSize: *mut u32) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_comm.h`.",
    fn HcclGetRootInfo(rootInfo: *mut HcclRootInfo) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclGroupEnd", Some("9.0"), "Declared in `hccl/hccl_comm.h`. Since CANN 9.0.",
    fn HcclGroupEnd() -> HcclResult);
acl_sys::__bind!(HCCL, "HcclGroupStart", Some("9.0"), "Declared in `hccl/hccl_comm.h`. Since CANN 9.0.",
    fn HcclGroupStart() -> HcclResult);
acl_sys::__bind!(HCCL, "HcclGroupStatusGet", Some("9.2"), "Declared in `hccl/hccl_comm.h`. Since CANN 9.2.",
    fn HcclGroupStatusGet(isGroupEnabled: *mut bool) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_comm.h`.",
    fn HcclSetConfig(config: HcclConfig, configValue: HcclConfigValue) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl.h`.",
    fn HcclAllGather(sendBuf: *mut ::core::ffi::c_void, recvBuf: *mut ::core::ffi::c_void, sendCount: u64, dataType: HcclDataType, comm: HcclComm, stream: aclrtStream) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl.h`.",
    fn HcclAllGatherV(sendBuf: *mut ::core::ffi::c_void, sendCount: u64, recvBuf: *mut ::core::ffi::c_void, recvCounts: *const ::core::ffi::c_void, recvDispls: *const ::core::ffi::c_void, dataType: HcclDataType, comm: HcclComm, stream: aclrtStream) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl.h`.",
    fn HcclAllReduce(sendBuf: *mut ::core::ffi::c_void, recvBuf: *mut ::core::ffi::c_void, count: u64, dataType: HcclDataType, op: HcclReduceOp, comm: HcclComm, stream: aclrtStream) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl.h`.",
    fn HcclAlltoAll(sendBuf: *const ::core::ffi::c_void, sendCount: u64, sendType: HcclDataType, recvBuf: *const ::core::ffi::c_void, recvCount: u64, recvType: HcclDataType, comm: HcclComm, stream: aclrtStream) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl.h`.",
    fn HcclAlltoAllV(sendBuf: *const ::core::ffi::c_void, sendCounts: *const ::core::ffi::c_void, sdispls: *const ::core::ffi::c_void, sendType: HcclDataType, recvBuf: *const ::core::ffi::c_void, recvCounts: *const ::core::ffi::c_void, rdispls: *const ::core::ffi::c_void, recvType: HcclDataType, comm: HcclComm, stream: aclrtStream) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl.h`.",
    fn HcclAlltoAllVC(sendBuf: *const ::core::ffi::c_void, sendCountMatrix: *const ::core::ffi::c_void, sendType: HcclDataType, recvBuf: *const ::core::ffi::c_void, recvType: HcclDataType, comm: HcclComm, stream: aclrtStream) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl.h`.",
    fn HcclBatchSendRecv(sendRecvInfo: *mut HcclSendRecvItem, itemNum: u32, comm: HcclComm, stream: aclrtStream) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl.h`.",
    fn HcclBroadcast(buf: *mut ::core::ffi::c_void, count: u64, dataType: HcclDataType, root: u32, comm: HcclComm, stream: aclrtStream) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl.h`.",
    fn HcclRecv(recvBuf: *mut ::core::ffi::c_void, count: u64, dataType: HcclDataType, srcRank: u32, comm: HcclComm, stream: aclrtStream) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl.h`.",
    fn HcclReduce(sendBuf: *mut ::core::ffi::c_void, recvBuf: *mut ::core::ffi::c_void, count: u64, dataType: HcclDataType, op: HcclReduceOp, root: u32, comm: HcclComm, stream: aclrtStream) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl.h`.",
    fn HcclReduceScatter(sendBuf: *mut ::core::ffi::c_void, recvBuf: *mut ::core::ffi::c_void, recvCount: u64, dataType: HcclDataType, op: HcclReduceOp, comm: HcclComm, stream: aclrtStream) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl.h`.",
    fn HcclReduceScatterV(sendBuf: *mut ::core::ffi::c_void, sendCounts: *const ::core::ffi::c_void, sendDispls: *const ::core::ffi::c_void, recvBuf: *mut ::core::ffi::c_void, recvCount: u64, dataType: HcclDataType, op: HcclReduceOp, comm: HcclComm, stream: aclrtStream) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl.h`.",
    fn HcclScatter(sendBuf: *mut ::core::ffi::c_void, recvBuf: *mut ::core::ffi::c_void, recvCount: u64, dataType: HcclDataType, root: u32, comm: HcclComm, stream: aclrtStream) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl.h`.",
    fn HcclSend(sendBuf: *mut ::core::ffi::c_void, count: u64, dataType: HcclDataType, destRank: u32, comm: HcclComm, stream: aclrtStream) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclCreateOpResCtx", Some("9.0"), "Declared in `hccl/hccl_mc2.h`. Since CANN 9.0.",
    fn HcclCreateOpResCtx(comm: HcclComm, opType: u8, opArgs: *mut ::core::ffi::c_void, opResCtx: *mut *mut ::core::ffi::c_void) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclKfcAllocOpArgs", Some("9.0"), "Declared in `hccl/hccl_mc2.h`. Since CANN 9.0.",
    fn HcclKfcAllocOpArgs(opArgs: *mut *mut ::core::ffi::c_void) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclKfcFreeOpArgs", Some("9.0"), "Declared in `hccl/hccl_mc2.h`. Since CANN 9.0.",
    fn HcclKfcFreeOpArgs(opArgs: *mut ::core::ffi::c_void) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclKfcOpArgsSetAlgConfig", Some("9.0"), "Declared in `hccl/hccl_mc2.h`. Since CANN 9.0.",
    fn HcclKfcOpArgsSetAlgConfig(opArgs: *mut ::core::ffi::c_void, algConfig: *mut ::core::ffi::c_char) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclKfcOpArgsSetCommEngine", Some("9.0"), "Declared in `hccl/hccl_mc2.h`. Since CANN 9.0.",
    fn HcclKfcOpArgsSetCommEngine(opArgs: *mut ::core::ffi::c_void, commEngine: u8) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclKfcOpArgsSetCount", Some("9.0"), "Declared in `hccl/hccl_mc2.h`. Since CANN 9.0.",
    fn HcclKfcOpArgsSetCount(opArgs: *mut ::core::ffi::c_void, count: u64) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclKfcOpArgsSetDstDataType", Some("9.0"), "Declared in `hccl/hccl_mc2.h`. Since CANN 9.0.",
    fn HcclKfcOpArgsSetDstDataType(opArgs: *mut ::core::ffi::c_void, dstDataType: u8) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclKfcOpArgsSetReduceType", Some("9.0"), "Declared in `hccl/hccl_mc2.h`. Since CANN 9.0.",
    fn HcclKfcOpArgsSetReduceType(opArgs: *mut ::core::ffi::c_void, reduceType: u32) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclKfcOpArgsSetSrcDataType", Some("9.0"), "Declared in `hccl/hccl_mc2.h`. Since CANN 9.0.",
    fn HcclKfcOpArgsSetSrcDataType(opArgs: *mut ::core::ffi::c_void, srcDataType: u8) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_rank_graph.h`.",
    fn HcclGetHeterogMode(comm: HcclComm, mode: *mut HcclHeterogMode) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclRankGraphGetEndpointDesc", Some("9.0"), "Declared in `hccl/hccl_rank_graph.h`. Since CANN 9.0.",
    fn HcclRankGraphGetEndpointDesc(comm: HcclComm, layer: u32, topoInstId: u32, descNum: *mut u32, endpointDesc: *mut EndpointDesc) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclRankGraphGetEndpointInfo", Some("9.0"), "Declared in `hccl/hccl_rank_graph.h`. Since CANN 9.0.",
    fn HcclRankGraphGetEndpointInfo(comm: HcclComm, rankId: u32, endpointDesc: *const EndpointDesc, endpointAttr: EndpointAttr, infoLen: u32, info: *mut ::core::ffi::c_void) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclRankGraphGetEndpointNum", Some("9.0"), "Declared in `hccl/hccl_rank_graph.h`. Since CANN 9.0.",
    fn HcclRankGraphGetEndpointNum(comm: HcclComm, layer: u32, topoInstId: u32, num: *mut u32) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_rank_graph.h`.",
    fn HcclRankGraphGetInstSizeListByLayer(comm: HcclComm, netLayer: u32, instSizeList: *mut *mut u32, listSize: *mut u32) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_rank_graph.h`.",
    fn HcclRankGraphGetLayers(comm: HcclComm, netLayers: *mut *mut u32, netLayerNum: *mut u32) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_rank_graph.h`.",
    fn HcclRankGraphGetLinks(comm: HcclComm, netLayer: u32, srcRank: u32, dstRank: u32, links: *mut *mut CommLink, linkNum: *mut u32) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_rank_graph.h`.",
    fn HcclRankGraphGetRankSizeByLayer(comm: HcclComm, netLayer: u32, rankNum: *mut u32) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_rank_graph.h`.",
    fn HcclRankGraphGetRanksByLayer(comm: HcclComm, netLayer: u32, ranks: *mut *mut u32, rankNum: *mut u32) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclRankGraphGetRanksByTopoInst", Some("9.0"), "Declared in `hccl/hccl_rank_graph.h`. Since CANN 9.0.",
    fn HcclRankGraphGetRanksByTopoInst(comm: HcclComm, netLayer: u32, topoInstId: u32, ranks: *mut *mut u32, rankNum: *mut u32) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclRankGraphGetTopoInstsByLayer", Some("9.0"), "Declared in `hccl/hccl_rank_graph.h`. Since CANN 9.0.",
    fn HcclRankGraphGetTopoInstsByLayer(comm: HcclComm, netLayer: u32, topoInsts: *mut *mut u32, topoInstNum: *mut u32) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclRankGraphGetTopoType", Some("9.0"), "Declared in `hccl/hccl_rank_graph.h`. Since CANN 9.0.",
    fn HcclRankGraphGetTopoType(comm: HcclComm, netLayer: u32, topoInstId: u32, topoType: *mut CommTopo) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hccl/hccl_rank_graph.h`.",
    fn HcclRankGraphGetTopoTypeByLayer(comm: HcclComm, netLayer: u32, topoType: *mut CommTopo) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclSymWinGetPeerPointer", Some("9.0"), "Declared in `hccl/hccl_sym_win.h`. Since CANN 9.0.",
    fn HcclSymWinGetPeerPointer(winHandle: HcclCommSymWindow, offset: usize, peerRank: u32, ptr: *mut *mut ::core::ffi::c_void) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclSubTeamCreate", Some("9.2"), "Declared in `hccl/hccl_team.h`. Since CANN 9.2.",
    fn HcclSubTeamCreate(worldTeam: HcommTeamHandle, desc: *const HcclTeamCreateDesc, team: *mut HcommTeamHandle) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclTeamChannelsCreate", Some("9.2"), "Declared in `hccl/hccl_team.h`. Since CANN 9.2.",
    fn HcclTeamChannelsCreate(comm: HcclComm, team: HcommTeamHandle, desc: *const HcclTeamCreateChannelsDesc) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclTeamDestroy", Some("9.2"), "Declared in `hccl/hccl_team.h`. Since CANN 9.2.",
    fn HcclTeamDestroy(team: HcommTeamHandle) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclTeamWindowDeregister", Some("9.2"), "Declared in `hccl/hccl_team.h`. Since CANN 9.2.",
    fn HcclTeamWindowDeregister(worldTeam: HcommTeamHandle, window: HcommWindowHandle) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclTeamWindowRegister", Some("9.2"), "Declared in `hccl/hccl_team.h`. Since CANN 9.2.",
    fn HcclTeamWindowRegister(comm: HcclComm, worldTeam: HcommTeamHandle, localMem: *const CommMem, window: *mut HcommWindowHandle, flag: u32) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclWorldTeamCreate", Some("9.2"), "Declared in `hccl/hccl_team.h`. Since CANN 9.2.",
    fn HcclWorldTeamCreate(comm: HcclComm, desc: *const HcclTeamCreateDesc, worldTeam: *mut HcommTeamHandle) -> HcclResult);
acl_sys::__bind!(linked HCCL, "Declared in `hcomm/hcomm_primitives.h`.",
    fn HcommAclrtNotifyRecordOnThread(thread: ThreadHandle, dstNotifyId: u64) -> i32);
acl_sys::__bind!(linked HCCL, "Declared in `hcomm/hcomm_primitives.h`.",
    fn HcommAclrtNotifyWaitOnThread(thread: ThreadHandle, notifyId: u64, timeOut: u32) -> i32);
acl_sys::__bind!(linked HCCL, "Declared in `hcomm/hcomm_primitives.h`.",
    fn HcommAcquireComm(commId: *const ::core::ffi::c_char) -> i32);
acl_sys::__bind!(HCCL, "HcommAicpuTsTaskCacheClear", Some("9.2"), "Declared in `hcomm/hcomm_primitives.h`. Since CANN 9.2.",
    fn HcommAicpuTsTaskCacheClear(tag: *const ::core::ffi::c_char) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommAicpuTsTaskCacheEnd", Some("9.2"), "Declared in `hcomm/hcomm_primitives.h`. Since CANN 9.2.",
    fn HcommAicpuTsTaskCacheEnd(tag: *const ::core::ffi::c_char) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommAicpuTsTaskCacheExecute", Some("9.2"), "Declared in `hcomm/hcomm_primitives.h`. Since CANN 9.2.",
    fn HcommAicpuTsTaskCacheExecute(tag: *const ::core::ffi::c_char, addrs: *mut *mut ::core::ffi::c_void, sizes: *mut u64, count: u64) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommAicpuTsTaskCacheLookup", Some("9.2"), "Declared in `hcomm/hcomm_primitives.h`. Since CANN 9.2.",
    fn HcommAicpuTsTaskCacheLookup(tag: *const ::core::ffi::c_char, isHit: *mut bool) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommAicpuTsTaskCacheStart", Some("9.2"), "Declared in `hcomm/hcomm_primitives.h`. Since CANN 9.2.",
    fn HcommAicpuTsTaskCacheStart(tag: *const ::core::ffi::c_char, addrs: *mut *mut ::core::ffi::c_void, sizes: *mut u64, count: u64) -> HcommResult);
acl_sys::__bind!(linked HCCL, "Declared in `hcomm/hcomm_primitives.h`.",
    fn HcommBatchModeEnd(batchTag: *const ::core::ffi::c_char) -> i32);
acl_sys::__bind!(linked HCCL, "Declared in `hcomm/hcomm_primitives.h`.",
    fn HcommBatchModeStart(batchTag: *const ::core::ffi::c_char) -> i32);
acl_sys::__bind!(HCCL, "HcommBatchTransferOnThread", Some("9.1"), "Declared in `hcomm/hcomm_primitives.h`. Since CANN 9.1.",
    fn HcommBatchTransferOnThread(thread: ThreadHandle, channel: ChannelHandle, transferDescs: *const HcommBatchTransferDesc, transferDescNum: u32) -> i32);
acl_sys::__bind!(HCCL, "HcommChannelDrainOnThread", Some("9.2"), "Declared in `hcomm/hcomm_primitives.h`. Since CANN 9.2.",
    fn HcommChannelDrainOnThread(thread: ThreadHandle, channel: ChannelHandle) -> i32);
acl_sys::__bind!(HCCL, "HcommChannelFence", Some("9.1"), "Declared in `hcomm/hcomm_primitives.h`. Since CANN 9.1.",
    fn HcommChannelFence(channel: ChannelHandle) -> i32);
acl_sys::__bind!(HCCL, "HcommChannelFenceOnThread", Some("9.0"), "Declared in `hcomm/hcomm_primitives.h`. Since CANN 9.0.",
    fn HcommChannelFenceOnThread(thread: ThreadHandle, channel: ChannelHandle) -> i32);
acl_sys::__bind!(HCCL, "HcommChannelNotifyRecord", Some("9.0"), "Declared in `hcomm/hcomm_primitives.h`. Since CANN 9.0.",
    fn HcommChannelNotifyRecord(channel: ChannelHandle, remoteNotifyIdx: u32) -> i32);
acl_sys::__bind!(linked HCCL, "Declared in `hcomm/hcomm_primitives.h`.",
    fn HcommChannelNotifyRecordOnThread(thread: ThreadHandle, channel: ChannelHandle, remoteNotifyIdx: u32) -> i32);
acl_sys::__bind!(HCCL, "HcommChannelNotifyWait", Some("9.0"), "Declared in `hcomm/hcomm_primitives.h`. Since CANN 9.0.",
    fn HcommChannelNotifyWait(channel: ChannelHandle, localNotifyIdx: u32, timeOut: u32) -> i32);
acl_sys::__bind!(linked HCCL, "Declared in `hcomm/hcomm_primitives.h`.",
    fn HcommChannelNotifyWaitOnThread(thread: ThreadHandle, channel: ChannelHandle, localNotifyIdx: u32, timeOut: u32) -> i32);
acl_sys::__bind!(HCCL, "HcommChannelNotifyWaitOnThreadWithDefaultTimeout", Some("9.1"), "Declared in `hcomm/hcomm_primitives.h`. Since CANN 9.1.",
    fn HcommChannelNotifyWaitOnThreadWithDefaultTimeout(thread: ThreadHandle, channel: ChannelHandle, localNotifyIdx: u32) -> i32);
acl_sys::__bind!(HCCL, "HcommFenceOnThread", Some("9.0"), "Declared in `hcomm/hcomm_primitives.h`. Since CANN 9.0.",
    fn HcommFenceOnThread(thread: ThreadHandle) -> i32);
acl_sys::__bind!(linked HCCL, "Declared in `hcomm/hcomm_primitives.h`.",
    fn HcommLocalCopyOnThread(thread: ThreadHandle, dst: *mut ::core::ffi::c_void, src: *const ::core::ffi::c_void, len: u64) -> i32);
acl_sys::__bind!(linked HCCL, "Declared in `hcomm/hcomm_primitives.h`.",
    fn HcommLocalReduceOnThread(thread: ThreadHandle, dst: *mut ::core::ffi::c_void, src: *const ::core::ffi::c_void, count: u64, dataType: HcommDataType, reduceOp: HcommReduceOp) -> i32);
acl_sys::__bind!(HCCL, "HcommReadNbi", Some("9.0"), "Declared in `hcomm/hcomm_primitives.h`. Since CANN 9.0.",
    fn HcommReadNbi(channel: ChannelHandle, dst: *mut ::core::ffi::c_void, src: *const ::core::ffi::c_void, len: u64) -> i32);
acl_sys::__bind!(HCCL, "HcommReadNbiOnThread", Some("9.0"), "Declared in `hcomm/hcomm_primitives.h`. Since CANN 9.0.",
    fn HcommReadNbiOnThread(thread: ThreadHandle, channel: ChannelHandle, dst: *mut ::core::ffi::c_void, src: *const ::core::ffi::c_void, len: u64) -> i32);
acl_sys::__bind!(linked HCCL, "Declared in `hcomm/hcomm_primitives.h`.",
    fn HcommReadOnThread(thread: ThreadHandle, channel: ChannelHandle, dst: *mut ::core::ffi::c_void, src: *const ::core::ffi::c_void, len: u64) -> i32);
acl_sys::__bind!(HCCL, "HcommReadReduceOnThread", Some("9.0"), "Declared in `hcomm/hcomm_primitives.h`. Since CANN 9.0.",
    fn HcommReadReduceOnThread(thread: ThreadHandle, channel: ChannelHandle, dst: *mut ::core::ffi::c_void, src: *const ::core::ffi::c_void, count: u64, dataType: HcommDataType, reduceOp: HcommReduceOp) -> i32);
acl_sys::__bind!(linked HCCL, "Declared in `hcomm/hcomm_primitives.h`.",
    fn HcommReleaseComm(commId: *const ::core::ffi::c_char) -> i32);
acl_sys::__bind!(HCCL, "HcommSetNotifyWaitTimeOut", Some("9.1"), "Declared in `hcomm/hcomm_primitives.h`. Since CANN 9.1.",
    fn HcommSetNotifyWaitTimeOut(timeOut: f32) -> i32);
acl_sys::__bind!(linked HCCL, "Declared in `hcomm/hcomm_primitives.h`.",
    fn HcommThreadNotifyRecordOnThread(thread: ThreadHandle, dstThread: ThreadHandle, dstNotifyIdx: u32) -> i32);
acl_sys::__bind!(linked HCCL, "Declared in `hcomm/hcomm_primitives.h`.",
    fn HcommThreadNotifyWaitOnThread(thread: ThreadHandle, notifyIdx: u32, timeOut: u32) -> i32);
acl_sys::__bind!(HCCL, "HcommThreadNotifyWaitOnThreadWithDefaultTimeout", Some("9.1"), "Declared in `hcomm/hcomm_primitives.h`. Since CANN 9.1.",
    fn HcommThreadNotifyWaitOnThreadWithDefaultTimeout(thread: ThreadHandle, notifyIdx: u32) -> i32);
acl_sys::__bind!(HCCL, "HcommThreadResAcquireTimeOut", Some("9.1"), "Declared in `hcomm/hcomm_primitives.h`. Since CANN 9.1.",
    fn HcommThreadResAcquireTimeOut(timeOut: f32) -> i32);
acl_sys::__bind!(HCCL, "HcommWriteNbi", Some("9.0"), "Declared in `hcomm/hcomm_primitives.h`. Since CANN 9.0.",
    fn HcommWriteNbi(channel: ChannelHandle, dst: *mut ::core::ffi::c_void, src: *const ::core::ffi::c_void, len: u64) -> i32);
acl_sys::__bind!(HCCL, "HcommWriteNbiOnThread", Some("9.0"), "Declared in `hcomm/hcomm_primitives.h`. Since CANN 9.0.",
    fn HcommWriteNbiOnThread(thread: ThreadHandle, channel: ChannelHandle, dst: *mut ::core::ffi::c_void, src: *const ::core::ffi::c_void, len: u64) -> i32);
acl_sys::__bind!(linked HCCL, "Declared in `hcomm/hcomm_primitives.h`.",
    fn HcommWriteOnThread(thread: ThreadHandle, channel: ChannelHandle, dst: *mut ::core::ffi::c_void, src: *const ::core::ffi::c_void, len: u64) -> i32);
acl_sys::__bind!(linked HCCL, "Declared in `hcomm/hcomm_primitives.h`.",
    fn HcommWriteReduceOnThread(thread: ThreadHandle, channel: ChannelHandle, dst: *mut ::core::ffi::c_void, src: *const ::core::ffi::c_void, count: u64, dataType: HcommDataType, reduceOp: HcommReduceOp) -> i32);
acl_sys::__bind!(HCCL, "HcommWriteReduceWithNotifyOnThread", Some("9.0"), "Declared in `hcomm/hcomm_primitives.h`. Since CANN 9.0.",
    fn HcommWriteReduceWithNotifyOnThread(thread: ThreadHandle, channel: ChannelHandle, dst: *mut ::core::ffi::c_void, src: *const ::core::ffi::c_void, count: u64, dataType: HcommDataType, reduceOp: HcommReduceOp, remoteNotifyIdx: u32) -> i32);
acl_sys::__bind!(HCCL, "HcommWriteWithNotifyNbi", Some("9.0"), "Declared in `hcomm/hcomm_primitives.h`. Since CANN 9.0.",
    fn HcommWriteWithNotifyNbi(channel: ChannelHandle, dst: *mut ::core::ffi::c_void, src: *const ::core::ffi::c_void, len: u64, remoteNotifyIdx: u32) -> i32);
acl_sys::__bind!(HCCL, "HcommWriteWithNotifyNbiOnThread", Some("9.0"), "Declared in `hcomm/hcomm_primitives.h`. Since CANN 9.0.",
    fn HcommWriteWithNotifyNbiOnThread(thread: ThreadHandle, channel: ChannelHandle, dst: *mut ::core::ffi::c_void, src: *const ::core::ffi::c_void, len: u64, remoteNotifyIdx: u32) -> i32);
acl_sys::__bind!(HCCL, "HcommWriteWithNotifyOnThread", Some("9.0"), "Declared in `hcomm/hcomm_primitives.h`. Since CANN 9.0.",
    fn HcommWriteWithNotifyOnThread(thread: ThreadHandle, channel: ChannelHandle, dst: *mut ::core::ffi::c_void, src: *const ::core::ffi::c_void, len: u64, remoteNotifyIdx: u32) -> i32);
acl_sys::__bind!(HCCL, "HcommEndpointCheckFeature", Some("9.1"), "Declared in `hcomm/hcomm_res.h`. Since CANN 9.1.",
    fn HcommEndpointCheckFeature(featureType: HcommEndpointFeatureType, endpointDesc: *const EndpointDesc, value: *mut bool) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommEndpointCreate", Some("9.0"), "Declared in `hcomm/hcomm_res.h`. Since CANN 9.0.",
    fn HcommEndpointCreate(endpoint: *const EndpointDesc, endpointHandle: *mut EndpointHandle) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommEndpointDestroy", Some("9.0"), "Declared in `hcomm/hcomm_res.h`. Since CANN 9.0.",
    fn HcommEndpointDestroy(endpointHandle: EndpointHandle) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommEndpointGetDescNum", Some("9.2"), "Declared in `hcomm/hcomm_res.h`. Since CANN 9.2.",
    fn HcommEndpointGetDescNum(deviceLogicId: i32, descNum: *mut u32) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommEndpointGetDescs", Some("9.2"), "Declared in `hcomm/hcomm_res.h`. Since CANN 9.2.",
    fn HcommEndpointGetDescs(deviceLogicId: i32, descNum: *mut u32, endpointDescs: *mut EndpointDesc) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommEndpointGetListenPort", Some("9.1"), "Declared in `hcomm/hcomm_res.h`. Since CANN 9.1.",
    fn HcommEndpointGetListenPort(endpointHandle: EndpointHandle, port: *mut u32) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommMemAlloc", Some("9.2"), "Declared in `hcomm/hcomm_res.h`. Since CANN 9.2.",
    fn HcommMemAlloc(ptr: *mut *mut ::core::ffi::c_void, size: usize) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommMemExport", Some("9.0"), "Declared in `hcomm/hcomm_res.h`. Since CANN 9.0.",
    fn HcommMemExport(endpointHandle: EndpointHandle, memHandle: HcommMemHandle, memDesc: *mut *mut ::core::ffi::c_void, memDescLen: *mut u32) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommMemFree", Some("9.2"), "Declared in `hcomm/hcomm_res.h`. Since CANN 9.2.",
    fn HcommMemFree(ptr: *mut ::core::ffi::c_void) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommMemImport", Some("9.0"), "Declared in `hcomm/hcomm_res.h`. Since CANN 9.0.",
    fn HcommMemImport(endpointHandle: EndpointHandle, memDesc: *const ::core::ffi::c_void, descLen: u32, outMem: *mut CommMem) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommMemReg", Some("9.0"), "Declared in `hcomm/hcomm_res.h`. Since CANN 9.0.",
    fn HcommMemReg(endpointHandle: EndpointHandle, memTag: *const ::core::ffi::c_char, mem: *const CommMem, memHandle: *mut HcommMemHandle) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommMemUnimport", Some("9.0"), "Declared in `hcomm/hcomm_res.h`. Since CANN 9.0.",
    fn HcommMemUnimport(endpointHandle: EndpointHandle, memDesc: *const ::core::ffi::c_void, descLen: u32) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommMemUnreg", Some("9.0"), "Declared in `hcomm/hcomm_res.h`. Since CANN 9.0.",
    fn HcommMemUnreg(endpointHandle: EndpointHandle, memHandle: HcommMemHandle) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommThreadAlloc", Some("9.0"), "Declared in `hcomm/hcomm_res.h`. Since CANN 9.0.",
    fn HcommThreadAlloc(engine: CommEngine, threadNum: u32, notifyNumPerThread: *const u32, threads: *mut ThreadHandle) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommThreadFree", Some("9.0"), "Declared in `hcomm/hcomm_res.h`. Since CANN 9.0.",
    fn HcommThreadFree(threads: *const ThreadHandle, threadNum: u32) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommThreadResGetInfo", Some("9.2"), "Declared in `hcomm/hcomm_res.h`. Since CANN 9.2.",
    fn HcommThreadResGetInfo(thread: ThreadHandle, resType: ThreadResType, infoLen: u32, info: *mut *mut ::core::ffi::c_void) -> HcommResult);
acl_sys::__bind!(HCCL, "HcclCommInitClusterInfoConfig", None, "Declared in `hccl/hccl_comm.h`. This is its form in CANN 8.5.",
    fn HcclCommInitClusterInfoConfig_v8_5(clusterInfo: *const ::core::ffi::c_char, rank: u32, config: *mut HcclCommConfig_v8_5, comm: *mut HcclComm) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclCommInitRootInfoConfig", None, "Declared in `hccl/hccl_comm.h`. This is its form in CANN 8.5.",
    fn HcclCommInitRootInfoConfig_v8_5(nRanks: u32, rootInfo: *const HcclRootInfo, rank: u32, config: *const HcclCommConfig_v8_5, comm: *mut HcclComm) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclCreateSubCommConfig", None, "Declared in `hccl/hccl_comm.h`. This is its form in CANN 8.5.",
    fn HcclCreateSubCommConfig_v8_5(comm: *mut HcclComm, rankNum: u32, rankIds: *mut u32, subCommId: u64, subCommRankId: u32, config: *mut HcclCommConfig_v8_5, subComm: *mut HcclComm) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclCommInitClusterInfoConfig", None, "Declared in `hccl/hccl_comm.h`. This is its form in CANN 9.0 and 9.1.",
    fn HcclCommInitClusterInfoConfig_v9_0(clusterInfo: *const ::core::ffi::c_char, rank: u32, config: *mut HcclCommConfig_v9_0, comm: *mut HcclComm) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclCommInitRootInfoConfig", None, "Declared in `hccl/hccl_comm.h`. This is its form in CANN 9.0 and 9.1.",
    fn HcclCommInitRootInfoConfig_v9_0(nRanks: u32, rootInfo: *const HcclRootInfo, rank: u32, config: *const HcclCommConfig_v9_0, comm: *mut HcclComm) -> HcclResult);
acl_sys::__bind!(HCCL, "HcclCreateSubCommConfig", None, "Declared in `hccl/hccl_comm.h`. This is its form in CANN 9.0 and 9.1.",
    fn HcclCreateSubCommConfig_v9_0(comm: *mut HcclComm, rankNum: u32, rankIds: *mut u32, subCommId: u64, subCommRankId: u32, config: *mut HcclCommConfig_v9_0, subComm: *mut HcclComm) -> HcclResult);
acl_sys::__bind!(HCCL, "HcommChannelCreate", Some("9.0"), "Declared in `hcomm/hcomm_channel.h`. This is its form in CANN 9.0.",
    fn HcommChannelCreate_v9_0(endpointHandle: EndpointHandle, engine: CommEngine, channelDescs: *mut HcommChannelDesc_v9_0, channelNum: u32, channels: *mut ChannelHandle) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommChannelCreate", Some("9.0"), "Declared in `hcomm/hcomm_channel.h`. This is its form in CANN 9.1.",
    fn HcommChannelCreate_v9_1(endpointHandle: EndpointHandle, engine: CommEngine, channelDescs: *mut HcommChannelDesc_v9_1, channelNum: u32, channels: *mut ChannelHandle) -> HcommResult);
acl_sys::__bind!(HCCL, "HcommSetNotifyWaitTimeOut", Some("9.1"), "Declared in `hcomm/hcomm_primitives.h`. This is its form in CANN 9.1.",
    fn HcommSetNotifyWaitTimeOut_v9_1(timeOut: u32) -> i32);
acl_sys::__bind!(HCCL, "HcommThreadResAcquireTimeOut", Some("9.1"), "Declared in `hcomm/hcomm_primitives.h`. This is its form in CANN 9.1.",
    fn HcommThreadResAcquireTimeOut_v9_1(timeOut: u32) -> i32);
