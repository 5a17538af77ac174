//! Checks an operator's arguments. The vendor is passed no length, so all the rules about them are here.

mod variable;

use crate::call::{Call, Operator, Raw, Shape};
use crate::{Comm, Error, ErrorKind, Movable, Op, Reducible, Result};
use acl::{Chip, DeviceRead, DeviceWrite, Use};
use std::mem::ManuallyDrop;

const MOST_ELEMENTS: u64 = 0x7_FFFF_FFFF;

/// A call whose addresses have all that it needs, within the memory that it declares.
pub struct Request<'a> {
    pub call: Call,
    pub input: Option<Use<'a>>,
    pub output: Option<Use<'a>>,
}

/// A buffer and its length.
pub struct Side<'a, T>(Use<'a>, usize, std::marker::PhantomData<T>);

#[inline]
pub fn read<T: Movable>(buffer: &impl DeviceRead<T>) -> Side<'_, T> {
    Side(Use::read(buffer), buffer.as_slice().len(), Default::default())
}

#[inline]
pub fn write<T: Movable>(buffer: &mut impl DeviceWrite<T>) -> Side<'_, T> {
    let len = buffer.as_slice().len();
    Side(Use::write(buffer), len, Default::default())
}

/// Makes the requests of a communicator. Each `output` and `data` comes from [`write`], and no `input` means in place.
#[derive(Clone, Copy)]
pub struct Requests<'c>(pub &'c Comm);

type Made<'a> = Result<Request<'a>>;

impl Requests<'_> {
    #[inline(always)]
    pub fn all_reduce<'a, T: Reducible>(
        self,
        input: Option<Side<'a, T>>,
        output: Side<'a, T>,
        op: Op,
    ) -> Made<'a> {
        let count = self.equal("all_reduce", input.as_ref(), &output)?;
        self.keeping_input(self.make(Operator::AllReduce(op), count, input, Some(output))?)
    }

    #[inline(always)]
    pub fn reduce<'a, T: Reducible>(
        self,
        input: Option<Side<'a, T>>,
        output: Side<'a, T>,
        op: Op,
        root: usize,
    ) -> Made<'a> {
        let count = self.equal("reduce", input.as_ref(), &output)?;
        self.make(Operator::Reduce(op, self.member("reduce", root)?), count, input, Some(output))
    }

    #[inline(always)]
    pub fn broadcast<T: Movable>(self, data: Side<'_, T>, root: usize) -> Made<'_> {
        self.make(Operator::Broadcast(self.member("broadcast", root)?), data.1, None, Some(data))
    }

    #[inline(always)]
    pub fn all_gather<'a, T: Movable>(self, input: Option<Side<'a, T>>, output: Side<'a, T>) -> Made<'a> {
        let count =
            self.share("all_gather", ("output", output.1), input.as_ref().map(|input| ("input", input.1)))?;
        let mut request = self.make(Operator::AllGather, count, input, Some(output))?;
        if request.input.is_none() {
            request.call.from = self.own_share(&request.call);
        }
        Ok(request)
    }

    #[inline(always)]
    pub fn reduce_scatter<'a, T: Reducible>(
        self,
        input: Option<Side<'a, T>>,
        output: Side<'a, T>,
        op: Op,
    ) -> Made<'a> {
        self.keeping_input(self.divided(Operator::ReduceScatter(op), input, output)?)
    }

    #[inline]
    pub fn scatter<'a, T: Movable>(
        self,
        input: Option<Side<'a, T>>,
        output: Side<'a, T>,
        root: usize,
    ) -> Made<'a> {
        let operator = Operator::Scatter(self.member("scatter", root)?);
        if root == self.0.rank() {
            return self.divided(operator, input, output);
        }
        let mut request = match input {
            Some(_) => self.make(operator, output.1, None, Some(output)),
            None => self.divided(operator, None, output),
        }?;
        request.call.from = Raw::NULL;
        Ok(request)
    }

    #[inline(always)]
    pub fn all_to_all<'a, T: Movable>(self, input: Side<'a, T>, output: Side<'a, T>) -> Made<'a> {
        let count =
            self.share("all_to_all", ("input", self.equal("all_to_all", Some(&input), &output)?), None)?;
        self.make(Operator::AllToAll, count, Some(input), Some(output))
    }

    /// The peer may be this rank, which only a batch allows.
    #[inline(always)]
    pub fn send<T: Movable>(self, input: Side<'_, T>, to: usize) -> Made<'_> {
        self.make(Operator::Send(self.member("send", to)?), input.1, Some(input), None)
    }

    #[inline(always)]
    pub fn recv<T: Movable>(self, output: Side<'_, T>, from: usize) -> Made<'_> {
        self.make(Operator::Recv(self.member("recv", from)?), output.1, None, Some(output))
    }

    pub fn barrier(self) -> Made<'static> {
        self.make::<u8>(Operator::Barrier, 0, None, None)
    }

    /// For an operator that gives each rank its share of `input`.
    #[inline(always)]
    fn divided<'a, T: Movable>(
        self,
        operator: Operator,
        input: Option<Side<'a, T>>,
        output: Side<'a, T>,
    ) -> Made<'a> {
        let count = match &input {
            Some(input) => self.share(operator.name(), ("input", input.1), Some(("output", output.1))),
            None => self.share(operator.name(), ("buffer", output.1), None),
        }?;
        let mut request = self.make(operator, count, input, Some(output))?;
        if request.input.is_none() {
            request.call.to = self.own_share(&request.call);
        }
        Ok(request)
    }

    #[inline(always)]
    fn make<'a, T: Movable>(
        self,
        operator: Operator,
        count: usize,
        input: Option<Side<'a, T>>,
        output: Option<Side<'a, T>>,
    ) -> Made<'a> {
        // As in `submit`.
        let shape = ManuallyDrop::new(Shape { operator, element: T::ELEMENT, count: count as u64 });
        let checked = self.check(&shape);
        let shape = ManuallyDrop::into_inner(shape);
        if let Err(error) = checked {
            drop(shape);
            return Err(error);
        }
        let (input, output) = (input.map(|side| side.0), output.map(|side| side.0));
        let to = output.as_ref().map_or(Raw::NULL, |output| Raw(output.as_raw()));
        let from = input.as_ref().map_or(to, |input| Raw(input.as_raw()));
        Ok(Request { call: Call { shape, from, to }, input, output })
    }

    #[inline(always)]
    fn check(self, shape: &Shape) -> Result<()> {
        // For a chip that we do not know, HCCL decides.
        if let Some(chip) = self.0.chip
            && !shape.is_supported_on(chip)
        {
            return Err(self.unsupported(
                shape.element.name,
                shape.operator.name(),
                shape.operator.op(),
                chip,
            ));
        }
        self.limit(shape.operator.name(), shape.count)
    }

    /// Between two windows HCCL reduces in the input, which is only borrowed for reading.
    #[inline(always)]
    fn keeping_input(self, request: Request<'_>) -> Made<'_> {
        // As in `submit`.
        let request = ManuallyDrop::new(request);
        let Call { shape, from, to } = &request.call;
        let is_safe = request.input.is_none() || !self.0.windows.hold_both(*from, *to) || shape.is_empty();
        let (name, request) = (shape.operator.name(), ManuallyDrop::into_inner(request));
        if is_safe {
            return Ok(request);
        }
        drop(request);
        Err(self.overwrites(name))
    }

    #[cold]
    fn overwrites(self, name: &str) -> Error {
        self.0.invalid(format!(
            "{name} from a window into a window may overwrite its input; use {name}_in_place"
        ))
    }

    #[inline]
    fn own_share(self, call: &Call) -> Raw {
        Raw(call.to.0.wrapping_byte_add(self.0.rank() * call.shape.count as usize * call.shape.element.size))
    }

    #[inline(always)]
    fn limit(self, name: &str, count: u64) -> Result<()> {
        if count <= MOST_ELEMENTS {
            return Ok(());
        }
        Err(self.too_many(name, count))
    }

    #[cold]
    fn too_many(self, name: &str, count: u64) -> Error {
        self.0.invalid(format!("{name} takes at most {MOST_ELEMENTS} elements, not {count}"))
    }

    #[inline]
    fn member(self, name: &str, rank: usize) -> Result<u32> {
        if rank < self.0.size() {
            return Ok(rank as u32);
        }
        Err(self
            .0
            .invalid(format!("{name} was given rank {rank}, and the ranks are 0 to {}", self.0.size() - 1)))
    }

    #[inline(always)]
    fn equal<T>(self, name: &str, input: Option<&Side<'_, T>>, output: &Side<'_, T>) -> Result<usize> {
        match input {
            Some(&Side(_, count, _)) if count != output.1 => Err(self.unequal(name, count, output.1)),
            _ => Ok(output.1),
        }
    }

    #[cold]
    fn unequal(self, name: &str, input: usize, output: usize) -> Error {
        self.0.invalid(format!(
            "{name} needs equal lengths: the input has {input} elements and the output {output}"
        ))
    }

    /// One rank's share of the whole, which the part must equal if there is one.
    #[inline]
    fn share(self, name: &str, (whole, total): (&str, usize), part: Option<(&str, usize)>) -> Result<usize> {
        let size = self.0.size();
        match part {
            Some((part, count)) if count.checked_mul(size) != Some(total) => Err(self.0.invalid(format!(
                "{name} needs an {whole} {size} times as long as the {part}, one share for each rank: the {part} has \
                 {count} elements and the {whole} {total}"
            ))),
            Some((_, count)) => Ok(count),
            None if total.is_multiple_of(size) => Ok(total / size),
            None => Err(self.0.invalid(format!("{name} cannot divide {total} elements equally among {size} ranks"))),
        }
    }

    #[cold]
    fn unsupported(self, element: &str, name: &str, op: Option<Op>, chip: Chip) -> Error {
        let problem = match op {
            Some(op) => format!("{chip} cannot reduce {element} with {op:?} in {name}"),
            None => format!("{chip} cannot move {element} in {name}; cast it to u8"),
        };
        self.0.label(Error::new(ErrorKind::Unsupported, problem))
    }
}
