use acl::DeviceBuffer;
use hccl::custom::{AiCpuTs, Aiv, Channel, CpuTs, Pack, Remote, TaskBatch, Thread};
use hccl::{Comm, Result};

fn a_handle_has_its_engine(batch: &mut TaskBatch, thread: &Thread<AiCpuTs>, host: &Thread<CpuTs>, comm: &Comm) {
    let _ = batch.notify_thread(thread, host, 0);
    let _ = Pack::<AiCpuTs>::new().thread(host);
    let _ = comm.threads::<Aiv>(1, 0);
}

fn remote_memory_is_only_for_transfers(batch: &mut TaskBatch, on: &Thread<CpuTs>, far: Remote<f32, CpuTs>, x: &mut DeviceBuffer<f32>) {
    let _ = batch.copy(on, far, x);
}

fn elements_are_not_bytes(batch: &mut TaskBatch, on: &Thread<CpuTs>, far: Remote<u8, CpuTs>, x: &DeviceBuffer<f32>) {
    let _ = batch.write::<f32>(on, x, far);
}

fn a_target_is_exclusive(batch: &mut TaskBatch, on: &Thread<CpuTs>, far: Remote<f32, CpuTs>, x: &DeviceBuffer<f32>) {
    let _ = batch.read(on, far, x);
}

fn the_host_cannot_reach_what_peers_write(comm: &Comm, channel: &Channel<CpuTs>) -> Result<()> {
    let _ = comm.staging::<f32>()?[0];
    let _ = channel.staging::<f32>()?.as_raw();
    Ok(())
}

fn main() {}
