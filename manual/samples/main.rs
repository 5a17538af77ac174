//! The Rust that the manual quotes, with what it takes to run it and to check its results.
//!
//! `samples PAGE` runs a page's code, and expects to be one of two ranks. With no argument it lists the pages.

mod collectives;
mod errors;
mod interop;
mod kernels;
mod operators;
mod rank_tables;
mod readme;
mod safety;
mod symmetric;

type Sample = fn() -> acl::Result<()>;

const PAGES: &[(&str, Sample)] = &[
    ("README.md", readme::run),
    ("docs/collectives.md", collectives::run),
    ("docs/errors.md", errors::run),
    ("docs/interop.md", interop::run),
    ("docs/kernels.md", kernels::run),
    ("docs/operators.md", operators::run),
    ("docs/rank-tables.md", rank_tables::run),
    ("docs/safety.md", safety::run),
    ("docs/shmem.md", symmetric::run),
];

fn main() -> acl::Result<()> {
    let Some(wanted) = std::env::args().nth(1) else {
        PAGES.iter().for_each(|(page, _)| println!("{page}"));
        return Ok(());
    };
    PAGES.iter().find(|(page, _)| *page == wanted).expect("one of the listed pages").1()
}
