//! Which card a rank opens. The tests that need a toolkit need eight cards.

use super::*;

const VISIBLE: &str = "ASCEND_RT_VISIBLE_DEVICES";

/// A start script's ranks, each with settings of its own.
fn script(name: &str, scenario: &str, settings: &[&str]) {
    let size = settings.len();
    let rank =
        |(rank, own)| start(&[], scenario, &format!("RANK_ID={rank} RANK_SIZE={size} {} {own}", job(name)));
    all_pass(settings.iter().enumerate().map(rank));
}

#[test]
fn variables_that_give_one_card_to_two_ranks_fail_on_all() {
    script("named", "no device:ranks 0 and 2 share device 3", &["DEVICE_ID=3", "DEVICE_ID=1", "DEVICE_ID=3"]);
    let lists = ["DEVICE_ID=1 ASCEND_RT_VISIBLE_DEVICES=4,5", "DEVICE_ID=0 ASCEND_RT_VISIBLE_DEVICES=5,6"];
    script("lists", "no device:ranks 0 and 1 share device 5", &lists);
    let twins = |rank| torchrun("local", rank, 2) + " LOCAL_RANK=1";
    all_pass((0..2).map(|rank| start(&[], "no device:ranks 0 and 1 share device 1", &twins(rank))));
}

#[test]
#[ignore = "needs a toolkit"]
fn a_variable_or_the_local_rank_chooses_the_card() {
    script("chosen", "cards:6 2", &["DEVICE_ID=6", "ASCEND_DEVICE_ID=2"]);
    script("counted", "cards:0 1", &["", ""]);
    let own = [3, 5].map(|card| format!("DEVICE_ID=0 {VISIBLE}={card}"));
    script("own", "cards:3 5", &[&own[0], &own[1]]);
}

#[test]
#[ignore = "needs a toolkit"]
fn the_tables_card_is_physical() {
    let table = Table::new("cards", &[("box", &[4, 7])]);
    for settings in ["DEVICE_ID=0".into(), format!("{VISIBLE}=4,7")] {
        all_pass((0..2).map(|rank| start(&[], "cards:4 7", &format!("{} {settings}", table.rank(rank)))));
    }
    let words = "no device:the rank table gives this rank card 7: card 7 is not among those that this process sees, [4]";
    all_pass([start(&[], words, &format!("{} {VISIBLE}=4", table.rank(1)))]);
}

#[test]
#[ignore = "needs a toolkit"]
fn a_list_of_visible_devices_that_is_wrong_is_explained() {
    let rank = |list, words| start(&[], words, &format!("RANK_SIZE=1 DEVICE_ID=1 {VISIBLE}={list}"));
    all_pass([rank("3,1", "no device:ascending order"), rank("0,4096", "no device:at \"4096\"")]);
}

#[test]
#[ignore = "needs a toolkit"]
fn two_ranks_with_one_card_are_named_on_every_rank() {
    let rank = |(rank, card)| format!("{} {VISIBLE}={card}", torchrun("shared", rank, 3));
    all_pass(
        [(0, 2), (1, 5), (2, 5)].map(|pair| start(&[], "shared:ranks 1 and 2 share card 5", &rank(pair))),
    );
}
