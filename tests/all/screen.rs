//! Tile sheets, the camera, text, light and fades, as `run --png --view` shows them.

use crate::support::*;
use image::{Rgba, RgbaImage};

const BLUE: [u8; 3] = [0, 0, 255];
const RED: [u8; 3] = [255, 0, 0];
const WHITE: [u8; 3] = [255; 3];
const BLACK: [u8; 3] = [0; 3];
const THEME: &str = "view = [8, 4]\nbackground = '#0000ff'\nfollow = 'hero'\nticks_per_second = 10\n\
                     kinds.hero = { glyph = '@', actor = true, sprite = false }\n";

/// The view of 8 × 4 cells.
struct Shot(RgbaImage);

impl Shot {
    fn of(project: &Project, ticks: u32) -> Self {
        project.run(&["a", "--ticks", &ticks.to_string(), "--view", "--png", "a.png"]);
        let picture = image::open(project.path("a.png")).unwrap().into_rgba8();
        assert_eq!(picture.width(), picture.height() * 2);
        Self(picture)
    }

    /// Of a map 40 cells wide, with the hero in its middle.
    fn drawing(overlay: &str) -> Self {
        Self::of(&wide("", &format!("fn overlay() {{ {overlay} }}")), 0)
    }

    fn cell_px(&self) -> f64 {
        f64::from(self.0.width()) / 8.0
    }

    /// In cells from the view's corner.
    fn at(&self, x: f64, y: f64) -> [u8; 3] {
        let [red, green, blue, _] = self.0.get_pixel((x * self.cell_px()) as u32, (y * self.cell_px()) as u32).0;
        [red, green, blue]
    }

    /// The left, top, right and bottom of all that is white.
    fn ink(&self) -> [f64; 4] {
        let white = self.0.enumerate_pixels().filter(|(.., pixel)| pixel.0 == [255; 4]);
        let grow = |[left, top, right, bottom]: [u32; 4], (x, y, _)| {
            [left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1)]
        };
        white.fold([u32::MAX, u32::MAX, 0, 0], grow).map(|side| f64::from(side) / self.cell_px())
    }
}

fn wide(theme: &str, script: &str) -> Project {
    let (empty, middle) = (".".repeat(40), format!("{0}@{0}", ".".repeat(20)));
    Project::with_game(&format!("{THEME}{theme}"), script, &[&empty, &middle[..40], &empty, &empty])
}

#[test]
fn the_screen_and_parallax_follow_the_camera_as_asked() {
    assert_eq!(Shot::drawing("draw_rect(1, 1, 2, 2, #{ screen: true });").ink(), [0.0, 0.0, 2.0, 2.0]);
    let whole = "let v = view(); draw_rect(v.x, v.y, v.width - 2, v.height - 2);";
    assert_eq!(Shot::drawing(whole).ink(), [1.0, 1.0, 7.0, 3.0]);
    let left_edge = |camera: u32, share: f64| {
        Shot::drawing(&format!("camera(#{{ x: {camera} }}); draw_rect(5, 1, 1, 1, #{{ parallax: {share:?} }});")).ink()
            [0]
    };
    assert_eq!([0.0, 0.5, 1.0].map(|share| left_edge(4, share) - left_edge(6, share)), [0.0, 1.0, 2.0]);
}

#[test]
fn a_script_bounds_the_camera() {
    assert_eq!(Shot::drawing("camera(#{ left: 20, right: 27 }); draw_rect(20, 0, 1, 1);").ink(), [0.0, 0.0, 1.0, 1.0]);
}

#[test]
fn text_aligns_wraps_and_breaks() {
    let ink = |text: &str, options: &str| {
        Shot::drawing(&format!("draw_text(\"{text}\", 4, 1, #{{ screen: true, size: 0.5, {options} }});")).ink()
    };
    let [left, centre, right] = ["left", "centre", "right"].map(|side| ink("HH HH", &format!("align: \"{side}\"")));
    assert!((left[0] - 4.0).abs() < 0.1 && (right[2] - 4.0).abs() < 0.1 && (centre[0] + centre[2] - 8.0).abs() < 0.2);
    let broken = ink("HH\\nHH", "");
    assert!(broken[3] > centre[3] + 0.5 && broken[2] < centre[2]);
    assert_eq!(ink("HH HH", "width: 1"), broken);
}

#[test]
fn darkness_leaves_only_what_is_lit() {
    let shot = Shot::drawing("camera(#{ left: 0, right: 7 }); darkness(); light(1, 1, 1.5); light_cells([[6, 2]]);");
    assert_eq!(
        [shot.at(1.5, 1.5), shot.at(4.0, 1.5), shot.at(6.5, 2.5), shot.at(6.5, 0.5)],
        [BLUE, BLACK, BLUE, BLACK]
    );
}

#[test]
fn a_fade_takes_its_time() {
    let project = wide("", "fn start() { fade_out(1, \"#ff0000\"); }");
    let [first, midway, last] = [0, 5, 20].map(|ticks| Shot::of(&project, ticks).at(1.0, 1.0));
    assert!(first == BLUE && (100..156).contains(&midway[0]) && last == RED, "{first:?} {midway:?} {last:?}");
}

/// A sheet with a margin of 1 and spacing of 2, whose second tile is red on the left and white on the right.
fn with_sheet(kind: &str, script: &str) -> Project {
    let sprite = "file = 'sheet.png', margin = 1, spacing = 2, tile = [1, 0]";
    let theme = format!("{THEME}[kinds.tile]\nglyph = '#'\n{}", kind.replace("SHEET", sprite));
    let project = Project::with_game(&theme, script, &["#.......", "...@....", "........", "........"]);
    let colour = |x, y| match (x, y) {
        (19..27, 1..17) => Rgba([255, 0, 0, 255]),
        (27..35, 1..17) => Rgba([255; 4]),
        _ => Rgba([0, 255, 0, 255]),
    };
    RgbaImage::from_fn(36, 18, colour).save(project.write("assets/sheet.png", "")).unwrap();
    project
}

#[test]
fn a_tile_of_a_sheet_is_mirrored_and_tinted_by_its_state() {
    let kind = "sprite = { SHEET, mirror = 'facing', tint = 'paint' }\nstate = { facing = 'right', paint = '#ffffff' }";
    let project =
        with_sheet(kind, r##"fn tick() { let tile = at(0, 0); tile.facing = "left"; tile.paint = "#00ffff"; }"##);
    let corners = |ticks| {
        let shot = Shot::of(&project, ticks);
        [shot.at(0.0, 0.0), shot.at(0.99, 0.99)]
    };
    assert_eq!((corners(0), corners(1)), ([RED, WHITE], [[0, 255, 255], BLACK]));
    project.change("themes/g.toml", "tile = [1, 0]", "tile = [2, 0]");
    assert_mentions(&project.check(&[]).join("\n"), &["error", "2 columns and 1 rows"]);
}

#[test]
fn a_cell_draws_itself_in_place_of_its_sprite() {
    let project = with_sheet("sprite = { SHEET }\nscript = 'tile.rhai'", "");
    project.write("scripts/tile.rhai", "fn draw_cell() { draw_rect(me.x, me.y, 0.5, 0.5); }");
    let shot = Shot::of(&project, 0);
    assert_eq!((shot.ink(), shot.at(0.1, 0.1)), ([0.25, 0.25, 0.75, 0.75], BLUE));
}
