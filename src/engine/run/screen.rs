//! What a theme's scripts have to show of a run, and to say about a level.

use super::{Run, Setup};
use crate::engine::problem::{At, Problem};
use crate::engine::script::Hook;
use crate::engine::script::output::{Item, Report, Shape};
use crate::engine::world::plane::{self, Aim, Area, SteadyCamera};
use std::mem::take;

/// All that is shown of one tick besides the world itself.
#[derive(Clone, Debug, Default)]
pub struct Screen {
    pub shapes: Vec<Shape>,
    pub aim: Aim,
    pub hud: Vec<Item>,
    pub panel: Vec<Item>,
    /// The introduction before the first tick, or the summary after the last.
    pub card: Vec<Item>,
}

/// A level as it is written, seen by its theme.
#[derive(Clone, Debug, Default)]
pub struct Review {
    /// The game's own level checks, which never stop play.
    pub checks: Vec<Problem>,
    /// The actors that checks point at, by their place among the level's actors, with the message.
    pub marked: Vec<(usize, String)>,
    /// A script that failed.
    pub failures: Vec<Problem>,
    pub stats: Vec<Item>,
    pub shapes: Vec<Shape>,
}

impl Run {
    fn items(&mut self, hook: Hook) -> Result<Vec<Item>, Problem> {
        self.machine.output.items.clear();
        if self.setup.rules.has(hook) {
            self.ask(|machine| machine.hook(hook, &[]))?;
        }
        Ok(take(&mut self.machine.output.items))
    }

    fn shapes(&mut self) -> Result<Vec<Shape>, Problem> {
        self.machine.output.shapes.clear();
        self.machine.output.aim = Aim::default();
        self.ask(|machine| machine.draw_objects().and_then(|()| machine.hook(Hook::Overlay, &[])))?;
        let mut shapes = take(&mut self.machine.output.shapes);
        shapes.sort_by(|a, b| a.depth.total_cmp(&b.depth));
        Ok(shapes)
    }

    /// With all of the level in view.
    pub fn whole_screen(&mut self) -> Result<Screen, Problem> {
        self.machine.interface.view = Some(plane::bounds(self.setup.theme(), self.world()));
        self.screen()
    }

    /// As a camera shows it, with what that has in view.
    pub fn screen_through(&mut self, camera: &mut SteadyCamera) -> Result<(Screen, Area), Problem> {
        // Scripts aim the camera as they draw, and may draw by where it is.
        for _ in 0..2 {
            let view = self.machine.view_of(camera);
            self.machine.interface.view = Some(view);
            let screen = self.screen()?;
            if self.machine.view_of(camera) == view {
                return Ok((screen, view));
            }
        }
        Ok((self.screen()?, self.machine.view_of(camera)))
    }

    pub fn screen(&mut self) -> Result<Screen, Problem> {
        let card = if self.is_over() { Some(Hook::Summary) } else { (self.world().tick == 0).then_some(Hook::Intro) };
        Ok(Screen {
            shapes: self.shapes()?,
            aim: self.machine.output.aim,
            hud: self.items(Hook::Hud)?,
            panel: self.items(Hook::Panel)?,
            card: card.map_or(Ok(Vec::new()), |hook| self.items(hook))?,
        })
    }
}

impl Review {
    pub fn of(setup: &Setup) -> Self {
        let mut run = Run::unstarted(setup.clone(), 1);
        run.machine.interface.editing = true;
        run.machine.interface.view = Some(plane::bounds(setup.theme(), run.world()));
        let mut review = Self::default();
        let mut or_nothing = |result: Result<Vec<Item>, Problem>| {
            result.map_err(|problem| review.failures.push(problem)).unwrap_or_default()
        };
        or_nothing(run.items(Hook::Pace));
        or_nothing(run.items(Hook::Check));
        let reports = take(&mut run.machine.output.reports);
        review.stats = or_nothing(run.items(Hook::Stats));
        review.shapes = run.shapes().map_err(|problem| review.failures.push(problem)).unwrap_or_default();
        review.shapes.retain(Shape::is_placed);
        for report in reports.iter().take(200) {
            review.checks.push(locate(report, setup));
            review.marked.extend(report.actor.map(|id| (id.0 as usize, report.message.clone())));
        }
        review
    }
}

/// A level check's report, pointing at the object or cell in the scenario's file.
fn locate(report: &Report, setup: &Setup) -> Problem {
    let level = &setup.level;
    let listed = report
        .actor
        .and_then(|id| *setup.start.objects.get(id.0 as usize)?)
        .map(|index| level.objects[index].at.clone());
    let in_map = || report.cell.and_then(|(layer, pos)| level.size.index(pos).and_then(|_| level.cell_at(layer, pos)));
    let at: At = listed.or_else(in_map).unwrap_or_else(|| level.at.clone());
    let mut problem = at.error(report.message.clone());
    problem.severity = report.severity;
    problem.cell = report.cell.filter(|_| setup.theme().scene.is_none()).map(|(_, pos)| (pos.x, pos.y));
    problem
}
