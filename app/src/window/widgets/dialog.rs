//! A question that has to be answered before anything else.

use egui::{Align, Button, Context, Layout, Modal, RichText, Ui};

#[derive(Clone, Copy)]
pub(crate) enum Answer<T> {
    Chosen(T),
    Cancelled,
}

impl<T> Answer<T> {
    pub(crate) fn chosen(self) -> Option<T> {
        if let Self::Chosen(choice) = self { Some(choice) } else { None }
    }
}

/// Each button has a label, a meaning, and whether it is enabled; the first is the usual one. Cancel is added.
/// `contents` returns whether to press the usual one.
pub(crate) fn dialog<T: Copy>(
    ctx: &Context,
    title: &str,
    buttons: &[(&str, T, bool)],
    contents: impl FnOnce(&mut Ui) -> bool,
) -> Option<Answer<T>> {
    let mut answer = None;
    let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(16);
    let id = egui::Id::unique(title);
    // It is in the same layer as windows, so that a file dialog can open over it.
    let area = Modal::default_area(id).order(egui::Order::Middle);
    let modal = Modal::new(id).area(area).frame(frame).show(ctx, |ui| {
        ui.set_width(540.0);
        ui.label(RichText::new(title).heading().strong());
        let is_entered = contents(ui);
        ui.add_space(10.0);
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for (index, &(label, choice, enabled)) in buttons.iter().enumerate() {
                    let button = ui.add_enabled(enabled, Button::new(label).selected(index == 0));
                    if button.clicked() || is_entered && enabled && index == 0 {
                        answer = Some(Answer::Chosen(choice));
                    }
                }
                if ui.button("Cancel").clicked() {
                    answer = Some(Answer::Cancelled);
                }
            });
        });
    });
    answer.or(modal.should_close().then_some(Answer::Cancelled))
}

/// A window over the panels, which stay in use. Returns whether it is still open.
pub(crate) fn floating_window(
    ctx: &Context,
    id: &str,
    title: &str,
    contents: impl FnOnce(&mut Ui),
) -> bool {
    let mut is_open = true;
    let size = egui::vec2(680.0, 340.0);
    egui::Window::new(RichText::new(title).size(14.5).strong())
        .id(egui::Id::unique(id))
        .open(&mut is_open)
        .collapsible(false)
        .default_size(size)
        .default_pos(ctx.content_rect().center() - size * egui::vec2(0.75, 0.6))
        .show(ctx, contents);
    is_open
        && !(ctx.memory(|memory| memory.top_modal_layer().is_none())
            && ctx.input(|input| input.key_pressed(egui::Key::Escape)))
}
