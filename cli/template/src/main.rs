//! Each rank scales a vector with a kernel, and all ranks sum the results.

use hccl::{Comm, Op, Result, World};

acl::kernels! {
    mod scale {
        /// `out[i] = factor * x[i]`. Both buffers must have at least `count` elements.
        unsafe fn scale(x: &[f32], factor: f32, out: &mut [f32], count: usize, stream: &Stream);
    }
}

/// One rank's part: it contributes `(rank + 1) * input`, and gets the sum over all ranks.
fn weighted_sum(comm: &Comm, input: &[f32]) -> Result<Vec<f32>> {
    let stream = comm.device().stream()?;
    let x = stream.upload(input)?;
    let mut y = stream.zeros(x.len())?;
    let weight = (comm.rank() + 1) as f32;
    // SAFETY: both buffers have `x.len()` elements.
    unsafe { scale::scale(&x, weight, &mut y, x.len(), &stream) }?;
    comm.all_reduce_in_place(&mut y, Op::Sum, &stream)?;
    stream.download(&y)
}

/// The same, on the host.
fn expected(ranks: usize, input: &[f32]) -> Vec<f32> {
    let weights = (1..=ranks).sum::<usize>() as f32;
    input.iter().map(|x| weights * x).collect()
}

fn main() -> Result<()> {
    let world = World::from_env()?; // cargo ascend run, mpirun, torchrun, srun, or a single process
    let comm = Comm::new(&world, &world.device()?)?;

    let input = [1.0, 2.0, 3.0];
    let sum = weighted_sum(&comm, &input)?;
    assert_eq!(sum, expected(world.size(), &input));
    println!("rank {} of {}: {sum:?}", world.rank(), world.size());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use acl::Device;
    use std::sync::Mutex;
    use std::thread;
    use std::time::Duration;

    /// Gives the results of `body` on up to 4 ranks. A test needs no launcher: each rank is a
    /// thread with a device of its own.
    fn on_ranks<T: Send>(body: impl Fn(&Comm) -> Result<T> + Sync) -> Result<Vec<T>> {
        // Tests run in parallel, and two jobs on the same devices would wait for each other.
        static DEVICES: Mutex<()> = Mutex::new(());
        let _ours = DEVICES.lock();

        let mut devices = Vec::new();
        for index in 0..Device::count()?.min(4) {
            let device = Device::new(index)?;
            device.set_cache_limit(Some(0))?; // The simulator then sees every overrun.
            devices.push(device);
        }
        // If one rank fails, the others give up on it.
        let config = hccl::Config::new().deadline(Duration::from_secs(30));
        let comms = Comm::for_devices(&devices, &config)?;
        let run = &|comm| body(comm).unwrap();
        Ok(thread::scope(|scope| {
            let start = |comm| scope.spawn(move || run(comm));
            let ranks: Vec<_> = comms.iter().map(start).collect();
            ranks.into_iter().map(|rank| rank.join().unwrap()).collect()
        }))
    }

    #[test]
    #[cfg_attr(
        not(ascend_toolkit),
        ignore = "no CANN toolkit was found; try `cargo ascend sim -- cargo test`"
    )]
    fn every_rank_gets_the_sum() -> Result<()> {
        // Whole numbers this small add up exactly, in any order.
        let input = Vec::from_iter((0..100_000).map(|i| i as f32));
        let sums = on_ranks(|comm| weighted_sum(comm, &input))?;
        for (rank, sum) in sums.iter().enumerate() {
            for (i, expected) in expected(sums.len(), &input).iter().enumerate() {
                assert_eq!(sum[i], *expected, "element {i} on rank {rank}");
            }
        }
        Ok(())
    }
}
