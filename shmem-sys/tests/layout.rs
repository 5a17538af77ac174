//! Each release's form has that release's size.

use shmem_sys::*;
use std::mem::offset_of;

#[test]
fn older_forms_have_their_own_sizes() {
    assert_eq!([size_of::<aclshmemx_init_attr_t_v1_0>(), size_of::<aclshmemx_init_attr_t>()], [112, 120]);
    assert_eq!([size_of::<aclshmem_host_state_t_v1_0>(), size_of::<aclshmem_host_state_t>()], [16, 400]);
    assert_eq!([size_of::<aclshmem_prof_pe_t_v1_3>(), size_of::<aclshmem_prof_pe_t>()], [16392, 1048584]);
    let states = [
        size_of::<aclshmem_device_host_state_t_v1_0>(),
        size_of::<aclshmem_device_host_state_t_v1_3>(),
        size_of::<aclshmem_device_host_state_t_v1_5>(),
        size_of::<aclshmem_device_host_state_t>(),
    ];
    assert_eq!(states, [32944, 32976, 32976, 32992]);
}

#[test]
fn default_attributes_carry_their_version() {
    let options = aclshmemx_init_attr_t_v1_0::default().option_attr;
    assert_eq!(
        (options.version, options.data_op_engine_type, options.control_operation_timeout),
        (65560, 1, 120)
    );
}

#[test]
fn the_state_starts_alike_in_every_release() {
    macro_rules! offsets {
        ($($state:ty),*) => {
            [$([
                offset_of!($state, npes),
                offset_of!($state, heap_base),
                offset_of!($state, topo_list),
                offset_of!($state, heap_size),
                offset_of!($state, is_aclshmem_initialized),
            ]),*]
        };
    }
    let offsets = offsets!(
        aclshmem_device_host_state_t_v1_0,
        aclshmem_device_host_state_t_v1_3,
        aclshmem_device_host_state_t_v1_5,
        aclshmem_device_host_state_t
    );
    assert_eq!(offsets, [[8, 16, 80, 16464, 32888]; 4]);
}
