//! DLPack: tensors that go to and come from another library, such as torch_npu, with no copy.
//!
#![cfg_attr(ascend_toolkit, doc = "```")]
#![cfg_attr(not(ascend_toolkit), doc = "```no_run")]
//! use acl::dlpack;
//!
//! let device = acl::Device::new(0)?;
//! let (ours, theirs) = (device.stream()?, device.stream()?);
//!
//! let x = ours.upload(&[1.0f32, 2.0, 3.0, 4.0, 5.0, 6.0])?;
//! let tensor = dlpack::export(x, &[2, 3], None, &theirs)?.into_raw();
//!
//! // SAFETY: the tensor is valid, ready on `theirs`, and given to nobody else.
//! let y = unsafe { dlpack::import::<f32>(tensor, &theirs) }?;
//! assert_eq!((y.shape(), y.strides()), (&[2, 3][..], &[3, 1][..]));
//! assert_eq!(theirs.download(&y.as_slice())?[5], 6.0);
//! # Ok::<(), acl::Error>(())
//! ```
//!
//! A tensor is on [`DEVICE_TYPE`], and its device id is [`Device::index`](crate::Device::index), as in torch_npu.
//! The other library's stream is one that you [borrow](crate::Stream::from_raw).
//!
//! Only work that has reached that stream is seen. torch_npu holds operators back in a queue of its own, unless
//! `TASK_QUEUE_ENABLE=0`: synchronize there before you import its tensor, and before it lets go of one of ours.

mod abi;
mod export;
mod import;
mod layout;

pub use abi::{
    DEVICE_TYPE, DLDataType, DLDevice, DLManagedTensor, DLManagedTensorVersioned, DLPackVersion, DLTensor,
    READ_ONLY,
};
pub use export::{Exported, export};
pub use import::{Imported, import, import_legacy};
