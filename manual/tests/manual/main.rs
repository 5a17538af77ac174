//! Holds the manual to the code. CONTRIBUTING.md says how each kind of block is checked.

mod diagram;
mod excerpts;
mod links;
mod output;
mod pages;
mod shell;
mod workshop;

use pages::{Kind, Page};
use workshop::Workshop;

#[track_caller]
fn assert_none(problems: impl IntoIterator<Item = String>) {
    let problems = Vec::from_iter(problems);
    assert!(problems.is_empty(), "\n{}\n", problems.join("\n\n"));
}

/// For the tests that only read.
fn each_block(kind: Kind, check: impl Fn(&str) -> Result<(), String>) {
    let blocks = Vec::from_iter(pages::all().iter().flat_map(|page| page.blocks_of(kind)));
    assert!(!blocks.is_empty(), "the manual has no block of kind {kind:?}");
    assert_none(blocks.iter().filter_map(|block| Some(block.blame(check(&block.text).err()?))));
}

#[test]
fn every_block_is_of_a_kind_that_is_checked() {
    let unknown = pages::all().iter().flat_map(|page| page.blocks_of(Kind::Unknown));
    assert_none(
        unknown.map(|block| block.blame("nothing checks such a block; CONTRIBUTING.md lists the kinds")),
    );
}

#[test]
fn source_blocks_are_excerpts_of_compiled_files() {
    let sources = excerpts::sources();
    each_block(Kind::Source, |text| excerpts::find(text, &sources));
}

#[test]
fn json_blocks_are_rank_tables() {
    each_block(Kind::Table, |text| {
        hccl::RankTable::parse(text.as_bytes()).map(drop).map_err(|why| why.to_string())
    });
}

#[test]
fn the_diagram_shows_the_real_dependencies() {
    each_block(Kind::Diagram, diagram::check);
}

#[test]
fn links_lead_to_files_and_headings() {
    assert_none(pages::all().iter().flat_map(|page| links::broken(page, pages::all())));
}

#[test]
fn the_readme_lists_every_page() {
    let [readme, rest @ ..] = pages::all() else { panic!("no pages") };
    let unlisted = rest.iter().filter(|page| !readme.links.contains(&page.path));
    assert_none(unlisted.map(|page| format!("README.md has no link to {}", page.path)));
}

/// `ASCEND_TEST_PAGE=text` runs only the pages with that text in their path.
#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs the simulator")]
fn commands_and_samples_run_and_print_what_is_shown() {
    let wanted = std::env::var("ASCEND_TEST_PAGE").unwrap_or_default();
    let workshop = Workshop::new();
    let chosen = pages::all().iter().filter(|page| page.path.contains(&wanted));
    assert_none(chosen.flat_map(|page| run(page, &workshop)));
}

fn run(page: &Page, workshop: &Workshop) -> Vec<String> {
    let mut problems = Vec::new();
    let mut printed = workshop.run_sample(page).unwrap_or_else(|problem| {
        problems.push(format!("{}: its sample {problem}", page.path));
        String::new()
    });
    for (index, block) in page.blocks.iter().enumerate() {
        let Kind::Shell { fails } = block.kind else { continue };
        let outcome = shell::script(&block.text).and_then(|script| workshop.run(page, &script, fails));
        match outcome {
            Ok(text) => {
                // Otherwise any failure would do.
                let next = page.blocks.get(index + 1).filter(|next| next.kind == Kind::Output);
                if fails && next.is_none_or(|next| !output::shows(&text, &next.text)) {
                    problems.push(block.blame(format!("the next block must show how it fails:\n{text}")));
                }
                printed += &text;
            }
            Err(problem) => problems.push(block.blame(problem)),
        }
    }
    let invented = page.blocks_of(Kind::Output).filter(|block| !output::shows(&printed, &block.text));
    problems.extend(invented.map(|block| block.blame(format!("the page's code printed only:\n{printed}"))));
    problems
}
