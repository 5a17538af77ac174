//! `HcclCommConfig`, whose fields override the variables.

use super::variables::{self, decimal};
use super::{NOT_SUPPORT, PARA, PTR, c_string, is_950, ports};
use crate::machine::{MACHINE, Soc};
use crate::report::misuse;
use crate::status::{Status, failure};
use std::time::Duration;

const MAGIC: u32 = 0xF0F0_F0F0;
const UNSET: u32 = u32::MAX;
/// Where the fields of each version end.
const ENDS: [usize; 12] = [24, 32, 160, 288, 292, 300, 312, 313, 2098, 2226, 2240, 2244];

pub const BUFFER_SIZE: usize = 24;
pub const DETERMINISTIC: usize = 28;
const NAME: usize = 32;
const UDI: usize = 160;
const EXPANSION: usize = 288;
const TRAFFIC_CLASS: usize = 292;
const SERVICE_LEVEL: usize = 296;
const ZERO_COPY: usize = 312;
const EXEC_TIMEOUT: usize = 316;
const ALGORITHM: usize = 320;
const RETRY_ENABLE: usize = 1920;
const RETRY_PARAMETERS: usize = 1970;
const BUFFER_NAME: usize = 2098;
const QOS: usize = 2228;
const WINDOW_SPACE: usize = 2232;

pub const ALGORITHM_BYTES: usize = 1600;
pub const STRICT: u32 = 2;

/// What expands an operator into tasks, numbered as `HcclOpExpansionMode`.
#[derive(Clone, Copy, PartialEq)]
pub enum Expansion {
    AiCpu = 0,
    Aiv = 1,
    Host = 2,
    CcuMs = 4,
    CcuSched = 5,
    AivOnly = 6,
}

pub struct Settings {
    /// A communicator takes twice this.
    pub buffer_bytes: usize,
    /// How long a stream waits for its peers. "For ever" is 136 years.
    pub exec_timeout: Duration,
    pub expansion: Expansion,
    /// Whether the configuration or the variable asks for it.
    pub is_deterministic: bool,
    /// The addresses that each rank has for symmetric windows on A3.
    pub window_bytes: usize,
    /// These three are empty unless configured.
    pub name: String,
    pub buffer_name: String,
    pub algorithm: String,
}

/// The part of a configuration that both its version and the release have.
pub struct Fields {
    address: *const u8,
    length: usize,
}

impl Fields {
    pub const NONE: Self = Self { address: std::ptr::null(), length: 0 };

    /// # Safety
    ///
    /// `address` must be null, or start as many bytes as its first word says, and at least 16, which outlive the
    /// result. On 950 they must be the release's whole layout.
    pub unsafe fn at(address: *const u8, code_for_null: i32) -> Status<Self> {
        require!(!address.is_null(), if is_950() { PTR } else { code_for_null }, "the configuration is null");
        let head = Self { address, length: 16 };
        let size = head.bytes(0).map_or(0, usize::from_ne_bytes);
        let newest = match MACHINE.release {
            ..900 => 8,
            900..902 => 10,
            _ => 11,
        };
        if size == 0 || head.word(8) != Some(MAGIC) {
            let text = "the configuration lacks the size and magic word that HcclCommConfigInit writes";
            require!(is_950(), PARA, "{text}");
            // This chip's library never looks.
            misuse(PARA, text.into());
            return Ok(Self { address, length: ENDS[newest] });
        }
        let version = head.word(12).unwrap_or(0) as usize;
        let length = ENDS[version.min(newest)];
        let is_padded = ENDS.get(version).is_some_and(|end| size > end.next_multiple_of(8));
        if size < length || is_padded || version == 0 {
            // The vendor reads fields that it did not copy, or ignores some that it did.
            let error =
                misuse(PARA, format!("a configuration of version {version} does not have {size} bytes"));
            if size < length {
                return Err(error);
            }
        }
        Ok(Self { address, length })
    }

    fn bytes<const N: usize>(&self, offset: usize) -> Option<[u8; N]> {
        // SAFETY: the condition of `at`.
        (offset + N <= self.length).then(|| unsafe { self.address.add(offset).cast::<[u8; N]>().read() })
    }

    /// `None` if it is absent or unset.
    pub fn word(&self, offset: usize) -> Option<u32> {
        self.bytes(offset).map(u32::from_ne_bytes).filter(|word| *word != UNSET)
    }

    fn text<const N: usize>(&self, offset: usize, field: &str) -> Status<String> {
        self.bytes::<N>(offset).map_or(Ok(String::new()), |bytes| c_string(&bytes, field))
    }

    fn expansion(&self) -> Status<Expansion> {
        let (mode, default) = (self.bytes(EXPANSION).map_or(0, u32::from_ne_bytes), variables::expansion()?);
        Ok(match (mode, is_950()) {
            (1, false) => Expansion::Host,
            (2, _) => Expansion::AiCpu,
            (3, _) => Expansion::Aiv,
            (4, _) => Expansion::AivOnly,
            (5, true) => Expansion::CcuMs,
            (6, true) => Expansion::CcuSched,
            (0, _) | (_, false) => default,
            _ => return Err(failure(NOT_SUPPORT, format!("this chip has no expansion mode {mode}"))),
        })
    }

    /// Refuses what the vendor does among the fields that change nothing here.
    fn check(&self) -> Status {
        let allows = |offset, test: fn(u32) -> bool| self.word(offset).is_none_or(test);
        require!(
            allows(TRAFFIC_CLASS, |it| it <= 255 && it % 4 == 0),
            PARA,
            "the traffic class is not 0, 4, … 252"
        );
        require!(allows(SERVICE_LEVEL, |it| it <= 7), PARA, "the service level is above 7");
        self.text::<128>(UDI, "hcclUdi")?;
        self.text::<50>(RETRY_ENABLE, "hcclRetryEnable")?;
        let retry = self.text::<128>(RETRY_PARAMETERS, "hcclRetryParams")?;
        if is_950() {
            require!(allows(QOS, |it| it <= 7), PARA, "the quality of service is above 7");
            return Ok(());
        }
        variables::deterministic()?;
        let is_known = |level| level < STRICT || level == STRICT && MACHINE.soc == Soc::A2;
        require!(allows(DETERMINISTIC, is_known), PARA, "this chip lacks that level of determinism");
        require!(self.word(BUFFER_SIZE) != Some(0), PARA, "the buffer size is 0");
        require!(self.bytes(ZERO_COPY).is_none_or(|[flag]| flag <= 1), PARA, "the zero-copy flag is above 1");
        let mut parts = retry.split(',').map(str::trim);
        let limits = [("MaxCnt:", 1..=10), ("HoldTime:", 0..=60000), ("IntervalTime:", 0..=60000)];
        let is_valid = limits.iter().all(|(key, range)| {
            parts
                .next()
                .and_then(|part| decimal(part.strip_prefix(key)?.trim()))
                .is_some_and(|it| range.contains(&it))
        });
        require!(retry.is_empty() || is_valid, PARA, "the retry parameters are invalid");
        Ok(())
    }

    /// A field beats its variable, which beats the default.
    pub fn settings(&self) -> Status<Settings> {
        self.check()?;
        ports::configured()?;
        let expansion = self.expansion()?;
        // A negative time is ignored.
        let field = self.word(EXEC_TIMEOUT).filter(|seconds| *seconds as i32 >= 0 && !is_950());
        let seconds = field.map(f64::from).or(variables::exec_timeout()?);
        let seconds = match expansion {
            Expansion::Aiv | Expansion::AivOnly => {
                seconds.filter(|it| *it > 0.0).unwrap_or(1091.0).min(1091.0)
            }
            _ => Some(seconds.unwrap_or(1836.0).ceil()).filter(|it| *it > 0.0).unwrap_or(u32::MAX.into()),
        };
        let megabytes = self.word(BUFFER_SIZE).filter(|size| *size > 0);
        let buffer_name = self.text::<128>(BUFFER_NAME, "hcclBufferName")?;
        Ok(Settings {
            buffer_bytes: megabytes.map_or(variables::buffer()?, |size| (size as usize) << 20),
            exec_timeout: Duration::from_secs_f64(seconds),
            expansion,
            is_deterministic: self
                .word(DETERMINISTIC)
                .map(|level| level as usize)
                .or(variables::deterministic()?)
                > Some(0),
            window_bytes: self.bytes(WINDOW_SPACE).map_or(16, usize::from_ne_bytes).saturating_mul(1 << 30),
            name: self.text::<128>(NAME, "hcclCommName")?,
            buffer_name: if is_950() { String::new() } else { buffer_name },
            algorithm: self.text::<ALGORITHM_BYTES>(ALGORITHM, "hcclAlgo")?,
        })
    }
}
