use acl::{DeviceBuffer, Stream};
use hccl::{Comm, Op};

fn a_group_is_independent(comm: &Comm, stream: &Stream, x: &mut DeviceBuffer<f32>, y: &mut DeviceBuffer<f32>) {
    let _ = comm.group().all_reduce(x, y, Op::Sum).all_gather(y, x).submit(stream);
}

fn a_batch_holds_its_buffers(comm: &Comm, stream: &Stream, mut x: DeviceBuffer<f32>) {
    let batch = comm.batch().recv(&mut x, 0);
    drop(x);
    let _ = batch.submit(stream);
}

fn main() {}
