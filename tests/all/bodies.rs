//! `slide`, against a model that looks at every wall.

use crate::support::*;
use proptest::prelude::*;
use rockery::engine::run::Run;

const SIDE: usize = 12;
const START: [f64; 2] = [6.0, 6.0];
const CLOSE: f64 = 1e-5;

/// A middle, and half of the width and the height.
type Body = ([f64; 2], [f64; 2]);

fn gap(a: &Body, b: &Body, axis: usize) -> f64 {
    (a.0[axis] - b.0[axis]).abs() - a.1[axis] - b.1[axis]
}

/// Goes as far as the nearest wall in line allows, and says whether one was in the way.
fn sweep(body: &mut Body, axis: usize, distance: f64, walls: &[Body]) -> bool {
    let is_ahead = |wall: &&Body| (wall.0[axis] - body.0[axis]) * distance > 0.0 && gap(body, wall, 1 - axis) < -CLOSE;
    let room = walls.iter().filter(is_ahead).map(|wall| gap(body, wall, axis)).fold(f64::MAX, f64::min);
    body.0[axis] += distance.signum() * distance.abs().min(room);
    room < distance.abs() - CLOSE
}

/// Whole cells and halves, which end flush; speeds of play; and speeds far beyond the map.
fn speed() -> impl Strategy<Value = f64> {
    prop_oneof![(-6..=6).prop_map(|halves| f64::from(halves) / 2.0), -0.7..0.7, -1000.0..1000.0]
}

fn side() -> impl Strategy<Value = f64> {
    prop_oneof![Just(1.0), Just(2.0), 0.05..2.5]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_body_neither_tunnels_nor_sticks(
        is_wall in prop::collection::vec(prop::bool::weighted(0.2), SIDE * SIDE),
        blocks in prop::collection::vec((0.0..11.0, 0.0..11.0), 0..24),
        size in [side(), side()],
        moves in prop::collection::vec([speed(), speed()], 60),
    ) {
        let mut body: Body = (START, size.map(|side| side / 2.0));
        let is_clear = |wall: &Body| gap(&(START, [1.3; 2]), wall, 0).max(gap(&(START, [1.3; 2]), wall, 1)) > 0.0;
        let cell = |x: usize, y: usize| ([x as f64, y as f64], [0.5; 2]);
        let has_wall = |x: usize, y: usize| is_wall[y * SIDE + x] && is_clear(&cell(x, y));
        let row = |y| (0..SIDE).map(|x| if has_wall(x, y) { '#' } else { '.' }).collect();
        let rows: Vec<String> = (0..SIDE).map(row).collect();
        let blocks: Vec<Body> = blocks.iter().map(|&(x, y)| ([x, y], [0.35, 0.05])).filter(is_clear).collect();
        let cells = (0..SIDE * SIDE).filter(|at| has_wall(at % SIDE, at / SIDE)).map(|at| cell(at % SIDE, at / SIDE));
        let edges = [-1.0, SIDE as f64].into_iter().flat_map(|at| [([at, 6.0], [0.5, 9.0]), ([6.0, at], [9.0, 0.5])]);
        let walls: Vec<Body> = cells.chain(edges).chain(blocks.iter().copied()).collect();

        let theme = format!(
            "layers.cave.outside = 'wall'\nvars.hits = 0\nkinds.wall = {{ glyph = '#', tags = 'solid' }}\n\
             kinds.block = {{ actor = true, box = [0.7, 0.1], tags = 'solid' }}\n\
             kinds.body = {{ actor = true, box = {size:?}, script = 'body.rhai' }}"
        );
        let spawns: String = blocks.iter().map(|([x, y], _)| format!("spawn(\"block\", {x:?}, {y:?});")).collect();
        let script = format!("fn start() {{ spawn(\"body\", 6, 6); {spawns} }}");
        let project = Project::with_game(&theme, &script, &rows.iter().map(String::as_str).collect::<Vec<_>>());
        let slides = "fn tick() { let way = MOVES[ticks_done()]; vars.hits = slide(way[0], way[1], \"solid\").len(); }";
        project.write("scripts/body.rhai", format!("const MOVES = {moves:?};\n{slides}"));
        let mut run = Run::new(project.setup("scenarios/a.toml"), 1).unwrap();

        for way in moves {
            let hits = (0..2).filter(|&axis| sweep(&mut body, axis, way[axis], &walls)).count();
            play(&mut run, ".");
            let actor = &run.world().actors[0];
            let got = [actor.x, actor.y];
            prop_assert!((0..2).all(|axis| (got[axis] - body.0[axis]).abs() < CLOSE), "{way:?}: {got:?}, not {body:?}");
            prop_assert!(run.world().vars[0].as_int().unwrap() >= hits as i64, "{way:?} hit something unreported");
            prop_assert!(walls.iter().all(|wall| gap(&body, wall, 0).max(gap(&body, wall, 1)) > -CLOSE));
        }
    }
}
