//! The cost of a small device copy, through the safe crate and through the raw call, in one run.

use acl::{Device, Use, Work, sys};
use criterion::{Criterion, Throughput};

const BYTES: usize = 256;
/// Copies between two waits for the stream.
const BATCH: u64 = 256;

fn main() -> acl::Result<()> {
    let stream = Device::new(0)?.stream()?;
    let (source, mut target) = (stream.zeros::<u8>(BYTES)?, stream.zeros::<u8>(BYTES)?);
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("copy");
    group.throughput(Throughput::Elements(BATCH));

    group.bench_function("safe", |bencher| {
        bencher.iter(|| {
            (0..BATCH).for_each(|_| stream.copy(&source, &mut target).unwrap());
            stream.synchronize().unwrap();
        });
    });
    group.bench_function("raw", |bencher| {
        bencher.iter(|| {
            let uses = [Use::read(&source), Use::write(&mut target)];
            let (from, to, kind) = (uses[0].as_raw(), uses[1].as_raw(), sys::ACL_MEMCPY_DEVICE_TO_DEVICE);
            // SAFETY: each copy reads the source and writes the target, which both have BYTES bytes.
            let queued = unsafe {
                stream.with_raw(&uses, Work::Local, |raw| {
                    (0..BATCH).for_each(|_| {
                        assert_eq!(sys::aclrtMemcpyAsync(to, BYTES, from, BYTES, kind, raw).unwrap(), 0)
                    });
                    Ok(())
                })
            };
            queued.and_then(|()| stream.synchronize()).unwrap();
        });
    });
    group.finish();
    criterion.final_summary();
    Ok(())
}
