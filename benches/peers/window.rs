//! The app's own work, measured without a graphics card: a frame, a stroke, and a reload.

use super::{Bench, least};
use egui::{Event, Key};
use egui_kittest::Harness;
use rockery::authoring::workspace::Edit;
use rockery::engine::content::grid::{CellPos, Piece};
use rockery::host::desktop::disk;
use rockery::ui::workshop::{App, Options};
use std::time::{Duration, Instant};

fn wait(window: &mut Harness<'_, App>, ready: impl Fn(&App) -> bool) {
    while !ready(window.state()) {
        std::thread::sleep(Duration::from_micros(200));
        window.state_mut().workspace_mut().poll();
    }
}

pub fn measure(bench: &Bench, map: &str) {
    bench.write("themes/mod.toml", "format = 1\nextends = \"boulder\"\nkinds.blue_ghost.script = \"ghost.rhai\"\n");
    bench.write("scripts/ghost.rhai", "fn tick() {}");
    let path = bench.write("scenarios/window.toml", &super::level("mod", "cave", map));
    let options = Options {
        files: disk::with_embedded(),
        data_folder: path.with_file_name(".store"),
        path: Some(path),
        edit: true,
        devices: false,
    };
    let began = Instant::now();
    let builder = Harness::builder().with_accessibility_check(false).with_size([1920.0, 1200.0]);
    let mut window = builder.build_eframe(|context| App::new(&context.egui_ctx, options));
    println!("start to the first frame, without the window itself: {:.0?}", began.elapsed());
    wait(&mut window, |app| app.play().frame().is_some());
    window.run_steps(5);

    let frame = least(50, || {
        window.step();
        window.ctx.tessellate(window.output().shapes.clone(), 1.0)
    });
    println!("a frame of the editor, with all of 150 × 150 in view, tessellated: {frame:.1?}");

    let workspace = &mut window.state_mut().workspace_mut();
    let mut x = 0;
    let wall = workspace
        .theme()
        .ok()
        .and_then(|theme| theme.kind_named("old_wall"))
        .map(Piece::new)
        .expect("the theme has walls");
    let stroke = least(30, || {
        x += 1;
        workspace.apply(Edit::Paint { label: "Pencil".into(), piece: wall.clone(), cells: vec![CellPos::new(x, 1)] });
    });
    println!("painting one cell on 150 × 150: {stroke:.1?}");

    let reloads = (0..10).map(|number| {
        let script = format!("fn tick() {{ {number}; }}");
        let began = Instant::now();
        bench.write("scripts/ghost.rhai", &script);
        wait(&mut window, |app| {
            app.play().frame().is_some_and(|frame| frame.setup.theme().all_scripts().any(|own| own.text == script))
        });
        began.elapsed()
    });
    println!("a saved script in effect, the slowest of 10: {:.0?}", reloads.max().unwrap_or_default());

    for key in [Key::F5, Key::P] {
        window.event(Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Default::default(),
        });
        window.run_steps(2);
    }
    // The messages about the reloads have to fade first, and the painted cells to be kept for recovery.
    let asks = (0..20).all(|_| {
        std::thread::sleep(Duration::from_secs(1));
        window.run_steps(20);
        window.output().viewport_output.values().any(|output| output.repaint_delay < Duration::MAX)
    });
    assert!(!asks, "a paused game asks for repaints: {:?}", window.ctx.repaint_causes());
    println!("a paused game asks for no repaints");
}
