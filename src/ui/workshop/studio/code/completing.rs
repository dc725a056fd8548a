//! The list of completions at the caret, and the signature of the call that is being typed.

use super::page::Page;
use super::printing::{self, FONT};
use crate::authoring::language::colouring::Shade;
use crate::authoring::language::{Completion, Completions, Entry, Group, Signature, Sort};
use crate::engine::content::files::Files;
use crate::engine::content::theme::Theme;
use crate::ui::common::atlas::Atlas;
use crate::ui::common::{icons, look};
use crate::ui::workshop::plane::wheel_turn;
use egui::text::LayoutJob;
use egui::{Align2, Area, Frame, Id, Order, Rect, RichText, Sense, TextFormat, Ui, vec2};

const ROWS: usize = 8;
const ROW: egui::Vec2 = vec2(360.0, 20.0);

/// The completions that suit what has been typed.
pub struct Offers {
    completions: Completions,
    chosen: usize,
    /// The first that shows.
    top: usize,
    /// Where the caret was when they were made; anywhere else, they are dropped.
    pub caret: usize,
}

/// Lower is better; `None` does not suit at all.
fn rank(name: &str, typed: &str) -> Option<u8> {
    let (small_name, small_typed) = (name.to_lowercase(), typed.to_lowercase());
    let ranks = [
        name == typed,
        name.starts_with(typed),
        small_name.starts_with(&small_typed),
        typed.len() > 1 && small_name.contains(&small_typed),
    ];
    (0..).zip(ranks).find_map(|(rank, holds)| holds.then_some(rank))
}

fn icon_of(group: Group) -> (icons::Icon, Shade) {
    match group {
        Group::Function | Group::Hook | Group::Name(Sort::Function) => (icons::ICON_FUNCTION, Shade::Name),
        Group::Keyword => (icons::ICON_CODE, Shade::Keyword),
        Group::Variable | Group::Name(Sort::Variable | Sort::Constant) => (icons::ICON_DATA_OBJECT, Shade::Keyword),
        Group::Property | Group::Key | Group::Name(Sort::Field | Sort::Var | Sort::Setting) => {
            (icons::ICON_TUNE, Shade::Number)
        }
        Group::Name(Sort::Sound | Sort::Track) => (icons::ICON_MUSIC_NOTE, Shade::Text),
        Group::Name(Sort::Tag) => (icons::ICON_SELL, Shade::Text),
        Group::Name(Sort::Module | Sort::File(_) | Sort::Level | Sort::Theme) => (icons::ICON_DESCRIPTION, Shade::Text),
        Group::Name(_) | Group::Choice => (icons::ICON_FORMAT_QUOTE, Shade::Text),
    }
}

pub fn explain(ui: &mut Ui, entry: &Entry) {
    ui.set_max_width(ROW.x);
    ui.label(RichText::new(&entry.title).font(FONT).color(look::accent_text(ui)));
    if !entry.help.is_empty() {
        ui.label(printing::help(ui, &entry.help));
    }
}

impl Offers {
    /// `None` when nothing suits.
    pub fn at_caret(page: &mut Page, files: &Files) -> Option<Self> {
        let caret = page.buffer.caret;
        let mut completions = page.document().completions(files, caret);
        let typed = page.buffer.text.get(completions.span.start..caret)?;
        completions.all.retain(|own| rank(&own.entry.name, typed).is_some());
        completions.all.sort_by_key(|own| rank(&own.entry.name, typed));
        let adds_nothing = matches!(&completions.all[..], [only] if only.text == typed);
        (!completions.all.is_empty() && !adds_nothing).then_some(Self { completions, chosen: 0, top: 0, caret })
    }

    pub fn turn(&mut self, steps: isize) {
        self.chosen = (self.chosen as isize + steps).rem_euclid(self.completions.all.len() as isize) as usize;
        self.top = self.top.clamp((self.chosen + 1).saturating_sub(ROWS), self.chosen);
    }

    /// Writes the chosen one. False if that is what stands there already.
    pub fn accept(self, page: &mut Page) -> bool {
        let (span, text) = (self.completions.span, &self.completions.all[self.chosen].text);
        let is_new = page.buffer.text[span.clone()] != *text;
        page.buffer.replace(span, text);
        is_new
    }

    pub fn start(&self) -> usize {
        self.completions.span.start
    }

    /// Under the word, or above it where there is no room. True when one has been clicked, and so chosen.
    pub fn show(&mut self, ui: &Ui, word: Rect, atlas: &Atlas, theme: Option<&Theme>) -> bool {
        let is_above = word.bottom() + ROW.y * ROWS as f32 + 80.0 > ui.ctx().content_rect().bottom();
        let (pivot, corner) =
            if is_above { (Align2::LEFT_BOTTOM, word.left_top()) } else { (Align2::LEFT_TOP, word.left_bottom()) };
        let area = Area::new(Id::unique("completions"))
            .order(Order::Foreground)
            .pivot(pivot)
            .fixed_pos(corner - vec2(29.0, 0.0));
        let mut is_clicked = false;
        let list = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, completion) in self.completions.all.iter().enumerate().skip(self.top).take(ROWS) {
                let picture =
                    theme.filter(|_| matches!(completion.entry.group, Group::Name(Sort::Kind | Sort::Sprite)));
                let picture = picture.and_then(|theme| theme.find_sprite(&completion.entry.name).ok());
                let response = row(ui, completion, index == self.chosen, picture.is_none());
                if let Some(sprite) = picture {
                    atlas.paint(ui.painter(), sprite, response.rect.left_center() + vec2(11.0, 0.0), 16.0);
                }
                if response.clicked() {
                    self.chosen = index;
                    is_clicked = true;
                }
            }
            let more = self.completions.all.len().saturating_sub(self.top + ROWS);
            if more > 0 {
                ui.label(RichText::new(format!("      {more} more")).small().weak());
            }
            let help = &self.completions.all[self.chosen].entry.help;
            if !help.is_empty() {
                ui.set_max_width(ROW.x);
                ui.add(egui::Separator::default().spacing(9.0));
                ui.label(printing::help(ui, help));
            }
        };
        let shown = area.fade_in(false).show(ui.ctx(), |ui| Frame::popup(ui.style()).inner_margin(4).show(ui, list));
        if shown.response.contains_pointer() {
            let last_top = self.completions.all.len().saturating_sub(ROWS);
            self.top = self.top.saturating_add_signed(-wheel_turn(ui) as isize).min(last_top);
        }
        is_clicked
    }
}

fn row(ui: &mut Ui, Completion { entry, text }: &Completion, is_chosen: bool, has_icon: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(ROW, Sense::CLICK);
    response.widget_info(|| egui::WidgetInfo::selected(egui::Role::ListBoxOption, true, is_chosen, text));
    let (visuals, painter) = (ui.visuals(), ui.painter_at(rect));
    if is_chosen || response.hovered() {
        painter.rect_filled(
            rect,
            3.0,
            if is_chosen { visuals.selection.bg_fill } else { visuals.widgets.inactive.weak_bg_fill },
        );
    }
    if has_icon {
        let (icon, shade) = icon_of(entry.group);
        let font = egui::FontId::new(15.0, icon.font_family());
        painter.text(
            rect.left_center() + vec2(11.0, 0.0),
            Align2::CENTER_CENTER,
            icon.codepoint,
            font,
            printing::colour_of(ui, shade),
        );
    }
    let name = painter.text(
        rect.left_center() + vec2(24.0, 0.0),
        Align2::LEFT_CENTER,
        text,
        FONT,
        visuals.strong_text_color(),
    );
    let (rest, gap) = match (entry.title.strip_prefix(text.as_str()), entry.group) {
        (Some(parameters), _) => (parameters, 0.0),
        (None, Group::Name(Sort::Variable | Sort::Constant)) => (entry.title.as_str(), 14.0),
        (None, _) => (entry.title.split([' ', '.']).next().unwrap_or(""), 14.0),
    };
    painter.text(name.right_center() + vec2(gap, 0.0), Align2::LEFT_CENTER, rest, FONT, visuals.weak_text_color());
    response
}

/// Above the caret's line, with the parameter that the caret is at marked.
pub fn show_signature(ui: &Ui, signature: &Signature, caret: Rect) {
    let title = &signature.entry.title;
    let active = signature.parameters.get(signature.active).cloned().unwrap_or(0..0);
    let mut job = LayoutJob::default();
    let (plain, accent) = (ui.visuals().text_color(), look::accent_text(ui));
    job.append(&title[..active.start], 0.0, TextFormat::simple(FONT, plain));
    job.append(
        &title[active.clone()],
        0.0,
        TextFormat { underline: (1.0, accent).into(), ..TextFormat::simple(FONT, accent) },
    );
    job.append(&title[active.end..], 0.0, TextFormat::simple(FONT, plain));
    let area =
        Area::new(Id::unique("signature")).order(Order::Foreground).pivot(Align2::LEFT_BOTTOM).interactable(false);
    area.fixed_pos(caret.left_top() - vec2(40.0, 2.0)).fade_in(false).show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).inner_margin(vec2(6.0, 2.0)).show(ui, |ui| ui.add(egui::Label::new(job).extend()));
    });
}
