//! Adding a kind; finding where a project uses one; renaming and removing it everywhere.

use super::Workspace;
use crate::authoring::edit::rename;
use crate::authoring::edit::rename::Renamed;
use crate::authoring::edit::{scenario_text, toml_text};
use crate::authoring::locate;
use crate::authoring::slots;
use crate::authoring::slots::{PICTURE_KEYS, slot};
use crate::engine::content::files::has_extension;
use crate::engine::content::grid::Piece;
use crate::engine::content::picture::Picture;
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;
use crate::engine::content::{picture, text};
use crate::engine::problem::{Problems, shown};
use crate::engine::run::{Loader, Setup};
use image::imageops;
use std::path::PathBuf;
use std::sync::Arc;

const SCRIPT_TEMPLATE: &str = r#"// Called once on every tick for each object of this kind. `this` is the object.
fn tick() {
    // It paces to and fro. Its `dir` is a state field, declared in the theme.
    if is(this.dir, "EMPTY") {
        step(this.dir);
    } else {
        this.dir = this.dir.opposite();
    }
}
"#;

const ACTOR_TEMPLATE: &str = "// Called once on every tick for each actor of this kind. `this` is the actor.\nfn tick() {\n    // It drifts the way that it faces. Its `dir` is a state field, declared in the theme.\n    this.x += this.dir.dx();\n}\n";

/// Says why a new kind cannot have this name.
pub fn check_new_name(theme: &Theme, name: &str) -> Result<(), String> {
    match (text::is_identifier(name), theme.tags.contains_key(name)) {
        (false, _) => Err("a kind's name is letters, digits and `_`, beginning with a letter".into()),
        (_, true) => Err(format!("this theme has a kind or tag `{name}` already")),
        _ => Ok(()),
    }
}

/// A file that may name a kind of the present theme.
struct Dependent {
    path: PathBuf,
    /// The theme that it is, or is played under.
    theme: Arc<Theme>,
    /// For a scenario or a file of tests.
    level: Option<Setup>,
}

impl Dependent {
    fn renamed(&self, text: &str, old: &str, new: &str) -> Renamed {
        if has_extension(&self.path, "toml") || has_extension(&self.path, "replay") {
            rename::in_toml(text, self.path == self.theme.path(), &self.theme, old, new)
        } else {
            rename::in_script(text, &self.theme, old, new)
        }
    }

    fn quote(&self, text: &str, line: usize) -> String {
        format!("{}:{line}: {}", shown(&self.path), text.lines().nth(line - 1).unwrap_or("").trim())
    }
}

impl Workspace {
    /// The project's themes, scripts, levels, replays and tests that stand on the present theme.
    fn dependents(&self) -> Result<Vec<Dependent>, String> {
        let theme = self.theme()?;
        let files = self.files();
        let mut loader = Loader::default();
        let ignored = Problems::default();
        let project = files.project_of(theme.path());
        let stands_on = |other: &Theme| other.chain.iter().any(|link| link == theme.path());
        let mut found = Vec::new();
        for file in locate::covered(files, &project).into_iter().filter(|file| has_extension(file, "toml")) {
            if file.starts_with(project.join("themes")) {
                let Some(rules) = loader.rules(files, &file, &ignored).filter(|rules| stands_on(&rules.theme)) else {
                    continue;
                };
                let paths = rules.theme.all_scripts().map(|script| script.path.clone()).chain([file]);
                found.extend(paths.map(|path| Dependent { path, theme: rules.theme.clone(), level: None }));
            } else if let Some(setup) =
                loader.setup(files, &file, None, &ignored).filter(|setup| stands_on(setup.theme()))
            {
                let theme = setup.rules.theme.clone();
                found.push(Dependent {
                    path: files.with_extension(&file, "replay"),
                    theme: theme.clone(),
                    level: None,
                });
                found.push(Dependent { path: file, theme, level: Some(setup) });
            }
        }
        found.retain(|file| file.path.starts_with(&project) && files.exists(&file.path));
        found.sort_by(|a, b| a.path.cmp(&b.path));
        found.dedup_by(|a, b| a.path == b.path);
        Ok(found)
    }

    /// Whether the kind comes from a theme that this one extends, whose rules may count on it.
    pub fn is_inherited(&self, kind: &str) -> bool {
        let Ok(theme) = self.theme() else { return true };
        let parent = theme.chain.get(1).and_then(|parent| Theme::load(self.files(), parent, &Problems::default()));
        self.is_read_only(theme.path()) || parent.is_some_and(|parent| parent.kind_named(kind).is_some())
    }

    /// One line for each use of a kind in the project.
    pub fn uses_of(&self, kind: &str) -> Vec<String> {
        let dependents = self.dependents().unwrap_or_default();
        let mut uses = Vec::new();
        for setup in dependents.iter().filter_map(|file| file.level.as_ref()) {
            let world = &setup.start.world;
            let pieces =
                world.layers.iter().flat_map(|grid| grid.pieces()).chain(world.actors.iter().map(|actor| &actor.piece));
            let count = pieces.filter(|piece| setup.theme()[piece.kind].name == kind).count();
            if count > 0 {
                uses.push(format!("{}: {}", shown(setup.level.path()), text::counted(count, "object")));
            }
        }
        for (file, text) in dependents.iter().filter_map(|file| Some((file, self.documents.text(&file.path)?))) {
            let renamed = file.renamed(&text, kind, &format!("{kind}_renamed"));
            for (number, (line, changed)) in (1..).zip(text.lines().zip(renamed.text.lines())) {
                if (line != changed && !line.starts_with("[kinds.")) || renamed.doubtful.contains(&number) {
                    uses.push(file.quote(&text, number));
                }
            }
        }
        uses
    }

    /// Gives the lines that have the old name as text which may or may not mean the kind. They are left as they are.
    pub fn rename_kind(&mut self, old: &str, new: &str) -> Result<Vec<String>, String> {
        check_new_name(&*self.theme()?, new)?;
        let mut doubtful = Vec::new();
        for file in self.dependents()? {
            let text = self.documents.text(&file.path).unwrap_or_default();
            let renamed = file.renamed(&text, old, new);
            doubtful.extend(renamed.doubtful.iter().map(|&line| file.quote(&renamed.text, line)));
            self.documents.edit("Rename a kind", &file.path, &renamed.text);
        }
        self.documents.mark_as_about_kinds();
        self.sync();
        Ok(doubtful)
    }

    pub(super) fn remove_kind(&mut self, kind: &str) -> Result<(), String> {
        const LABEL: &str = "Remove a kind";
        self.edit_theme(LABEL, |this, document, _| {
            for setup in this.dependents()?.into_iter().filter_map(|file| file.level) {
                this.documents.edit(LABEL, setup.level.path(), &without_kind(&setup, kind)?);
            }
            slots::set(document, &slot(&["kinds", kind]), None)
        })?;
        self.documents.mark_as_about_kinds();
        Ok(())
    }

    pub(super) fn set_glyph(&mut self, name: &str, glyph: Option<char>) -> Result<(), String> {
        const LABEL: &str = "Glyph";
        let theme = self.theme()?;
        let kind = &theme[theme.find_kind(name)?];
        if let Some(glyph) = glyph
            && let Some(holder) = theme.kinds.iter().find(|other| other.name != kind.name && other.glyph == Some(glyph))
        {
            return Err(format!(
                "the glyph `{glyph}` belongs to {}, so {} keeps its own; choose another",
                holder.label, kind.label
            ));
        }
        let levels: Vec<Setup> = self.dependents()?.into_iter().filter_map(|file| file.level).collect();
        self.edit_theme(LABEL, |this, document, _| {
            for setup in levels {
                if let Some(text) = kind.glyph.and_then(|old| with_glyph_in_legend(&setup, name, old)) {
                    this.documents.edit(LABEL, setup.level.path(), &text);
                }
            }
            slots::set(document, &slot(&["kinds", name, "glyph"]), glyph.map(|glyph| glyph.to_string().into()).as_ref())
        })
    }

    pub(super) fn add_script(&mut self, label: &str, name: &str) -> Result<(), String> {
        let theme = self.theme()?;
        let kind = &theme[theme.find_kind(name)?];
        let script = match theme.layers.get(kind.layer).filter(|_| !kind.actor) {
            Some(layer) => SCRIPT_TEMPLATE.replace("EMPTY", &theme[layer.default].name),
            None => ACTOR_TEMPLATE.into(),
        };
        if kind.field_names().all(|field| field != "dir") {
            let declaration =
                Value::record([("default", "right".into()), ("choices", Value::list(["up", "right", "down", "left"]))]);
            self.set_in_theme(label, &slot(&["kinds", name, "state", "dir"]), Some(&declaration))?;
        }
        self.add_file(label, &slot(&["kinds", name, "script"]), &format!("{name}.rhai"), script.as_bytes().into(), &[])
    }

    pub(super) fn add_kind(&mut self, name: &str, like: Option<&str>) -> Result<(), String> {
        const LABEL: &str = "New kind";
        let theme = self.theme()?;
        check_new_name(&theme, name)?;
        let has_cells = !theme.layers.is_empty();
        let keys: [(&str, Value); 4] = [
            ("like", like.into()),
            ("group", like.is_none().then_some("Mine").into()),
            ("actor", (!has_cells).then_some(true).into()),
            ("glyph", free_glyph(&theme, name).filter(|_| has_cells).map(String::from).into()),
        ];
        self.edit_theme(LABEL, |_, document, _| {
            keys.iter().try_for_each(|(key, value)| slots::set(document, &slot(&["kinds", name, key]), Some(value)))
        })?;
        self.documents.mark_as_about_kinds();
        if let Some(model) = like {
            for key in PICTURE_KEYS {
                self.copy_file(LABEL, &theme, &slot(&["kinds", model, key]), &slot(&["kinds", name, key]))?;
            }
            return Ok(());
        }
        let side = if theme.scene.is_some() { 32 } else { theme.tile_px };
        let pixels = imageops::resize(&Picture::placeholder(name).pixels, side, side, imageops::Nearest);
        self.add_file(
            LABEL,
            &slot(&["kinds", name, "sprite"]),
            &format!("{name}.png"),
            picture::encode(&pixels).into(),
            &[],
        )?;
        self.add_script(LABEL, name)
    }
}

/// A letter of the name if one is free, else any.
fn free_glyph(theme: &Theme, name: &str) -> Option<char> {
    let letters = name.chars().flat_map(|letter| [letter.to_ascii_uppercase(), letter]).chain('A'..='z');
    letters.filter(char::is_ascii_alphabetic).find(|glyph| theme.kinds.iter().all(|kind| kind.glyph != Some(*glyph)))
}

/// A level's text with no object and no legend entry of a kind.
fn without_kind(setup: &Setup, kind: &str) -> Result<String, String> {
    let theme = setup.theme();
    let mut level = (*setup.level).clone();
    let is_it = |piece: &Piece| theme[piece.kind].name == kind;
    level.objects.retain(|object| !is_it(&object.piece));
    for (index, layer) in theme.layers.iter().enumerate() {
        for (pos, _) in setup.level.layers[index].iter().filter(|(_, piece)| is_it(piece)) {
            level.layers[index].set(pos, Piece::new(layer.default));
        }
    }
    let mut written = toml_text::parse(&scenario_text::write(&setup.level, &level, theme)?)?;
    for (glyph, _) in level.legend.iter().filter(|(_, piece)| is_it(piece)) {
        slots::set(&mut written, &slot(&["legend", &glyph.to_string()]), None)?;
    }
    Ok(written.to_string())
}

/// A level's text with a legend entry that keeps a glyph meaning a kind. `None` if its maps do not need one.
fn with_glyph_in_legend(setup: &Setup, kind: &str, glyph: char) -> Option<String> {
    let means_it =
        setup.level.glyphs(setup.theme()).get(&glyph).is_some_and(|piece| setup.theme()[piece.kind].name == kind);
    let mut document = toml_text::parse(&setup.level.at.source.text).ok()?;
    let maps = document.get("map")?.as_table_like()?;
    let is_used = maps.iter().any(|(_, map)| map.as_value().is_some_and(|map| has_glyph(map, glyph)));
    if !means_it || !is_used || setup.level.legend.contains_key(&glyph) {
        return None;
    }
    slots::set(&mut document, &slot(&["legend", &glyph.to_string()]), Some(&kind.into())).ok()?;
    Some(document.to_string())
}

/// A map is one text, or a list of rows.
fn has_glyph(map: &toml_edit::Value, glyph: char) -> bool {
    map.as_str().is_some_and(|text| text.contains(glyph))
        || map.as_array().is_some_and(|rows| rows.iter().any(|row| has_glyph(row, glyph)))
}
