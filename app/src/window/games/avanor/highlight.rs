//! Lighting on the map whatever the pointer rests on in the inspector.

use egui::{Pos2, Stroke, StrokeKind, vec2};
use watchpost_avanor::{
    AvanorSimulation,
    analysis::{FlagScope, Input, Measure, StatCurve},
    sim::{AiFlags, Creature, Place, Post, Stat, World},
};

use super::cells::{area, centre, square};
use crate::window::{
    session::{Highlight, Session},
    tools::Canvas,
};

pub(super) fn paint(canvas: &Canvas, session: &Session<AvanorSimulation>) {
    let (Some(highlight), Some(creature)) = (session.highlights.lit(), session.selected_creature())
    else {
        return;
    };
    let light = Light { canvas, world: session.game().world(), creature };
    let caption = match highlight {
        Highlight::Sight => light.sight(),
        Highlight::Term(key) if key == Stat::Perception.keyword() => light.sight(),
        Highlight::Term(key) => light.term(key),
        Highlight::Area if creature.mind.post.is_set() => light.area(creature.mind.post),
        Highlight::Area => match creature.guarded_area() {
            Some(post) => light.area(post),
            None => "it has no post".to_owned(),
        },
        Highlight::Flag(bit) => light.flag(AiFlags::from_bits_retain(1 << bit)),
    };
    light.caption(&caption);
}

/// Each method draws one kind of thing, and returns its caption.
struct Light<'a> {
    canvas: &'a Canvas,
    world: &'a World,
    creature: &'a Creature,
}

impl Light<'_> {
    fn stroke(&self) -> Stroke {
        Stroke::new(2.5, self.canvas.colours.sight)
    }

    fn point(&self, place: Place) -> Option<Pos2> {
        self.canvas.spot(place.into())
    }

    fn caption(&self, text: &str) {
        let Canvas { painter, response, colours, .. } = self.canvas;
        if let Some(at) = self.point(self.creature.place) {
            painter.circle_stroke(at, self.canvas.actor_size.max(8.0) * 0.85, self.stroke());
        }
        let galley = painter.layout(
            text.to_owned(),
            egui::FontId::proportional(13.5),
            colours.strong,
            response.rect.width() - 40.0,
        );
        let rect = egui::Align2::CENTER_TOP
            .anchor_size(response.rect.center_top() + vec2(0.0, 12.0), galley.size());
        painter.rect(
            rect.expand2(vec2(9.0, 4.0)),
            5.0,
            colours.panel,
            Stroke::new(1.0, colours.sight),
            StrokeKind::Outside,
        );
        painter.galley(rect.min, galley, colours.strong);
        response.ctx.accesskit_node_builder(response.id, |node| node.set_description(text));
    }

    fn sight(&self) -> String {
        let view = self.world.view(self.creature);
        let next = StatCurve::SightRadius.curve(self.creature).next;
        if let Some(eye) = self.point(self.creature.place) {
            let mut shade = egui::Mesh::default();
            let fill = self.canvas.colours.sight.gamma_multiply(0.2);
            view.seen_cells()
                .for_each(|cell| shade.add_colored_rect(square(cell, self.canvas), fill));
            self.canvas.painter.add(shade);
            let ring = |radius: f32| (radius + 0.5) * self.canvas.scale;
            self.canvas.painter.circle_stroke(eye, ring(view.radius as f32), self.stroke());
            if let Some((_, radius)) = next {
                let around = |step: u8| {
                    eye + ring(radius as f32)
                        * egui::Vec2::angled(f32::from(step) * std::f32::consts::TAU / 96.0)
                };
                self.canvas.dashed(
                    &(0..=96).map(around).collect::<Vec<_>>(),
                    Stroke { width: 1.5, ..self.stroke() },
                );
            }
        }
        let next =
            next.map(|(needed, radius)| format!(". Dashed: radius {radius}, at Pe {needed}"));
        format!(
            "It sees {} cells within radius {}{}",
            view.seen_cells().count(),
            view.radius,
            next.unwrap_or_default()
        )
    }

    fn term(&self, key: &str) -> String {
        let input = match key.parse() {
            Ok(Measure::Stat(stat)) => Input::Stat(stat),
            Ok(measure) => Input::Roll(measure),
            Err(_) => Input::Gear,
        };
        input.describe(self.creature)
    }

    fn area(&self, post: Post) -> String {
        if post.location.0 == self.canvas.map {
            let rect = self.canvas.rect_to_screen(area(post.rect));
            let fill = self.canvas.colours.sight.gamma_multiply(0.2);
            self.canvas.painter.rect(rect, 2.0, fill, self.stroke(), StrokeKind::Outside);
            // The line shows the way to a post that is out of view.
            if let Some(from) =
                self.point(self.creature.place).filter(|_| !post.contains(self.creature.place))
            {
                self.canvas.dashed(
                    &[from, self.canvas.to_screen(centre(post.rect.centre()))],
                    self.stroke(),
                );
            }
        }
        format!(
            "{} in {}, with its centre at {}",
            post.rect,
            self.world[post.location].id,
            post.rect.centre()
        )
    }

    fn flag(&self, flag: AiFlags) -> String {
        let name =
            format!("{flag}{}", if self.creature.mind.has(flag) { "" } else { " (not set)" });
        match FlagScope::of(self.world, self.creature, flag) {
            FlagScope::Area(post) => format!("{name}: {}", self.area(post)),
            FlagScope::Places(what, places) if places.is_empty() => format!("{name}: no {what}"),
            FlagScope::Places(what, places) => {
                let fill = self.canvas.colours.sight.gamma_multiply(0.2);
                for place in places.iter().filter(|place| place.location.0 == self.canvas.map) {
                    let stroke = Stroke { width: 1.5, ..self.stroke() };
                    self.canvas.painter.rect(
                        square(place.cell, self.canvas),
                        2.0,
                        fill,
                        stroke,
                        StrokeKind::Middle,
                    );
                }
                format!("{name}: {what} ({})", places.len())
            }
            FlagScope::Itself => name,
        }
    }
}
