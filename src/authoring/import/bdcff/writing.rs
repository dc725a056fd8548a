//! A level of the theme `classic` as a BDCFF file of one cave.

use super::elements::Element;
use super::key_table::{self as table, Key, Sort};
use super::keys::MILLION;
use super::{colours, replays};
use crate::authoring::edit::colours::hex;
use crate::engine::content::field;
use crate::engine::content::picture::parse_colour;
use crate::engine::content::scenario::Scenario;
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;
use crate::engine::limits;
use crate::engine::problem::{Problem, Problems};
use crate::engine::run::Solution;
use std::cell::RefCell;
use std::collections::HashSet;

const NOTHING: &str = "NONE";
/// Keys that would change others if they stood in the cave.
const IN_THE_GAME: [&str; 2] = ["SlimePermeability", "SlimePermeabilityC64"];

struct Writing<'a> {
    level: &'a Scenario,
    theme: &'a Theme,
    problems: &'a Problems,
    /// The settings that have gone into the file.
    written: RefCell<HashSet<usize>>,
}

/// Whether it is the theme that BDCFF is read as, or a mod of that.
pub fn is_for(theme: &Theme) -> bool {
    theme.chain.iter().any(|file| file.file_stem() == Some(super::THEME.as_ref()))
}

/// The file's text, unless the level has something that changes its play and that BDCFF cannot say.
pub fn text(level: &Scenario, theme: &Theme, solution: Option<&Solution>, problems: &Problems) -> Option<String> {
    let most = limits::CAVE_SIDE_CELLS;
    let fault = if !is_for(theme) {
        format!("only a level of the theme `{}` can be written as BDCFF, and this is of `{}`", super::THEME, theme.id)
    } else if i64::from(level.size.width.max(level.size.height)) > most {
        format!("a BDCFF cave has at most {most} × {most} cells")
    } else if !level.objects.is_empty() || theme.layers.len() != 1 {
        "BDCFF holds one layer of cells, and no objects".into()
    } else {
        let text = Writing { level, theme, problems, written: RefCell::default() }.file(solution);
        return Some(text).filter(|_| !problems.has_errors());
    };
    problems.add(Problem::in_file(level.path(), fault));
    None
}

impl Writing<'_> {
    fn setting(&self, name: &str) -> Value {
        let index = field::position(&self.theme.settings, name);
        self.written.borrow_mut().extend(index);
        index.map(|index| self.level.settings[index].clone()).unwrap_or_default()
    }

    fn number(&self, name: &str) -> i64 {
        self.setting(name).as_int().unwrap_or(0)
    }

    fn complain(&self, why: String) {
        self.problems.add(Problem::in_file(self.level.path(), why));
    }

    fn file(&self, solution: Option<&Solution>) -> String {
        let name = self.level.name.split_whitespace().collect::<Vec<_>>().join(" ");
        let (mut game, mut cave) = (format!("Name={name}\n"), format!("Name={name}\n"));
        if !self.level.description.is_empty() {
            cave += &format!("Story={}\n", self.level.description.trim().replace('\\', "\\\\").replace('\n', "\\n"));
        }
        let colours = colours::SETTINGS.map(|name| self.colour(name));
        cave += &format!("Colors={} {}\n", colours[0], colours.join(" "));
        let deciding = IN_THE_GAME[usize::from(self.setting("slime_predictable").is_on())];
        for key in table::KEYS {
            let Some(words) = self.words(key) else { continue };
            let is_in_game = IN_THE_GAME.contains(&key.name) && key.name != deciding;
            *if is_in_game { &mut game } else { &mut cave } += &format!("{}={words}\n", key.name);
        }
        // The threshold is a share of the size, so one beyond the cave's own needs a larger size to be a share of.
        let cells = self.number("amoeba_most_cells");
        if cells > self.level.size.area() as i64 && cells != table::USUAL_AMOEBA_CELLS {
            game += &format!("Size={cells} 1\nAmoebaThreshold=1\n");
        }
        for effect in table::EFFECTS {
            let changed = self.words(effect).filter(|words| words != effect.default);
            cave.extend(changed.map(|words| format!("Effect={} {words}\n", effect.name)));
        }
        let board = self.board();
        let replay =
            solution.map(|solution| replays::write(&solution.inputs, solution.replay.seed)).unwrap_or_default();
        self.warn_of_the_rest();
        format!("[BDCFF]\nVersion=0.5\n\n[game]\n{game}\n[cave]\n{cave}\n{board}{replay}[/cave]\n[/game]\n[/BDCFF]\n")
    }

    fn colour(&self, name: &str) -> String {
        let [red, green, blue, _] =
            self.setting(name).as_text().and_then(|text| parse_colour(text).ok()).unwrap_or([255; 4]);
        hex([red, green, blue, 255])
    }

    /// `None` for a key that says nothing about a level with a map.
    fn words(&self, key: &Key) -> Option<String> {
        let words = key.parts.iter().map(|&(name, sort)| {
            let value = self.part(name)?;
            Some(match sort {
                Sort::Flag | Sort::Number | Sort::Word => value.to_string(),
                Sort::Chance => (value.as_number()? / MILLION).to_string(),
                Sort::Share => {
                    let share =
                        Some(value.as_number()? / self.level.size.area() as f64).filter(|share| *share <= 1.0)?;
                    format!("{share:.7}")
                }
                Sort::Thing | Sort::Result => self.element(&value, sort),
            })
        });
        Some(words.collect::<Option<Vec<_>>>()?.join(" "))
    }

    fn part(&self, name: &str) -> Option<Value> {
        let last = |length: i32, margin: &str| (i64::from(length) - 1 - self.number(margin)).into();
        let slime = table::SLIME_PAIRS.iter().position(|(part, _)| *part == name).map(|index| {
            let pairs = self.setting("slime_passes");
            let element = pairs.items().get(index / 2).and_then(|pair| pair.get(["above", "below"][index % 2]));
            element.cloned().unwrap_or_default()
        });
        let look = table::LOOKS.iter().find(|(part, _)| *part == name).map(|(_, setting)| self.setting(setting));
        slime.or(look).or_else(|| match name {
            "WIDTH" => Some(self.level.size.width.into()),
            "HEIGHT" => Some(self.level.size.height.into()),
            "LEFT" => Some(self.setting("hidden_left")),
            "TOP" => Some(self.setting("hidden_top")),
            "RIGHT" => Some(last(self.level.size.width, "hidden_right")),
            "BOTTOM" => Some(last(self.level.size.height, "hidden_bottom")),
            "LINESHIFT" => Some((self.setting("edges").as_text() == Some("ring")).into()),
            "SLIME_SEED" => Some(self.setting("slime_seed")),
            _ => Some(self.setting(name)).filter(|value| !value.is_none()),
        })
    }

    fn element(&self, value: &Value, sort: Sort) -> String {
        let kind = value.get("kind").unwrap_or(value).as_text().unwrap_or_default();
        match Element::of_value(value) {
            Some(element) => return element.name(),
            None if kind.is_empty() && sort == Sort::Result => return Element::default().name(),
            None if kind.is_empty() => {}
            None => self.complain(format!("a setting names `{kind}`, which BDCFF has no element for")),
        }
        NOTHING.into()
    }

    /// The map, and a point for each cell that has no character.
    fn board(&self) -> String {
        let (mut map, mut points) = (String::new(), String::new());
        for (pos, piece) in self.level.layers[0].iter() {
            let element = Element::of_piece(piece, self.theme).unwrap_or_else(|| {
                let why = format!("BDCFF has no element for `{}`", self.theme[piece.kind].name);
                self.problems.error(&self.level.cell_at(0, pos).unwrap_or(self.level.at.clone()), why);
                Element::default()
            });
            map.push(element.map_character().unwrap_or(' '));
            map.extend((pos.x == self.level.size.width - 1).then_some('\n'));
            if element.map_character().is_none() {
                points += &format!("Point={} {} {}\n", pos.x, pos.y, element.name());
            }
        }
        let objects = if points.is_empty() { points } else { format!("\n[objects]\n{points}[/objects]\n") };
        format!("[map]\n{map}[/map]\n{objects}")
    }

    fn warn_of_the_rest(&self) {
        let settings = self.theme.settings.iter().zip(&self.level.settings).enumerate();
        let lost = settings
            .filter(|(index, (field, value))| !self.written.borrow().contains(index) && field.default != **value);
        let others = [
            (self.level.music.is_some(), "`music`".into()),
            (self.level.password.is_some(), "`password`".into()),
            (self.level.ticks_per_second.is_some(), "`ticks_per_second`".into()),
            (self.theme.id != super::THEME, format!("the rules and pictures of `{}`", self.theme.id)),
        ];
        let others = others.into_iter().filter_map(|(is_lost, what)| is_lost.then_some(what));
        for what in lost.map(|(_, (field, _))| format!("the setting `{}`", field.name)).chain(others) {
            self.problems.add(Problem::in_file(self.level.path(), format!("BDCFF has no place for {what}")).warning());
        }
    }
}
