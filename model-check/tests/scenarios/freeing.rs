//! Nothing is freed, destroyed or reused while work may use it, and all of it is in the end.

use crate::{streams, together};
use checked_acl::{Device, Result};
use model::explore;
use model::sync::thread;

#[test]
fn a_dropped_buffer_is_freed_only_after_all_its_streams() {
    explore(|| -> Result<()> {
        let [a, b] = streams()?;
        a.device().set_cache_limit(Some(0))?;
        together([
            &mut || (0..2).try_for_each(|_| b.duplicate(&a.zeros::<u8>(8)?).map(drop)),
            &mut || (0..2).try_for_each(|_| b.synchronize()),
            &mut || (0..3).try_for_each(|_| a.device().trim_cache()),
        ]);
        Ok(())
    });
}

#[test]
fn a_cached_block_is_reused_only_after_its_work() {
    explore(|| -> Result<()> {
        let [a, b] = streams()?;
        together([
            &mut || (0..2).try_for_each(|_| b.duplicate(&a.zeros::<u8>(8)?).map(drop)),
            &mut || (0..2).try_for_each(|_| b.upload(&[1u8; 8]).and_then(|_| b.zeros::<u8>(8)).map(drop)),
            &mut || a.synchronize().and_then(|()| a.device().trim_cache()),
        ]);
        Ok(())
    });
}

#[test]
fn staging_outlasts_its_copy() {
    explore(|| -> Result<()> {
        let [a, b] = streams()?;
        let (mut x, mut y) = (a.zeros::<u8>(8)?, b.zeros::<u8>(8)?);
        together([
            &mut || [&b, &a].iter().try_for_each(|stream| stream.upload_into(&[1; 8], &mut x)),
            &mut || [&a, &b].iter().try_for_each(|stream| stream.upload_into(&[2; 8], &mut y)),
            &mut || a.synchronize().and_then(|()| b.synchronize()),
        ]);
        Ok(())
    });
}

#[test]
fn a_stream_is_dropped_while_others_wait_for_it() {
    explore(|| -> Result<()> {
        let [a, b] = streams()?;
        let (mut x, event) = (a.zeros::<u8>(8)?, a.record()?);
        a.fill(&mut x, 1)?;
        let mut a = Some(a);
        together([
            &mut || a.take().map_or(Ok(()), |a| a.is_idle().map(drop)),
            &mut || b.download(&x).map(drop),
            &mut || event.synchronize().and_then(|()| b.device().synchronize()),
        ]);
        Ok(())
    });
}

#[test]
fn a_device_closes_while_another_waits_for_it() {
    explore(|| -> Result<()> {
        let (a, b) = (Device::new(0)?.stream()?, Device::new(1)?.stream()?);
        let mut host = b.device().pinned::<u8>(8)?;
        a.copy(&a.zeros(8)?, &mut host)?;
        thread::spawn(move || drop(a));
        b.copy(&b.zeros(8)?, &mut host)?;
        model::host_access(host.write()?, true);
        Ok(())
    });
}

#[test]
fn a_device_opens_while_it_closes() {
    explore(|| -> Result<()> {
        let work = || Device::new(0)?.stream()?.zeros::<u8>(8).map(drop);
        together([&mut { work }, &mut { work }]);
        Ok(())
    });
}

#[test]
fn a_callback_drops_the_last_handles() {
    explore(|| -> Result<()> {
        let [a, b] = streams()?;
        a.device().set_cache_limit(Some(0))?;
        let (mut host, x) = (a.device().pinned::<u8>(8)?, b.zeros::<u8>(8)?);
        a.copy(&x, &mut host)?;
        let kept = (x, a.clone());
        a.call_on_host(move || {
            model::host_access(host.read().unwrap(), false);
            drop(kept);
        })?;
        b.synchronize()
    });
}
