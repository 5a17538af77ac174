//! The version, the name and the profile. The simulator counts no cycles, so a profile stays empty.

use super::log::logged;
use super::{INVALID_PARAM, MOST_PES, instance};
use crate::lock;
use crate::status::{Out, failure};
use std::env;
use std::io::{self, Write};
use std::sync::{LazyLock, Mutex};

/// Every release says this.
const NAME: [u8; 16] = *b"ACLSHMEM v1.1.1\0";

/// `aclshmem_prof_pe_t` from 1.5.1: the PE that is profiled, then two counts for each frame
/// of each block.
static PROFILE: LazyLock<Mutex<Vec<i64>>> = LazyLock::new(|| Mutex::new(vec![0; 1 + 64 * 2 * 1024]));

pub fn start_profile() {
    let pe = env::var("SHMEM_CYCLE_PROF_PE").map(|text| text.trim().parse().ok().filter(|pe| *pe < MOST_PES));
    lock(&PROFILE)[0] = pe.map_or(u32::MAX.into(), |pe| pe.unwrap_or(0) as i64);
}

/// Its address, on the PE that is profiled.
fn profile(is_verbose: bool) -> Option<usize> {
    let (my_pe, profile) = (instance::read(|instance| instance.my_pe), lock(&PROFILE));
    (profile[0] == i64::from(my_pe)).then(|| {
        if is_verbose {
            // Nothing depends on the table being seen.
            let _ = writeln!(io::stdout(), "BlockID   FrameID   Cycles         Count          AvgTime(us)");
        }
        profile.as_ptr() as usize
    })
}

logged! {
    fn aclshmem_info_get_version(major: Out<i32>, minor: Out<i32>) -> () {
        let (major, minor) = major.zip(minor).ok_or_else(|| failure(INVALID_PARAM, "a pointer is null"))?;
        major.write(1);
        minor.write(1);
        Ok(())
    }

    fn aclshmem_info_get_name(name: Out<[u8; 16]>) -> () {
        name.ok_or_else(|| failure(INVALID_PARAM, "the pointer is null"))?.write(NAME);
        Ok(())
    }

    fn aclshmemx_show_prof() -> () {
        profile(true);
        Ok(())
    }

    // On any other PE the pointer is left as it was.
    fn aclshmemx_get_prof(place: Out<usize>, is_verbose: bool) -> () {
        profile(is_verbose).zip(place).map(|(profile, place)| place.write(profile));
        Ok(())
    }
}
