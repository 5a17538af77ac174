//! Runs, times and checks the collective at one size after another.

use crate::collective::Collective;
use crate::element::Call;
use crate::invalid;
use crate::job::{Job, say};
use crate::options::{name, quoted};
use crate::pattern::Pattern;
use crate::plan::{Plan, variable};
use crate::report::Row;
use crate::zero_copy::ZeroCopy;
use acl::profiler::Profiler;
use acl::{DeviceBuffer, Notify, Stream};
use hccl::{Comm, Parts, Result, RootInfo};
use std::net::Ipv4Addr;
use std::ops::Range;
use std::thread;
use std::time::Duration;

/// The host holds about this much of a buffer at a time.
const PIECE: usize = 8 << 20;
/// How many wrong elements a rank lists for one size.
const MOST_LISTED: usize = 10;

pub struct Bench<'a> {
    plan: &'a Plan,
    comm: Comm,
    stream: Stream,
    /// Holds the input and the output of every size.
    memory: DeviceBuffer<u8>,
    zero_copy: Option<ZeroCopy>,
    /// For `-t 1`: what holds `stream` up, and the stream that lets it go.
    gate: Option<(Notify, Stream)>,
    profiler: Option<Profiler>,
}

fn start_profiler(plan: &Plan) -> Result<Option<Profiler>> {
    let dir = variable("HCCL_TEST_PROFILING_PATH").unwrap_or("/var/log/npu/profiling".into());
    match variable("HCCL_TEST_PROFILING").as_deref() {
        None | Some("0") => Ok(None),
        Some("1") => Profiler::builder(dir).device(&plan.device).start().map(Some),
        Some(other) => Err(invalid(format!("HCCL_TEST_PROFILING is {}; expected 0 or 1", quoted(other)))),
    }
}

fn connect(plan: &Plan, job: &Job) -> Result<Comm> {
    let (Job(world), device, root) = (job, &plan.device, plan.options.root);
    let advice = "with devices chosen by HCCL_TEST_USE_DEVS, or else as the rank modulo -p";
    job.agree(world.check_cards(device).map_err(|error| error.prefixed(advice)));
    if !plan.options.nslb {
        return Comm::with_config(world, device, &plan.config());
    }
    // The vendor's program makes the job's id of 11 and the address that starts the root info.
    let info = job.agree((world.rank() == root).then(|| RootInfo::new(device)).transpose());
    let mut bytes = info.as_ref().map_or([0; RootInfo::BYTES], RootInfo::to_bytes);
    world.broadcast(&mut bytes, root)?;
    let address =
        bytes.split(|byte| *byte == 0).next().and_then(|text| str::from_utf8(text).ok()?.parse().ok());
    let id = 11 << 32 | u64::from(u32::from_ne_bytes(address.unwrap_or(Ipv4Addr::BROADCAST).octets()));
    let config = plan.config().load_balancing(id, world.rank() as u32);
    Comm::from_root_info(RootInfo::from_bytes(&bytes)?, world.rank(), world.size(), device, &config)
}

/// The pieces of `place`, each with what it holds when `period` is repeated all over it.
fn for_pieces(
    place: Range<usize>,
    period: &[u8],
    mut each: impl FnMut(Range<usize>, &[u8]) -> Result<()>,
) -> Result<()> {
    let piece = period.repeat(place.len().min(PIECE).div_ceil(period.len()));
    place.clone().step_by(piece.len()).try_for_each(|start| {
        let end = place.end.min(start + piece.len());
        each(start..end, &piece[..end - start])
    })
}

impl<'a> Bench<'a> {
    /// All ranks call it. It ends the job if one of them fails.
    pub fn new(plan: &'a Plan, job: &Job) -> Self {
        let (options, device) = (&plan.options, &plan.device);
        let (stream, profiler) = (job.agree(device.stream()), job.agree(start_profiler(plan)));
        let gate = options.onlydevicetime.then(|| Ok((device.notify()?, device.stream()?)));
        let gate = job.agree(gate.transpose());
        let comm = job.agree(connect(plan, job));
        let memory = job.agree(stream.zeros(0));
        let mut bench = Self { plan, comm, stream, memory, zero_copy: None, gate, profiler };
        job.agree(bench.check_support());
        job.agree(bench.allocate());
        bench
    }

    /// A call with no elements is refused as a real one would be, and else does nothing. Only the variable-count
    /// all-to-alls would meet the peers, and they take the types of the plain one.
    fn check_support(&mut self) -> Result<()> {
        let (options, op) = (&self.plan.options, name(self.plan.operation()));
        let op = if options.collective.reduces() { format!(" -o {op}") } else { String::new() };
        let collective = match options.collective {
            Collective::AllToAllV | Collective::AllToAllVc => Collective::AllToAll,
            other => other,
        };
        self.run(collective, 0, &[1])
            .map(drop)
            .map_err(|it| it.prefixed(format!("-d {}{op}", name(options.datatype))))
    }

    fn allocate(&mut self) -> Result<()> {
        let bytes = self.plan.memory();
        self.memory = if self.plan.options.zero_copy {
            let made = ZeroCopy::new(&self.comm, bytes, &self.stream);
            let (zero_copy, memory) = made.map_err(|error| error.prefixed("-z 1"))?;
            self.zero_copy = Some(zero_copy);
            memory
        } else if self.plan.options.symmetric_memory {
            self.comm.window(bytes, &self.stream).map_err(|error| error.prefixed("-m 1"))?
        } else {
            self.stream.zeros(bytes)?
        };
        Ok(())
    }

    /// Its row names this rank alone if the check failed here.
    pub fn measure(&mut self, size: usize) -> Result<Row> {
        let (plan, options) = (self.plan, &self.plan.options);
        let (collective, element, ranks, count) =
            (options.collective, plan.element, plan.ranks, plan.count(size));
        let pattern =
            Pattern { collective, element, op: plan.operation().into(), ranks, root: options.root, count };
        self.fill_input(&pattern)?;
        self.stream.synchronize()?;

        let gate = self.gate.clone().filter(|_| plan.is_gated(size));
        gate.iter().try_for_each(|(notify, _)| notify.wait(&self.stream))?;
        let marks = self.run(collective, count, &[options.warmup_iters, options.iters])?;
        if let Some((notify, opener)) = gate {
            // The vendor's pause, in which the other ranks finish queueing too.
            thread::sleep(Duration::from_millis(50 + 2 * u64::from(options.warmup_iters + options.iters)));
            notify.record(&opener)?;
        }
        self.stream.synchronize()?;
        let time_us = marks[1].elapsed_since(&marks[0])?.as_secs_f64() * 1e6 / f64::from(options.iters);

        let has_failed = options.check > 0 && !self.check(&pattern, size)?;
        let bytes = collective.bytes(count * element.size, ranks);
        Ok(Row {
            size,
            count,
            bytes,
            time_us,
            failed_ranks: Vec::from_iter(has_failed.then(|| self.comm.rank())),
        })
    }

    /// Queues batches of calls, and an event after each batch.
    fn run(&mut self, collective: Collective, count: usize, batches: &[u32]) -> Result<Vec<acl::Event>> {
        let (plan, comm, stream) = (self.plan, &self.comm, &self.stream);
        let parts = Parts::packed(vec![count; plan.ranks]);
        let matrix = vec![count; if collective == Collective::AllToAllVc { plan.ranks.pow(2) } else { 0 }];
        let call = Call {
            comm,
            stream,
            collective,
            op: plan.operation().into(),
            root: plan.options.root,
            parts,
            matrix,
        };
        let [input, output] = plan.places(count, comm.rank());
        let batch = |times: &u32| {
            let (first, mut rest) = self.memory.split_at_mut(input.end)?;
            let second = (!plan.is_in_place()).then(|| output.start - input.end..output.end - input.end);
            let second = match second {
                Some(place) => Some(rest.slice_mut(place)?),
                None => None,
            };
            (plan.element.repeat)(&call, *times, first, second)?;
            stream.record_timed()
        };
        batches.iter().map(batch).collect()
    }

    /// Each share of the input, or of the output.
    fn shares(&self, count: usize) -> [Vec<Range<usize>>; 2] {
        let bytes = count * self.plan.element.size;
        let places = self.plan.places(count, self.comm.rank());
        places.map(|place| place.step_by(bytes).map(|start| start..start + bytes).collect())
    }

    fn write(&mut self, place: Range<usize>, period: &[u8]) -> Result<()> {
        for_pieces(place, period, |at, bytes| self.stream.upload_into(bytes, &mut self.memory.slice_mut(at)?))
    }

    fn fill_input(&mut self, pattern: &Pattern) -> Result<()> {
        let ([input, _], rank) = (self.shares(pattern.count), self.comm.rank());
        input
            .into_iter()
            .enumerate()
            .try_for_each(|(share, place)| self.write(place, &pattern.input(rank, share)))
    }

    /// Makes one more call, from fresh inputs into an output whose every bit is wrong.
    fn check(&mut self, pattern: &Pattern, size: usize) -> Result<bool> {
        let ([_, output], rank, element) =
            (self.shares(pattern.count), self.comm.rank(), pattern.element.size);
        let expected = output
            .iter()
            .enumerate()
            .filter_map(|(share, place)| Some((place, pattern.output(rank, share)?)));
        let expected = Vec::from_iter(expected);
        for (place, period) in &expected {
            self.write(Range::clone(place), &Vec::from_iter(period.iter().map(|byte| !byte)))?;
        }
        self.fill_input(pattern)?;
        self.run(pattern.collective, pattern.count, &[1])?;
        self.stream.synchronize()?;

        let (mut wrong, mut listed) = (0, String::new());
        for (place, period) in expected {
            for_pieces(place.clone(), &period, |at, expected| {
                let (first, actual) = ((at.start - output[0].start) / element, self.memory.slice(at)?);
                let actual = self.stream.download(&actual)?;
                if actual == expected {
                    return Ok(());
                }
                let pairs = (first..).zip(actual.chunks(element).zip(expected.chunks(element)));
                for (index, (actual, expected)) in pairs.filter(|(_, (actual, expected))| actual != expected)
                {
                    wrong += 1;
                    if self.plan.options.check == 2 && wrong <= MOST_LISTED {
                        let bits =
                            |bytes: &[u8]| bytes.iter().rfold(0, |bits, byte| bits << 8 | u64::from(*byte));
                        listed +=
                            &format!("\n  element {index} is {:#x}, not {:#x}", bits(actual), bits(expected));
                    }
                }
                Ok(())
            })?;
        }
        if wrong > 0 {
            let all = output.len() * pattern.count;
            say(format_args!(
                "rank {rank}: the check failed at {size} bytes: {wrong} of {all} elements are wrong{listed}"
            ));
        }
        Ok(wrong == 0)
    }

    /// All ranks call it, once none of them has work queued.
    pub fn close(self, job: &Job) {
        drop(self.memory);
        job.agree(self.zero_copy.map_or(Ok(()), |zero_copy| zero_copy.close(&self.comm)));
        job.agree(self.profiler.map_or(Ok(()), Profiler::stop));
    }
}
