//! Faults to inject, as `--fail` writes them.

pub(crate) mod functions;

use functions::Failing;
use std::str::FromStr;
use std::{fmt, io};

const FORMS: &str = "the forms are
  FUNCTION:N[=CODE]  the N-th call of a function fails, as in aclrtMalloc:3 or HcclAllReduce:1=9
  call:N[=CODE]      the N-th call of any function fails
  launch:N[=CODE]    the N-th <<<>>> launch is refused
  kernel:N[=CODE]    the N-th kernel faults
  memory:BYTES       a device has only so much memory, as in memory:64M
  kill:N             the process is killed at its N-th call
and each may end in @RANK, as in kill:20@1";

/// A failure for the simulator to inject.
///
/// | text | what happens |
/// |---|---|
/// | `FUNCTION:N[=CODE]` | The N-th call of a vendor's function fails |
/// | `call:N[=CODE]` | The N-th call of any function fails, or the next that can |
/// | `launch:N[=CODE]` | The N-th `<<<>>>` launch is refused |
/// | `kernel:N[=CODE]` | The N-th kernel to be queued faults when it runs |
/// | `memory:BYTES` | A device has only so much memory. `K`, `M` and `G` may follow |
/// | `kill:N` | The process gets `SIGKILL` at its N-th call |
///
/// Each process counts for itself, from 1, which is also what a missing `:N` means. `@RANK` at the end chooses one rank.
///
/// ```
/// let machine = ascend_sim::Options::new().fail("aclrtMalloc:3@1".parse()?).start()?;
/// assert_eq!(machine.unfired_faults()[0].to_string(), "aclrtMalloc:3@1");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    spec: String,
    target: String,
    number: u64,
    code: Option<i32>,
    rank: Option<u32>,
}

impl Fault {
    /// As the core reads it.
    pub(crate) fn word(&self) -> String {
        let Self { spec, target, number, code, rank } = self;
        let [code, rank] = [code.map(|code| code.to_string()), rank.map(|rank| rank.to_string())];
        format!("{spec},{target},{number},{},{}", code.unwrap_or_default(), rank.unwrap_or_default())
    }

    fn parse(spec: &str) -> Result<Self, String> {
        let (rest, rank) = split(spec, '@');
        let (rest, code) = split(rest, '=');
        let (target, count) = split(rest, ':');
        let rank = rank.map(|rank| number(rank, "a rank", |_| true)).transpose()?;
        let code = code.map(|code| number(code, "a code other than 0", |code| *code != 0)).transpose()?;
        let failing = match target {
            "call" | "kernel" => Some(Failing::Status(0)),
            "launch" => Some(Failing::LastError(0)),
            "memory" | "kill" => None,
            _ => Some(functions::find(target)?),
        };
        match (failing, code) {
            (Some(Failing::Never), _) => return Err(format!("{target} has no way to fail")),
            (None | Some(Failing::Null(_)), Some(_)) => return Err(format!("{target} takes no code")),
            (Some(Failing::LastError(_)), Some(code)) if code / 1000 % 100 != 7 => {
                return Err(format!(
                    "{target} fails through the last error, which holds only codes of the form x07xxx"
                ));
            }
            _ => {}
        }
        let number = match target {
            "memory" => bytes(count.unwrap_or_default())?,
            _ => number(count.unwrap_or("1"), "a count from 1", |count| *count > 0)?,
        };
        Ok(Self { spec: spec.into(), target: target.into(), number, code, rank })
    }
}

fn split(text: &str, mark: char) -> (&str, Option<&str>) {
    text.split_once(mark).map_or((text, None), |(before, after)| (before, Some(after)))
}

fn number<T: FromStr>(text: &str, what: &str, is_valid: fn(&T) -> bool) -> Result<T, String> {
    text.parse().ok().filter(is_valid).ok_or_else(|| format!("{text:?} is not {what}"))
}

fn bytes(text: &str) -> Result<u64, String> {
    let mut units = [("K", 10), ("M", 20), ("G", 30), ("", 0)].into_iter();
    let upper = text.to_ascii_uppercase();
    let size = units
        .find_map(|(unit, shift)| upper.strip_suffix(unit)?.parse::<u64>().ok()?.checked_mul(1 << shift));
    size.ok_or_else(|| format!("{text:?} is not a number of bytes"))
}

impl FromStr for Fault {
    type Err = io::Error;

    fn from_str(spec: &str) -> io::Result<Self> {
        Self::parse(spec)
            .map_err(|problem| io::Error::new(io::ErrorKind::InvalidInput, format!("{problem}; {FORMS}")))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spec)
    }
}

#[cfg(test)]
mod tests {
    use super::Fault;

    #[test]
    fn each_form_is_read() {
        for (spec, fields) in [
            ("aclrtMalloc:3", "aclrtMalloc,3,,"),
            ("HcclAllReduce=9@2", "HcclAllReduce,1,9,2"),
            ("aclshmemx_init_attr:1=-3", "aclshmemx_init_attr,1,-3,"),
            ("HcommChannelGetNotifyNum", "HcommChannelGetNotifyNum,1,,"),
            ("kill:20@1", "kill,20,,1"),
            ("memory:64m", "memory,67108864,,"),
            ("memory:0@0", "memory,0,,0"),
        ] {
            assert_eq!(spec.parse::<Fault>().unwrap().word(), format!("{spec},{fields}"));
        }
    }

    #[test]
    fn a_bad_spec_is_refused_with_its_cause_and_the_forms() {
        for (spec, cause) in [
            ("", "no library has a function \"\""),
            ("cudaMalloc:1", "no library has a function \"cudaMalloc\""),
            ("aclrtmalloc:1", "did you mean aclrtMalloc?"),
            ("aclrtMalloc:0", "\"0\" is not a count from 1"),
            ("aclrtMalloc:1,aclrtFree:1", "is not a count from 1"),
            ("aclrtMalloc@1:3", "\"1:3\" is not a rank"),
            ("aclrtMalloc:1=0", "not a code other than 0"),
            ("aclCreateTensor:1=5", "aclCreateTensor takes no code"),
            ("kill:1=9", "kill takes no code"),
            ("aclshmem_my_pe:1", "has no way to fail"),
            ("launch:1=5", "only codes of the form x07xxx"),
            ("memory", "\"\" is not a number of bytes"),
            ("memory:99999999999G", "is not a number of bytes"),
        ] {
            let error = spec.parse::<Fault>().unwrap_err().to_string();
            assert!(error.contains(cause) && error.contains("FUNCTION:N[=CODE]"), "{spec}: {error}");
        }
    }
}
