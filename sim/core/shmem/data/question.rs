//! A wait or a test. A kernel makes it, so every pointer is to device memory, the result's too.

use super::signal::{self, meets};
use super::{Launcher, complain, fault, operand};
use crate::memory::{self, Region};
use crate::order::{Step, Use};
use crate::shmem::{self, MASTER, State};
use crate::status::Status;
use crate::stream::Work;
use Answer::{All, Any, Nothing, Several};
use std::cmp::Ordering;
use std::sync::Arc;

/// An element's bytes, followed by zeros.
pub(super) type Bytes = [u8; 8];

#[derive(Clone, Copy)]
pub(super) struct Element {
    pub width: usize,
    pub compare: fn(Bytes, Bytes) -> Option<Ordering>,
    pub show: fn(Bytes) -> String,
}

impl Element {
    /// # Safety
    ///
    /// `first` must be aligned, and start more than `index` elements that are mapped.
    unsafe fn load(self, first: *mut u8, index: usize) -> Bytes {
        // SAFETY: the caller's condition. One load takes it whole, while a peer may be storing it.
        unsafe {
            let place = first.add(index * self.width);
            match self.width {
                1 => padded(&[place.read_volatile()]),
                2 => padded(&place.cast::<u16>().read_volatile().to_ne_bytes()),
                4 => padded(&place.cast::<u32>().read_volatile().to_ne_bytes()),
                _ => place.cast::<u64>().read_volatile().to_ne_bytes(),
            }
        }
    }
}

fn padded(bytes: &[u8]) -> Bytes {
    std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0))
}

macro_rules! element {
    ($ty:ty) => {
        Element {
            width: size_of::<$ty>(),
            compare: |left, right| {
                let value = |bytes: Bytes| <$ty>::from_ne_bytes(std::array::from_fn(|index| bytes[index]));
                value(left).partial_cmp(&value(right))
            },
            show: |bytes| <$ty>::from_ne_bytes(std::array::from_fn(|index| bytes[index])).to_string(),
        }
    };
}

pub(super) use element;

pub(super) const INT32: Element = element!(i32);

#[derive(Clone, Copy)]
enum Against {
    One(Bytes),
    /// The address of a value for each word.
    Each(usize),
}

/// What is asked of the words, with the addresses that the answer goes to.
#[derive(Clone, Copy)]
pub(super) enum Answer {
    /// That all meet the condition.
    Nothing,
    /// Whether all do, as an `int`.
    All(usize),
    /// The index of the first that does.
    Any(usize),
    /// How many do, and their indices.
    Several(usize, usize),
}

impl Answer {
    /// Its address, and the bytes that say "none".
    fn place(self) -> Option<(usize, &'static [u8])> {
        match self {
            Nothing => None,
            All(address) => Some((address, &[0; 4])),
            Any(address) => Some((address, &[0xFF; 8])),
            Several(address, _) => Some((address, &[0; 8])),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Question {
    element: Element,
    words: usize,
    count: usize,
    /// Null, or an `int` for each word. Words whose entry is not 0 are left out.
    mask: usize,
    cmp: i32,
    against: Against,
}

/// The memory that a question reads.
struct Inputs {
    words: Region,
    mask: Option<Region>,
    values: Option<Region>,
}

impl Question {
    pub fn single(element: Element, word: usize, cmp: i32, value: &[u8]) -> Self {
        Self::uniform(element, word, 1, 0, cmp, value)
    }

    pub fn uniform(
        element: Element,
        words: usize,
        count: usize,
        mask: usize,
        cmp: i32,
        value: &[u8],
    ) -> Self {
        Self { element, words, count, mask, cmp, against: Against::One(padded(value)) }
    }

    pub fn vector(
        element: Element,
        words: usize,
        count: usize,
        mask: usize,
        cmp: i32,
        values: usize,
    ) -> Self {
        Self { element, words, count, mask, cmp, against: Against::Each(values) }
    }

    fn has_bad_cmp(self) -> bool {
        let is_bad = meets(self.cmp, None).is_none();
        if is_bad {
            complain(format_args!("the comparison {} does not exist, so nothing is waited for", self.cmp));
        }
        is_bad
    }

    fn inputs(self, state: &State) -> Result<Inputs, String> {
        let array = |role, address, width: usize| {
            operand::aligned(role, address, width)?;
            operand::local(state, role, address, self.count.saturating_mul(width))
        };
        let words = array("the word to watch", self.words, self.element.width)?;
        if state.locate(self.words).is_none() {
            complain(format_args!("the word to watch, {:#x}, is not in a symmetric heap", self.words));
        }
        let mask = (self.mask != 0).then(|| array("`status`", self.mask, 4)).transpose()?;
        let values = match self.against {
            Against::One(_) => None,
            Against::Each(address) => Some(array("`cmp_values`", address, self.element.width)?),
        };
        Ok(Inputs { words, mask, values })
    }

    /// Each word that takes part: its index, and the value to compare it with.
    fn terms(self, inputs: &Inputs, step: &Step) -> Status<Vec<(usize, Bytes)>> {
        let read = |region: &Option<Region>| region.as_ref().map(|it| it.access(step, Use::Read)).transpose();
        let (mask, values) = (read(&inputs.mask)?, read(&inputs.values)?);
        // SAFETY: the region has `count` aligned entries.
        let takes_part =
            |index: &usize| mask.is_none_or(|mask| unsafe { INT32.load(mask, *index) } == [0; 8]);
        let value = |index| match self.against {
            Against::One(value) => value,
            // SAFETY: as above.
            Against::Each(_) => values.map_or([0; 8], |values| unsafe { self.element.load(values, index) }),
        };
        Ok((0..self.count).filter(takes_part).map(|index| (index, value(index))).collect())
    }

    /// The indices of the words that meet the condition, and whether that is all of them.
    fn look(
        self,
        step: &mut Step,
        inputs: &Inputs,
        answer: Answer,
        waits: bool,
    ) -> Status<(Vec<usize>, bool)> {
        let Element { width, compare, show } = self.element;
        let terms = self.terms(inputs, step)?;
        let met = |first, terms: &[(usize, Bytes)]| -> Vec<usize> {
            let is_met = |(index, value): &&(usize, Bytes)| {
                // SAFETY: `first` starts the region, which has `count` aligned words.
                meets(self.cmp, compare(unsafe { self.element.load(first, *index) }, *value)) == Some(true)
            };
            terms.iter().filter(is_met).map(|term| term.0).collect()
        };
        let first = inputs.words.access(step, Use::Hold)?;
        let mut found = if waits { Vec::new() } else { met(first, &terms) };
        // A wait for all takes one word after another, so they need not hold at the same time.
        let together = if matches!(answer, Nothing) { 1 } else { terms.len().max(1) };
        for group in terms.chunks(together).filter(|_| waits) {
            let some = |first| Some(met(first, group)).filter(|found| !found.is_empty());
            let (index, wanted) = group[0];
            // SAFETY: as above.
            let seen = |first| unsafe { self.element.load(first, index) };
            let what = |first| {
                signal::describe(&inputs.words, index * width, self.cmp, [wanted, seen(first)].map(show))
            };
            found.extend(signal::sleep_until(step, &inputs.words, index * width, what, some)?);
        }
        found.iter().for_each(|index| signal::acquire(step, &inputs.words, index * width));
        let is_all = found.len() == terms.len();
        Ok((found, is_all))
    }

    fn kernel(self, state: Arc<State>, answer: Answer, waits: bool) -> Result<impl Work, String> {
        let inputs = (self.count > 0).then(|| self.inputs(&state)).transpose()?;
        let result =
            answer.place().map(|(place, none)| operand::local(&state, "`res_out`", place, none.len()));
        let result = result.transpose()?;
        Ok(move |step: &mut Step| {
            let (found, is_all) = match &inputs {
                Some(inputs) => self.look(step, inputs, answer, waits)?,
                None => (Vec::new(), true),
            };
            let Some(result) = &result else { return Ok(()) };
            match answer {
                Any(_) => write(step, result, &found.first().unwrap_or(&usize::MAX).to_ne_bytes()),
                Several(_, indices) => {
                    let bytes: Vec<_> = found.iter().flat_map(|index| index.to_ne_bytes()).collect();
                    if !bytes.is_empty() {
                        let indices = operand::local(&state, "`indices`", indices, bytes.len());
                        write(step, &indices.map_err(|text| fault(step, text))?, &bytes)?;
                    }
                    write(step, result, &found.len().to_ne_bytes())
                }
                _ => write(step, result, &i32::from(is_all).to_ne_bytes()),
            }
        })
    }

    /// # Safety
    ///
    /// The answer's address must be null, simulated memory, or the host's own and writable.
    pub unsafe fn ask(self, answer: Answer, waits: bool) -> Status {
        if self.has_bad_cmp() {
            match answer.place() {
                Some((address, _)) if address == 0 || is_beyond_host(address) => complain(format_args!(
                    "the host then stores to `res_out`, {address:#x}, and the real call crashes"
                )),
                // SAFETY: the caller's condition.
                Some((address, none)) => unsafe { (address as *mut u8).copy_from(none.as_ptr(), none.len()) },
                None => {}
            }
            return Ok(());
        }
        let on = Launcher::library()?;
        on.launch(self.kernel(on.state.clone(), answer, waits)).and(on.synchronize())
    }

    /// The same for the three calls that master lets do nothing with a null result.
    ///
    /// # Safety
    ///
    /// As for [`Self::ask`].
    pub unsafe fn ask_unless_null(self, answer: Answer, waits: bool) -> Status {
        if shmem::release() == MASTER && matches!(answer.place(), Some((0, _))) {
            return Ok(());
        }
        // SAFETY: the caller's condition.
        unsafe { self.ask(answer, waits) }
    }

    pub fn wait(self) -> Status {
        // SAFETY: there is no answer.
        unsafe { self.ask(Nothing, true) }
    }

    /// Here a bad comparison reaches the kernel, which then ends at once.
    pub fn wait_on(self, on: Launcher) -> Status {
        let count = if self.has_bad_cmp() { 0 } else { self.count };
        on.launch(Self { count, ..self }.kernel(on.state.clone(), Nothing, true))
    }
}

fn is_beyond_host(address: usize) -> bool {
    memory::block_at(address).is_some_and(|block| block.device.is_some() || block.is_freed())
}

fn write(step: &Step, region: &Region, bytes: &[u8]) -> Status {
    assert_eq!(region.length, bytes.len());
    let place = region.access(step, Use::Write)?;
    // SAFETY: the region has this length, and keeps its bytes mapped.
    unsafe { place.copy_from(bytes.as_ptr(), bytes.len()) };
    Ok(())
}
