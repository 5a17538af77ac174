//! What is different when the toolkit is the simulator.

use crate::invalid;
use hccl::Result;
use std::fs;

/// Whether its core is among the loaded libraries. A device must be open.
pub fn is_loaded() -> bool {
    // SAFETY: the name is a C string, and the address is not used.
    !unsafe { libc::dlsym(libc::RTLD_DEFAULT, c"ascend_sim_trace".as_ptr()) }.is_null()
}

/// Its devices all take their memory from this host, which may have much less than they report.
pub fn check_room(bytes: usize) -> Result<()> {
    let info = fs::read_to_string("/proc/meminfo").unwrap_or_default();
    let available = info.split_whitespace().skip_while(|word| *word != "MemAvailable:").nth(1);
    match available.and_then(|kibibytes| kibibytes.parse::<usize>().ok()).map(|it| it << 10) {
        Some(available) if available < bytes => Err(invalid(format!(
            "on the simulator the largest size needs {bytes} bytes of this host's memory, and {available} are \
             available. Lower -e"
        ))),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_variable_makes_a_run_simulated() {
        // `cargo xtask test` sets the simulator's variables, but this process loads no library.
        assert!(!is_loaded());
    }

    #[test]
    fn the_hosts_memory_is_the_limit() {
        assert!(check_room(1 << 20).is_ok() && check_room(1 << 60).is_err());
    }
}
