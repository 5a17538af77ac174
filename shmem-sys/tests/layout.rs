//! Each release's form has that release's size.

use shmem_sys::*;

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
