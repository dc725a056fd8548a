//! Keeps the manual in step with the program.

use crate::support::repository;

const MARK: &str =
    "<!-- The tables below are made from the declarations in src/script/api; see tests/all/docs.rs. -->\n";

/// `UPDATE_DOCS=1 cargo test` writes the tables anew.
#[test]
fn the_script_reference_lists_the_registered_functions() {
    let path = repository().join("docs/script-reference.md");
    let page = std::fs::read_to_string(&path).unwrap();
    let (head, tables) = page.split_once(MARK).unwrap();
    let wanted = rockery::script::api::reference();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return std::fs::write(path, format!("{head}{MARK}{wanted}")).unwrap();
    }
    assert_eq!(tables, wanted, "run `UPDATE_DOCS=1 cargo test docs`");
    for (hook, _) in rockery::script::rules::HOOKS {
        assert!(head.contains(&format!("{hook}(")), "the hook `{hook}` is not described");
    }
}

#[test]
fn every_link_leads_to_a_file() {
    let pages = rockery::content::files::Files::embedded().list(&repository().join("docs"));
    for page in pages
        .into_iter()
        .chain([repository().join("README.md")])
        .filter(|page| page.extension().is_some_and(|end| end == "md"))
    {
        let text = std::fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.starts_with("http")) {
            assert!(page.parent().unwrap().join(target).exists(), "{page:?} links to {target}");
        }
    }
}
