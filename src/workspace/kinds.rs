//! Where a project uses a kind; renaming it and removing it everywhere.

use super::Workspace;
use super::studio::{set, slot};
use crate::content::files::has_extension;
use crate::content::grid::Piece;
use crate::content::text;
use crate::content::theme::Theme;
use crate::edit::{scenario_text, toml_text};
use crate::problem::{Problems, shown};
use crate::sim::Setup;
use std::path::PathBuf;

pub fn check_new_name(theme: &Theme, name: &str) -> Result<(), String> {
    match (text::is_identifier(name), theme.tags.contains_key(name)) {
        (false, _) => Err("a kind's name is letters, digits and `_`, beginning with a letter".into()),
        (_, true) => Err(format!("this theme has a kind or tag `{name}` already")),
        _ => Ok(()),
    }
}

/// A line with the kind renamed where it stands as a quoted name, as a key under `kinds`, or in an override.
fn renamed(line: &str, old: &str, new: &str, under_kinds: bool) -> String {
    let is_prose =
        ["name", "help", "description", "group", "label"].contains(&line.split('=').next().unwrap_or("").trim());
    let (mut result, mut done) = (String::new(), 0);
    for (start, _) in line.match_indices(old).filter(|_| !is_prose) {
        let (before, after) = (&line[..start], &line[start + old.len()..]);
        let quoted = ['"', '\''].iter().any(|&quote| before.ends_with(quote) && after.starts_with(quote));
        let is_key = (before.ends_with("kinds.") || (under_kinds && before.trim().is_empty()))
            && after.starts_with(['.', ']', ' ', '=']);
        let is_override = before.ends_with('"')
            && after.starts_with('.')
            && after.split('"').next().is_some_and(|rest| rest.contains('='));
        let is_counted = line.trim_start().starts_with("count")
            && before.ends_with([' ', '.', '{'])
            && after.trim_start().starts_with('=');
        let names_an_asset = ["sound(\"", "sprite = \"", "sounds = [\""].iter().any(|start| before.ends_with(start));
        if (quoted && !names_an_asset) || is_key || is_override || is_counted {
            result.extend([&line[done..start], new]);
            done = start + old.len();
        }
    }
    result.extend([&line[done..]]);
    result
}

fn with_name(text: &str, old: &str, new: &str) -> String {
    let mut under_kinds = false;
    let line = |line: &str| {
        under_kinds = if line.starts_with('[') { line.starts_with("[kinds]") } else { under_kinds };
        renamed(line, old, new, under_kinds)
    };
    text.split_inclusive('\n').map(line).collect()
}

impl Workspace {
    /// The project's themes, scripts, levels, replays and tests that stand on the present theme, and those levels loaded.
    fn dependents(&mut self) -> Result<(Vec<PathBuf>, Vec<Setup>), String> {
        let (theme, files, ignored) = (self.current_theme()?, self.files().clone(), Problems::default());
        let (mut paths, mut levels) = (Vec::new(), Vec::new());
        let project = files.project_of(theme.path());
        let stands_on = |other: &Theme| other.chain.iter().any(|link| link == theme.path());
        for file in super::locate::covered(&files, &project).into_iter().filter(|file| has_extension(file, "toml")) {
            if file.starts_with(project.join("themes")) {
                let rules = self.loader.rules(&files, &file, &ignored).filter(|rules| stands_on(&rules.theme));
                paths.extend(rules.iter().flat_map(|rules| {
                    rules.theme.all_scripts().map(|script| script.path.clone()).chain([file.clone()])
                }));
            } else if let Some(setup) =
                self.loader.setup(&files, &file, None, &ignored).filter(|setup| stands_on(setup.theme()))
            {
                paths.extend([file.with_extension("replay"), file]);
                levels.push(setup);
            }
        }
        paths.retain(|path| path.starts_with(&project) && files.exists(path));
        paths.sort();
        paths.dedup();
        Ok((paths, levels))
    }

    /// Whether the kind comes from a theme that this one extends, whose rules may count on it.
    pub fn is_inherited(&self, kind: &str) -> bool {
        let Ok(theme) = self.current_theme() else { return true };
        let parent = theme.chain.get(1).and_then(|parent| Theme::load(self.files(), parent, &Problems::default()));
        self.is_read_only(theme.path()) || parent.is_some_and(|parent| parent.kind_named(kind).is_some())
    }

    /// One line for each use of a kind in the project.
    pub fn uses_of(&mut self, kind: &str) -> Vec<String> {
        let (paths, levels) = self.dependents().unwrap_or_default();
        let mut uses = Vec::new();
        for setup in levels {
            let world = &setup.start.world;
            let pieces =
                world.layers.iter().flat_map(|grid| grid.pieces()).chain(world.actors.iter().map(|actor| &actor.piece));
            let count = pieces.filter(|piece| setup.theme()[piece.kind].name == kind).count();
            uses.extend(
                (count > 0).then(|| format!("{}: {}", shown(setup.level.path()), text::counted(count, "object"))),
            );
        }
        for (path, text) in paths.iter().filter_map(|path| Some((path, self.documents.text(path)?))) {
            let other = with_name(&text, kind, "?");
            let lines = (1..)
                .zip(text.lines().zip(other.lines()))
                .filter(|(_, (line, changed))| line != changed && !line.starts_with("[kinds."));
            uses.extend(lines.map(|(number, (line, _))| format!("{}:{number}: {}", shown(path), line.trim())));
        }
        uses
    }

    pub fn rename_kind(&mut self, old: &str, new: &str) -> Result<(), String> {
        check_new_name(&*self.current_theme()?, new)?;
        for path in self.dependents()?.0 {
            let text = self.documents.text(&path).unwrap_or_default();
            self.documents.edit("Rename a kind", &path, &with_name(&text, old, new));
        }
        self.reload_all();
        Ok(())
    }

    /// Takes a kind out of the theme and out of every level. Scripts that name it are left for their author to mend.
    pub fn remove_kind(&mut self, kind: &str) {
        const LABEL: &str = "Remove a kind";
        self.edit_theme(LABEL, |this, document, _| {
            for setup in this.dependents()?.1 {
                let (theme, mut level) = (setup.theme(), (*setup.level).clone());
                let is_it = |piece: &Piece| theme[piece.kind].name == kind;
                level.objects.retain(|object| !is_it(&object.piece));
                for ((grid, before), layer) in level.layers.iter_mut().zip(&setup.level.layers).zip(&theme.layers) {
                    before
                        .iter()
                        .filter(|(_, piece)| is_it(piece))
                        .for_each(|(pos, _)| grid.set(pos, Piece::new(layer.default)));
                }
                let mut written = toml_text::parse(&scenario_text::write(&setup.level, &level, theme)?)?;
                for (glyph, _) in level.legend.iter().filter(|(_, piece)| is_it(piece)) {
                    set(&mut written, &slot(&["legend", &glyph.to_string()]), None)?;
                }
                this.documents.edit(LABEL, level.path(), &written.to_string());
            }
            set(document, &slot(&["kinds", kind]), None)
        });
    }
}
