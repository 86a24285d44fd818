//! The message at the foot of the window.

use egui::{Align2, Context, Frame, RichText, Ui};
use lucide_icons::Icon;

use crate::window::{
    session::Notice,
    widgets::{Colours, icon_button, icon_text},
};

const NOTICE_SECONDS: f64 = 5.0;

/// The notice, with the time at which it appeared.
#[derive(Default)]
pub(super) struct NoticeBar(Option<(Notice, f64)>);

impl NoticeBar {
    pub(super) fn set(&mut self, ctx: &Context, notice: Notice) {
        self.0 = Some((notice, ctx.input(|input| input.time)));
    }

    pub(super) fn show(&mut self, ui: &Ui) {
        let Some((notice, since)) = &self.0 else { return };
        let colours = Colours::of(ui);
        let (icon, colour, text, seconds_left) = match notice {
            Notice::Done(text) => (
                Icon::Info,
                colours.accent,
                text,
                Some(since + NOTICE_SECONDS - ui.input(|input| input.time)),
            ),
            Notice::Error(text) => (Icon::TriangleAlert, colours.bad, text, None),
        };
        let mut over = seconds_left.is_some_and(|left| left <= 0.0);
        if let Some(left) = seconds_left {
            ui.ctx().request_repaint_after(std::time::Duration::from_secs_f64(left.max(0.0)));
        }
        egui::Area::new(egui::Id::unique("notice"))
            .anchor(Align2::CENTER_BOTTOM, [0.0, -18.0])
            .order(egui::Order::Foreground)
            .show(ui.ctx(), |ui| {
                Frame::popup(ui.style())
                    .fill(colours.tint(colour))
                    .stroke((1.0, colour))
                    .inner_margin(9)
                    .show(ui, |ui| {
                        ui.horizontal(|ui| {
                            ui.label(icon_text(icon).color(colour));
                            let text = egui::WidgetText::from(RichText::new(text).strong());
                            ui.label(text.into_galley(
                                ui,
                                Some(egui::TextWrapMode::Wrap),
                                620.0,
                                egui::TextStyle::Body,
                            ));
                            over |= icon_button(ui, Icon::X, "Dismiss", false).clicked();
                        });
                    });
            });
        if over {
            self.0 = None;
        }
    }
}
