// Written by `cargo xtask bindgen` from the headers in include/. Do not edit.

use crate::{SHMEM};
use super::types::*;
use acl_sys::aclrtStream;

acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_cc.h`.",
    fn aclshmem_barrier(team: aclshmem_team_t) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_cc.h`.",
    fn aclshmem_barrier_all() -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_cc.h`.",
    fn aclshmem_sync(team: aclshmem_team_t) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_cc.h`.",
    fn aclshmem_sync_all() -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_cc.h`.",
    fn aclshmemx_barrier_all_on_stream(stream: aclrtStream) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_cc.h`.",
    fn aclshmemx_barrier_on_stream(team: aclshmem_team_t, stream: aclrtStream) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_char_test(ivars: *mut ::core::ffi::c_char, cmp: ::core::ffi::c_int, cmp_value: ::core::ffi::c_char, res_out: *mut ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_char_test_all_vector(ivars: *mut ::core::ffi::c_char, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut ::core::ffi::c_char, res_out: *mut ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_char_test_any(ivars: *mut ::core::ffi::c_char, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: ::core::ffi::c_char, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_char_test_any_vector(ivars: *mut ::core::ffi::c_char, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut ::core::ffi::c_char, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_char_test_some(ivars: *mut ::core::ffi::c_char, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: ::core::ffi::c_char, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_char_test_some_vector(ivars: *mut ::core::ffi::c_char, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut ::core::ffi::c_char, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_char_wait(ivar: *mut ::core::ffi::c_char, cmp_value: ::core::ffi::c_char) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_char_wait_until(ivar: *mut ::core::ffi::c_char, cmp: ::core::ffi::c_int, cmp_value: ::core::ffi::c_char) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_char_wait_until_all(ivars: *mut ::core::ffi::c_char, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: ::core::ffi::c_char) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_char_wait_until_all_vector(ivars: *mut ::core::ffi::c_char, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut ::core::ffi::c_char) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_char_wait_until_any(ivars: *mut ::core::ffi::c_char, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: ::core::ffi::c_char, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_char_wait_until_any_vector(ivars: *mut ::core::ffi::c_char, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut ::core::ffi::c_char, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_char_wait_until_some(ivars: *mut ::core::ffi::c_char, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: ::core::ffi::c_char, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_char_wait_until_some_vector(ivars: *mut ::core::ffi::c_char, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut ::core::ffi::c_char, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_float_test(ivars: *mut f32, cmp: ::core::ffi::c_int, cmp_value: f32, res_out: *mut ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_float_test_all_vector(ivars: *mut f32, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut f32, res_out: *mut ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_float_test_any(ivars: *mut f32, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: f32, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_float_test_any_vector(ivars: *mut f32, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut f32, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_float_test_some(ivars: *mut f32, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: f32, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_float_test_some_vector(ivars: *mut f32, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut f32, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_float_wait(ivar: *mut f32, cmp_value: f32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_float_wait_until(ivar: *mut f32, cmp: ::core::ffi::c_int, cmp_value: f32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_float_wait_until_all(ivars: *mut f32, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: f32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_float_wait_until_all_vector(ivars: *mut f32, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut f32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_float_wait_until_any(ivars: *mut f32, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: f32, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_float_wait_until_any_vector(ivars: *mut f32, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut f32, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_float_wait_until_some(ivars: *mut f32, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: f32, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_float_wait_until_some_vector(ivars: *mut f32, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut f32, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int16_test(ivars: *mut i16, cmp: ::core::ffi::c_int, cmp_value: i16, res_out: *mut ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int16_test_all_vector(ivars: *mut i16, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut i16, res_out: *mut ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int16_test_any(ivars: *mut i16, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: i16, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int16_test_any_vector(ivars: *mut i16, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut i16, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int16_test_some(ivars: *mut i16, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: i16, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int16_test_some_vector(ivars: *mut i16, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut i16, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int16_wait(ivar: *mut i16, cmp_value: i16) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int16_wait_until(ivar: *mut i16, cmp: ::core::ffi::c_int, cmp_value: i16) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int16_wait_until_all(ivars: *mut i16, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: i16) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int16_wait_until_all_vector(ivars: *mut i16, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut i16) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int16_wait_until_any(ivars: *mut i16, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: i16, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int16_wait_until_any_vector(ivars: *mut i16, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut i16, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int16_wait_until_some(ivars: *mut i16, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: i16, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int16_wait_until_some_vector(ivars: *mut i16, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut i16, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int32_test(ivars: *mut i32, cmp: ::core::ffi::c_int, cmp_value: i32, res_out: *mut ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int32_test_all_vector(ivars: *mut i32, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut i32, res_out: *mut ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int32_test_any(ivars: *mut i32, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: i32, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int32_test_any_vector(ivars: *mut i32, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut i32, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int32_test_some(ivars: *mut i32, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: i32, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int32_test_some_vector(ivars: *mut i32, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut i32, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int32_wait(ivar: *mut i32, cmp_value: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int32_wait_until(ivar: *mut i32, cmp: ::core::ffi::c_int, cmp_value: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int32_wait_until_all(ivars: *mut i32, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int32_wait_until_all_vector(ivars: *mut i32, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int32_wait_until_any(ivars: *mut i32, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: i32, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int32_wait_until_any_vector(ivars: *mut i32, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut i32, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int32_wait_until_some(ivars: *mut i32, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: i32, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int32_wait_until_some_vector(ivars: *mut i32, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut i32, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int64_test(ivars: *mut i64, cmp: ::core::ffi::c_int, cmp_value: i64, res_out: *mut ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int64_test_all_vector(ivars: *mut i64, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut i64, res_out: *mut ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int64_test_any(ivars: *mut i64, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: i64, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int64_test_any_vector(ivars: *mut i64, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut i64, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int64_test_some(ivars: *mut i64, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: i64, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int64_test_some_vector(ivars: *mut i64, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut i64, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int64_wait(ivar: *mut i64, cmp_value: i64) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int64_wait_until(ivar: *mut i64, cmp: ::core::ffi::c_int, cmp_value: i64) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int64_wait_until_all(ivars: *mut i64, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: i64) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int64_wait_until_all_vector(ivars: *mut i64, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut i64) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int64_wait_until_any(ivars: *mut i64, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: i64, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int64_wait_until_any_vector(ivars: *mut i64, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut i64, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int64_wait_until_some(ivars: *mut i64, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: i64, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int64_wait_until_some_vector(ivars: *mut i64, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut i64, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int8_test(ivars: *mut i8, cmp: ::core::ffi::c_int, cmp_value: i8, res_out: *mut ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int8_test_all_vector(ivars: *mut i8, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut i8, res_out: *mut ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int8_test_any(ivars: *mut i8, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: i8, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int8_test_any_vector(ivars: *mut i8, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut i8, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int8_test_some(ivars: *mut i8, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: i8, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int8_test_some_vector(ivars: *mut i8, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut i8, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int8_wait(ivar: *mut i8, cmp_value: i8) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int8_wait_until(ivar: *mut i8, cmp: ::core::ffi::c_int, cmp_value: i8) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int8_wait_until_all(ivars: *mut i8, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: i8) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int8_wait_until_all_vector(ivars: *mut i8, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut i8) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int8_wait_until_any(ivars: *mut i8, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: i8, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int8_wait_until_any_vector(ivars: *mut i8, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut i8, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int8_wait_until_some(ivars: *mut i8, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: i8, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_int8_wait_until_some_vector(ivars: *mut i8, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut i8, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_signal_wait_until(sig_addr: *mut i32, cmp: ::core::ffi::c_int, cmp_val: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint16_test(ivars: *mut u16, cmp: ::core::ffi::c_int, cmp_value: u16, res_out: *mut ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint16_test_all_vector(ivars: *mut u16, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut u16, res_out: *mut ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint16_test_any(ivars: *mut u16, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: u16, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint16_test_any_vector(ivars: *mut u16, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut u16, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint16_test_some(ivars: *mut u16, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: u16, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint16_test_some_vector(ivars: *mut u16, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut u16, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint16_wait(ivar: *mut u16, cmp_value: u16) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint16_wait_until(ivar: *mut u16, cmp: ::core::ffi::c_int, cmp_value: u16) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint16_wait_until_all(ivars: *mut u16, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: u16) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint16_wait_until_all_vector(ivars: *mut u16, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut u16) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint16_wait_until_any(ivars: *mut u16, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: u16, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint16_wait_until_any_vector(ivars: *mut u16, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut u16, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint16_wait_until_some(ivars: *mut u16, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: u16, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint16_wait_until_some_vector(ivars: *mut u16, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut u16, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint32_test(ivars: *mut u32, cmp: ::core::ffi::c_int, cmp_value: u32, res_out: *mut ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint32_test_all_vector(ivars: *mut u32, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut u32, res_out: *mut ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint32_test_any(ivars: *mut u32, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: u32, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint32_test_any_vector(ivars: *mut u32, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut u32, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint32_test_some(ivars: *mut u32, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: u32, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint32_test_some_vector(ivars: *mut u32, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut u32, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint32_wait(ivar: *mut u32, cmp_value: u32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint32_wait_until(ivar: *mut u32, cmp: ::core::ffi::c_int, cmp_value: u32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint32_wait_until_all(ivars: *mut u32, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: u32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint32_wait_until_all_vector(ivars: *mut u32, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut u32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint32_wait_until_any(ivars: *mut u32, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: u32, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint32_wait_until_any_vector(ivars: *mut u32, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut u32, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint32_wait_until_some(ivars: *mut u32, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: u32, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint32_wait_until_some_vector(ivars: *mut u32, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut u32, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint64_test(ivars: *mut u64, cmp: ::core::ffi::c_int, cmp_value: u64, res_out: *mut ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint64_test_all_vector(ivars: *mut u64, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut u64, res_out: *mut ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint64_test_any(ivars: *mut u64, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: u64, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint64_test_any_vector(ivars: *mut u64, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut u64, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint64_test_some(ivars: *mut u64, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: u64, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint64_test_some_vector(ivars: *mut u64, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut u64, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint64_wait(ivar: *mut u64, cmp_value: u64) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint64_wait_until(ivar: *mut u64, cmp: ::core::ffi::c_int, cmp_value: u64) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint64_wait_until_all(ivars: *mut u64, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: u64) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint64_wait_until_all_vector(ivars: *mut u64, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut u64) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint64_wait_until_any(ivars: *mut u64, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: u64, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint64_wait_until_any_vector(ivars: *mut u64, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut u64, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint64_wait_until_some(ivars: *mut u64, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: u64, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint64_wait_until_some_vector(ivars: *mut u64, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut u64, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint8_test(ivars: *mut u8, cmp: ::core::ffi::c_int, cmp_value: u8, res_out: *mut ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint8_test_all_vector(ivars: *mut u8, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut u8, res_out: *mut ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint8_test_any(ivars: *mut u8, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: u8, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint8_test_any_vector(ivars: *mut u8, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut u8, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint8_test_some(ivars: *mut u8, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: u8, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint8_test_some_vector(ivars: *mut u8, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut u8, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint8_wait(ivar: *mut u8, cmp_value: u8) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint8_wait_until(ivar: *mut u8, cmp: ::core::ffi::c_int, cmp_value: u8) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint8_wait_until_all(ivars: *mut u8, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: u8) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint8_wait_until_all_vector(ivars: *mut u8, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut u8) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint8_wait_until_any(ivars: *mut u8, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: u8, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint8_wait_until_any_vector(ivars: *mut u8, nelems: usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut u8, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint8_wait_until_some(ivars: *mut u8, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_value: u8, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmem_uint8_wait_until_some_vector(ivars: *mut u8, nelems: usize, indices: *mut usize, status: *const ::core::ffi::c_int, cmp: ::core::ffi::c_int, cmp_values: *mut u8, res_out: *mut usize) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmemx_handle_wait(handle: aclshmem_handle_t, stream: aclrtStream) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn aclshmemx_signal_wait_until_on_stream(sig_addr: *mut i32, cmp: ::core::ffi::c_int, cmp_val: i32, stream: aclrtStream) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_p2p_sync.h`.",
    fn util_get_ffts_config() -> u64);
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_char_g(src: *mut ::core::ffi::c_char, pe: i32) -> ::core::ffi::c_char);
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_char_get(dest: *mut ::core::ffi::c_char, source: *mut ::core::ffi::c_char, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_char_get_nbi(dest: *mut ::core::ffi::c_char, source: *mut ::core::ffi::c_char, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_char_iget(dest: *mut ::core::ffi::c_char, source: *mut ::core::ffi::c_char, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_char_iput(dest: *mut ::core::ffi::c_char, source: *mut ::core::ffi::c_char, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_char_p(dst: *mut ::core::ffi::c_char, value: ::core::ffi::c_char, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_char_put(dest: *mut ::core::ffi::c_char, source: *mut ::core::ffi::c_char, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_char_put_nbi(dest: *mut ::core::ffi::c_char, source: *mut ::core::ffi::c_char, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_double_g(src: *mut f64, pe: i32) -> f64);
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_double_get(dest: *mut f64, source: *mut f64, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_double_get_nbi(dest: *mut f64, source: *mut f64, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_double_iget(dest: *mut f64, source: *mut f64, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_double_iput(dest: *mut f64, source: *mut f64, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_double_p(dst: *mut f64, value: f64, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_double_put(dest: *mut f64, source: *mut f64, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_double_put_nbi(dest: *mut f64, source: *mut f64, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_float_g(src: *mut f32, pe: i32) -> f32);
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_float_get(dest: *mut f32, source: *mut f32, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_float_get_nbi(dest: *mut f32, source: *mut f32, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_float_iget(dest: *mut f32, source: *mut f32, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_float_iput(dest: *mut f32, source: *mut f32, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_float_p(dst: *mut f32, value: f32, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_float_put(dest: *mut f32, source: *mut f32, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_float_put_nbi(dest: *mut f32, source: *mut f32, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_get128(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: u32, pe: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_get128_nbi(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: u32, pe: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_get16(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: u32, pe: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_get16_nbi(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: u32, pe: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_get32(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: u32, pe: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_get32_nbi(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: u32, pe: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_get64(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: u32, pe: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_get64_nbi(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: u32, pe: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_get8(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: u32, pe: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_get8_nbi(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: u32, pe: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_getmem(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: usize, pe: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_getmem_nbi(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: usize, pe: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_iget128(dest: *mut ::core::ffi::c_void, source: *mut ::core::ffi::c_void, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_iget16(dest: *mut ::core::ffi::c_void, source: *mut ::core::ffi::c_void, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_iget32(dest: *mut ::core::ffi::c_void, source: *mut ::core::ffi::c_void, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_iget64(dest: *mut ::core::ffi::c_void, source: *mut ::core::ffi::c_void, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_iget8(dest: *mut ::core::ffi::c_void, source: *mut ::core::ffi::c_void, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int16_g(src: *mut i16, pe: i32) -> i16);
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int16_get(dest: *mut i16, source: *mut i16, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int16_get_nbi(dest: *mut i16, source: *mut i16, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int16_iget(dest: *mut i16, source: *mut i16, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int16_iput(dest: *mut i16, source: *mut i16, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int16_p(dst: *mut i16, value: i16, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int16_put(dest: *mut i16, source: *mut i16, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int16_put_nbi(dest: *mut i16, source: *mut i16, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int32_g(src: *mut i32, pe: i32) -> i32);
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int32_get(dest: *mut i32, source: *mut i32, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int32_get_nbi(dest: *mut i32, source: *mut i32, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int32_iget(dest: *mut i32, source: *mut i32, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int32_iput(dest: *mut i32, source: *mut i32, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int32_p(dst: *mut i32, value: i32, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int32_put(dest: *mut i32, source: *mut i32, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int32_put_nbi(dest: *mut i32, source: *mut i32, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int64_g(src: *mut i64, pe: i32) -> i64);
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int64_get(dest: *mut i64, source: *mut i64, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int64_get_nbi(dest: *mut i64, source: *mut i64, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int64_iget(dest: *mut i64, source: *mut i64, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int64_iput(dest: *mut i64, source: *mut i64, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int64_p(dst: *mut i64, value: i64, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int64_put(dest: *mut i64, source: *mut i64, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int64_put_nbi(dest: *mut i64, source: *mut i64, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int8_g(src: *mut i8, pe: i32) -> i8);
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int8_get(dest: *mut i8, source: *mut i8, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int8_get_nbi(dest: *mut i8, source: *mut i8, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int8_iget(dest: *mut i8, source: *mut i8, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int8_iput(dest: *mut i8, source: *mut i8, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int8_p(dst: *mut i8, value: i8, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int8_put(dest: *mut i8, source: *mut i8, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_int8_put_nbi(dest: *mut i8, source: *mut i8, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_iput128(dest: *mut ::core::ffi::c_void, source: *mut ::core::ffi::c_void, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_iput16(dest: *mut ::core::ffi::c_void, source: *mut ::core::ffi::c_void, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_iput32(dest: *mut ::core::ffi::c_void, source: *mut ::core::ffi::c_void, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_iput64(dest: *mut ::core::ffi::c_void, source: *mut ::core::ffi::c_void, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_iput8(dest: *mut ::core::ffi::c_void, source: *mut ::core::ffi::c_void, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_ptr(ptr: *mut ::core::ffi::c_void, pe: ::core::ffi::c_int) -> *mut ::core::ffi::c_void);
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_put128(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: u32, pe: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_put128_nbi(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: u32, pe: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_put16(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: u32, pe: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_put16_nbi(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: u32, pe: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_put32(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: u32, pe: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_put32_nbi(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: u32, pe: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_put64(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: u32, pe: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_put64_nbi(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: u32, pe: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_put8(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: u32, pe: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_put8_nbi(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: u32, pe: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_putmem(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: usize, pe: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_putmem_nbi(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: usize, pe: i32) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint16_g(src: *mut u16, pe: i32) -> u16);
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint16_get(dest: *mut u16, source: *mut u16, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint16_get_nbi(dest: *mut u16, source: *mut u16, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint16_iget(dest: *mut u16, source: *mut u16, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint16_iput(dest: *mut u16, source: *mut u16, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint16_p(dst: *mut u16, value: u16, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint16_put(dest: *mut u16, source: *mut u16, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint16_put_nbi(dest: *mut u16, source: *mut u16, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint32_g(src: *mut u32, pe: i32) -> u32);
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint32_get(dest: *mut u32, source: *mut u32, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint32_get_nbi(dest: *mut u32, source: *mut u32, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint32_iget(dest: *mut u32, source: *mut u32, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint32_iput(dest: *mut u32, source: *mut u32, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint32_p(dst: *mut u32, value: u32, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint32_put(dest: *mut u32, source: *mut u32, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint32_put_nbi(dest: *mut u32, source: *mut u32, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint64_g(src: *mut u64, pe: i32) -> u64);
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint64_get(dest: *mut u64, source: *mut u64, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint64_get_nbi(dest: *mut u64, source: *mut u64, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint64_iget(dest: *mut u64, source: *mut u64, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint64_iput(dest: *mut u64, source: *mut u64, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint64_p(dst: *mut u64, value: u64, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint64_put(dest: *mut u64, source: *mut u64, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint64_put_nbi(dest: *mut u64, source: *mut u64, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint8_g(src: *mut u8, pe: i32) -> u8);
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint8_get(dest: *mut u8, source: *mut u8, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint8_get_nbi(dest: *mut u8, source: *mut u8, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint8_iget(dest: *mut u8, source: *mut u8, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint8_iput(dest: *mut u8, source: *mut u8, dst: isize, sst: isize, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint8_p(dst: *mut u8, value: u8, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint8_put(dest: *mut u8, source: *mut u8, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmem_uint8_put_nbi(dest: *mut u8, source: *mut u8, nelems: usize, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmemx_getmem_on_stream(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: usize, pe: i32, stream: aclrtStream) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmemx_putmem_on_stream(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: usize, pe: i32, stream: aclrtStream) -> ());
acl_sys::__bind!(SHMEM, "aclshmemx_quiet_on_stream", Some("1.5.1"), "Declared in `host/data_plane/shmem_host_rma.h`. Since SHMEM 1.5.1.",
    fn aclshmemx_quiet_on_stream(stream: aclrtStream) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmemx_set_mte_config(offset: u64, ub_size: u32, sync_id: u32) -> ::core::ffi::c_int);
acl_sys::__bind!(SHMEM, "aclshmemx_set_rdma_config", Some("1.3.0"), "Declared in `host/data_plane/shmem_host_rma.h`. Since SHMEM 1.3.0.",
    fn aclshmemx_set_rdma_config(offset: u64, ub_size: u32, sync_id: u32) -> ::core::ffi::c_int);
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_rma.h`.",
    fn aclshmemx_set_sdma_config(offset: u64, ub_size: u32, sync_id: u32) -> ::core::ffi::c_int);
acl_sys::__bind!(SHMEM, "aclshmemx_set_udma_config", Some("master"), "Declared in `host/data_plane/shmem_host_rma.h`. Since SHMEM master.",
    fn aclshmemx_set_udma_config(offset: u64, ub_size: u32, sync_id: u32) -> ::core::ffi::c_int);
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_char_put_signal(dst: *mut ::core::ffi::c_char, src: *mut ::core::ffi::c_char, elem_size: usize, sig_addr: *mut u8, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_char_put_signal_nbi(dst: *mut ::core::ffi::c_char, src: *mut ::core::ffi::c_char, elem_size: usize, sig_addr: *mut u8, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_double_put_signal(dst: *mut f64, src: *mut f64, elem_size: usize, sig_addr: *mut u8, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_double_put_signal_nbi(dst: *mut f64, src: *mut f64, elem_size: usize, sig_addr: *mut u8, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_float_put_signal(dst: *mut f32, src: *mut f32, elem_size: usize, sig_addr: *mut u8, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_float_put_signal_nbi(dst: *mut f32, src: *mut f32, elem_size: usize, sig_addr: *mut u8, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_int16_put_signal(dst: *mut i16, src: *mut i16, elem_size: usize, sig_addr: *mut u8, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_int16_put_signal_nbi(dst: *mut i16, src: *mut i16, elem_size: usize, sig_addr: *mut u8, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_int32_put_signal(dst: *mut i32, src: *mut i32, elem_size: usize, sig_addr: *mut u8, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_int32_put_signal_nbi(dst: *mut i32, src: *mut i32, elem_size: usize, sig_addr: *mut u8, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_int64_put_signal(dst: *mut i64, src: *mut i64, elem_size: usize, sig_addr: *mut u8, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_int64_put_signal_nbi(dst: *mut i64, src: *mut i64, elem_size: usize, sig_addr: *mut u8, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_int8_put_signal(dst: *mut i8, src: *mut i8, elem_size: usize, sig_addr: *mut u8, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_int8_put_signal_nbi(dst: *mut i8, src: *mut i8, elem_size: usize, sig_addr: *mut u8, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_put128_signal(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, nelems: usize, sig_addr: *mut i32, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_put128_signal_nbi(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, nelems: usize, sig_addr: *mut i32, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_put16_signal(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, nelems: usize, sig_addr: *mut i32, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_put16_signal_nbi(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, nelems: usize, sig_addr: *mut i32, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_put32_signal(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, nelems: usize, sig_addr: *mut i32, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_put32_signal_nbi(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, nelems: usize, sig_addr: *mut i32, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_put64_signal(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, nelems: usize, sig_addr: *mut i32, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_put64_signal_nbi(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, nelems: usize, sig_addr: *mut i32, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_put8_signal(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, nelems: usize, sig_addr: *mut i32, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_put8_signal_nbi(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, nelems: usize, sig_addr: *mut i32, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_uint16_put_signal(dst: *mut u16, src: *mut u16, elem_size: usize, sig_addr: *mut u8, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_uint16_put_signal_nbi(dst: *mut u16, src: *mut u16, elem_size: usize, sig_addr: *mut u8, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_uint32_put_signal(dst: *mut u32, src: *mut u32, elem_size: usize, sig_addr: *mut u8, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_uint32_put_signal_nbi(dst: *mut u32, src: *mut u32, elem_size: usize, sig_addr: *mut u8, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_uint64_put_signal(dst: *mut u64, src: *mut u64, elem_size: usize, sig_addr: *mut u8, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_uint64_put_signal_nbi(dst: *mut u64, src: *mut u64, elem_size: usize, sig_addr: *mut u8, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_uint8_put_signal(dst: *mut u8, src: *mut u8, elem_size: usize, sig_addr: *mut u8, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmem_uint8_put_signal_nbi(dst: *mut u8, src: *mut u8, elem_size: usize, sig_addr: *mut u8, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmemx_putmem_signal(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: usize, sig_addr: *mut ::core::ffi::c_void, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmemx_putmem_signal_nbi(dst: *mut ::core::ffi::c_void, src: *mut ::core::ffi::c_void, elem_size: usize, sig_addr: *mut ::core::ffi::c_void, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/data_plane/shmem_host_so.h`.",
    fn aclshmemx_signal_op_on_stream(sig_addr: *mut i32, signal: i32, sig_op: ::core::ffi::c_int, pe: ::core::ffi::c_int, stream: aclrtStream) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/init/shmem_host_init.h`.",
    fn aclshmem_finalize() -> ::core::ffi::c_int);
acl_sys::__bind!(linked SHMEM, "Declared in `host/init/shmem_host_init.h`.",
    fn aclshmem_global_exit(status: ::core::ffi::c_int) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/init/shmem_host_init.h`.",
    fn aclshmem_info_get_name(name: *mut ::core::ffi::c_char) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/init/shmem_host_init.h`.",
    fn aclshmem_info_get_version(major: *mut ::core::ffi::c_int, minor: *mut ::core::ffi::c_int) -> ());
acl_sys::__bind!(SHMEM, "aclshmemx_finalize", Some("1.5.1"), "Declared in `host/init/shmem_host_init.h`. Since SHMEM 1.5.1.",
    fn aclshmemx_finalize(instance_id: u64) -> ::core::ffi::c_int);
acl_sys::__bind!(linked SHMEM, "Declared in `host/init/shmem_host_init.h`.",
    fn aclshmemx_get_uniqueid(uid: *mut aclshmemx_uniqueid_t) -> ::core::ffi::c_int);
acl_sys::__bind!(SHMEM, "aclshmemx_init_attr", None, "Declared in `host/init/shmem_host_init.h`.",
    fn aclshmemx_init_attr(bootstrap_flags: aclshmemx_bootstrap_t, attributes: *mut aclshmemx_init_attr_t) -> ::core::ffi::c_int);
acl_sys::__bind!(linked SHMEM, "Declared in `host/init/shmem_host_init.h`.",
    fn aclshmemx_init_status() -> ::core::ffi::c_int);
acl_sys::__bind!(SHMEM, "aclshmemx_instance_ctx_get", Some("1.5.1"), "Declared in `host/init/shmem_host_init.h`. Since SHMEM 1.5.1.",
    fn aclshmemx_instance_ctx_get() -> *mut aclshmem_instance_ctx);
acl_sys::__bind!(SHMEM, "aclshmemx_instance_ctx_set", Some("1.5.1"), "Declared in `host/init/shmem_host_init.h`. Since SHMEM 1.5.1.",
    fn aclshmemx_instance_ctx_set(instance_id: u64) -> ::core::ffi::c_int);
acl_sys::__bind!(SHMEM, "aclshmemx_set_attr_uniqueid_args", None, "Declared in `host/init/shmem_host_init.h`.",
    fn aclshmemx_set_attr_uniqueid_args(my_pe: ::core::ffi::c_int, n_pes: ::core::ffi::c_int, local_mem_size: i64, uid: *mut aclshmemx_uniqueid_t, aclshmem_attr: *mut aclshmemx_init_attr_t) -> ::core::ffi::c_int);
acl_sys::__bind!(linked SHMEM, "Declared in `host/init/shmem_host_init.h`.",
    fn aclshmemx_set_conf_store_tls(enable: bool, tls_info: *const ::core::ffi::c_char, tls_info_len: u32) -> i32);
acl_sys::__bind!(linked SHMEM, "Declared in `host/init/shmem_host_init.h`.",
    fn aclshmemx_set_config_store_tls_key(tls_pk: *const ::core::ffi::c_char, tls_pk_len: u32, tls_pk_pw: *const ::core::ffi::c_char, tls_pk_pw_len: u32, decrypt_handler: aclshmem_decrypt_handler) -> i32);
acl_sys::__bind!(linked SHMEM, "Declared in `host/mem/shmem_host_heap.h`.",
    fn aclshmem_align(alignment: usize, size: usize) -> *mut ::core::ffi::c_void);
acl_sys::__bind!(linked SHMEM, "Declared in `host/mem/shmem_host_heap.h`.",
    fn aclshmem_calloc(nmemb: usize, size: usize) -> *mut ::core::ffi::c_void);
acl_sys::__bind!(linked SHMEM, "Declared in `host/mem/shmem_host_heap.h`.",
    fn aclshmem_free(ptr: *mut ::core::ffi::c_void) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/mem/shmem_host_heap.h`.",
    fn aclshmem_malloc(size: usize) -> *mut ::core::ffi::c_void);
acl_sys::__bind!(linked SHMEM, "Declared in `host/mem/shmem_host_heap.h`.",
    fn aclshmemx_align(alignment: usize, size: usize, mem_type: aclshmem_mem_type_t) -> *mut ::core::ffi::c_void);
acl_sys::__bind!(linked SHMEM, "Declared in `host/mem/shmem_host_heap.h`.",
    fn aclshmemx_calloc(count: usize, size: usize, mem_type: aclshmem_mem_type_t) -> *mut ::core::ffi::c_void);
acl_sys::__bind!(linked SHMEM, "Declared in `host/mem/shmem_host_heap.h`.",
    fn aclshmemx_free(ptr: *mut ::core::ffi::c_void, mem_type: aclshmem_mem_type_t) -> ());
acl_sys::__bind!(SHMEM, "aclshmemx_get_heap_base", Some("1.5.1"), "Declared in `host/mem/shmem_host_heap.h`. Since SHMEM 1.5.1.",
    fn aclshmemx_get_heap_base(mem_type: aclshmem_mem_type_t) -> *mut ::core::ffi::c_void);
acl_sys::__bind!(linked SHMEM, "Declared in `host/mem/shmem_host_heap.h`.",
    fn aclshmemx_malloc(size: usize, mem_type: aclshmem_mem_type_t) -> *mut ::core::ffi::c_void);
acl_sys::__bind!(linked SHMEM, "Declared in `host/team/shmem_host_team.h`.",
    fn aclshmem_my_pe() -> ::core::ffi::c_int);
acl_sys::__bind!(linked SHMEM, "Declared in `host/team/shmem_host_team.h`.",
    fn aclshmem_n_pes() -> ::core::ffi::c_int);
acl_sys::__bind!(linked SHMEM, "Declared in `host/team/shmem_host_team.h`.",
    fn aclshmem_team_destroy(team: aclshmem_team_t) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/team/shmem_host_team.h`.",
    fn aclshmem_team_get_config(team: aclshmem_team_t, config: *mut aclshmem_team_config_t) -> ::core::ffi::c_int);
acl_sys::__bind!(linked SHMEM, "Declared in `host/team/shmem_host_team.h`.",
    fn aclshmem_team_my_pe(team: aclshmem_team_t) -> ::core::ffi::c_int);
acl_sys::__bind!(linked SHMEM, "Declared in `host/team/shmem_host_team.h`.",
    fn aclshmem_team_n_pes(team: aclshmem_team_t) -> ::core::ffi::c_int);
acl_sys::__bind!(linked SHMEM, "Declared in `host/team/shmem_host_team.h`.",
    fn aclshmem_team_split_2d(parent_team: aclshmem_team_t, x_range: ::core::ffi::c_int, x_team: *mut aclshmem_team_t, y_team: *mut aclshmem_team_t) -> ::core::ffi::c_int);
acl_sys::__bind!(linked SHMEM, "Declared in `host/team/shmem_host_team.h`.",
    fn aclshmem_team_split_strided(parent_team: aclshmem_team_t, pe_start: ::core::ffi::c_int, pe_stride: ::core::ffi::c_int, pe_size: ::core::ffi::c_int, new_team: *mut aclshmem_team_t) -> ::core::ffi::c_int);
acl_sys::__bind!(linked SHMEM, "Declared in `host/team/shmem_host_team.h`.",
    fn aclshmem_team_translate_pe(src_team: aclshmem_team_t, src_pe: ::core::ffi::c_int, dest_team: aclshmem_team_t) -> ::core::ffi::c_int);
acl_sys::__bind!(SHMEM, "aclshmemx_get_prof", Some("1.5.1"), "Declared in `host/utils/shmem_log.h`. Since SHMEM 1.5.1.",
    fn aclshmemx_get_prof(out_profs: *mut *mut aclshmem_prof_pe_t, verbose: bool) -> ());
acl_sys::__bind!(linked SHMEM, "Declared in `host/utils/shmem_log.h`.",
    fn aclshmemx_set_extern_logger(func: ::core::option::Option<unsafe extern "C" fn(arg1: ::core::ffi::c_int, arg2: *const ::core::ffi::c_char)>) -> i32);
acl_sys::__bind!(linked SHMEM, "Declared in `host/utils/shmem_log.h`.",
    fn aclshmemx_set_log_level(level: ::core::ffi::c_int) -> i32);
acl_sys::__bind!(SHMEM, "aclshmemx_show_prof", Some("1.3.0"), "Declared in `host/utils/shmem_log.h`. Since SHMEM 1.3.0.",
    fn aclshmemx_show_prof() -> ());
acl_sys::__bind!(SHMEM, "aclshmemx_init_attr", None, "Declared in `host/init/shmem_host_init.h`. This is its form in SHMEM 1.0.1 and 1.3.0.",
    fn aclshmemx_init_attr_v1_0(bootstrap_flags: aclshmemx_bootstrap_t, attributes: *mut aclshmemx_init_attr_t_v1_0) -> ::core::ffi::c_int);
acl_sys::__bind!(SHMEM, "aclshmemx_set_attr_uniqueid_args", None, "Declared in `host/init/shmem_host_init.h`. This is its form in SHMEM 1.0.1 and 1.3.0.",
    fn aclshmemx_set_attr_uniqueid_args_v1_0(my_pe: ::core::ffi::c_int, n_pes: ::core::ffi::c_int, local_mem_size: i64, uid: *mut aclshmemx_uniqueid_t, aclshmem_attr: *mut aclshmemx_init_attr_t_v1_0) -> ::core::ffi::c_int);
