//! The requests that have a count for each rank.

use super::{Made, Requests, Side};
use crate::call::{Operator, Raw};
use crate::{Error, ErrorKind, Movable, Op, Parts, Reducible, Result};
use acl::Chip;

/// The parts of a buffer as the vendor is told them.
struct Fitted {
    parts: Parts,
    /// The length of this rank's.
    own: usize,
    /// The elements before the address that is passed.
    skipped: usize,
}

impl Fitted {
    /// An empty slice may have the other buffer's address, which HCCL refuses, so it gets null.
    fn address<T>(&self, buffer: &Side<'_, T>) -> Raw {
        let start = buffer.0.as_raw().wrapping_byte_add(self.skipped * size_of::<T>());
        if self.parts.are_all_empty() { Raw::NULL } else { Raw(start) }
    }
}

impl<T> Side<'_, T> {
    fn address(&self) -> Raw {
        if self.1 == 0 { Raw::NULL } else { Raw(self.0.as_raw()) }
    }
}

impl Requests<'_> {
    pub fn all_to_all_v<'a, T: Movable>(
        self,
        input: Side<'a, T>,
        sent: &Parts,
        output: Side<'a, T>,
        received: &Parts,
    ) -> Made<'a> {
        let name = "all_to_all_v";
        let (sent, received) =
            (self.fit(name, sent, ("input", input.1))?, self.fit(name, received, ("output", output.1))?);
        if sent.own != received.own {
            let problem = format!(
                "{name} sends {} elements to this rank itself, and receives {}",
                sent.own, received.own
            );
            return Err(self.0.invalid(problem));
        }
        let addresses = [sent.address(&input), received.address(&output)];
        self.make_at(Operator::AllToAllV(sent.parts, received.parts), 0, [input, output], addresses)
    }

    pub fn all_to_all_vc<'a, T: Movable>(
        self,
        input: Side<'a, T>,
        output: Side<'a, T>,
        counts: &[usize],
    ) -> Made<'a> {
        let (name, rank, size) = ("all_to_all_vc", self.0.rank(), self.0.size());
        if counts.len() != size * size {
            return Err(self
                .0
                .invalid(format!("{name} needs {size} x {size} counts, and was given {}", counts.len())));
        }
        counts.iter().try_for_each(|count| self.limit(name, *count as u64))?;
        let sent = self.fit(name, &Parts::packed(&counts[rank * size..][..size]), ("input", input.1))?;
        let received =
            self.fit(name, &Parts::packed(counts[rank..].iter().step_by(size)), ("output", output.1))?;
        let (matrix, addresses) = (
            Parts::at(counts.iter().map(|count| 0..*count)),
            [sent.address(&input), received.address(&output)],
        );
        self.make_at(Operator::AllToAllVc(matrix), 0, [input, output], addresses)
    }

    pub fn all_gather_v<'a, T: Movable>(
        self,
        input: Side<'a, T>,
        output: Side<'a, T>,
        parts: &Parts,
    ) -> Made<'a> {
        let whole = self.fit_share("all_gather_v", parts, ("output", output.1), ("input", input.1))?;
        let addresses = [input.address(), whole.address(&output)];
        self.make_at(Operator::AllGatherV(whole.parts), whole.own, [input, output], addresses)
    }

    pub fn reduce_scatter_v<'a, T: Reducible>(
        self,
        input: Side<'a, T>,
        parts: &Parts,
        output: Side<'a, T>,
        op: Op,
    ) -> Made<'a> {
        let whole = self.fit_share("reduce_scatter_v", parts, ("input", input.1), ("output", output.1))?;
        let addresses = [whole.address(&input), output.address()];
        self.make_at(Operator::ReduceScatterV(whole.parts, op), whole.own, [input, output], addresses)
    }

    fn make_at<'a, T: Movable>(
        self,
        operator: Operator,
        count: usize,
        [input, output]: [Side<'a, T>; 2],
        addresses: [Raw; 2],
    ) -> Made<'a> {
        let mut request = self.make(operator, count, Some(input), Some(output))?;
        [request.call.from, request.call.to] = addresses;
        Ok(request)
    }

    fn fit(self, name: &str, parts: &Parts, (side, len): (&str, usize)) -> Result<Fitted> {
        if let Some(problem) = parts.problem(side, len, self.0.size(), side == "output") {
            return Err(self.0.invalid(format!("{name} {problem}")));
        }
        parts.counts().iter().try_for_each(|count| self.limit(name, *count))?;
        let (own, start) = (parts.counts()[self.0.rank()] as usize, parts.starts()[0] as usize);
        // With one rank HCCL ignores the displacement.
        Ok(match self.0.size() {
            1 if start > 0 => Fitted { parts: Parts::packed([own]), own, skipped: start },
            _ => Fitted { parts: parts.clone(), own, skipped: 0 },
        })
    }

    /// For the two forms where one buffer is the whole and the other is this rank's part.
    fn fit_share(
        self,
        name: &str,
        parts: &Parts,
        whole: (&str, usize),
        (part, len): (&str, usize),
    ) -> Result<Fitted> {
        let fitted = self.fit(name, parts, whole)?;
        if fitted.own != len {
            return Err(self.0.invalid(format!(
                "{name} needs an {part} as long as this rank's part: that has {} elements and the {part} {len}",
                fitted.own
            )));
        }
        self.check_servers(name).map(|()| fitted)
    }

    /// HCCL's manual has these limits, and HCCL does not check them.
    fn check_servers(self, name: &str) -> Result<()> {
        let Some(chip @ (Chip::A2 | Chip::A3)) = self.0.chip else { return Ok(()) };
        let servers = self.0.server_sizes()?;
        let limit = match chip {
            Chip::A3 if servers.len() > 1 => "within one server",
            _ if servers.iter().min() != servers.iter().max() => "on servers with equally many ranks",
            _ => return Ok(()),
        };
        let problem = format!(
            "{chip} has {name} only {limit}, and these ranks are on {}; use all_to_all_v",
            servers.len()
        );
        Err(self.0.label(Error::new(ErrorKind::Unsupported, problem)))
    }
}
