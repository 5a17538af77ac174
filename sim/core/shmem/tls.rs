//! The TLS settings, which are read at init and then have no effect.

use super::instance;
use super::log::{DEBUG, log, logged};

/// A longer string is not read.
const LONGEST: u32 = 10 << 10;

/// Each string is the program's pointer and its length.
#[derive(Clone, Copy, Default)]
pub struct Tls {
    is_on: bool,
    info: (usize, u32),
    key: (usize, u32),
    password: (usize, u32),
    handler: usize,
}

fn read((address, length): (usize, u32)) -> Vec<u8> {
    if address == 0 || length > LONGEST {
        return Vec::new();
    }
    // SAFETY: the interface takes strings that last until init.
    unsafe { std::slice::from_raw_parts(address as *const u8, length as usize) }.to_vec()
}

/// Tells a secret from another without showing it.
fn outline(secret: (usize, u32)) -> String {
    let bytes = read(secret);
    format!("{} bytes that sum to {}", bytes.len(), bytes.iter().map(|byte| u32::from(*byte)).sum::<u32>())
}

impl Tls {
    /// Reads the strings as init does, and logs what they held.
    pub fn read(self) {
        if !self.is_on {
            return log(DEBUG, "TLS is off");
        }
        let (info, key, password) = (read(self.info), outline(self.key), outline(self.password));
        let (info, handler) = (String::from_utf8_lossy(&info), if self.handler == 0 { "no" } else { "a" });
        log(
            DEBUG,
            &format!(
                "TLS is on: info \"{info}\", a key of {key}, a password of {password}, {handler} handler"
            ),
        );
    }
}

logged! {
    fn aclshmemx_set_conf_store_tls(is_on: bool, info: usize, length: u32) -> i32 {
        instance::change(|it| it.tls = Tls { is_on, info: (info, length), ..it.tls });
        Ok(0)
    }

    fn aclshmemx_set_config_store_tls_key(key: usize, key_length: u32, password: usize, length: u32, handler: usize) -> i32 {
        instance::change(|it| it.tls = Tls { key: (key, key_length), password: (password, length), handler, ..it.tls });
        Ok(0)
    }
}
