//! Dividing a communicator's ranks among smaller ones.

use crate::call::Raw;
use crate::comm::Made;
use crate::config::{Layout, check_alike};
use crate::meeting::check_all_can;
use crate::start::Prepared;
use crate::{Comm, Config, Result};
use acl::__private::{Kept, check_not_capturing};
use acl::Stream;
use hccl_sys::HcclComm;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// HCCL splits only a communicator that was not itself split off. It asks no peer, so every split is made from that.
#[derive(Clone)]
pub struct Family {
    ancestor: Raw,
    _kept: Kept,
    /// This member's rank in the ancestor.
    rank: u32,
    /// As much of its name as leaves room for the rest of a child's.
    name: String,
}

/// What each rank tells the others.
#[derive(Clone, Copy)]
struct Wish {
    color: Option<u64>,
    key: u64,
    in_ancestor: u32,
    /// With the rank in the ancestor, it gives each group a name of its own.
    serial: u32,
    /// Zeros if the rank cannot make a communicator.
    config: [u64; 3],
}

impl Wish {
    fn pack(self) -> [u64; 8] {
        let ([a, b, c], color) = (self.config, self.color.unwrap_or(0));
        [self.color.is_some().into(), color, self.key, self.in_ancestor.into(), self.serial.into(), a, b, c]
    }

    fn unpack([has_color, color, key, in_ancestor, serial, config @ ..]: [u64; 8]) -> Self {
        Self {
            color: (has_color != 0).then_some(color),
            key,
            in_ancestor: in_ancestor as u32,
            serial: serial as u32,
            config,
        }
    }
}

/// # Splitting
impl Comm {
    /// Makes a communicator of the ranks that pass the same `color`, ordered by `key` and then by their rank here.
    ///
    /// All ranks call it, and it waits for them and for this communicator's queued work. The new one has this one's
    /// [`Config`] without the name, and can be split again. The two may be dropped in any order.
    ///
    #[cfg_attr(ascend_toolkit, doc = "```")]
    #[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
    /// # let world = hccl::World::from_env()?;
    /// # let stream = world.device()?.stream()?;
    /// # let comm = hccl::Comm::new(&world, stream.device())?;
    /// let (rank, width) = (comm.rank(), comm.size().min(2));
    /// let tensor_parallel = comm.split(rank / width, rank)?;
    /// let data_parallel = comm.split(rank % width, rank)?;
    /// assert_eq!((tensor_parallel.rank(), data_parallel.rank()), (rank % width, rank / width));
    /// # Ok::<(), hccl::Error>(())
    /// ```
    #[doc(alias = "HcclCreateSubCommConfig", alias = "new_group")]
    pub fn split(&self, color: usize, key: usize) -> Result<Self> {
        let config = Config { name: None, ..self.config.clone() };
        let (prepared, wishes) = self.gather_wishes(Some(color), key, &config)?;
        self.split_off(prepared, &wishes)
    }

    /// Like [`split`](Self::split), with a `config` that the ranks of one colour share. A rank that passes no colour
    /// is in no group, and gets `None`.
    pub fn split_with(&self, color: Option<usize>, key: usize, config: &Config) -> Result<Option<Self>> {
        let (prepared, wishes) = self.gather_wishes(color, key, config)?;
        color.map(|_| self.split_off(prepared, &wishes)).transpose()
    }

    fn gather_wishes(
        &self,
        color: Option<usize>,
        key: usize,
        config: &Config,
    ) -> Result<(Prepared, Vec<Wish>)> {
        static SERIAL: AtomicU32 = AtomicU32::new(0);
        check_not_capturing("a split").map_err(|error| self.label(error))?;
        self.watch.check()?;
        let prepared = Prepared::new(config, self.device());
        let mine = Wish {
            color: color.map(|color| color as u64),
            key: key as u64,
            in_ancestor: self.family.as_ref().map_or(self.rank() as u32, |family| family.rank),
            serial: SERIAL.fetch_add(1, Relaxed),
            config: Prepared::summary(&prepared),
        };
        let stream = self.device().stream().inspect_err(|error| self.watch.note_missed(error))?;
        let all = self.tell_all("a split", mine.pack(), &stream);
        let (prepared, wishes) = (prepared?, Vec::from_iter(all?.into_iter().map(Wish::unpack)));
        check_all_can(wishes.iter().map(|wish| wish.config)).map_err(|error| self.label(error))?;
        Ok((prepared, wishes))
    }

    fn split_off(&self, prepared: Prepared, wishes: &[Wish]) -> Result<Self> {
        let mine = wishes[self.rank()];
        let mut members =
            Vec::from_iter(wishes.iter().enumerate().filter(|(_, wish)| wish.color == mine.color));
        check_alike(members.iter().map(|(rank, wish)| (*rank, wish.config)))
            .map_err(|error| self.label(error))?;
        members.sort_by_key(|(rank, wish)| (wish.key, *rank));
        let rank = members.partition_point(|(rank, wish)| (wish.key, *rank) < (mine.key, self.rank()));
        let (size, leader) = (members.len(), members[0].1);
        // The vendor reserves 0xFFFFFFFF, which is below every id.
        let id = (u64::from(leader.in_ancestor) + 1) << 32 | u64::from(leader.serial);
        let mut ranks = Vec::from_iter(members.iter().map(|(_, wish)| wish.in_ancestor));

        let family = self.family.clone().map_or_else(|| self.found_family(), Ok)?;
        let name = format!("{}_sub_{id}", family.name);
        let theirs = family.clone();
        let init = move |layout: &mut Layout, raw: &mut HcclComm| {
            layout.name_if_unset(name)?;
            let (Family { ancestor, .. }, ranks) = (&mut { theirs }, ranks.as_mut_ptr());
            // SAFETY: the family keeps the ancestor alive, there are `size` ranks, and the pointers are valid.
            unsafe {
                call!(HcclCreateSubCommConfig(
                    &mut ancestor.0,
                    size as u32,
                    ranks,
                    id,
                    rank as u32,
                    layout.as_raw(),
                    raw
                ))
            }
        };
        let made = |raw| Made { raw, rank, size, is_owned: true, family: Some(family) };
        prepared.make(self.device(), made, init).map_err(|error| self.label(error))
    }

    fn found_family(&self) -> Result<Family> {
        let whole = self.name()?;
        let name = whole.char_indices().take_while(|(at, _)| *at < 96).map(|(_, letter)| letter).collect();
        Ok(Family { ancestor: self.raw, _kept: self.keep(), rank: self.rank() as u32, name })
    }

    /// Gives every rank's words, once all the earlier work of the communicator is done.
    pub(crate) fn tell_all<const N: usize>(
        &self,
        what: &str,
        mine: [u64; N],
        stream: &Stream,
    ) -> Result<Vec<[u64; N]>> {
        let gather = || {
            let mut all = stream.zeros(N * self.size())?;
            self.all_gather(&stream.upload(&mine)?, &mut all, stream)?;
            stream.download(&all)
        };
        let all = gather().map_err(|error| error.prefixed(format_args!("{what} could not reach all ranks")));
        let all = all.inspect_err(|error| self.watch.note_missed(error))?.as_chunks().0.to_vec();
        if all[self.rank()] == mine {
            return Ok(all);
        }
        let problem = "the ranks disagree: some make another call, and this one got data that is not its own";
        Err(self.fail(crate::Error::new(crate::ErrorKind::Communication, problem)))
    }
}
