use acl::{DeviceBuffer, Result, Stream};

fn input_is_output(comm: &hccl::Comm, stream: &Stream, mut x: DeviceBuffer<f32>) -> Result<()> {
    comm.all_reduce(&x, &mut x, hccl::Op::Sum, stream)
}

fn overlapping_writers(stream: &Stream, mut x: DeviceBuffer<f32>) -> Result<()> {
    let (a, mut b) = (x.slice_mut(..2)?, x.slice_mut(1..3)?);
    stream.copy(&a, &mut b)
}

fn slice_outlives_buffer(stream: &Stream, x: DeviceBuffer<f32>) -> Result<Vec<f32>> {
    let slice = x.slice(..)?;
    drop(x);
    stream.download(&slice)
}

fn main() {}
