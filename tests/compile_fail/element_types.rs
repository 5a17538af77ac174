use acl::{DeviceBuffer, Result, Stream};

fn not_every_pattern_is_a_bool(stream: &Stream) {
    let _ = stream.zeros::<bool>(1);
}

fn unsigned_is_not_reducible(comm: &hccl::Comm, stream: &Stream, x: &mut DeviceBuffer<u32>) -> Result<()> {
    comm.all_reduce_in_place::<u32>(x, hccl::Op::Sum, stream)
}

fn types_differ(stream: &Stream, x: &DeviceBuffer<u8>, y: &mut DeviceBuffer<f32>) -> Result<()> {
    stream.copy::<u8>(x, y)
}

fn host_memory_is_not_device_memory(stream: &Stream) -> Result<Vec<u8>> {
    stream.download::<u8>(&vec![1u8])
}

fn main() {}
