//! Acquiring Threads.

use super::thread::{Thread, runtime};
use super::{Engine, refuse_legacy};
use crate::hccl::{Comm, PARA, PTR, RUNTIME, UNAVAIL, find, is_950, pointer};
use crate::machine::MACHINE;
use crate::report::misuse;
use crate::status::{Out, Status};
use crate::{lock, stream};
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

#[derive(Default)]
pub struct Threads {
    made: Vec<(Engine, Arc<Thread>)>,
    /// On the program's streams. These count towards no quota.
    wrapped: Vec<Arc<Thread>>,
}

impl Threads {
    pub fn end(self) {
        let all = || self.made.iter().map(|(_, thread)| thread).chain(&self.wrapped);
        all().for_each(|thread| thread.check_idle());
        all().for_each(|thread| thread.end());
    }

    fn acquire(&mut self, comm: &Comm, engine: Engine, count: usize, notifies: u32) -> Status<Vec<usize>> {
        let is_shared = |(its, _): &&(Engine, _)| *its == engine && is_950() && MACHINE.release >= 901;
        let mut threads: Vec<_> =
            self.made.iter().filter(is_shared).take(count).map(|it| it.1.clone()).collect();
        let (most_threads, most_notifies) = if MACHINE.release < 901 { (40, 64) } else { (200, 65536) };
        let new = count - threads.len();
        require!(
            self.made.len() + new <= most_threads,
            UNAVAIL,
            "a communicator has at most {most_threads} Threads"
        );
        let used: usize = self.made.iter().map(|(_, thread)| thread.notifies() as usize).sum();
        let added: usize =
            threads.iter().map(|thread| notifies.saturating_sub(thread.notifies()) as usize).sum();
        let needed = used + added + new * notifies as usize;
        require!(
            needed <= most_notifies,
            UNAVAIL,
            "a communicator's Threads have at most {most_notifies} notifies"
        );
        threads.iter().try_for_each(|thread| thread.top_up(notifies))?;
        for _ in 0..new {
            let thread = Thread::create(engine, notifies, Some(&comm.name))?;
            self.made.push((engine, thread.clone()));
            threads.push(thread);
        }
        Ok(threads.iter().map(|thread| thread.handle).collect())
    }

    fn wrap(&mut self, comm: &Comm, engine: Engine, stream: usize, notifies: u32) -> Status<usize> {
        let known = self.wrapped.iter().find(|thread| thread.stream.handle == stream);
        if let Some(thread) = known.filter(|_| MACHINE.release >= 900) {
            thread.top_up(if MACHINE.release < 901 { 0 } else { notifies })?;
            return Ok(thread.handle);
        }
        require!(
            matches!(engine, Engine::Cpu | Engine::CpuTs | Engine::Ccu),
            PARA,
            "{engine:?} takes no stream"
        );
        let stream = stream::any(stream).map_err(runtime)?;
        if stream.device != comm.device {
            return Err(misuse(RUNTIME, format!("the stream is not of device {}", comm.device)));
        }
        let thread = Thread::on(stream, notifies, Some(&comm.name))?;
        // 8.5 makes a second one for a stream, and frees it at once.
        if known.is_some() {
            thread.end()
        } else {
            self.wrapped.push(thread.clone())
        }
        Ok(thread.handle)
    }
}

api! {
    fn HcclThreadAcquire(handle: usize, engine: i32, count: u32, notifies: u32, places: *mut usize) {
        let comm = find(handle)?;
        require!(!places.is_null(), PTR, "a pointer is null");
        let (engine, is_new) = (Engine::new(engine)?, MACHINE.release >= 902);
        require!(count > 0, PARA, "the count is 0");
        require!(notifies < 65536 || !is_new, PARA, "a Thread has fewer than 65536 notifies");
        require!(engine != Engine::Aiv && (engine != Engine::Ccu || !is_new), PARA, "{engine:?} has no Threads");
        refuse_legacy()?;
        let engine = match engine {
            Engine::Cpu if is_new => Engine::CpuTs,
            Engine::AiCpu if is_new => Engine::AiCpuTs,
            other => other,
        };
        let handles = lock(&comm.resources.threads).acquire(&comm, engine, count as usize, notifies)?;
        comm.resources.is_on_ai_cpu.fetch_or(engine.is_ai_cpu(), SeqCst);
        // SAFETY: the interface takes an array of that many.
        unsafe { places.copy_from(handles.as_ptr(), handles.len()) };
        Ok(())
    }

    fn HcclThreadAcquireWithStream(handle: usize, engine: i32, stream: usize, notifies: u32, place: Out<usize>) {
        let (comm, place) = (find(handle)?, pointer(place)?);
        require!(stream != 0, PTR, "the stream is null");
        let engine = Engine::new(engine)?;
        refuse_legacy()?;
        place.write(lock(&comm.resources.threads).wrap(&comm, engine, stream, notifies)?);
        Ok(())
    }
}
