//! The look of the app: colours, spacing and type, named once.

use crate::engine::content::picture::Colour;
use egui::collapsing_header::CollapsingState;
use egui::{Color32, CornerRadius, FontId, Frame, Margin, RichText, Stroke, TextStyle, Theme, Ui, vec2};

pub const ACCENT: Color32 = Color32::from_rgb(0xf0, 0xb2, 0x4a);
pub const GOOD: Color32 = Color32::from_rgb(0x4c, 0xb8, 0x6e);
pub const BAD: Color32 = Color32::from_rgb(0xe8, 0x5d, 0x5d);
/// The right mouse button's kind; the left one's is `ACCENT`.
pub const SECOND: Color32 = Color32::from_rgb(0x62, 0xb0, 0xf0);
/// Behind pixel art, which is drawn for a dark ground.
pub const WELL: Color32 = Color32::from_rgb(0x14, 0x12, 0x1a);
pub const SHADE: Color32 = Color32::from_black_alpha(190);
const BUTTON_PADDING: egui::Vec2 = vec2(8.0, 3.0);

pub fn colour([r, g, b, a]: Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(r, g, b, a)
}

pub fn install(ctx: &egui::Context) {
    // A page brings only the icons that the player has.
    #[cfg(not(target_arch = "wasm32"))]
    ctx.add_font(egui_material_icons::font_insert());
    for theme in [Theme::Dark, Theme::Light] {
        ctx.style_mut_of(theme, |style| {
            let shades: [u32; 8] = match theme {
                Theme::Dark => [0x1e1c26, 0x272431, 0x16141c, 0x353143, 0x474259, 0xd9d5e3, 0x6b4c1c, 0xffe2ab],
                Theme::Light => [0xf3f0ea, 0xf7f4ee, 0xffffff, 0xe0dbd0, 0xd0c9ba, 0x26222e, 0xf6d596, 0x4a3006],
            };
            let [panel, window, well, widget, hovered, text, chosen, on_chosen] =
                shades.map(|rgb| colour((rgb << 8 | 0xff).to_be_bytes()));
            let visuals = &mut style.visuals;
            visuals.panel_fill = panel;
            visuals.error_fg_color = if theme == Theme::Dark { BAD } else { Color32::from_rgb(0xb8, 0x1e, 0x28) };
            visuals.warn_fg_color = if theme == Theme::Dark { ACCENT } else { Color32::from_rgb(0x94, 0x50, 0x00) };
            visuals.weak_text_alpha = 0.68;
            visuals.window_fill = window;
            visuals.extreme_bg_color = well;
            visuals.selection.bg_fill = chosen;
            visuals.selection.stroke = Stroke::new(1.0, on_chosen);
            visuals.window_corner_radius = CornerRadius::same(10);
            visuals.slider_trailing_fill = true;
            visuals.widgets.noninteractive.bg_stroke.color = widget;
            visuals.widgets.noninteractive.fg_stroke.color = text;
            visuals.widgets.inactive.fg_stroke.color = text;
            for (state, fill) in [(&mut visuals.widgets.inactive, widget), (&mut visuals.widgets.hovered, hovered)] {
                state.bg_fill = fill;
                state.weak_bg_fill = fill;
                state.corner_radius = CornerRadius::same(5);
            }
            // Switches and radio buttons are otherwise hard to see on a dialog.
            visuals.widgets.inactive.bg_fill = hovered;
            style.spacing.item_spacing = vec2(7.0, 5.0);
            style.spacing.button_padding = BUTTON_PADDING;
            style.interaction.selectable_labels = false;
            for (role, size) in [
                (TextStyle::Body, 14.0),
                (TextStyle::Button, 14.0),
                (TextStyle::Small, 11.5),
                (TextStyle::Heading, 22.0),
            ] {
                style.text_styles.insert(role, FontId::proportional(size));
            }
        });
    }
}

/// Makes the controls large enough for a finger, or as small as a mouse needs.
pub fn size_for_fingers(ctx: &egui::Context, is_touched: bool) {
    ctx.all_styles_mut(|style| {
        style.spacing.button_padding = if is_touched { vec2(11.0, 8.0) } else { BUTTON_PADDING };
        style.spacing.icon_width = if is_touched { 20.0 } else { 14.0 };
        style.spacing.interact_size.y = if is_touched { 24.0 } else { 18.0 };
    });
}

/// The frame of a card or a dialog.
pub fn card(ui: &Ui) -> Frame {
    card_in(ui.style())
}

pub fn card_in(style: &egui::Style) -> Frame {
    Frame::window(style).inner_margin(Margin::same(18))
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(4.0);
    ui.label(section_title(title));
}

pub fn section_title(title: &str) -> RichText {
    RichText::new(title.to_uppercase()).small().strong().extra_letter_spacing(0.8)
}

/// An arrow and some words, either of which opens and closes a fold.
pub fn fold_heading(ui: &mut Ui, fold: &mut CollapsingState, name: &str, words: RichText) -> egui::Response {
    let heading = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        fold.show_toggle_button(ui, egui::collapsing_header::paint_default_icon)
            .accessible_name(format!("Fold {name}"));
        ui.add(egui::Label::new(words).truncate().sense(egui::Sense::click()))
    };
    let label = ui.horizontal(heading).inner;
    if label.clicked() {
        fold.toggle(ui);
    }
    label
}

pub fn main_button(ui: &mut Ui, text: &str) -> egui::Response {
    ui.add(egui::Button::new(RichText::new(text).color(WELL)).fill(ACCENT).min_size(vec2(90.0, 0.0)))
}

/// The accent colour, dark enough to read on a light ground.
pub fn accent_text(ui: &Ui) -> Color32 {
    if ui.visuals().dark_mode { ACCENT } else { ui.visuals().selection.stroke.color }
}

/// `GOOD`, dark enough to read on a light ground.
pub fn good_text(ui: &Ui) -> Color32 {
    if ui.visuals().dark_mode { GOOD } else { Color32::from_rgb(0x14, 0x6c, 0x34) }
}

/// `BAD`, dark enough to read on a light ground.
pub fn bad_text(ui: &Ui) -> Color32 {
    ui.visuals().error_fg_color
}

/// A colour that was chosen for a dark ground, dark enough to read on a light one.
pub fn on_panel(ui: &Ui, colour: Color32) -> Color32 {
    if ui.visuals().dark_mode { colour } else { colour.lerp_to_gamma(Color32::BLACK, 0.45) }
}

pub fn cross(painter: &egui::Painter, middle: egui::Pos2, reach: f32, stroke: Stroke) {
    for arm in [vec2(reach, reach), vec2(reach, -reach)] {
        painter.line_segment([middle - arm, middle + arm], stroke);
    }
}

/// A message's `names` in quotation marks, for a heading or a dialog.
pub fn quoted(message: &str) -> String {
    let marks = ["“", "”"].into_iter().cycle();
    let mut parts = message.split('`');
    let start = parts.next().unwrap_or("").to_owned();
    parts.zip(marks).fold(start, |all, (part, mark)| all + mark + part)
}

/// A sentence that names shortcuts, with the keys that this desktop has for them.
pub fn with_own_keys(sentence: &str) -> String {
    if cfg!(target_os = "macos") { sentence.replace("Ctrl+", "Cmd+") } else { sentence.into() }
}

/// A tooltip for a key of a file: its help, and how it is spelt there.
pub fn key_tip(ui: &mut Ui, help: &str, key: &str) {
    if !help.trim().is_empty() {
        ui.label(quoted(help.trim()));
    }
    ui.label(RichText::new(key).monospace().weak());
}
