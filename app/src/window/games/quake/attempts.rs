//! Each direction that the selection is about to try, and what refuses it.

use egui::{Rect, Stroke, Vec2, vec2};
use lucide_icons::Icon;
use watchpost_core::simulation::ActorId;
use watchpost_quake::sim::{Attempt, World};

use super::{
    actors::cross,
    projection::{from_above, on_screen},
};
use crate::window::{
    session::Session,
    tools::{Canvas, Layer},
};

pub(super) const LAYER: Layer = Layer {
    name: "Steps",
    explanation: "The directions that the selection tries in its next think, numbered in order. Crossed: refused, and by what. Arrow: taken",
    icon: Icon::Footprints,
    colour: |colours| colours.good,
    starts_on: true,
};

/// A step is only a few units, so each is drawn this many points beyond the monster's box.
const LENGTH: f32 = 30.0;

#[derive(Default)]
pub(super) struct Attempts {
    of: Option<(ActorId, u64)>,
    tried: Vec<Attempt>,
}

impl Attempts {
    pub(super) fn paint(&mut self, canvas: &Canvas, session: &Session<World>) {
        let world = session.game();
        let selected = session.selected().and_then(|id| world.body(id));
        let Some(body) = selected else { return };
        if !canvas.shows(&LAYER) {
            return;
        }
        let key = Some((body.id, session.revision()));
        if self.of != key {
            self.of = key;
            self.tried = world.next_attempts(body.id);
        }
        let clear_of_box = from_above(body.hull.max).x * canvas.scale + 3.0;
        for (index, attempt) in self.tried.iter().enumerate() {
            // The search may come back to a direction, which then has its first number.
            if self.tried[..index].iter().any(|earlier| earlier.heading == attempt.heading) {
                continue;
            }
            let way = from_above(attempt.heading.forward()).to_vec2() * vec2(1.0, -1.0);
            let tail =
                on_screen(attempt.from, canvas) + way * (clear_of_box / way.abs().max_elem());
            let tip = tail + way * LENGTH;
            let number = index + 1;
            let (label, colour) = if let Some(obstacle) = attempt.refusal {
                canvas.painter.line_segment([tail, tip], Stroke::new(1.5, canvas.colours.bad));
                cross(canvas, Rect::from_center_size(tip, Vec2::splat(7.0)), canvas.colours.bad);
                (format!("{number} {}", world.name_obstacle(obstacle)), canvas.colours.bad)
            } else {
                canvas.arrow(tail, tip, 0.0, Stroke::new(2.0, canvas.colours.good));
                (number.to_string(), canvas.colours.good)
            };
            if self.tried.len() > 1 || attempt.refusal.is_some() {
                canvas.tag(tip + way * 8.0 + vec2(2.0, 6.0), &label, colour);
            }
        }
    }
}
