//! Follows the relative links.

use crate::pages::{Page, root};

/// The anchor that GitHub and GitLab give a heading.
fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|c| c.is_alphanumeric() || " -_".contains(*c));
    String::from_iter(kept).to_lowercase().replace(' ', "-")
}

pub fn broken(page: &Page, pages: &[Page]) -> Vec<String> {
    let resolves = |link: &str| {
        let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
        let here = root().join(&page.path);
        let target = if file.is_empty() { here } else { here.parent().unwrap().join(file) };
        let Ok(target) = target.canonicalize() else { return false };
        let is_target =
            |page: &&Page| root().join(&page.path).canonicalize().is_ok_and(|path| path == target);
        let mut headings = pages.iter().filter(is_target).flat_map(|page| &page.headings);
        wanted.is_empty() || headings.any(|heading| anchor(heading) == wanted)
    };
    let broken = page.links.iter().filter(|link| !link.starts_with("https://") && !resolves(link));
    broken.map(|link| format!("{}: {link} leads nowhere", page.path)).collect()
}

#[test]
fn a_missing_file_or_heading_is_found() {
    let text = "# HCCL's `ports`\n[a](#hccls-ports) [b](README.md#ports) [c](docs) [d](absent.md)";
    let pages = [Page::parse("README.md", text)];
    let expected = ["README.md: README.md#ports leads nowhere", "README.md: absent.md leads nowhere"];
    assert_eq!(broken(&pages[0], &pages), expected);
}
