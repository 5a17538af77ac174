//! The command line.

use crate::collective::Collective;
use crate::element::DataType;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ErrorKind};
use clap::{ArgAction, Parser, ValueEnum, value_parser};
use hccl::{Error, Op};
use std::num::IntErrorKind;
use std::path::PathBuf;

const MOST_ITERATIONS: i64 = 1_000_000;
/// More than any device holds, and small enough that no rounding overflows.
const MOST_BYTES: usize = 1 << 40;

/// Times an HCCL collective over a range of sizes, with the flags and columns of the vendor's hccl_test
#[derive(Clone, Debug, Parser)]
#[command(name = "hccl_perf", args_override_self = true, allow_negative_numbers = true)]
#[command(after_help = "HCCL_TEST_USE_DEVS=4,5,6,7 chooses the devices. docs/benchmarking.md has the rules.")]
pub struct Options {
    /// What to time. The names of the vendor's programs work too, such as all_reduce_test or alltoallv
    pub collective: Collective,
    /// The first size of the larger buffer: bytes, or a number with K, M or G
    #[arg(short = 'b', long, value_name = "SIZE", default_value = "64M", value_parser = size)]
    pub minbytes: usize,
    /// The limit of the sizes
    #[arg(short = 'e', long, value_name = "SIZE", default_value = "64M", value_parser = size)]
    pub maxbytes: usize,
    /// Add this from one size to the next [default: a tenth of the range]
    #[arg(short = 'i', long, value_name = "SIZE", value_parser = size)]
    pub stepbytes: Option<usize>,
    /// Multiply by this instead
    #[arg(short = 'f', long, value_name = "FACTOR", value_parser = factor)]
    pub stepfactor: Option<f32>,
    /// Timed calls for each size
    #[arg(short = 'n', long, value_name = "N", default_value_t = 20)]
    #[arg(value_parser = value_parser!(u32).range(1..=MOST_ITERATIONS))]
    pub iters: u32,
    /// Calls before those
    #[arg(short, long = "warmup_iters", value_name = "N", default_value_t = 10)]
    #[arg(value_parser = value_parser!(u32).range(0..=MOST_ITERATIONS))]
    pub warmup_iters: u32,
    /// The elements
    #[arg(short, long, value_name = "TYPE", default_value = "fp32")]
    pub datatype: DataType,
    /// How a reduction combines them [default: sum]
    #[arg(short, long)]
    pub op: Option<Operation>,
    /// The root of broadcast, reduce and scatter, and the rank that reports its time
    #[arg(short, long, value_name = "RANK", default_value_t = 0)]
    pub root: usize,
    /// 0: no check of the result; 1: check on every rank; 2: also list wrong elements
    #[arg(short, long, value_name = "LEVEL", default_value_t = 1, value_parser = value_parser!(u8).range(0..=2))]
    pub check: u8,
    /// Devices to use on each host: a rank takes its number modulo this [default: all]
    #[arg(short = 'p', long, value_name = "N")]
    pub npus: Option<usize>,
    /// Queue all calls before the device starts, which leaves out the host's time
    #[arg(short = 't', long, default_value = "0")]
    #[arg(value_name = "0|1", hide_possible_values = true, action = ArgAction::Set, value_parser = switch())]
    pub onlydevicetime: bool,
    /// Put the buffers in a symmetric window (Atlas A3, Ascend 950)
    #[arg(short = 'm', long = "symmetric_memory", default_value = "0")]
    #[arg(value_name = "0|1", hide_possible_values = true, action = ArgAction::Set, value_parser = switch())]
    pub symmetric_memory: bool,
    /// Register the buffers for zero copy (Atlas A3)
    #[arg(short, long = "zero_copy", default_value = "0")]
    #[arg(value_name = "0|1", hide_possible_values = true, action = ArgAction::Set, value_parser = switch())]
    pub zero_copy: bool,
    /// Tell the network's load balancer of the job (Atlas A2 and A3)
    #[arg(short = 's', long, default_value = "0")]
    #[arg(value_name = "0|1", hide_possible_values = true, action = ArgAction::Set, value_parser = switch())]
    pub nslb: bool,
    /// What expands the operators [default: HCCL_OP_EXPANSION_MODE, else on an Ascend 950 ccu_sched]
    #[arg(short, long, value_name = "MODE")]
    pub accelerator: Option<Accelerator>,
    /// Print one JSON document instead of the table
    #[arg(long)]
    pub json: bool,
    /// Also draw a chart, on the root's host
    #[arg(long, value_name = "FILE.svg")]
    pub plot: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Operation {
    Sum,
    Prod,
    Max,
    Min,
}

impl From<Operation> for Op {
    fn from(operation: Operation) -> Self {
        [Self::Sum, Self::Prod, Self::Max, Self::Min][operation as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Accelerator {
    Default,
    HostTs,
    AicpuTs,
    Aiv,
    AivOnly,
    CcuMs,
    CcuSched,
    #[value(hide = true)]
    Aicpu,
}

/// As the command line spells it.
pub fn name(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
}

/// The user's text, escaped and cut short.
pub fn quoted(text: &str) -> String {
    let cut = if text.chars().nth(200).is_some() { "..." } else { "" };
    format!("{:?}{cut}", String::from_iter(text.chars().take(200)))
}

/// Clap's own words, with the user's made safe to print.
pub fn refusal(error: &clap::Error) -> Error {
    let mut text = error.render().to_string();
    let typed = match error.kind() {
        ErrorKind::UnknownArgument => ContextKind::InvalidArg,
        _ => ContextKind::InvalidValue,
    };
    if let Some(typed) = error.get(typed).map(ToString::to_string) {
        text = text.replace(&format!("'{typed}'"), &quoted(&typed));
    }
    let text = text.trim_start_matches("error: ").trim_end().chars().take(1000);
    crate::invalid(String::from_iter(text.filter(|letter| *letter == '\n' || !letter.is_control())))
}

fn switch() -> impl TypedValueParser<Value = bool> {
    PossibleValuesParser::new(["0", "1"]).map(|text| text == "1")
}

/// As in C, which the vendor reads it with, `0x` starts a hexadecimal number and `0` an octal one.
fn size(text: &str) -> Result<usize, &'static str> {
    const TOO_LARGE: &str = "the most is 1024G";
    let text = text.to_ascii_uppercase();
    let unit = [('K', 10), ('M', 20), ('G', 30)].into_iter().find(|(unit, _)| text.ends_with(*unit));
    let (number, shift) = unit.map_or((&*text, 0), |(_, shift)| (&text[..text.len() - 1], shift));
    let number = match number.strip_prefix("0X") {
        Some(digits) => usize::from_str_radix(digits, 16),
        None => usize::from_str_radix(number, if number.starts_with('0') { 8 } else { 10 }),
    };
    match number {
        Ok(0) => Err("the least is 1 byte"),
        Ok(number) if number <= MOST_BYTES >> shift => Ok(number << shift),
        Err(error) if *error.kind() != IntErrorKind::PosOverflow => {
            Err("expected a whole number of bytes, or one with K, M or G, such as 8K")
        }
        _ => Err(TOO_LARGE),
    }
}

/// The vendor keeps it in single precision, which shows in the sizes.
fn factor(text: &str) -> Result<f32, &'static str> {
    let factor = text.parse().ok().filter(|factor: &f32| factor.is_finite() && *factor > 1.0);
    factor.ok_or("expected a finite number above 1, such as 2")
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub fn parse(line: &str) -> hccl::Result<Options> {
        Options::try_parse_from(["hccl_perf"].into_iter().chain(line.split(' '))).map_err(|e| refusal(&e))
    }

    #[test]
    fn the_defaults_and_long_flags_are_the_vendors() {
        let spelled = "all_reduce_test --minbytes 67108864 --maxbytes 65536k --iters 20 --warmup_iters 10 \
                       --datatype fp32 --root 0 --check 1 --onlydevicetime 0 --symmetric_memory 0 --zero_copy 0 --nslb 0";
        assert_eq!(format!("{:?}", parse(spelled).unwrap()), format!("{:?}", parse("all_reduce").unwrap()));
        let rest =
            parse("reduce --stepbytes 3 --stepfactor 2 --op min --npus 4 --accelerator ccu_ms").unwrap();
        assert_eq!((rest.stepbytes, rest.stepfactor, rest.npus), (Some(3), Some(2.0), Some(4)));
        assert_eq!((rest.op.map(Op::from), rest.accelerator), (Some(Op::Min), Some(Accelerator::CcuMs)));
    }

    #[test]
    fn sizes_are_read_as_in_c() {
        for (text, bytes) in [("7", 7), ("8k", 8192), ("2G", 1 << 31), ("0x10M", 1 << 24), ("010", 8)] {
            assert_eq!(size(text), Ok(bytes));
        }
    }

    #[test]
    fn a_bad_value_is_refused_with_its_cure() {
        for (flags, words) in [
            ("-b 0", "the least is 1"),
            ("-i 0", "the least is 1"),
            ("-b -1", "whole number"),
            ("-b 1.5M", "whole number"),
            ("-b 8KB", "whole number"),
            ("-e 1025G", "the most is 1024G"),
            ("-e 17179869184G", "the most is 1024G"),
            ("-e 99999999999999999999", "the most is 1024G"),
            ("-f 1", "above 1"),
            ("-f 1.00000001", "above 1"),
            ("-f NaN", "above 1"),
            ("-f inf", "finite"),
            ("-n 0", "1..=1000000"),
            ("-w 1000001", "0..=1000000"),
            ("-c 3", "0..=2"),
            ("-t 2", "0, 1"),
            ("-d float", "fp32"),
            ("-o a\nb", r#""a\nb""#),
        ] {
            let error = parse(&format!("reduce {flags}")).unwrap_err().to_string();
            assert!(error.contains(words), "{flags}: {error}");
        }
        assert!(parse(&"x".repeat(100_000)).unwrap_err().to_string().len() < 1000);
    }
}
