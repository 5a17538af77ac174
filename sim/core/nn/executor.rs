//! Executors: what the first phase makes and the second queues.

use super::descriptors::{self, Tensor, answer, argument, destroy};
use super::elements::Elements;
use super::{BAD_ARGUMENT, INNER_NULL, NULL_ARGUMENT};
use crate::handles::Table;
use crate::memory::Region;
use crate::order::{Step, Use};
use crate::report::{misuse, unmodelled};
use crate::status::{Out, Status};
use crate::stream::{self, Kind};
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering};

/// The real sizes vary. This one is not zero, so that a caller's handling of it is exercised.
const WORKSPACE: u64 = 512;

/// Takes the inputs and the outputs.
type Compute = dyn Fn(&[Elements], &[Elements]) -> Status + Send + Sync;

pub struct Plan {
    inputs: Vec<Tensor>,
    outputs: Vec<Tensor>,
    compute: Box<Compute>,
    /// Whether it is one kernel, whose arguments are rebound by their index. The others ignore the index.
    pub single_kernel: bool,
}

struct Executor {
    plan: Plan,
    repeatable: AtomicBool,
}

static EXECUTORS: Table<Executor> = Table::new("executor");

impl Plan {
    /// `compute` runs only if there is an element to write.
    pub fn new(
        inputs: Vec<Tensor>,
        outputs: Vec<Tensor>,
        compute: impl Fn(&[Elements], &[Elements]) -> Status + Send + Sync + 'static,
    ) -> Self {
        Self { inputs, outputs, compute: Box::new(compute), single_kernel: false }
    }

    fn workspace(&self) -> u64 {
        if self.outputs.iter().all(|tensor| tensor.count() == 0) { 0 } else { WORKSPACE }
    }

    /// Ends a first phase.
    pub fn hand_out(self, size: Out<u64>, executor: Out<usize>) -> Status {
        require!(executor.is_some(), NULL_ARGUMENT, "the place for the executor is null");
        for input in self.inputs.iter().filter(|input| self.workspace() > 0 && !input.is_contiguous()) {
            let within = input.offset.saturating_add(input.span()) <= input.stored;
            require!(within, INNER_NULL, "a view reaches past the {} elements of its storage", input.stored);
        }
        if let Some(output) = self.outputs.iter().find(|output| output.count() > output.span()) {
            return Err(misuse(
                BAD_ARGUMENT,
                format!("an output with strides {:?} overlaps itself", output.strides),
            ));
        }
        answer(size, self.workspace())?;
        answer(executor, EXECUTORS.insert(|_| Executor { plan: self, repeatable: false.into() }))
    }

    fn run(&self, regions: &[Option<Region>], step: &Step) -> Status {
        let mut all = Vec::new();
        for (index, (tensor, region)) in self.inputs.iter().chain(&self.outputs).zip(regions).enumerate() {
            let how = if index < self.inputs.len() { Use::Read } else { Use::Write };
            let first = region.as_ref().map_or(Ok(ptr::null_mut()), |region| region.access(step, how))?;
            // SAFETY: the region is the tensor's span and outlives this call. Only an empty tensor has none.
            all.push(unsafe { Elements::new(tensor, first) });
        }
        let (inputs, outputs) = all.split_at(self.inputs.len());
        (self.compute)(inputs, outputs)
    }
}

/// Where the tensor's descriptor points now.
fn region(tensor: &Tensor, device: i32) -> Status<Option<Region>> {
    let (data, size) = (descriptors::address(tensor.handle)?, tensor.ty.size());
    if tensor.count() == 0 {
        return Ok(None);
    }
    if !data.is_multiple_of(32) {
        return Err(misuse(BAD_ARGUMENT, format!("the tensor data at {data:#x} is not 32-byte aligned")));
    }
    let start = data.saturating_add(tensor.offset.saturating_mul(size));
    Region::on_device(start, tensor.span().saturating_mul(size), device, BAD_ARGUMENT).map(Some)
}

fn launch(workspace: usize, size: u64, handle: usize, stream: usize) -> Status {
    let executor = argument(&EXECUTORS, handle)?;
    let no_workspace = workspace == 0 && size > 0;
    // The executor is consumed, on failure too.
    if no_workspace || !executor.repeatable.load(Ordering::Relaxed) {
        EXECUTORS.remove(handle);
    }
    require!(!no_workspace, NULL_ARGUMENT, "the workspace is null");
    let (stream, needed) = (stream::owned(stream)?, executor.plan.workspace());
    if needed == 0 {
        return Ok(());
    }
    require!(size >= needed, BAD_ARGUMENT, "the workspace is smaller than {needed} bytes");
    let workspace = Region::on_device(workspace, size as usize, stream.device, BAD_ARGUMENT)?;
    let tensors = executor.plan.inputs.iter().chain(&executor.plan.outputs);
    let regions = tensors.map(|tensor| region(tensor, stream.device)).collect::<Status<Vec<_>>>()?;
    stream.submit(Kind::AiCoreKernel, move |step| {
        workspace.access(step, Use::Write)?;
        executor.plan.run(&regions, step)
    })
}

/// What the index of a rebinding call counts.
#[derive(Clone, Copy)]
enum Among {
    Inputs,
    Outputs,
    All,
}

fn rebind(among: Among, executor: usize, index: usize, tensor: usize, address: usize) -> Status {
    require!(tensor != 0, INNER_NULL, "the tensor is null");
    descriptors::set_address(tensor, address)?;
    require!(executor != 0, INNER_NULL, "the executor is null");
    let plan = &argument(&EXECUTORS, executor)?.plan;
    let indexed = match among {
        Among::Inputs => plan.inputs.get(index),
        Among::Outputs => plan.outputs.get(index),
        Among::All => plan.inputs.iter().chain(&plan.outputs).nth(index),
    };
    if plan.single_kernel && indexed.is_none_or(|indexed| indexed.handle != tensor) {
        return Err(unmodelled("an index that is not the tensor's"));
    }
    Ok(())
}

fn rebind_member(
    among: Among,
    executor: usize,
    index: usize,
    member: usize,
    list: usize,
    address: usize,
) -> Status {
    require!(list != 0, INNER_NULL, "the list is null");
    let members = descriptors::members(list)?;
    require!(member < members.len(), BAD_ARGUMENT, "the list has no tensor {member}");
    rebind(among, executor, index, members[member], address)
}

macro_rules! rebinding {
    ($($among:ident: $($plain:ident $in_list:ident),*;)*) => {$($(api! {
        fn $plain(executor: usize, index: usize, tensor: usize, address: usize) {
            rebind(Among::$among, executor, index, tensor, address)
        }

        fn $in_list(executor: usize, index: usize, member: usize, list: usize, address: usize) {
            rebind_member(Among::$among, executor, index, member, list, address)
        }
    })*)*};
}

rebinding! {
    Inputs: aclSetInputTensorAddr aclSetDynamicInputTensorAddr, AclSetInputTensorAddr AclSetDynamicInputTensorAddr;
    Outputs: aclSetOutputTensorAddr aclSetDynamicOutputTensorAddr, AclSetOutputTensorAddr AclSetDynamicOutputTensorAddr;
    All: aclSetTensorAddr aclSetDynamicTensorAddr, AclSetTensorAddr AclSetDynamicTensorAddr;
}

macro_rules! second_phases {
    ($($name:ident)*) => {$(api! {
        fn $name(workspace: usize, size: u64, executor: usize, stream: usize) {
            launch(workspace, size, executor, stream)
        }
    })*};
}

second_phases! {
    aclnnAdd aclnnAdds aclnnInplaceAdd aclnnInplaceAdds aclnnSub aclnnSubs aclnnInplaceSub aclnnInplaceSubs
    aclnnMul aclnnMuls aclnnInplaceMul aclnnInplaceMuls aclnnDiv aclnnDivs aclnnInplaceDiv aclnnInplaceDivs
    aclnnDivMod aclnnDivMods aclnnInplaceDivMod aclnnInplaceDivMods aclnnClamp
    aclnnCast aclnnInplaceCopy aclnnInplaceFillScalar aclnnInplaceZero aclnnCat aclnnFlip
    aclnnReduceSum aclnnArgMax aclnnMatmul aclnnSoftmax aclnnRmsNorm aclnnSilu
}

api! {
    fn aclSetAclOpExecutorRepeatable(executor: usize) {
        require!(executor != 0, INNER_NULL, "the executor is null");
        argument(&EXECUTORS, executor)?.repeatable.store(true, Ordering::Relaxed);
        Ok(())
    }

    fn aclDestroyAclOpExecutor(executor: usize) {
        require!(executor != 0, INNER_NULL, "the executor is null");
        destroy(&EXECUTORS, executor)
    }
}
