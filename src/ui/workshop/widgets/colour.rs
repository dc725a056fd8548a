//! Mixing a colour by hue, saturation and value, or typing it in hex.

use crate::authoring::edit::colours::{Hsv, hex};
use crate::engine::content::picture::{Colour, parse_colour};
use crate::ui::common::{dialog, look};
use egui::{
    Color32, DragValue, Mesh, Painter, Popup, PopupCloseBehavior, Pos2, Rect, Response, Sense, StrokeKind, TextEdit,
    Ui, Vec2, vec2,
};

/// The length of a rhombus of the checker, in points. It never follows the zoom, so it cannot pass for pixels.
const RHOMBUS: usize = 14;

/// The ground behind what may be transparent.
pub fn checker(painter: &Painter, rect: Rect) {
    let id = egui::Id::unique("checker");
    let texture = painter.ctx().data(|data| data.get_temp::<egui::TextureHandle>(id)).unwrap_or_else(|| {
        let from_middle = |place: usize| (2 * place + 1).abs_diff(RHOMBUS);
        let shade = |index: usize| {
            if from_middle(index % RHOMBUS) + from_middle(index / RHOMBUS) <= RHOMBUS { 0x5c } else { 0x50 }
        };
        let pixels = (0..RHOMBUS * RHOMBUS)
            .map(|index| Color32::from_rgb(shade(index), shade(index), shade(index) + 8))
            .collect();
        let image = egui::ColorImage::new([RHOMBUS; 2], pixels);
        let texture = painter.ctx().load_texture("checker", image, egui::TextureOptions::LINEAR_REPEAT);
        painter.ctx().data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    let shown = rect.intersect(painter.clip_rect());
    painter.image(texture.id(), shown, shown / RHOMBUS as f32, Color32::WHITE);
}

pub fn swatch(ui: &mut Ui, colour: Colour, size: Vec2, name: &str, sense: Sense) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, sense);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::ColorWell, true, name));
    checker(ui.painter(), rect);
    ui.painter().rect_filled(rect, 0.0, look::colour(colour));
    if colour[3] == 0 {
        ui.painter().line_segment([rect.left_bottom(), rect.right_top()], (1.5, look::BAD));
    }
    response
}

/// A row with a bar to drag along and a number, for a `part` that goes from 0 to `most`.
fn slider(ui: &mut Ui, name: &str, part: &mut f32, most: f32, colour_at: impl Fn(f32) -> Colour) {
    const STEPS: u32 = 24;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.add_sized([10.0, 16.0], egui::Label::new(egui::RichText::new(&name[..1]).small())).on_hover_text(name);
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width() - 44.0, 14.0), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::slider(true, (*part).into(), name));
        if let Some(pos) = response.interact_pointer_pos() {
            *part = egui::remap_clamp(pos.x, rect.x_range(), 0.0..=most);
        }
        checker(ui.painter(), rect);
        let mut mesh = Mesh::default();
        for step in 0..=STEPS {
            let share = step as f32 / STEPS as f32;
            for y in [rect.top(), rect.bottom()] {
                mesh.colored_vertex(
                    Pos2::new(egui::lerp(rect.x_range(), share), y),
                    look::colour(colour_at(share * most)),
                );
            }
            mesh.indices
                .extend([0, 1, 2, 2, 1, 3].map(|corner| step * 2 + corner).into_iter().filter(|_| step < STEPS));
        }
        ui.painter().add(mesh);
        let handle = Rect::from_center_size(
            Pos2::new(egui::lerp(rect.x_range(), *part / most), rect.center().y),
            vec2(4.0, 18.0),
        );
        ui.painter().rect(handle, 1.0, Color32::WHITE, (1.0, Color32::BLACK), StrokeKind::Middle);
        ui.spacing_mut().button_padding = vec2(2.0, 0.0);
        ui.add_sized([38.0, 16.0], DragValue::new(part).range(0.0..=most).max_decimals(0))
            .accessible_name(format!("{name} as a number"));
    });
}

fn hex_field(ui: &mut Ui, colour: &mut Colour) {
    let id = ui.make_persistent_id("hex");
    let typed = ui.data(|data| data.get_temp::<String>(id)).filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let mut text = typed.unwrap_or_else(|| hex(*colour));
    let read = |text: &str| parse_colour(&format!("#{}", text.trim().trim_start_matches('#')));
    let ink = if read(&text).is_ok() { ui.visuals().text_color() } else { look::bad_text(ui) };
    let field = TextEdit::singleline(&mut text).id(id).font(egui::TextStyle::Monospace).text_color(ink);
    let field = ui.add(field.desired_width(f32::INFINITY)).accessible_name("Hex");
    if field.gained_focus() {
        dialog::select_all(ui, &field);
    }
    match read(&text) {
        Ok(typed) if field.changed() => *colour = typed,
        Ok(_) => {}
        Err(why) => drop(field.on_hover_text(why)),
    }
    ui.data_mut(|data| data.insert_temp(id, text));
}

/// As wide as there is room. True when the colour has changed.
pub fn mixer(ui: &mut Ui, colour: &mut Colour) -> bool {
    let before = *colour;
    ui.horizontal(|ui| {
        swatch(ui, *colour, vec2(34.0, 22.0), "The colour", Sense::hover());
        hex_field(ui, colour);
    });
    // A grey has no hue of its own, so the last one is kept.
    let id = ui.make_persistent_id("hsv");
    let kept = ui.data(|data| data.get_temp::<Hsv>(id)).filter(|kept| kept.colour(colour[3]) == *colour);
    let old = kept.unwrap_or(Hsv::of(*colour));
    let start = [old.hue, old.saturation * 100.0, old.value * 100.0, f32::from(colour[3]) / 2.55];
    let [mut hue, mut saturation, mut value, mut opacity] = start;
    slider(ui, "Hue", &mut hue, 360.0, |hue| Hsv { hue, saturation: 1.0, value: 1.0 }.colour(255));
    slider(ui, "Saturation", &mut saturation, 100.0, |own| Hsv { saturation: own / 100.0, ..old }.colour(255));
    slider(ui, "Value", &mut value, 100.0, |own| Hsv { value: own / 100.0, ..old }.colour(255));
    slider(ui, "Opacity", &mut opacity, 100.0, |own| old.colour((own * 2.55) as u8));
    if [hue, saturation, value, opacity] != start {
        let new = Hsv { hue, saturation: saturation / 100.0, value: value / 100.0 };
        // Whoever mixes a colour from transparency wants to see it.
        *colour = new.colour(if opacity == 0.0 && start[3] == 0.0 { 255 } else { (opacity * 2.55).round() as u8 });
        ui.data_mut(|data| data.insert_temp(id, new));
    }
    *colour != before
}

/// A swatch that opens the mixer. True when the colour has changed.
pub fn button(ui: &mut Ui, colour: &mut Colour, label: egui::Id) -> bool {
    let response = swatch(ui, *colour, vec2(38.0, 20.0), &hex(*colour), Sense::click()).labelled_by(label);
    ui.painter().rect_stroke(response.rect, 0.0, ui.visuals().window_stroke, StrokeKind::Outside);
    let popup = Popup::from_toggle_button_response(&response).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let mix = |ui: &mut Ui| {
        ui.set_width(210.0);
        mixer(ui, colour)
    };
    popup.show(mix).is_some_and(|shown| shown.inner)
}
