//! The borders between the parts of the source, as `docs/architecture.md` draws them.

use crate::support::repository;
use rockery::host::desktop::disk;
use std::collections::{BTreeMap, BTreeSet};

/// Each file's text by its module, such as `ui::player::view`, without its unit tests.
fn modules() -> BTreeMap<String, String> {
    let source = repository().join("src");
    let module = |name: String| {
        let text = std::fs::read_to_string(source.join(&name)).unwrap();
        let module = name.trim_end_matches(".rs").trim_end_matches("/mod").replace('/', "::");
        (module, text.split("#[cfg(test)]").next().unwrap().to_owned())
    };
    disk::with_embedded().names_in(&source).into_iter().map(module).collect()
}

fn is_in(module: &str, part: &str) -> bool {
    module == part || module.starts_with(&format!("{part}::"))
}

/// The paths in `a::{b, c::{d, e}}`.
fn unfold(tree: &str) -> Vec<String> {
    let Some(open) = tree.rfind('{') else { return tree.split(',').map(|path| path.trim().to_owned()).collect() };
    let close = open + tree[open..].find('}').unwrap();
    let start = tree[..open].rfind(['{', ',']).map_or(0, |at| at + 1);
    let inner: Vec<String> =
        tree[open + 1..close].split(',').map(|name| format!("{}{}", &tree[start..open], name.trim())).collect();
    unfold(&format!("{}{}{}", &tree[..start], inner.join(","), &tree[close + 1..]))
}

/// The other modules that a module names, in `use` lines or in full.
fn imports(module: &str, modules: &BTreeMap<String, String>) -> BTreeSet<String> {
    let code: Vec<&str> = modules[module].lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = format!("\n{}", code.join("\n"));
    let trees = ["\nuse ", "\npub use ", "  use "].into_iter().flat_map(|start| code.split(start).skip(1));
    let trees = trees.filter_map(|rest| rest.split(';').next());
    let words = code.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter));
    let written_out =
        words.filter(|word| (word.starts_with("crate::") || word.starts_with("super::")) && !word.ends_with("::"));
    let mut found = BTreeSet::new();
    for path in trees.flat_map(unfold).chain(written_out.map(String::from)) {
        let mut at: Vec<&str> = module.split("::").collect();
        for step in path.split("::").map(|step| step.split(' ').next().unwrap()) {
            match step {
                "crate" => at.clear(),
                "super" => drop(at.pop()),
                _ if modules.contains_key(&[&at[..], &[step]].concat().join("::")) => at.push(step),
                _ => break,
            }
        }
        found.insert(at.join("::"));
    }
    found.remove(module);
    found
}

#[test]
fn a_part_uses_only_those_before_it() {
    let may_use: [(&str, &[&str]); 7] = [
        ("engine", &[]),
        ("play", &["engine"]),
        ("host", &["engine", "play"]),
        ("authoring", &["engine", "play", "host"]),
        ("ui::common", &["engine", "host::desktop::system"]),
        ("ui::player", &["engine", "play", "ui::common"]),
        ("ui::workshop", &["engine", "play", "host", "authoring", "ui::common", "ui::player"]),
    ];
    let modules = modules();
    for (part, allowed) in may_use {
        let own: Vec<&String> = modules.keys().filter(|module| is_in(module, part)).collect();
        assert!(own.len() > 5, "{part} is not where it was");
        for module in own {
            for used in imports(module, &modules) {
                assert!(allowed.iter().chain([&part]).any(|other| is_in(&used, other)), "{module} uses {used}");
            }
        }
    }
}

#[test]
fn the_engine_and_play_know_no_platform_and_only_the_window_knows_egui() {
    let platform = [
        "std::thread",
        "thread::",
        "std::fs",
        "std::env",
        "std::process",
        "std::net",
        "mpsc",
        "Instant",
        "SystemTime",
        "UNIX_EPOCH",
        "sys_locale",
        "directories::",
        "println!",
        ".exists()",
        "path.is_dir()",
        ".is_file()",
        ".metadata()",
        ".canonicalize()",
        ".read_dir()",
    ];
    for (module, text) in modules() {
        if is_in(&module, "engine") || is_in(&module, "play") {
            for word in platform {
                assert!(!text.contains(word), "{module} has `{word}`; have the host hand it in");
            }
        }
        assert!(
            is_in(&module, "ui") || is_in(&module, "web") || !(text.contains("egui::") || text.contains("eframe::")),
            "{module} knows egui"
        );
    }
}

#[test]
fn no_file_of_the_window_imports_one_that_leads_back_to_it() {
    let modules = modules();
    let window = modules.keys().filter(|module| is_in(module, "ui"));
    let mut left: BTreeMap<&String, BTreeSet<String>> =
        window.map(|module| (module, imports(module, &modules))).collect();
    assert!(left[&"ui::workshop::dock".to_owned()].contains("ui::workshop::tab"), "imports are being found");
    while let Some(&leaf) =
        left.iter().find(|(_, used)| used.iter().all(|other| !left.contains_key(other))).map(|(module, _)| module)
    {
        left.remove(leaf);
    }
    assert!(left.is_empty(), "these lie on a circle of imports, or lead to one: {:#?}", left.keys());
}

#[test]
fn only_the_app_can_change_the_workspace_or_the_game() {
    for (module, text) in modules().into_iter().filter(|(module, _)| is_in(module, "ui")) {
        let is_app = is_in(&module, "ui::workshop::app") || module == "ui::player::app";
        for word in ["&mut Workspace", "mut Workspace", "&mut Play,", "&mut Play)", "&App", "mut App", "impl App"] {
            assert!(is_app || !text.contains(word), "{module} has `{word}`; return an action instead");
        }
    }
}
