use acl::{DeviceBuffer, Stream};
use hccl::{Comm, Op, fp8};

fn not_every_pod_moves(comm: &Comm, stream: &Stream, x: &mut DeviceBuffer<i128>) {
    let _ = comm.broadcast(x, 0, stream);
}

fn not_all_that_moves_reduces(comm: &Comm, stream: &Stream, x: &mut DeviceBuffer<fp8::E4M3>) {
    let _ = comm.reduce_scatter_in_place(x, Op::Sum, stream);
}

fn main() {}
