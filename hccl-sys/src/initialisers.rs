//! The initialisers that the vendor defines in its headers, so that no library exports them.

use crate::generated::*;
use std::ptr::null_mut;

/// Defines an initialiser: it sets each item's bytes to `fill`, then runs the block on it. The block only
/// writes, since a filled `bool` is not yet a valid one.
macro_rules! initialiser {
    ($name:ident($ty:ty, count) -> $ret:ty, fill $fill:literal, |$item:ident| $body:block) => {
        #[doc = concat!("Gives `count` [`", stringify!($ty), "`] values their defaults.")]
        ///
        /// # Safety
        ///
        /// `items` must be null, or aligned and valid for writing `count` values.
        pub unsafe fn $name(items: *mut $ty, count: u32) -> $ret {
            if items.is_null() && count > 0 {
                return HCCL_E_PTR as $ret;
            }
            for index in 0..count as usize {
                // SAFETY: the caller vouches for `count` values, and the block writes only to this one.
                unsafe {
                    let $item = items.add(index);
                    $item.write_bytes($fill, 1);
                    $body
                }
            }
            HCCL_SUCCESS as $ret
        }
    };
    ($name:ident($ty:ty), fill $fill:literal, |$item:ident| $body:block) => {
        #[doc = concat!("Gives a [`", stringify!($ty), "`] its defaults.")]
        ///
        /// # Safety
        ///
        /// `item` must be null, or aligned and valid for writing.
        pub unsafe fn $name(item: *mut $ty) -> HcclResult {
            if item.is_null() {
                return HCCL_E_PTR;
            }
            // SAFETY: the caller vouches for the value, and the block writes only to it.
            unsafe {
                let $item = item;
                $item.write_bytes($fill, 1);
                $body
            }
            HCCL_SUCCESS
        }
    };
}

fn header<T>(_: *mut T, version: u32, magicWord: u32) -> CommAbiHeader {
    CommAbiHeader { version, magicWord, size: size_of::<T>() as u32, reserved: 0 }
}

initialiser!(EndpointDescInit(EndpointDesc, count) -> HcommResult, fill 0xFF, |item| {
    (*item).protocol = COMM_PROTOCOL_RESERVED;
    (*item).commAddr.type_ = COMM_ADDR_TYPE_RESERVED;
    (*item).loc.locType = ENDPOINT_LOC_TYPE_RESERVED;
});

initialiser!(CommLinkInit(CommLink, count) -> HcclResult, fill 0xFF, |item| {
    (*item).header = header(item, COMM_LINK_VERSION, COMM_LINK_MAGIC_WORD);
    EndpointDescInit(&raw mut (*item).srcEndpointDesc, 1);
    EndpointDescInit(&raw mut (*item).dstEndpointDesc, 1);
    (*item).linkAttr.__bindgen_anon_1.linkProtocol = COMM_PROTOCOL_RESERVED;
    (*item).linkAttr.__bindgen_anon_1.hop = 1;
});

initialiser!(HcclChannelDescInit(HcclChannelDesc, count) -> HcclResult, fill 0xFF, |item| {
    (*item).header = header(item, HCCL_CHANNEL_VERSION, HCCL_CHANNEL_MAGIC_WORD);
    (*item).channelProtocol = COMM_PROTOCOL_RESERVED;
    EndpointDescInit(&raw mut (*item).localEndpoint, 1);
    EndpointDescInit(&raw mut (*item).remoteEndpoint, 1);
    (*item).notifyNum = 0;
    (*item).memHandles = null_mut();
    (*item).memHandleNum = 0;
});

macro_rules! channel_initialiser {
    ($name:ident, $ty:ty, $version:expr, |$item:ident| $extra:block) => {
        initialiser!($name($ty, count) -> HcommResult, fill 0xFF, |$item| {
            (*$item).header = header($item, $version, HCOMM_CHANNEL_MAGIC_WORD);
            EndpointDescInit(&raw mut (*$item).remoteEndpoint, 1);
            (*$item).notifyNum = 0;
            (*$item).exchangeAllMems = false;
            (*$item).memHandles = null_mut();
            (*$item).memHandleNum = 0;
            (*$item).socket = null_mut();
            (*$item).role = HCOMM_SOCKET_ROLE_RESERVED;
            (*$item).port = 0;
            $extra
        });
    };
}

channel_initialiser!(HcommChannelDescInit_v9_0, HcommChannelDesc_v9_0, HCOMM_CHANNEL_VERSION_v9_0, |item| {});
channel_initialiser!(HcommChannelDescInit_v9_1, HcommChannelDesc_v9_1, HCOMM_CHANNEL_VERSION_v9_1, |item| {});
channel_initialiser!(HcommChannelDescInit, HcommChannelDesc, HCOMM_CHANNEL_VERSION, |item| {
    (*item).__bindgen_anon_1.roceAttr.srcPortList = null_mut();
    (*item).channelName = std::ptr::null();
});

initialiser!(HcclOpDescInit(HcclOpDesc), fill 0xFF, |item| {
    (*item).header = header(item, HCCL_OPDESC_VERSION, HCCL_OPDESC_MAGIC_WORD);
});

initialiser!(HcclKernelLaunchCfgInit(HcclKernelLaunchCfg), fill 0xFF, |item| {
    (*item).header = header(item, HCCL_KERNEL_LAUNCH_CFG_VERSION, HCCL_KERNEL_LAUNCH_CFG_MAGIC_WORD);
});

initialiser!(HcclTeamCreateDescInit(HcclTeamCreateDesc), fill 0xFF, |item| {
    (*item).header = header(item, HCCL_TEAM_CREATE_DESC_VERSION, HCCL_TEAM_CREATE_DESC_MAGIC_WORD);
    (*item).rankIds = std::ptr::null();
    (*item).rankNum = 0;
    (*item).selfRankId = 0;
    (*item).netLayer = 0;
    (*item).protocol = COMM_PROTOCOL_RESERVED;
    (*item).requirement.signalCount = 0;
    (*item).requirement.counterCount = 0;
    (*item).requirement.barrierCount = 0;
    (*item).reserved = [0; 4];
});

initialiser!(HcclTeamCreateChannelsDescInit(HcclTeamCreateChannelsDesc), fill 0xFF, |item| {
    (*item).header =
        header(item, HCCL_TEAM_CREATE_CHANNELS_DESC_VERSION, HCCL_TEAM_CREATE_CHANNELS_DESC_MAGIC_WORD);
    (*item).engine = COMM_ENGINE_RESERVED;
    (*item).notifyNum = 0;
    (*item).protocol = COMM_PROTOCOL_RESERVED;
    (*item).channelCnt = 0;
    (*item).reserved = [0; 4];
});

/// Gives `count` [`ThreadConfig`] values their defaults. Unlike its kin, it refuses null for a count of 0 too.
///
/// # Safety
///
/// `items` must be null, or aligned and valid for writing `count` values.
pub unsafe fn ThreadConfigInit(items: *mut ThreadConfig, count: u32) -> HcommResult {
    if items.is_null() {
        return HCCL_E_PTR as HcommResult;
    }
    let header = header(items, HCOMM_THREAD_CONFIG_VERSION, HCOMM_THREAD_CONFIG_MAGIC_WORD);
    for index in 0..count as usize {
        // SAFETY: the caller vouches for `count` values.
        unsafe { items.add(index).write(ThreadConfig { header, notifyNumPerThread: 0, reserved: [0; 14] }) };
    }
    HCCL_SUCCESS as HcommResult
}

macro_rules! config_initialiser {
    ($name:ident, $ty:ty, $version:expr, { $($field:ident: $value:expr),* }) => {
        #[doc = concat!("Gives a [`", stringify!($ty), "`] its size, version and \"not set\" values.")]
        ///
        /// # Safety
        ///
        /// `config` must be null, or aligned and valid for writing.
        pub unsafe fn $name(config: *mut $ty) {
            if config.is_null() {
                return;
            }
            // SAFETY: the caller vouches for the value, and zero is valid for each of its fields.
            let config = unsafe {
                config.write_bytes(0, 1);
                &mut *config
            };
            let tag = HCCL_COMM_CONFIG_MAGIC_WORD.to_ne_bytes().into_iter().chain($version.to_ne_bytes());
            for (to, byte) in config.reserved.iter_mut().zip(size_of::<$ty>().to_ne_bytes().into_iter().chain(tag)) {
                *to = std::ffi::c_char::from_ne_bytes([byte]);
            }
            config.hcclBufferSize = HCCL_COMM_BUFFSIZE_CONFIG_NOT_SET;
            config.hcclDeterministic = HCCL_COMM_DETERMINISTIC_CONFIG_NOT_SET;
            config.hcclRdmaTrafficClass = HCCL_COMM_TRAFFIC_CLASS_CONFIG_NOT_SET;
            config.hcclRdmaServiceLevel = HCCL_COMM_SERVICE_LEVEL_CONFIG_NOT_SET;
            config.hcclExecTimeOut = HCCL_COMM_EXECTIMEOUT_CONFIG_NOT_SET;
            $(config.$field = $value;)*
        }
    };
}

config_initialiser!(HcclCommConfigInit_v8_5, HcclCommConfig_v8_5, HCCL_COMM_CONFIG_VERSION_v8_5, {});
config_initialiser!(HcclCommConfigInit_v9_0, HcclCommConfig_v9_0, HCCL_COMM_CONFIG_VERSION_v9_0, {
    hcclQos: HCCL_COMM_QOS_CONFIG_NOT_SET,
    hcclSymWinMaxMemSizePerRank: HCCL_DEFAULT_SYMMETRIC_MEMORY_STRIDE.into()
});
config_initialiser!(HcclCommConfigInit, HcclCommConfig, HCCL_COMM_CONFIG_VERSION, {
    hcclQos: HCCL_COMM_QOS_CONFIG_NOT_SET,
    hcclSymWinMaxMemSizePerRank: HCCL_DEFAULT_SYMMETRIC_MEMORY_STRIDE.into(),
    hcclChannelSqDepth: HCCL_COMM_SQ_DEPTH_CONFIG_NOT_SET
});
