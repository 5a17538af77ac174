//! Builds in a mock toolkit, whose compiler and linker are a script that records its arguments.

mod choices;
mod command_lines;
mod parallel;
mod rebuilds;
mod support;
