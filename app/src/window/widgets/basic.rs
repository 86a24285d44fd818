//! Small pieces that many panels use.

use egui::{Color32, Frame, Margin, Rect, Response, RichText, Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::theme::Colours;

pub(crate) fn icon_text(icon: Icon) -> RichText {
    RichText::new(icon.unicode())
}

pub(crate) fn with_icon(icon: Icon, text: &str) -> String {
    format!("{}  {text}", icon.unicode())
}

/// `name` is what a screen reader calls it.
pub(crate) fn icon_button(ui: &mut Ui, icon: Icon, name: &str, selected: bool) -> Response {
    let button = ui.add(
        egui::Button::new(icon_text(icon).size(15.0))
            .selected(selected)
            .frame_when_inactive(selected),
    );
    button.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    button
}

/// Tells a screen reader what to call a widget that has no label beside it.
pub(crate) fn set_accessible_name(widget: &Response, name: &str) {
    widget.ctx.accesskit_node_builder(widget.id, |node| node.set_label(name));
}

/// Tells a screen reader of text that is painted, and so is no widget.
pub(crate) fn describe_painted(ctx: &egui::Context, id: egui::Id, rect: Rect, text: &str) {
    ctx.accesskit_node_builder(id, |node| {
        node.set_role(egui::accesskit::Role::Label);
        node.set_value(text);
        let [x0, y0, x1, y1] = [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(f64::from);
        node.set_bounds(egui::accesskit::Rect { x0, y0, x1, y1 });
    });
}

/// `title` is what a screen reader calls it.
pub(crate) fn drop_down(
    ui: &mut Ui,
    title: &str,
    shown: impl Into<egui::WidgetText>,
    choices: impl FnOnce(&mut Ui),
) {
    let list = egui::ComboBox::from_id_salt(title).width(70.0).height(420.0).selected_text(shown);
    set_accessible_name(&list.show_ui(ui, choices).response, title);
}

pub(crate) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(text).strong().size(14.5));
}

pub(crate) fn title_with_summary(ui: &Ui, title: &str, summary: &str) -> egui::text::LayoutJob {
    let mut text = egui::text::LayoutJob::default();
    let format = |size, colour| egui::TextFormat::simple(egui::FontId::proportional(size), colour);
    text.append(title, 0.0, format(14.5, Colours::of(ui).strong));
    text.append(summary, 8.0, format(12.5, Colours::of(ui).weak));
    text
}

/// A part of a panel that folds away. `summary` stays in view beside its title.
pub(crate) fn section(ui: &mut Ui, title: &str, summary: &str, contents: impl FnOnce(&mut Ui)) {
    ui.separator();
    egui::CollapsingHeader::new(title_with_summary(ui, title, summary))
        .id_salt(title)
        .default_open(true)
        .show_unindented(ui, contents);
}

/// A tinted box across the panel, for a finding or a warning.
pub(crate) fn callout(ui: &mut Ui, icon: Icon, colour: Color32, contents: impl FnOnce(&mut Ui)) {
    Frame::new()
        .fill(Colours::of(ui).tint(colour))
        .corner_radius(5)
        .inner_margin(Margin::symmetric(8, 6))
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_top(|ui| {
                ui.label(icon_text(icon).color(colour));
                ui.vertical(contents);
            });
        });
}

/// What a panel says when it has nothing to show.
pub(crate) fn empty(ui: &mut Ui, text: &str) {
    ui.centered_and_justified(|ui| ui.weak(text));
}

/// A bar that is filled as far as `value` is to `most`, with the two written on it.
pub(crate) fn gauge(
    ui: &mut Ui,
    label: &str,
    (value, most): (i64, i64),
    colour: Color32,
    width: f32,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 17.0), Sense::click());
    let colours = Colours::of(ui);
    let text = format!("{label} {value} / {most}");
    let filled = Rect::from_min_size(
        rect.min,
        vec2(width * (value as f32 / most.max(1) as f32).clamp(0.0, 1.0), rect.height()),
    );
    ui.painter().rect_filled(rect, 4.0, colours.raised);
    ui.painter().rect_filled(filled, 4.0, colours.panel.lerp_to_gamma(colour, 0.38));
    ui.painter().text(
        rect.center(),
        egui::Align2::CENTER_CENTER,
        &text,
        egui::FontId::proportional(12.5),
        colours.strong,
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &text));
    response
}

/// A row of a two-column list whose right side may wrap.
pub(crate) fn property(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) -> Response {
    let row = ui.horizontal_top(|ui| {
        let name = fixed_width(ui, 92.0, |ui| {
            ui.add(egui::Label::new(RichText::new(label).weak()).truncate())
        });
        ui.vertical(contents);
        name
    });
    row.inner
}

pub(crate) fn fixed_width<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let cell = ui.allocate_ui_with_layout(
        vec2(width, 0.0),
        egui::Layout::left_to_right(egui::Align::TOP),
        |ui| {
            ui.set_width(width);
            contents(ui)
        },
    );
    cell.inner
}

/// One column of a row, centred in the row's height. A column with no width is left out.
pub(crate) fn cell<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) {
    if width > 0.0 {
        let size = vec2(width, ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_width(width);
            contents(ui)
        });
    }
}

/// A thin bar across the available width, filled to `share`.
pub(crate) fn share_bar(ui: &mut Ui, share: f64, colour: Color32) {
    let rect = ui.allocate_space(vec2(ui.available_width(), 8.0)).1;
    let share: f32 = egui::emath::Numeric::from_f64(share);
    let filled = rect.with_max_x(rect.left() + (rect.width() * share).max(2.0));
    ui.painter().rect_filled(rect, 2.0, Colours::of(ui).raised);
    ui.painter().rect_filled(filled, 2.0, colour);
}

/// A drop-down list after its label.
pub(crate) fn choose<T: Copy + PartialEq>(
    ui: &mut Ui,
    label: &str,
    chosen: &mut T,
    choices: impl IntoIterator<Item = T>,
    name: impl Fn(T) -> &'static str,
) {
    let label_id = ui.weak(label).id;
    let list = egui::ComboBox::from_id_salt(label)
        .selected_text(name(*chosen))
        .height(460.0)
        .show_ui(ui, |ui| {
            for choice in choices {
                ui.selectable_value(chosen, choice, name(choice));
            }
        });
    list.response.labelled_by(label_id);
}
