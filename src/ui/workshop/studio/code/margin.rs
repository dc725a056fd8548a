//! The margin beside the code: line numbers, which lines have just run, and where to pause.

use super::page::{Laid, Page, text_id};
use super::printing::FONT;
use crate::engine::content::files::Files;
use crate::engine::script::Subject;
use crate::play::playback::LineStop;
use crate::ui::common::look;
use crate::ui::workshop::action::{Action, StudioAction};
use crate::ui::workshop::context::Context;
use egui::{Align2, Rect, Sense, Ui, vec2};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub const WIDTH: f32 = 50.0;

/// What a `LineStop` calls a script.
pub fn name_of(files: &Files, path: &Path) -> PathBuf {
    path.strip_prefix(files.project_of(path)).unwrap_or(path).into()
}

/// The lines that ran in this tick, each with whether it did for the chosen object. There are none while the game runs
/// an older text.
pub fn lines_run(cx: Context<'_>, page: &Page) -> BTreeMap<usize, bool> {
    let frame = cx.play().frame().filter(|frame| {
        let mut scripts = frame.setup.theme().all_scripts();
        !cx.play().is_editing() && scripts.any(|script| script.path == page.path && script.text == page.buffer.text)
    });
    let Some(lines) = frame.and_then(|frame| frame.lines.as_ref()) else { return BTreeMap::new() };
    let own = lines.reached.iter().filter(|reached| *reached.script == *page.path);
    own.map(|reached| (reached.line, reached.for_the_object || reached.first == Subject::Game)).collect()
}

/// Sets a stop at the first line from this one on that has code, or takes that very stop away.
pub fn toggle_stop(cx: Context<'_>, page: &Page, line: usize, is_choosy: bool) -> Action {
    let script = name_of(cx.workspace.files(), &page.path);
    let mut stops = cx.studio.stops.clone();
    let is_marked = stops.iter().any(|stop| stop.script == script && stop.line == line);
    let with_code = cx.play().good().map(|good| good.rules.lines_with_code(&page.path)).unwrap_or_default();
    let Some(line) = is_marked.then_some(line).or(with_code.range(line..).next().copied()) else {
        return Action::notify("The game runs no code from this line on, so it cannot pause there.");
    };
    let old = stops.extract_if(.., |stop| stop.script == script && stop.line == line).next();
    if old.is_none_or(|old| is_choosy && !old.is_choosy) {
        stops.push(LineStop { script, line, is_choosy });
    }
    StudioAction::SetStops(stops).into()
}

pub fn show(ui: &Ui, cx: Context<'_>, rect: Rect, page: &Page, laid: &Laid, faulty: &[usize]) -> Option<Action> {
    let painter = ui.painter_at(rect);
    let (script, run, own_line) =
        (name_of(cx.workspace.files(), &page.path), lines_run(cx, page), page.buffer.place().0);
    let mut toggled = None;
    for (line, strip) in laid.lines() {
        let cell = Rect::from_x_y_ranges(rect.x_range(), strip.y_range());
        let colour = match line {
            _ if faulty.contains(&line) => look::bad_text(ui),
            _ if line == own_line => ui.visuals().text_color(),
            _ => ui.visuals().weak_text_color().gamma_multiply(0.8),
        };
        painter.text(cell.right_center() - vec2(8.0, 0.0), Align2::RIGHT_CENTER, line, FONT, colour);
        if let Some(&is_own) = run.get(&line) {
            let bar = cell.with_min_x(cell.right() - 3.0);
            painter.rect_filled(bar, 0.0, look::good_text(ui).gamma_multiply(if is_own { 1.0 } else { 0.35 }));
        }
        if !page.buffer.is_script {
            continue;
        }
        let response = ui.interact(cell.intersect(rect), egui::Id::unique(("margin", line)), Sense::CLICK);
        let stop = cx.studio.stops.iter().find(|stop| stop.script == script && stop.line == line);
        let ran = run.get(&line).map_or("", |&is_own| if is_own { ", which ran" } else { ", which ran for others" });
        response.widget_info(|| {
            egui::WidgetInfo::selected(egui::Role::CheckBox, true, stop.is_some(), format!("Line {line}{ran}"))
        });
        let middle = cell.left_center() + vec2(9.0, 0.0);
        match stop {
            Some(stop) if stop.is_choosy => drop(painter.circle_stroke(middle, 3.5, (2.0, look::BAD))),
            Some(_) => drop(painter.circle_filled(middle, 5.0, look::BAD)),
            None if response.hovered() => drop(painter.circle_filled(middle, 5.0, look::BAD.gamma_multiply(0.35))),
            None => {}
        }
        if response.clicked() || response.secondary_clicked() {
            // The next keys are likely to be the game's.
            ui.memory_mut(|memory| memory.surrender_focus(text_id()));
            toggled = Some(toggle_stop(cx, page, line, response.secondary_clicked()));
        }
        response.on_hover_text(
            "Click to pause when this line runs.\nRight-click to pause only when it runs for the chosen object.",
        );
    }
    toggled
}
