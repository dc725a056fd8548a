//! Edits to the open level's theme and its files. What is read-only is copied, and only differences are written.

use super::Workspace;
use crate::content::files::{self, Bytes};
use crate::content::node::Node;
use crate::content::theme::Theme;
use crate::content::value::Value;
use crate::content::{picture, text};
use crate::edit::toml_text;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use toml_edit::DocumentMut;

/// A place in a theme, as its keys: `["kinds", NAME, "sprite"]`.
pub type Slot = Vec<String>;

pub fn slot(keys: &[&str]) -> Slot {
    keys.iter().map(|key| (*key).to_owned()).collect()
}

pub fn node_at<'a>(theme: &'a Theme, slot: &[String]) -> Option<&'a Node> {
    slot.iter().try_fold(&*theme.node, |node, key| node.get(key))
}

fn file_named(node: &Node) -> Option<&Node> {
    Some(node.get("file").unwrap_or(node)).filter(|file| file.as_text().is_some())
}

/// Every slot that names a file, with the folder that the file lies under.
pub fn file_slots(theme: &Theme) -> Vec<(Slot, &'static str)> {
    let named = |table: &str, names: Vec<&String>, folder| {
        names.into_iter().map(|name| (slot(&[table, name]), folder)).collect::<Vec<_>>()
    };
    let of_kinds = theme.kinds.iter().flat_map(|kind| {
        let keys = [("script", "scripts"), ("sprite", "assets"), ("editor_sprite", "assets"), ("edges", "assets")];
        keys.map(|(key, folder)| (slot(&["kinds", &kind.name, key]), folder))
    });
    let all = [
        vec![(slot(&["script"]), "scripts"), (slot(&["solver", "script"]), "scripts")],
        named("modules", theme.modules.keys().collect(), "scripts"),
        named("sprites", theme.sprites.keys().collect(), "assets"),
    ];
    of_kinds.chain(all.concat()).filter(|(slot, _)| node_at(theme, slot).and_then(file_named).is_some()).collect()
}

pub fn set(document: &mut DocumentMut, slot: &[String], value: Option<&Value>) -> Result<(), String> {
    let (key, path) = slot.split_last().ok_or("nothing is named")?;
    toml_text::set(
        toml_text::table_at(document, &path.iter().map(String::as_str).collect::<Vec<_>>())?,
        key,
        value.and_then(Value::to_toml),
    );
    Ok(())
}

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

impl Workspace {
    pub fn current_theme(&self) -> Result<Arc<Theme>, String> {
        Ok(self.draft.as_ref().ok_or("no level is open")?.rules.theme.clone())
    }

    /// The theme's file, once it is one that can be edited: a read-only theme gets one of the same name that extends it.
    fn own_theme(&mut self) -> Result<PathBuf, String> {
        let theme = self.current_theme()?;
        if !self.is_read_only(theme.path()) {
            return Ok(theme.path().into());
        }
        let level = self.own_level()?;
        let path = self.files().project_of(&level).join("themes").join(format!("{}.toml", theme.id));
        if !self.files().exists(&path) {
            self.documents.create(&path, toml_text::extending_theme(&theme.name, &theme.id).as_bytes().into());
        }
        self.theme = self.theme.take().map(|_| path.clone());
        Ok(path)
    }

    /// Changes the theme's file and perhaps others, as one undo step. `change` is given the project's folder.
    pub fn edit_theme(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut Self, &mut DocumentMut, &Path) -> Result<(), String>,
    ) {
        self.attempt(|this| {
            let path = this.own_theme()?;
            let mut document = toml_text::parse(&this.documents.text(&path).ok_or("the theme's file is gone")?)?;
            change(this, &mut document, &this.files().project_of(&path))?;
            this.documents.edit(label, &path, &document.to_string());
            Ok(())
        });
        self.reload_all();
    }

    /// Sets a key of the theme; `None` goes back to what is inherited.
    pub fn set_in_theme(&mut self, slot: &[String], value: Option<Value>) {
        self.edit_theme(&text::title(slot.last().map_or("", String::as_str)), |_, document, _| {
            set(document, slot, value.as_ref())
        });
    }

    /// Sets the default of a tuning value or a state field, keeping the rest of its declaration.
    pub fn set_default(&mut self, kind: &str, table: &str, name: &str, value: &Value) {
        self.edit_theme(&format!("Tune {name}"), |_, document, _| {
            toml_text::set_default(document, &["kinds", kind, table], name, value)
        });
    }

    /// Sets keys of a sprite, writing the sprite out in full if the theme only inherits it.
    pub fn set_sprite_keys(&mut self, label: &str, slot: &[String], keys: &[(&str, Value)]) {
        self.edit_theme(label, |this, document, _| {
            let old = node_at(&*this.current_theme()?, slot).map(Node::value).unwrap_or_default();
            let mut entries =
                if let Value::Record(entries) = &old { (**entries).clone() } else { [("file".into(), old)].into() };
            entries.extend(keys.iter().map(|(key, value)| ((*key).into(), value.clone())));
            set(document, slot, Some(&Value::record(entries)))
        });
    }

    pub fn file_of(&self, theme: &Theme, slot: &[String], folder: &str) -> Option<PathBuf> {
        let file = file_named(node_at(theme, slot)?)?;
        self.files().find(&self.files().project_of(&file.at.source.path), folder, file.as_text()?).ok()
    }

    /// Gives a script or a picture new contents, and its path. A read-only one becomes a copy that the theme names instead.
    pub fn edit_file(&mut self, label: &str, path: &Path, bytes: Bytes) -> PathBuf {
        let mut own = path.to_path_buf();
        if self.is_read_only(path) {
            self.edit_theme(label, |this, document, project| {
                let theme = this.current_theme()?;
                own = project.join(
                    path.strip_prefix(this.files().project_of(path)).map_err(|_| "this file lies in no project")?,
                );
                let users = file_slots(&theme)
                    .into_iter()
                    .filter(|(slot, folder)| this.file_of(&theme, slot, folder).as_deref() == Some(path));
                for (slot, _) in users.collect::<Vec<_>>() {
                    set(document, &slot, node_at(&theme, &slot).map(Node::value).as_ref())?;
                }
                this.documents.edit_bytes(label, &own, Some(bytes));
                Ok(())
            });
        } else {
            self.documents.edit_bytes(label, path, Some(bytes));
            self.reload_all();
        }
        own
    }

    /// Adds a file to the project under a free name, and names it in a slot of the theme along with `keys`.
    pub fn add_file(
        &mut self,
        label: &str,
        slot: &[String],
        folder: &str,
        name: &str,
        bytes: Bytes,
        keys: &[(&str, Value)],
    ) {
        self.edit_theme(label, |this, document, project| {
            let names =
                (1..).map(
                    |number| if number == 1 { name.to_owned() } else { name.replacen('.', &format!("_{number}."), 1) },
                );
            let name = names
                .into_iter()
                .find(|name| !this.files().exists(&project.join(folder).join(name)))
                .unwrap_or_default();
            this.documents.edit_bytes(label, &project.join(folder).join(&name), Some(bytes));
            let value = if keys.is_empty() {
                name.into()
            } else {
                Value::record(keys.iter().cloned().chain([("file", name.into())]))
            };
            set(document, slot, Some(&value))
        });
    }

    /// Gives a kind a script that works, to be changed from there.
    pub fn add_script(&mut self, label: &str, kind: &str) {
        let Some((theme, id)) =
            self.current_theme().ok().and_then(|theme| Some((theme.clone(), theme.kind_named(kind)?)))
        else {
            return;
        };
        let ground = theme.layers.get(theme[id].layer).filter(|_| !theme[id].actor);
        let script =
            ground.map_or(ACTOR_TEMPLATE.into(), |layer| SCRIPT_TEMPLATE.replace("EMPTY", &theme[layer.default].name));
        if theme[id].field_names().all(|name| name != "dir") {
            let declaration =
                Value::record([("default", "right".into()), ("choices", Value::list(["up", "right", "down", "left"]))]);
            self.edit_theme(label, |_, document, _| {
                set(document, &slot(&["kinds", kind, "state", "dir"]), Some(&declaration))
            });
        }
        self.add_file(
            label,
            &slot(&["kinds", kind, "script"]),
            "scripts",
            &format!("{kind}.rhai"),
            script.as_bytes().into(),
            &[],
        );
    }

    /// Adds a kind with a picture of its own: a copy of `like`, or else a new one with a script.
    pub fn add_kind(&mut self, name: &str, like: Option<&str>) -> Result<(), String> {
        const LABEL: &str = "New kind";
        let theme = self.current_theme()?;
        super::kinds::check_new_name(&theme, name)?;
        let model = like.and_then(|like| theme.kind_named(like)).map(|kind| &theme[kind]);
        let is_free = |glyph: &char| theme.kinds.iter().all(|kind| kind.glyph != Some(*glyph));
        let glyph = name
            .chars()
            .flat_map(|letter| [letter.to_ascii_uppercase(), letter])
            .chain('A'..='z')
            .filter(char::is_ascii_alphabetic)
            .find(is_free);
        let keys = [
            ("like", like.into()),
            ("group", like.is_none().then_some("Mine").into()),
            ("actor", theme.layers.is_empty().then_some(true).into()),
        ];
        let glyph = ("glyph", glyph.filter(|_| !theme.layers.is_empty()).map(String::from).into());
        self.edit_theme(LABEL, |_, document, _| {
            keys.iter()
                .chain([&glyph])
                .try_for_each(|(key, value)| set(document, &slot(&["kinds", name, key]), Some(value)))
        });
        let side = if theme.scene.is_some() { 32 } else { theme.tile_px };
        let pixels = model.map_or_else(
            || {
                image::imageops::resize(
                    &picture::Picture::placeholder(name).pixels,
                    side,
                    side,
                    image::imageops::Nearest,
                )
            },
            |kind| kind.sprite.picture.pixels.clone(),
        );
        let layout = like
            .and_then(|like| node_at(&theme, &slot(&["kinds", like, "sprite"])))
            .map(Node::value)
            .unwrap_or_default();
        let layout: Vec<(&str, Value)> = ["rows", "by", "frames", "ms", "variants"]
            .into_iter()
            .filter_map(|key| Some((key, layout.get(key)?.clone())))
            .collect();
        self.add_file(
            LABEL,
            &slot(&["kinds", name, "sprite"]),
            "assets",
            &format!("{name}.png"),
            picture::encode(&pixels).into(),
            &layout,
        );
        if like.is_none() {
            self.add_script(LABEL, name);
        }
        Ok(())
    }

    /// Makes a theme that only extends the present one, and puts the level under it.
    pub fn new_theme(&mut self, name: &str) {
        self.attempt(|this| {
            let (parent, level) = (this.current_theme()?, this.own_level()?);
            let (project, wanted) = (this.files().project_of(&level), text::slug(name).replace('-', "_"));
            let wanted =
                if Theme::find(this.files(), &project, &wanted).is_ok() { format!("my_{wanted}") } else { wanted };
            let path = this.free_path(&project.join("themes"), &wanted);
            let mut document = toml_text::parse(&this.documents.text(&level).unwrap_or_default())?;
            toml_text::set(document.as_table_mut(), "theme", Some(files::stem(&path).into()));
            this.documents.edit("New theme", &path, &toml_text::extending_theme(name, &parent.id));
            this.documents.edit("New theme", &level, &document.to_string());
            this.theme = None;
            Ok(())
        });
        self.reload_all();
    }

    /// For a theme, script or picture: a level to show it in, and the theme to use if that is not the level's own.
    pub fn stage_for(&mut self, path: &Path) -> Option<(PathBuf, Option<PathBuf>)> {
        let (files, ignored) = (self.files().clone(), crate::problem::Problems::default());
        let project = files.project_of(path);
        let themes = files
            .list(&project.join("themes"))
            .into_iter()
            .chain([path.to_path_buf()])
            .filter(|file| files::has_extension(file, "toml"));
        let uses = |theme: &Theme| {
            theme.path() == path
                || file_slots(theme)
                    .iter()
                    .any(|(slot, folder)| self.file_of(theme, slot, folder).as_deref() == Some(path))
        };
        let theme = themes.filter_map(|file| Theme::load(&files, &file, &ignored)).find(uses);
        let campaigns =
            [project.as_path(), files.builtin()].map(|root| super::library::campaigns(&files, root)).concat();
        let levels: Vec<PathBuf> = campaigns.iter().flat_map(|campaign| campaign.paths()).collect();
        let Some(theme) = theme else { return levels.first().map(|level| (level.clone(), None)) };
        let written_for = |level: &PathBuf| {
            Node::load(&files, level, &ignored)
                .and_then(|node| crate::content::scenario::theme_path(&files, &node, &ignored))
        };
        let found = theme.chain.iter().find_map(|link| {
            levels.iter().find(|level| written_for(level).as_ref() == Some(link)).map(|level| (level.clone(), link))
        });
        if let Some((level, link)) = found {
            return Some((level, (link != theme.path()).then(|| theme.path().into())));
        }
        let level = self.free_path(&project.join("scenarios"), "untitled");
        self.documents.create(&level, crate::edit::scenario_text::blank(&theme, "Untitled").as_bytes().into());
        Some((level, None))
    }
}
