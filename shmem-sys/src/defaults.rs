//! The initial values that the vendor's C++ header gives to the start-up attributes.

use crate::generated::*;
use std::ptr::null_mut;

impl Default for aclshmem_init_optional_attr_t {
    fn default() -> Self {
        Self {
            version: (1 << 16) + size_of::<Self>() as i32,
            data_op_engine_type: ACLSHMEM_DATA_OP_MTE,
            shm_init_timeout: DEFAULT_TIMEOUT,
            shm_create_timeout: DEFAULT_TIMEOUT,
            control_operation_timeout: DEFAULT_TIMEOUT,
            sockFd: 0,
        }
    }
}

macro_rules! default_attributes {
    ($ty:ty $(, $zero:ident)?) => {
        impl Default for $ty {
            fn default() -> Self {
                Self {
                    my_pe: 0,
                    n_pes: 0,
                    ip_port: [0; 64],
                    local_mem_size: 0,
                    option_attr: Default::default(),
                    comm_args: null_mut(),
                    $($zero: 0,)?
                }
            }
        }
    };
}

default_attributes!(aclshmemx_init_attr_t, instance_id);
default_attributes!(aclshmemx_init_attr_t_v1_0);
