//! `--seed`.

use crate::support::*;
use ascend_sim::{Options, Soc};

#[test]
fn a_seed_varies_the_order_of_a_reduction_where_the_vendor_does_and_repeats_it() {
    let mut program = Program::build(C, "schedules.c", &Options::new());
    let mut sums = |soc, seed, mode| {
        program.options.soc(soc).seed(seed);
        let outcome = program.run(&[mode]);
        assert!(outcome.code == Some(0) && !outcome.reported, "{outcome:?}");
        outcome.stderr
    };
    // In rank order the 1 is lost.
    let in_rank_order = (1e8f32 + 1.0 - 1e8).to_string().repeat(12);
    let [first, again, second] = [2, 2, 3].map(|seed| sums(Soc::A2, seed, "free"));
    assert!(first == again && first != second && first != in_rank_order, "{first} {again} {second}");
    assert_eq!(sums(Soc::A2, 2, "deterministic"), in_rank_order);
    assert_eq!(sums(Soc::Ascend950, 2, "free"), in_rank_order);
}
