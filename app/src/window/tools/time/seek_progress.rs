//! How far a long seek or run has come.

use egui::{Align2, Area, Context, Frame, ProgressBar, vec2};
use watchpost_core::{game::Game, timeline::Target};

use crate::window::{session::Session, tools::tool::Tool};

/// A shorter wait would only make the card flicker.
const PATIENCE_SECONDS: f64 = 0.4;

#[derive(Default)]
pub(crate) struct SeekProgress {
    /// Where the world is going, and since when.
    going: Option<(Target, f64)>,
}

/// `Going to turn 5000: at 2100, 42%, about 6 s left`.
fn describe<G: Game>(session: &Session<G>, target: Target, done: f32, seconds: f64) -> String {
    let timeline = &session.timeline;
    let goal = match target {
        Target::Turn(turn) => format!("Going to {} {turn}", G::TURN),
        _ if target == timeline.frontier().into() => {
            format!("Going to {} {}", G::TURN, timeline.last_turn())
        }
        _ => "Replaying".to_owned(),
    };
    let left = seconds * f64::from((1.0 - done) / done);
    let estimate = match left {
        1.0..120.0 => format!(", about {left:.0} s left"),
        120.0..f64::INFINITY => format!(", about {:.0} min left", left / 60.0),
        _ => String::new(),
    };
    format!("{goal}: at {}, {:.0}%{estimate}", timeline.now().turn, done * 100.0)
}

impl<G: Game> Tool<G> for SeekProgress {
    fn tick(&mut self, ctx: &Context, session: &Session<G>) {
        let target = session.destination();
        self.going.take_if(|(known, _)| Some(*known) != target);
        let Some((target, done)) = target.zip(session.progress()) else { return };
        let now = ctx.input(|input| input.time);
        let seconds = now - self.going.get_or_insert((target, now)).1;
        if seconds < PATIENCE_SECONDS {
            return;
        }
        let card = Area::new(egui::Id::unique("seek progress"))
            .anchor(Align2::CENTER_TOP, vec2(0.0, 104.0));
        card.interactable(false).show(ctx, |ui| {
            Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
                ui.set_width(360.0);
                ui.strong(describe(session, target, done, seconds));
                ui.add(ProgressBar::new(done).desired_height(8.0));
                ui.weak("Esc stops it here.");
            });
        });
    }
}
