//! The vendor's call alone, through the `-sys` crates.

use crate::{LEN, Outcome, Run};
use acl::Error;
use std::ffi::c_void;
use std::hint::black_box;

const BYTES: usize = LEN * size_of::<f32>();

pub fn run(case: &str, run: Run) -> Outcome {
    let any = || black_box(std::ptr::dangling_mut::<c_void>());
    let (x, y, out, comm, stream) = (any(), any(), any(), any(), any());
    let check = |status| Error::check("the call", status);
    // SAFETY: the libraries read through none of these pointers, and `add` has this signature.
    unsafe {
        match case {
            "copy" => run.repeat(|_| {
                let kind = acl::sys::ACL_MEMCPY_DEVICE_TO_DEVICE;
                check(acl::sys::aclrtMemcpyAsync(y, BYTES, x, BYTES, kind, stream))
            }),
            "launch" => {
                let library = libloading::Library::new(concat!(env!("OUT_DIR"), "/launcher.so"))?;
                type Address = *mut c_void;
                let add =
                    *library.get::<unsafe extern "C" fn(Address, Address, Address, Address) -> i32>("add")?;
                run.repeat(|_| check(Ok(add(x, y, out, stream))))
            }
            "all-reduce" => run.repeat(|_| {
                let (element, op) = (hccl::sys::HCCL_DATA_TYPE_FP32, hccl::sys::HCCL_REDUCE_SUM);
                check(
                    hccl::sys::HcclAllReduce(x, y, LEN as u64, element, op, comm, stream)
                        .map(|code| code as _),
                )
            }),
            "put" => run.repeat(|_| shmem::sys::aclshmemx_putmem_on_stream(y, x, BYTES, 0, stream)),
            "write" => run.repeat(|_| check(hccl::sys::HcommWriteOnThread(1, 1, y, x, BYTES as u64))),
            _ => Err(format!("there is no raw {case}").into()),
        }
    }
}
