//! Turns a block of shell commands into a script that can run here.

use std::process::Command;

/// These would run the tests again, or build for minutes. They get `--help`, which still refuses an unknown flag.
const ONLY_PARSED: &[&str] = &["cargo xtask ", "cargo install ", "cargo bench "];

/// These need what only an NPU node has, so only the shell's syntax is checked.
const ELSEWHERE: &[&str] = &["docker run ", "npu-smi ", "bash Ascend-cann-"];

/// What differs in the commands that do run: the installed toolkit, an optimised build, and a benchmark's length.
const STAND_INS: &[(&str, &str)] = &[
    ("/usr/local/Ascend/cann/set_env.sh", "set_env.sh"),
    (" --bench", " --test"),
    ("target/release/", "target/debug/"),
    (" -e 1G ", " -e 32K "),
];

pub fn script(block: &str) -> Result<String, String> {
    let parsed = Command::new("bash").args(["-n", "-c", block]).output().unwrap();
    if !parsed.status.success() {
        return Err(String::from_utf8_lossy(&parsed.stderr).into());
    }
    Ok(block.replace("\\\n", "").lines().map(|line| command(line) + "\n").collect())
}

fn command(line: &str) -> String {
    let code = line.split(" #").next().unwrap().trim_end();
    let is_in = |list: &[&str]| list.iter().any(|start| code.starts_with(start));
    if is_in(ELSEWHERE) {
        println!("not run: {code}");
        String::new()
    } else if is_in(ONLY_PARSED) {
        println!("only parsed: {code}");
        format!("{} --help >/dev/null", code.split(" -- ").next().unwrap())
    } else {
        STAND_INS.iter().fold(unoptimised(line), |line, (real, here)| line.replace(real, here))
    }
}

/// Drops cargo's `--release`, and keeps the simulator's, which has a number after it.
fn unoptimised(line: &str) -> String {
    let words = Vec::from_iter(line.split(' '));
    let is_number = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit());
    let is_cargos = |at: usize| words[at] == "--release" && !words.get(at + 1).is_some_and(is_number);
    Vec::from_iter((0..words.len()).filter(|at| !is_cargos(*at)).map(|at| words[at])).join(" ")
}

#[test]
fn only_the_listed_commands_are_spared() {
    let block = "npu-smi info \\\n  x\ncargo xtask test --full # All.\ncargo build --release\nnpu-smile\n";
    assert_eq!(
        script(block).unwrap(),
        "\ncargo xtask test --full --help >/dev/null\ncargo build\nnpu-smile\n"
    );
    assert_eq!(script("sim --release 9.0 -- run --release -p x").unwrap(), "sim --release 9.0 -- run -p x\n");
    assert!(script("npu-smi 'x\n").is_err());
}
