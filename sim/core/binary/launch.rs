//! The five ways to launch a function of a binary.

use super::image::Kernel;
use super::{BINARIES, FUNCTIONS, List, arguments};
use crate::kernel::{self, MOST_BLOCKS};
use crate::memory::Region;
use crate::order::{Step, Use};
use crate::report::{misuse, report, unmodelled};
use crate::status::{ACL_INVALID, Failure, RT_INVALID, Status, VECTOR_CORE_FAULT, failure};
use crate::stream::Kind;
use crate::{device, lock, stream};
use std::slice;
use std::sync::atomic::{AtomicU64, Ordering};

const INVALID_HANDLE: i32 = 107017;

/// Offsets in an argument block: the runtime writes at `address` where on the device it has put `data`.
#[repr(C)]
pub struct Placeholder {
    pub address: u32,
    pub data: u32,
}

#[repr(C)]
struct Attribute {
    id: u32,
    value: [u8; 16],
}

type Config<'a> = Option<&'a List<Attribute>>;

/// The runtime's copy of an argument block. A kernel may write to it through a placeholder.
pub struct Block {
    words: Box<[AtomicU64]>,
    length: usize,
}

enum Arguments {
    Copied(Block),
    /// The program's own device memory, which is read only when the kernel runs.
    OnDevice(Region),
}

pub fn misfit(kernel: &Kernel, problem: String) -> Failure {
    misuse(RT_INVALID, format!("the arguments do not fit kernel {}: {problem}", kernel.name))
}

/// Padding may follow the parameters. A kernel with none takes one word, since an empty block is refused.
fn check_length(kernel: &Kernel, length: usize) -> Status {
    let needed = kernel.argument_bytes();
    if (needed..=needed.max(1).next_multiple_of(8)).contains(&length) {
        return Ok(());
    }
    Err(misfit(
        kernel,
        format!("its {} parameters take {needed} bytes, not {length}", kernel.parameters.len()),
    ))
}

impl Block {
    pub fn copy(kernel: &Kernel, bytes: &[u8], placeholders: &[Placeholder]) -> Status<Self> {
        let length = bytes.len();
        let inside = placeholders.iter().all(|place| (place.address.max(place.data) as usize) < length);
        require!(inside, RT_INVALID, "a placeholder's offset is outside the {length} bytes");
        match placeholders.iter().map(|place| place.data as usize).min() {
            Some(data) => check_length(kernel, data.min(kernel.argument_bytes()))?,
            None => check_length(kernel, length)?,
        }
        let block = Self { words: (0..length.div_ceil(8)).map(|_| AtomicU64::new(0)).collect(), length };
        // SAFETY: the words are new, have room for the bytes, and may be written through a shared reference.
        let copy = unsafe { slice::from_raw_parts_mut(block.address() as *mut u8, length) };
        copy.copy_from_slice(bytes);
        for &Placeholder { address, data } in placeholders {
            let slot = copy[..kernel.argument_bytes()].get_mut(address as usize..address as usize + 8);
            let slot = slot.ok_or_else(|| {
                misfit(kernel, format!("the placeholder at byte {address} is no parameter"))
            })?;
            slot.copy_from_slice(&(block.address() + data as usize).to_ne_bytes());
        }
        Ok(block)
    }

    fn address(&self) -> usize {
        self.words.as_ptr() as usize
    }
}

/// # Safety
///
/// `block` must point to the kernel's arguments.
unsafe fn regions(kernel: &Kernel, block: usize) -> Status<Vec<Region>> {
    let pointers = kernel.parameters.iter().filter(|parameter| parameter.is_pointer);
    // SAFETY: the caller's condition.
    kernel::regions_of(
        pointers.map(|pointer| unsafe { ((block + pointer.bytes.start) as *const usize).read_unaligned() }),
    )
}

/// The attributes that a CPU has no use for are only checked.
fn check_config(config: Config) -> Status {
    // SAFETY: the interface takes a valid list.
    let attributes = unsafe { List::items(config) }?;
    for &Attribute { id, value: [value, ..] } in attributes {
        match id {
            // The scheduling mode, prefetching, dumping and profiling.
            1 | 5 | 6 | 9 => require!(value <= 1, RT_INVALID, "attribute {id} is {value}, not 0 or 1"),
            // The engine and a block offset matter only on chips that are not simulated.
            3 | 4 => {}
            _ => return Err(unmodelled(&format!("launch attribute {id}"))),
        }
    }
    Ok(())
}

fn launch(
    function: usize,
    blocks: u32,
    stream: usize,
    config: Config,
    arguments: impl FnOnce(&Kernel) -> Status<Arguments>,
) -> Status {
    let function = FUNCTIONS.get(function)?;
    let (kernel, binary) = (function.kernel, BINARIES.get(function.binary)?);
    require!(blocks > 0, RT_INVALID, "there are no blocks");
    if blocks > MOST_BLOCKS {
        return Err(misuse(RT_INVALID, format!("{blocks} blocks do not fit in the task's 16 bits")));
    }
    check_config(config)?;
    let stream = stream::owned(stream)?;
    let present = lock(&binary.devices).contains(&stream.device);
    require!(present, INVALID_HANDLE, "no function of the binary was looked up on device {}", stream.device);
    let (arguments, code) = (arguments(kernel)?, binary.code.clone());
    let held = match &arguments {
        // SAFETY: `Block::copy` checked the length.
        Arguments::Copied(block) => unsafe { regions(kernel, block.address()) }?,
        Arguments::OnDevice(_) => Vec::new(),
    };
    let work = move |step: &mut Step| {
        if code.unloaded.load(Ordering::Acquire) {
            report(&format!("{step} runs {code}, which was unloaded"));
            return Err(failure(VECTOR_CORE_FAULT, "the binary was unloaded"));
        }
        code.history.record(step, Use::Hold, 0..1, &code);
        let (block, copied, named_late) = match &arguments {
            Arguments::Copied(block) => (block.address(), block.length, Vec::new()),
            Arguments::OnDevice(region) => {
                let block = region.access(step, Use::Read)? as usize;
                // SAFETY: `on_device` checked the length.
                (block, 0, unsafe { regions(kernel, block) }?)
            }
        };
        held.iter().chain(&named_late).try_for_each(|region| region.access(step, Use::Hold).map(drop))?;
        let addresses: Vec<_> =
            kernel.parameters.iter().map(|parameter| block + parameter.bytes.start).collect();
        // SAFETY: there is an address for each parameter, in a block that is long enough.
        let run_block = |index| unsafe { (kernel.run)(addresses.as_ptr(), index, blocks) };
        kernel::run(step, block..block + copied, blocks, run_block)
    };
    stream.submit_as(Kind::AiCoreKernel, format!("kernel {}", kernel.name).into(), work)
}

/// The runtime keeps 32 bits of a block's size.
fn block_length(address: usize, size: usize) -> Status<usize> {
    require!(address != 0, ACL_INVALID, "the arguments are null");
    require!(size as u32 > 0, RT_INVALID, "the arguments are empty");
    Ok(size as u32 as usize)
}

fn on_device(
    function: usize,
    blocks: u32,
    address: usize,
    size: usize,
    config: Config,
    stream: usize,
) -> Status {
    let length = block_length(address, size)?;
    launch(function, blocks, stream, config, |kernel| {
        // The program may keep more behind the parameters.
        let needed = kernel.argument_bytes();
        check_length(kernel, length.min(needed))?;
        Region::on_device(address, needed, device::current()?.device, RT_INVALID).map(Arguments::OnDevice)
    })
}

api! {
    fn aclrtLaunchKernel(function: usize, blocks: u32, arguments: usize, size: usize, stream: usize) {
        on_device(function, blocks, arguments, size, None, stream)
    }

    fn aclrtLaunchKernelV2(function: usize, blocks: u32, arguments: usize, size: usize, config: Config, stream: usize) {
        on_device(function, blocks, arguments, size, config, stream)
    }

    fn aclrtLaunchKernelWithConfig(function: usize, blocks: u32, stream: usize, config: Config, handle: usize, reserved: usize) {
        require!(blocks > 0, ACL_INVALID, "there are no blocks");
        require!(handle != 0 && reserved == 0, ACL_INVALID, "the arguments are null, or the reserved pointer is not");
        launch(function, blocks, stream, config, |kernel| arguments::block(handle, kernel).map(Arguments::Copied))
    }

    fn aclrtLaunchKernelWithHostArgs(
        function: usize, blocks: u32, stream: usize, config: Config,
        host: *mut u8, size: usize, placeholders: *const Placeholder, count: usize,
    ) {
        let (length, list) = (block_length(host as usize, size)?, List { items: placeholders, count });
        // SAFETY: the interface takes `count` placeholders and `size` bytes.
        let (placeholders, bytes) = unsafe { (List::items((count > 0).then_some(&list))?, slice::from_raw_parts(host, length).to_vec()) };
        launch(function, blocks, stream, config, |kernel| {
            let block = Block::copy(kernel, &bytes, placeholders)?;
            for &Placeholder { address, data } in placeholders {
                // SAFETY: the copy found the slot to be inside the block, which the interface takes as writable.
                unsafe { host.add(address as usize).cast::<usize>().write_unaligned(block.address() + data as usize) };
            }
            Ok(Arguments::Copied(block))
        })
    }

    fn aclrtLaunchKernelWithArgsArray(function: usize, blocks: u32, stream: usize, config: Config, values: *const *const u8) {
        require!(blocks > 0, ACL_INVALID, "there are no blocks");
        launch(function, blocks, stream, config, |kernel| {
            require!(!values.is_null() || kernel.parameters.is_empty(), RT_INVALID, "the array is null");
            let mut bytes = vec![0; kernel.argument_bytes()];
            for (index, parameter) in kernel.parameters.iter().enumerate() {
                // SAFETY: the interface takes a pointer for each parameter.
                let value = unsafe { *values.add(index) };
                require!(!value.is_null(), RT_INVALID, "argument {index} is null");
                // SAFETY: each points to a value of its parameter's size.
                bytes[parameter.bytes.clone()].copy_from_slice(unsafe { slice::from_raw_parts(value, parameter.bytes.len()) });
            }
            Block::copy(kernel, &bytes, &[]).map(Arguments::Copied)
        })
    }
}
