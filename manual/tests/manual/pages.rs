//! Reads the pages.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// How a block is checked, which follows from the words after its opening fence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Source,
    Shell { fails: bool },
    Output,
    Table,
    Diagram,
    Unknown,
}

impl Kind {
    fn of(fence: &CodeBlockKind) -> Self {
        let CodeBlockKind::Fenced(words) = fence else { return Self::Unknown };
        match &**words {
            "rust" | "cpp" | "c" => Self::Source,
            "sh" => Self::Shell { fails: false },
            "sh fails" => Self::Shell { fails: true },
            "text" => Self::Output,
            "json" => Self::Table,
            "mermaid" => Self::Diagram,
            _ => Self::Unknown,
        }
    }
}

pub struct Block {
    pub kind: Kind,
    pub text: String,
    place: String,
}

impl Block {
    pub fn blame(&self, problem: impl Display) -> String {
        format!("{}: {problem}", self.place)
    }
}

#[derive(Default)]
pub struct Page {
    /// From the root of the repository.
    pub path: String,
    pub blocks: Vec<Block>,
    pub links: Vec<String>,
    pub headings: Vec<String>,
}

impl Page {
    pub fn parse(path: &str, markdown: &str) -> Self {
        let mut page = Self { path: path.into(), ..Self::default() };
        let mut words = String::new();
        for (event, span) in Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter() {
            match event {
                Event::Start(Tag::CodeBlock(fence)) => {
                    let place = format!("{path}:{}", markdown[..span.start].matches('\n').count() + 1);
                    page.blocks.push(Block { kind: Kind::of(&fence), text: String::new(), place });
                    words.clear();
                }
                Event::End(TagEnd::CodeBlock) => page.blocks.last_mut().unwrap().text = words.clone(),
                Event::Start(Tag::Heading { .. }) => words.clear(),
                Event::End(TagEnd::Heading(_)) => page.headings.push(words.clone()),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.to_string());
                }
                Event::Text(text) | Event::Code(text) => words += &text,
                _ => {}
            }
        }
        page
    }

    pub fn blocks_of(&self, kind: Kind) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(move |block| block.kind == kind)
    }
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The files at or below `path`, in order.
pub fn files(path: PathBuf) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(&path) else { return vec![path] };
    let mut all = Vec::from_iter(entries.flat_map(|entry| files(entry.unwrap().path())));
    all.sort();
    all
}

/// The README comes first.
pub fn all() -> &'static [Page] {
    static PAGES: LazyLock<Vec<Page>> = LazyLock::new(|| {
        let places = ["README.md", "ARCHITECTURE.md", "CONTRIBUTING.md", "docs"];
        let read = |file: PathBuf| {
            let path = file.strip_prefix(root()).unwrap().to_str().unwrap();
            Page::parse(path, &fs::read_to_string(&file).expect(path))
        };
        let files = places.into_iter().flat_map(|place| files(root().join(place)));
        files.filter(|file| file.extension().is_some_and(|end| end == "md")).map(read).collect()
    });
    &PAGES
}

#[test]
fn no_form_of_block_escapes() {
    let page = Page::parse(
        "x.md",
        "```\na\n```\n\n    b\n\n- item\n  ~~~rust,ignore\n  c\n  ~~~\n\n> ```sh\n> d\n> ```\n",
    );
    let found = Vec::from_iter(page.blocks.iter().map(|block| (block.kind, block.blame(block.text.trim()))));
    let unknown = |text: &str| (Kind::Unknown, text.to_string());
    let shell = (Kind::Shell { fails: false }, "x.md:12: d".into());
    assert_eq!(found, [unknown("x.md:1: a"), unknown("x.md:5: b"), unknown("x.md:8: c"), shell]);
}
