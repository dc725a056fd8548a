//! Every key of a theme, a campaign and `pack.toml` has a form, and a form changes one line.

use crate::app::Window;
use crate::reload::open;
use crate::support::*;
use egui_kittest::kittest::{NodeT, Queryable};
use rockery::authoring::edit::toml_text;
use rockery::authoring::forms::{CAMPAIGN, Form, Holds, MANIFEST, THEME, Table};
use rockery::authoring::slots::{Slot, slot};
use rockery::authoring::workspace::Edit;
use rockery::engine::content::value::Value;
use rockery::host::desktop::disk;
use rockery::ui::common::look;
use std::collections::{BTreeMap, BTreeSet};

/// Every table that the three formats' forms reach, by its place in the schemas.
fn tables() -> BTreeMap<(&'static str, &'static str), &'static Table> {
    let mut found = BTreeMap::new();
    let mut waiting = vec![Holds::Table(&THEME), Holds::Table(&CAMPAIGN), Holds::Table(&MANIFEST)];
    while let Some(holds) = waiting.pop() {
        match holds.table() {
            Some(table) if found.insert(table.schema, table).is_none() => {
                waiting.extend(table.keys.iter().map(|key| key.holds))
            }
            Some(_) => {}
            None => waiting.extend(holds.inner("0")),
        }
    }
    found
}

/// `.ci/schemas` fails if a reader asks for a key that the schemas lack.
#[test]
fn the_forms_have_exactly_the_keys_of_the_schemas() {
    let mut wanted = BTreeSet::new();
    for file in ["theme", "campaign", "pack"] {
        let text = std::fs::read_to_string(repository().join(format!("templates/schemas/{file}.json"))).unwrap();
        let schema: serde_json::Value = serde_json::from_str(&text).unwrap();
        let definitions =
            schema["definitions"].as_object().into_iter().flatten().map(|(name, part)| (name.as_str(), part));
        for (definition, part) in definitions.chain([("", &schema)]) {
            let keys = part["properties"].as_object().into_iter().flat_map(|keys| keys.keys());
            wanted.extend(keys.filter(|key| *key != "format").map(|key| format!("{file} {definition} {key}")));
        }
    }
    let of_table = |table: &'static Table| {
        table.keys.iter().map(|key| format!("{} {} {}", table.schema.0, table.schema.1, key.name))
    };
    let have: BTreeSet<String> = tables().into_values().flat_map(of_table).collect();
    assert!(wanted.len() > 150);
    assert_eq!(wanted.difference(&have).collect::<Vec<_>>(), [""; 0], "these keys have no form");
    assert_eq!(have.difference(&wanted).collect::<Vec<_>>(), [""; 0], "the schemas lack these");
}

const ONE_OF_EACH: &str = "
actions.jump.keys = 'Space'
settings = { story = '', size = 1, sides = [], stats = { fields = { luck = 1 } } }
vars.score = 0
sounds.beep.hz = 200
tracks.tune.voices = ['C4']
fonts.tiny = { file = 'starter/sheet.png', size = [8, 8] }
starters.pet.like = 'cat'
[kinds.cat]
script = 'game.rhai'
state = { left = 0, top = 0 }
sprite = { file = 'starter/sheet.png', rows.idle.tile = [0, 0] }
edges.rank = 2
handles.room = { x_min = 'left', x_max = 'left', y_min = 'top', y_max = 'top' }
";

#[test]
fn every_key_shows_in_the_window_with_its_help() {
    let project = Project::with_game(ONE_OF_EACH, "", &["."]);
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    window.allow_missing_letters();
    let mut seen = String::new();
    let mut look = |window: &mut Window| {
        // Everything that folds is open then, and every tooltip shows.
        window.0.ctx.memory_mut(|memory| memory.set_everything_is_visible(true));
        window.0.run_steps(3);
        seen.extend(window.0.root().children_recursive().filter_map(|node| node.accesskit_node().value()));
        window.0.ctx.memory_mut(|memory| memory.set_everything_is_visible(false));
        window.0.run_steps(3);
    };
    window.click("Campaign");
    window.click("More");
    look(&mut window);
    let title = rockery::engine::content::text::title(&project.root.file_name().unwrap().to_string_lossy());
    window.0.get_by_role_and_label(egui::Role::Button, &title).click();
    look(&mut window);
    window.click("Studio");
    window.click("Cat");
    look(&mut window);
    window.click("Setup");
    for page in THEME.keys.iter().map(|key| key.section).filter(|page| !page.is_empty()).collect::<BTreeSet<_>>() {
        window.click(page);
        look(&mut window);
    }
    // The Kinds tab and a campaign's list of levels are forms of their own.
    let elsewhere = ["kinds", "levels", "scenario"];
    for table in tables().into_values() {
        for key in table.keys.iter().filter(|key| !elsewhere.contains(&key.name)) {
            let is_heading = matches!(key.holds, Holds::Named(_) | Holds::List(..));
            let wanted = if is_heading {
                key.label.to_uppercase()
            } else {
                format!("{}{}", look::quoted(table.help(key).trim()), key.name)
            };
            assert!(
                !table.help(key).is_empty() && seen.contains(&wanted),
                "{:?} {} does not show",
                table.schema,
                key.name
            );
        }
    }
}

fn slots_in(form: &Form, at: &Slot, found: &mut Vec<(Slot, Value)>) {
    let within = |step: &str| [at.clone(), slot(&[step])].concat();
    match form.holds(at).unwrap() {
        Holds::Flag => found.push((at.clone(), (!form.value(at).is_on()).into())),
        Holds::Whole(..) | Holds::Number(..) => found.push((at.clone(), 3i64.into())),
        Holds::Text => found.push((at.clone(), "x \"y\"".into())),
        _ if form.written(at).is_none() => {}
        Holds::Named(_) | Holds::NamedOrLine(_) => {
            form.names(at).iter().take(4).for_each(|name| slots_in(form, &within(name), found))
        }
        Holds::List(..) => slots_in(form, &within("0"), found),
        holds => holds
            .table()
            .iter()
            .flat_map(|table| table.keys)
            .filter(|key| form.offers(&within(key.name)))
            .for_each(|key| slots_in(form, &within(key.name), found)),
    }
}

#[test]
fn setting_any_key_of_a_bundled_file_changes_one_line() {
    let files = disk::with_embedded();
    for name in ["themes/multiwar.toml", "themes/wick.toml", "themes/egg_shooter.toml", "scenarios/wick/campaign.toml"]
    {
        let path = files.builtin().join(name);
        let form = Form::read(&files, &path).unwrap();
        let mut keys = Vec::new();
        slots_in(&form, &Slot::new(), &mut keys);
        assert!(keys.len() > 5);
        let original = toml_text::parse(form.text()).unwrap();
        for (at, value) in keys {
            let mut document = original.clone();
            form.write(&mut document, &at, Some(&value)).unwrap();
            let text = document.to_string();
            let [old, new] = [form.text(), &text].map(|text| text.lines().collect::<Vec<_>>());
            let same_start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
            let same_end =
                old[same_start..].iter().rev().zip(new[same_start..].iter().rev()).take_while(|(a, b)| a == b).count();
            assert!(
                old.len().max(new.len()) - same_start - same_end <= 1,
                "{name} {at:?}: {:?}",
                &new[same_start..new.len() - same_end]
            );
            let mut changed = files.clone();
            changed.set_unsaved(&path, Some(text.as_bytes().into()));
            let again = Form::read(&changed, &path).unwrap();
            assert_eq!(again.written(&at).unwrap().value(), value, "{name} {at:?}");
        }
    }
}

#[test]
fn a_bare_value_grows_into_a_table_and_a_declaration_stays_sound_as_its_type_changes() {
    let project = Project::with_game("[vars]\nmood = 3 # so far\n", "", &["."]);
    let mut workspace = open(&project, "scenarios/a.toml");
    let steps: [(&str, Option<Value>, &str); 6] = [
        ("default", Some(4i64.into()), "mood = 4 # so far"),
        ("max", Some(9i64.into()), "mood = { default = 4, max = 9 } # so far"),
        ("type", Some("text".into()), "mood = { default = \"\", type = \"text\" } # so far"),
        (
            "choices",
            Some(Value::list(["calm", "wild"])),
            "mood = { default = \"calm\", type = \"text\", choices = [\"calm\", \"wild\"] } # so far",
        ),
        ("type", Some("bool".into()), "mood = { default = false, type = \"bool\" } # so far"),
        ("default", None, "mood = { type = \"bool\" } # so far"),
    ];
    for (key, value, line) in steps {
        workspace.apply(Edit::SetInTheme(slot(&["vars", "mood", key]), value));
        assert_eq!(workspace.documents().text(&project.path("themes/g.toml")).unwrap().lines().last(), Some(line));
        assert_eq!(workspace.play().errors().count(), 0, "{line}");
    }
}

#[test]
fn a_mod_writes_only_what_differs_and_a_reset_leaves_nothing_behind() {
    let project = Project::new();
    let written = "format = 1\nextends = 'wick'\n";
    project.write("themes/mod.toml", written);
    project.write("scenarios/a.toml", "format = 1\ntheme = 'mod'\nsize = [4, 4]");
    let mut workspace = open(&project, "scenarios/a.toml");
    let parent = workspace.theme().unwrap();
    let (sound, track) = (parent.sounds.keys().next().unwrap(), parent.tracks.keys().next().unwrap());
    for at in [
        slot(&["kinds", "crab", "sprite", "ms"]),
        slot(&["sounds", sound, "volume"]),
        slot(&["solver", "decision_ticks"]),
    ] {
        workspace.apply(Edit::SetInTheme(at.clone(), Some(2i64.into())));
        assert_eq!(workspace.theme().unwrap().node.find(&at).unwrap().value(), Value::Int(2));
        workspace.apply(Edit::SetInTheme(at, None));
        assert_eq!(workspace.documents().text(&project.path("themes/mod.toml")).unwrap(), written);
    }
    // A new wave, or a new voice, would otherwise drop all the rest that was inherited.
    for (at, value, kept) in [
        (slot(&["sounds", sound, "wave"]), "saw", "hz"),
        (slot(&["tracks", track, "voices", "1", "wave"]), "saw", "bpm"),
    ] {
        workspace.apply(Edit::SetInTheme(at.clone(), Some(value.into())));
        let other = slot(&[&at[0], &at[1], kept]);
        let theme = workspace.theme().unwrap();
        assert_eq!(theme.node.find(&other).unwrap().value(), parent.node.find(&other).unwrap().value());
        assert_eq!((theme.node.find(&at).unwrap().as_text(), workspace.play().file_problems().len()), (Some(value), 0));
    }
}

#[test]
fn removing_a_layer_a_setting_or_a_field_takes_it_out_of_the_levels_too() {
    let project = Project::with_game(
        "settings.wind = 1\nkinds.cat = { glyph = 'c', state.age = 0 }\nvars.gold = 0\nscore = 'gold'",
        "",
        &["."],
    );
    let mut workspace = open(&project, "scenarios/a.toml");
    workspace.apply(Edit::AddEntry(slot(&["layers", "sky"]), Value::None));
    workspace.save().unwrap();
    let extras = "sky = ' '\n[settings]\nwind = 2\n[legend]\no = { kind = 'cat', age = 9 }\n[[objects]]\nkind = 'cat'\nx = 0\ny = 0\nage = 3\n";
    project.write("scenarios/b.toml", level("g", &["o"]) + extras);
    assert_eq!(project.check(&[]), [""; 0]);
    for at in [&["layers", "sky"][..], &["settings", "wind"], &["kinds", "cat", "state", "age"], &["vars", "gold"]] {
        workspace.apply(Edit::RemoveEntry(slot(at)));
        workspace.save().unwrap();
        assert_eq!(project.check(&[]), [""; 0], "after {at:?}");
    }
    assert!(["sky", "wind", "age"].iter().all(|word| !project.read("scenarios/b.toml").contains(word)));
}

#[test]
fn a_campaign_gets_its_file_with_the_first_change_and_a_title_leaves_the_levels() {
    let project = Project::with_game("", "", &["."]);
    project.write("scenarios/b.toml", level("g", &["."]));
    let mut workspace = open(&project, "scenarios/a.toml");
    let file = project.path("scenarios/campaign.toml");
    workspace.apply(Edit::SetInFile(file.clone(), slot(&["levels", "1", "start"]), Some(false.into())));
    workspace.apply(Edit::SetInFile(file, slot(&["title"]), Some("a".into())));
    workspace.save().unwrap();
    let campaign = workspace.campaign().unwrap();
    assert_eq!(
        (campaign.lives, campaign.title.as_deref(), campaign.stages.len(), campaign.stages[0].start),
        (0, Some("a"), 1, false)
    );
    assert_eq!(project.check(&[]), [""; 0]);
}
