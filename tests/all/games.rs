//! What the games need beyond rule tests: properties under random play, and play by mouse.

use crate::app::Window;
use crate::properties::random_inputs;
use crate::support::*;
use egui::Key;
use egui_kittest::kittest::Queryable;
use proptest::prelude::*;
use rockery::engine::content::value::Value;
use rockery::engine::run::Run;
use rockery::engine::world::Dice;

const SIDE: usize = 7;

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn in_gold_seeker_nobody_is_inside_a_solid_cell_and_no_gold_is_lost(level in 0..10usize, seed: u64) {
        let setup = bundled("gold_seeker").remove(level);
        let theme = setup.theme();
        let [blocks, treasure] = ["blocks", "treasure"].map(|tag| theme.find_tag(tag).unwrap());
        let gold = |run: &Run| {
            let world = run.world();
            let carried = world.actors.iter().filter(|actor| actor.piece.named(&theme[actor.piece.kind], "carrying") == Some(&"gold".into()));
            let at_large = (world.layers[0].pieces().filter(|piece| theme.has_tag(piece.kind, treasure)).count() + carried.count()) as i64;
            assert_eq!(world.var(theme, "gold_left"), Some(&Value::Int(at_large)));
            at_large + world.var(theme, "gold_collected").unwrap().as_int().unwrap()
        };
        let mut run = Run::new(setup.clone(), seed).unwrap();
        let total = gold(&run);
        for input in random_inputs(theme, seed, 900) {
            run.step(&input).unwrap();
            prop_assert_eq!(gold(&run), total);
            // A seeker whom a hole has closed on is buried in it, and that ends the run.
            for actor in run.world().actors.iter().filter(|actor| !run.is_over() && theme[actor.piece.kind].name != "elevator") {
                prop_assert!(!theme.has_tag(run.world().layers[0].get(actor.cell()).unwrap().kind, blocks));
            }
        }
    }

    /// The costs here come from relaxing every edge until nothing changes, which shares nothing with the engine's search.
    #[test]
    fn multiwar_routes_cost_what_an_independent_search_finds(seed: u64) {
        let theme = bundled("multiwar")[0].rules.theme.clone();
        let tuning = |kind: &rockery::engine::content::theme::Kind, name: &str| kind.tuning.iter().find(|field| field.name == name).map(|field| field.default.clone());
        let terrains: Vec<_> = theme.kinds.iter().filter(|kind| tuning(kind, "move_cost").is_some()).collect();
        let mut dice = Dice::new(seed);
        let mut board: Vec<_> = (0..SIDE * SIDE).map(|_| terrains[dice.between(0, terrains.len() as i64 - 1) as usize]).collect();
        let enemy = SIDE * SIDE - 1;
        let target = dice.between(1, (SIDE * SIDE - 2) as i64) as usize;
        for cell in [0, enemy] { board[cell] = &theme[theme.kind_named("plain").unwrap()]; }

        let mut costs = vec![None; board.len()];
        costs[0] = Some(0);
        for (from, to) in (0..board.len()).flat_map(|_| (0..board.len()).flat_map(|from| (0..enemy).map(move |to| (from, to)))) {
            let adjacent = (from % SIDE).abs_diff(to % SIDE).max((from / SIDE).abs_diff(to / SIDE)) == 1;
            if let Some(so_far) = costs[from].filter(|_| adjacent && tuning(board[to], "domain") == Some("land".into())) {
                let total: i64 = so_far + tuning(board[to], "move_cost").unwrap().as_int().unwrap();
                costs[to] = Some(costs[to].map_or(total, |known: i64| known.min(total)));
            }
        }
        prop_assume!(costs[target].is_some_and(|cost| cost <= 20));

        let rows: Vec<String> = board.chunks(SIDE).map(|row| row.iter().map(|kind| kind.glyph.unwrap()).collect()).collect();
        let project = Project::new();
        let units = format!("objects = [{{ kind = \"infantry\", x = 0, y = 0, team = 1 }}, {{ kind = \"infantry\", x = {0}, y = {0}, team = 2 }}]", SIDE - 1);
        project.write("a.toml", format!("format = 1\ntheme = \"multiwar\"\n{units}\nsettings.zone_of_control = false\nmap.terrain = '''\n{}\n'''", rows.join("\n")));
        let mut run = Run::new(project.setup("a.toml").with_overrides(&["infantry.movement=20".into()]).unwrap(), seed).unwrap();
        if run.world().var(&theme, "team") != Some(&Value::Int(1)) {
            play(&mut run, "end_phase*2");
        }
        play(&mut run, &format!("move(0,0,{},{})", target % SIDE, target / SIDE));
        let unit = &run.world().actors[0];
        prop_assert_eq!((unit.x as usize, unit.y as usize), (target % SIDE, target / SIDE));
        prop_assert_eq!(unit.piece.named(&theme[unit.piece.kind], "moves_left").and_then(Value::as_int), costs[target].map(|cost| 20 - cost));
    }
}

#[test]
fn a_round_of_multiwar_is_played_by_mouse() {
    let project = Project::new();
    let units =
        r#"objects = [{ kind = "infantry", x = 1, y = 1, team = 1 }, { kind = "infantry", x = 10, y = 1, team = 2 }]"#;
    project.write("a.toml", format!("format = 1\ntheme = \"multiwar\"\nsize = [12, 4]\n{units}\n"));
    let mut window = Window::open(&project, Some("a.toml"), false);
    let theme = window.0.state().play().good().unwrap().rules.theme.clone();
    let var = |world: &rockery::engine::world::World, name: &str| world.var(&theme, name).unwrap().to_string();
    window.click("Start");
    for _ in 0..2 {
        let team = var(window.world(), "team");
        let (unit, from, to) = if team == "1" { (0, 1, 2) } else { (1, 10, 9) };
        for take_back in [true, false] {
            window.click_cell(from, 1);
            window.click_cell(to, 2);
            window.until_world("the unit has moved", |world| {
                (world.actors[unit].x, world.actors[unit].y) == (to.into(), 2.0)
            });
            if take_back {
                window.click("Take back");
                window.until_world("the move is taken back", |world| world.actors[unit].y == 1.0);
            }
        }
        let round = var(window.world(), "round");
        window.0.get_by_label_contains("End ").click();
        // With nobody to attack, the combat phase is ended for the player.
        window.until_world("the turn has passed", |world| var(world, "team") != team || var(world, "round") != round);
    }
    assert_eq!(var(window.world(), "round"), "2");
}

#[test]
fn a_link_made_in_the_graph_fires() {
    let project = Project::new();
    let object = |number: u8, x: i32| {
        let place = format!("x_min = {x}\nx_max = {x}\nsize_min = 40\nsize_max = 40");
        format!(
            "[[objects]]\nkind = \"object\"\nnumber = {number}\nstart_active = {}\ntexture = [{{ missing = 1 }}]\n{place}\n",
            number == 1
        )
    };
    project.write("a.toml", format!("format = 1\ntheme = \"egg_shooter\"\n{}{}", object(1, 0), object(2, 150)));
    let mut window = Window::open(&project, Some("a.toml"), true);
    let [from, to] = ["Object 1", "Object 2"].map(|name| window.0.get_by_label(name).rect().center());
    window.drag(from, to);
    assert_mentions(&window.text(), &["activates = [{ on = \"H\", to = 2 }]"]);

    let theme = window.0.state().play().good().unwrap().rules.theme.clone();
    let active = |world: &rockery::engine::world::World| {
        world.actors[1].piece.named(&theme[world.actors[1].piece.kind], "active") == Some(&Value::Bool(true))
    };
    window.keys(&[Key::F5]);
    window.until_world("the scene runs", |world| world.tick > 2);
    assert!(!active(window.world()));
    window.0.get_by_label("Object 1").click_secondary();
    window.click("Fire: hit");
    window.until_world("the second object is active", active);
}
