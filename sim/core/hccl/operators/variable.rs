//! The collectives with arrays of counts. The arrays are read at the launch, which in a group is later.

use super::buffer::Buffer;
use super::call::{Call, Kind};
use super::elements::{self, F64, I64, PROD, U64};
use super::exchange::Collective;
use super::reduction::Reduction;
use super::{complain, group, is_950, not_null};
use crate::hccl::{Comm, NOT_SUPPORT, PARA};
use crate::machine::{MACHINE, Soc};
use crate::report::misuse;
use crate::status::Status;

/// # Safety
///
/// `length` numbers must be readable at `address`.
unsafe fn array(address: usize, length: usize) -> Vec<u64> {
    // SAFETY: the caller's condition.
    (0..length).map(|index| unsafe { (address as *const u64).add(index).read_unaligned() }).collect()
}

/// A buffer with a count and a displacement for each rank.
struct Spread {
    address: usize,
    counts: Vec<u64>,
    displacements: Vec<u64>,
}

impl Spread {
    /// # Safety
    ///
    /// Both arrays must have an entry for each rank.
    unsafe fn read(comm: &Comm, address: usize, counts: usize, displacements: usize) -> Self {
        // SAFETY: the caller's condition.
        let [counts, displacements] =
            [counts, displacements].map(|at| unsafe { array(at, comm.segment.size) });
        Self { address, counts, displacements }
    }

    fn packed(address: usize, counts: Vec<u64>) -> Self {
        let next = |end: &mut u64, count: &u64| Some(std::mem::replace(end, end.saturating_add(*count)));
        Self { address, displacements: counts.iter().scan(0, next).collect(), counts }
    }

    fn is_empty(&self) -> bool {
        self.counts.iter().all(|count| *count == 0)
    }

    fn check_counts(&self) -> Status {
        self.counts.iter().try_for_each(|count| elements::check_count(*count))
    }

    fn check_pointer(&self) -> Status {
        if self.is_empty() { Ok(()) } else { not_null(&[self.address]) }
    }

    fn buffer(&self, comm: &Comm, element: usize) -> Status<Buffer> {
        let parts = self.displacements.iter().copied().zip(self.counts.iter().copied());
        Buffer::new(comm, self.address, element, parts)
    }

    /// With one rank, some forms are a plain copy between the two pointers.
    fn lose_displacement_if_alone(&mut self) {
        if let ([(1..)], [displacement @ (1..)]) = (&self.counts[..], &mut self.displacements[..]) {
            complain(&format!("with one rank HCCL ignores the displacement, which is {displacement}"));
            *displacement = 0;
        }
    }
}

/// The checks of AllGatherV and ReduceScatterV on their arrays. Gives the call, unless there is nothing to do.
fn shares(comm: &Comm, call: Call, spread: &mut Spread, own: u64) -> Status<Option<Call>> {
    spread.check_counts()?;
    if spread.is_empty() {
        return Ok(None);
    }
    spread.check_pointer()?;
    let listed = spread.counts[comm.segment.rank];
    let differs = || format!("the count is {own}, but this rank's entry in the array is {listed}");
    require!(own == listed || is_950(), PARA, "{}", differs());
    if own != listed {
        return Err(misuse(PARA, differs()));
    }
    check_servers(comm)?;
    spread.lose_displacement_if_alone();
    let count = Some(spread.counts.iter().sum());
    Ok(Some(Call { count, ..call }.with_arrays(&[&spread.counts, &spread.displacements])))
}

/// The library refuses less than its pages rule out.
fn check_servers(comm: &Comm) -> Status {
    let servers = comm.server_sizes();
    let is_even = servers.iter().min() == servers.iter().max();
    match MACHINE.soc {
        Soc::A3 if servers.len() > 1 => {
            require!(is_even, NOT_SUPPORT, "the servers have different numbers of ranks");
            complain("the A3 supports this within one server only");
        }
        Soc::A2 if !is_even => complain("the A2 supports this only with as many ranks on each server"),
        _ => {}
    }
    Ok(())
}

/// ReduceScatterV reduces less than the other operators.
fn reduction_of_shares(comm: &Comm, data_type: u32, op: u32) -> Status<Reduction> {
    let is_reduced = match MACHINE.soc {
        // With one rank it is a ReduceScatter.
        _ if comm.segment.size == 1 => true,
        Soc::A2 => op != PROD && data_type != I64,
        Soc::A3 => op != PROD,
        Soc::Ascend950 => !matches!(data_type, U64 | F64),
    };
    elements::refuse_unless(is_reduced, data_type, op).and_then(|()| Reduction::new(data_type, op))
}

fn all_to_all(
    comm: &Comm,
    call: Call,
    mut spreads: [Spread; 2],
    mut types: [u32; 2],
) -> Status<Option<Collective>> {
    let [send, receive] = spreads.each_ref().map(|spread| spread.address);
    require!(send == 0 || send != receive, PARA, "the two buffers are the same");
    if !is_950() {
        spreads.iter().try_for_each(Spread::check_counts)?;
    }
    spreads.iter().try_for_each(Spread::check_pointer)?;
    if is_950() {
        spreads.iter().try_for_each(Spread::check_counts)?;
        if types[0] != types[1] {
            complain("the 950 ignores the type to send, and takes the one to receive for both");
            types[0] = types[1];
        }
        spreads.iter_mut().for_each(Spread::lose_displacement_if_alone);
    }
    let sizes = [elements::size(types[0])?, elements::size(types[1])?];
    let (input, output) = (spreads[0].buffer(comm, sizes[0])?, spreads[1].buffer(comm, sizes[1])?);
    Ok(Some(Collective { call: Call { data_type: Some(types[0]), ..call }, input, output, reduction: None }))
}

api! {
    fn HcclAllGatherV(
        send: usize, count: u64, receive: usize, counts: usize, displacements: usize, data_type: u32,
        handle: usize, stream: usize,
    ) {
        not_null(&[counts, displacements, handle, stream])?;
        if count > 0 {
            not_null(&[send])?;
        }
        let call = Call::new(Kind::AllGatherV, count, data_type);
        group::collective(call, handle, stream, move |comm| {
            // SAFETY: the vendor's condition on the arrays.
            let mut spread = unsafe { Spread::read(comm, receive, counts, displacements) };
            if is_950() && spread.check_pointer().map(|()| spread.is_empty())? {
                return Ok(None);
            }
            let element = elements::size_for(count, data_type)?;
            let Some(call) = shares(comm, call, &mut spread, count)? else { return Ok(None) };
            let (input, output) = (Buffer::even(comm, send, element, count, 1)?, spread.buffer(comm, element)?);
            Ok(Some(Collective { call, input, output, reduction: None }))
        })
    }

    fn HcclReduceScatterV(
        send: usize, counts: usize, displacements: usize, receive: usize, count: u64, data_type: u32, op: u32,
        handle: usize, stream: usize,
    ) {
        not_null(&[stream, counts, displacements, handle])?;
        if count > 0 {
            not_null(&[receive])?;
        }
        let call = Call { op: Some(op), ..Call::new(Kind::ReduceScatterV, count, data_type) };
        group::collective(call, handle, stream, move |comm| {
            // SAFETY: the vendor's condition on the arrays.
            let mut spread = unsafe { Spread::read(comm, send, counts, displacements) };
            if is_950() && spread.is_empty() {
                return Ok(None);
            }
            let element = elements::size_for(count, data_type)?;
            elements::check_op(data_type, op)?;
            let Some(call) = shares(comm, call, &mut spread, count)? else { return Ok(None) };
            let reduction = Some(reduction_of_shares(comm, data_type, op)?);
            let input = spread.buffer(comm, element)?.aligned(element)?;
            let output = Buffer::even(comm, receive, element, count, 1)?.aligned(element)?;
            Ok(Some(Collective { call, input, output, reduction }))
        })
    }

    fn HcclAlltoAllV(
        send: usize, send_counts: usize, send_displacements: usize, send_type: u32,
        receive: usize, receive_counts: usize, receive_displacements: usize, receive_type: u32,
        handle: usize, stream: usize,
    ) {
        not_null(&[send_counts, send_displacements, receive_counts, receive_displacements, stream, handle])?;
        let call = Call::bare(Kind::AlltoAllV);
        group::collective(call, handle, stream, move |comm| {
            // SAFETY: the vendor's condition on the arrays.
            let spreads = unsafe {[
                Spread::read(comm, send, send_counts, send_displacements),
                Spread::read(comm, receive, receive_counts, receive_displacements),
            ]};
            all_to_all(comm, call, spreads, [send_type, receive_type])
        })
    }

    fn HcclAlltoAllVC(
        send: usize, matrix: usize, send_type: u32, receive: usize, receive_type: u32, handle: usize, stream: usize,
    ) {
        not_null(&[matrix, handle, stream])?;
        let call = Call::bare(Kind::AlltoAllVC);
        group::collective(call, handle, stream, move |comm| {
            let (rank, size) = (comm.segment.rank, comm.segment.size);
            // SAFETY: the vendor's condition on the matrix.
            let matrix = unsafe { array(matrix, size * size) };
            let row = Spread::packed(send, matrix[rank * size..][..size].to_vec());
            let column = Spread::packed(receive, matrix[rank..].iter().step_by(size).copied().collect());
            all_to_all(comm, call.with_arrays(&[&matrix]), [row, column], [send_type, receive_type])
        })
    }
}
