use acl::{DeviceBuffer, Result, Stream};
use shmem::{Shmem, Symmetric};

fn host_memory_reaches_no_transfer(shmem: &Shmem, x: &Symmetric<i32>, stream: &Stream) -> Result<()> {
    shmem.get(&x.remote(0, ..)?, &mut [0; 4], stream)
}

fn the_remote_side_is_symmetric(shmem: &Shmem, x: &DeviceBuffer<i32>, stream: &Stream) -> Result<()> {
    shmem.put(x, x, stream)
}

fn both_sides_have_one_type(shmem: &Shmem, x: &DeviceBuffer<f32>, y: &Symmetric<i32>, stream: &Stream) -> Result<()> {
    shmem.put::<f32>(x, &y.remote(0, ..)?, stream)
}

fn its_buffer_cannot_be_swapped(x: &mut Symmetric<i32>, y: DeviceBuffer<i32>) {
    **x = y;
}

fn notifies_end_with_the_library(shmem: Shmem, stream: &Stream) -> Result<()> {
    let notifies = shmem.notifies(2, stream)?;
    shmem.finalize()?;
    let _ = [notifies];
    Ok(())
}

fn main() {}
