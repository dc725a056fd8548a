//! Keeps the manual in step with the program.

use crate::support::{Project, repository};
use rockery::host::desktop::disk;

const MARK: &str =
    "<!-- The tables below are made from the declarations in src/engine/script/api; see tests/all/docs.rs. -->\n";

/// `UPDATE_DOCS=1 cargo test` writes the tables anew.
#[test]
fn the_script_reference_lists_the_registered_functions() {
    let path = repository().join("docs/script-reference.md");
    let page = std::fs::read_to_string(&path).unwrap();
    let (head, tables) = page.split_once(MARK).unwrap();
    let wanted = rockery::engine::script::api::reference();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return std::fs::write(path, format!("{head}{MARK}{wanted}")).unwrap();
    }
    assert_eq!(tables, wanted, "run `UPDATE_DOCS=1 cargo test docs`");
    for (hook, _) in rockery::engine::script::rules::HOOKS {
        assert!(head.contains(&format!("{hook}(")), "the hook `{hook}` is not described");
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let pages = disk::with_embedded().list(&repository().join("docs"));
    for page in pages
        .into_iter()
        .chain([repository().join("README.md")])
        .filter(|page| page.extension().is_some_and(|end| end == "md"))
    {
        let text = std::fs::read_to_string(&page).unwrap();
        for link in
            text.split("](").skip(1).filter_map(|rest| rest.split(')').next()).filter(|link| !link.starts_with("http"))
        {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            assert!(
                target.exists() && (anchor.is_empty() || anchors(&target).contains(&anchor.into())),
                "{page:?} links to {link}"
            );
        }
    }
}

#[test]
fn the_recipes_are_those_of_a_project_that_passes_its_tests_and_draws() {
    let folder = repository().join("docs/examples/recipes");
    let paths = disk::with_embedded().list(&folder);
    let bare = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let texts: Vec<String> = paths.iter().flat_map(std::fs::read_to_string).map(|text| bare(&text)).collect();
    let page = std::fs::read_to_string(repository().join("docs/recipes.md")).unwrap();
    let blocks = page.split("```").filter_map(|block| block.strip_prefix("rhai\n").or(block.strip_prefix("toml\n")));
    assert!(blocks.clone().count() >= 15);
    for block in blocks {
        assert!(texts.iter().any(|text| text.contains(&bare(block))), "no file of the project has:\n{block}");
    }
    let project = Project::new();
    assert_eq!(project.check(&[folder.to_str().unwrap()]), [""; 0]);
    let verified = project.rockery(&["verify", "--strict", folder.to_str().unwrap()]);
    assert_eq!(verified.status, 0, "{}", verified.err);
    let is_level = |path: &&str| path.contains("scenarios") && path.ends_with(".toml");
    for level in paths.iter().filter_map(|path| path.to_str()).filter(is_level) {
        let drawn = project.rockery(&["run", level, "--ticks", "2", "--view", "--png", "a.png"]);
        assert_eq!((drawn.status, drawn.err.as_str()), (0, ""), "{level}");
    }
}

fn anchors(page: &std::path::Path) -> Vec<String> {
    let text = std::fs::read_to_string(page).unwrap();
    let headings = text.lines().filter(|line| line.starts_with('#')).map(|line| line.trim_start_matches('#').trim());
    headings
        .map(|heading| heading.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && c != '-', ""))
        .collect()
}
