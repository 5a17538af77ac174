//! What a device is, and has.

use super::Context;
use crate::{Chip, Device, Result};

/// How many cores of each kind a device has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cores {
    /// AI cores, the usual number of blocks for a mixed kernel.
    pub ai: usize,
    /// Matrix units.
    pub cube: usize,
    /// Vector units, the usual number of blocks for a vector kernel.
    pub vector: usize,
    /// The device's own CPUs that run operators.
    pub ai_cpu: usize,
}

/// A device's memory in bytes, as the driver counts it for all processes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemoryInfo {
    /// Not allocated. What [`Device::trim_cache`] could give back counts as allocated.
    pub free: usize,
    /// All that programs can use.
    pub total: usize,
}

impl Context {
    /// The context must be current.
    pub fn memory(&self) -> Result<MemoryInfo> {
        let (mut free, mut total) = (0, 0);
        // SAFETY: the pointers are valid.
        unsafe { call!(aclrtGetMemInfo(acl_sys::ACL_HBM_MEM, &mut free, &mut total)) }?;
        Ok(MemoryInfo { free, total })
    }
}

impl Device {
    /// The SoC's name, such as `Ascend910B1`.
    #[doc(alias = "aclrtGetSocName")]
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The chip family, or `None` for one that this crate does not know.
    pub fn chip(&self) -> Option<Chip> {
        self.0.chip
    }

    /// Its free and total memory.
    #[doc(alias = "aclrtGetMemInfo")]
    pub fn memory(&self) -> Result<MemoryInfo> {
        self.with_current(|| self.context().memory())
    }

    /// Its numbers of cores.
    pub fn cores(&self) -> Result<Cores> {
        let count = |attribute| self.attribute(attribute).map(|count| count as usize);
        Ok(Cores {
            ai: count(acl_sys::ACL_DEV_ATTR_AICORE_CORE_NUM)?,
            cube: count(acl_sys::ACL_DEV_ATTR_CUBE_CORE_NUM)?,
            vector: count(acl_sys::ACL_DEV_ATTR_VECTOR_CORE_NUM)?,
            ai_cpu: count(acl_sys::ACL_DEV_ATTR_AICPU_CORE_NUM)?,
        })
    }

    /// Any of the vendor's attributes, such as [`sys::ACL_DEV_ATTR_L2_CACHE_SIZE`](acl_sys::ACL_DEV_ATTR_L2_CACHE_SIZE).
    #[doc(alias = "aclrtGetDeviceInfo")]
    pub fn attribute(&self, attribute: acl_sys::aclrtDevAttr) -> Result<i64> {
        let mut value = 0;
        // SAFETY: the pointer is valid, and the vendor refuses an unknown attribute.
        self.with_current(|| unsafe {
            call!(aclrtGetDeviceInfo(self.index() as u32, attribute, &mut value))
        })?;
        Ok(value)
    }

    /// The bytes that tell this card from all others.
    #[doc(alias = "aclrtDeviceGetUuid")]
    pub fn uuid(&self) -> Result<[u8; 16]> {
        let mut uuid = acl_sys::aclrtUuid { bytes: [0; 16] };
        // SAFETY: the pointer is valid.
        self.with_current(|| unsafe { call!(aclrtDeviceGetUuid(self.index() as i32, &mut uuid)) })?;
        Ok(bytemuck::cast(uuid.bytes))
    }
}
