use acl::{DeviceBuffer, Result, Stream};

fn shared_reference(stream: &Stream, x: &DeviceBuffer<f32>) -> Result<()> {
    stream.fill(x, 1.0)
}

fn shared_slice(stream: &Stream, x: &DeviceBuffer<f32>) -> Result<()> {
    stream.fill(&mut x.slice(..)?, 1.0)
}

fn main() {}
