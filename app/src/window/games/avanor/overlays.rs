//! What the map shows of each creature's AI: sight, posts, the way home, and the steps to come.

use std::collections::BTreeSet;

use egui::{Color32, Stroke, StrokeKind, Vec2, vec2};
use lucide_icons::Icon;
use watchpost_avanor::{
    AvanorSimulation,
    sim::{Cell, Creature, LocationId, NoRoute, Post, Route, Rung},
};
use watchpost_core::simulation::ActorId;

use super::{
    cells::{area, centre, square},
    paint::GLYPH_SCALE,
};
use crate::window::{
    session::Session,
    tools::{Canvas, Layer},
};

pub(super) const SIGHT: Layer = Layer {
    name: "Sight",
    explanation: "Shaded: the cells that the selection really sees. The ring: its radius, from Perception.",
    icon: Icon::Eye,
    colour: |colours| colours.sight,
    starts_on: true,
};
pub(super) const POSTS: Layer = Layer {
    name: "Posts",
    explanation: "Solid: GUARD_AREA. Dashed: PROTECT_AREA. The cross is the centre that the leash pulls toward.",
    icon: Icon::Shield,
    colour: |colours| colours.accent,
    starts_on: true,
};
pub(super) const WAY_HOME: Layer = Layer {
    name: "Way home",
    explanation: "The route that the selection's path search finds to the centre of its post, when it is outside.",
    icon: Icon::Route,
    colour: |colours| colours.good,
    starts_on: true,
};
pub(super) const STEPS: Layer = Layer {
    name: "Next steps",
    explanation: "Arrows: the step that each creature takes next. Dashed, to a ring: what it is making for.",
    icon: Icon::MoveUpRight,
    colour: |colours| colours.warning,
    starts_on: true,
};

fn selected_here<'a>(
    canvas: &Canvas,
    session: &'a Session<AvanorSimulation>,
) -> Option<&'a Creature> {
    session.selected_creature().filter(|creature| creature.place.location.0 == canvas.map)
}

pub(super) fn sight(canvas: &Canvas, session: &Session<AvanorSimulation>) {
    let Some(creature) = selected_here(canvas, session).filter(|_| canvas.shows(&SIGHT)) else {
        return;
    };
    let view = session.game().world().view(creature);
    let colour = canvas.colours.sight;
    // One mesh, as separate rectangles would show seams.
    let mut shade = egui::Mesh::default();
    view.seen_cells()
        .for_each(|cell| shade.add_colored_rect(square(cell, canvas), colour.gamma_multiply(0.16)));
    canvas.painter.add(shade);
    // Distances are rounded, so sight ends half a cell past the radius.
    let ring = (view.radius as f32 + 0.5) * canvas.scale;
    let eye = canvas.to_screen(centre(view.eye));
    canvas.painter.circle_stroke(eye, ring, Stroke::new(1.0, colour.gamma_multiply(0.7)));
}

/// It goes on a part of the ring that is in view.
pub(super) fn radius_label(canvas: &Canvas, session: &Session<AvanorSimulation>) {
    if let Some(creature) = selected_here(canvas, session)
        .filter(|_| canvas.shows(&SIGHT) && canvas.scale >= GLYPH_SCALE)
    {
        let radius = creature.sight_radius();
        let on_ring = [Vec2::DOWN, Vec2::UP, Vec2::RIGHT, Vec2::LEFT]
            .map(|way| canvas.to_screen(centre(creature.place.cell) + way * (radius as f32 + 0.5)));
        if let Some(at) = on_ring.into_iter().find(|&at| canvas.response.rect.contains(at)) {
            canvas.tag(at + vec2(-24.0, 9.0), &format!("radius {radius}"), canvas.colours.sight);
        }
    }
}

pub(super) fn posts(canvas: &Canvas, session: &Session<AvanorSimulation>) {
    if !canvas.shows(&POSTS) {
        return;
    }
    let here = LocationId(canvas.map);
    // Whether it guards, and whether it protects, its rectangle on this map.
    let duties = |creature: &Creature| {
        [creature.guarded_area(), creature.protected_area()]
            .map(|area| area.is_some_and(|area| area.location == here))
    };
    let mut drawn = BTreeSet::new();
    for creature in session.game().world().living() {
        let rect = creature.mind.post.rect;
        let duties = duties(creature);
        if duties.contains(&true)
            && drawn.insert((rect.left, rect.top, rect.right, rect.bottom, duties))
        {
            post(canvas, creature.mind.post, duties, false);
        }
    }
    if let Some(creature) = session.selected_creature() {
        let duties = duties(creature);
        if duties.contains(&true) || creature.mind.post.location == here {
            post(canvas, creature.mind.post, duties, true);
        }
    }
}

fn post(canvas: &Canvas, post: Post, [guards, protects]: [bool; 2], selected: bool) {
    let colours = canvas.colours;
    let rect = canvas.rect_to_screen(area(post.rect));

    let stroke = |colour: Color32| {
        if selected {
            Stroke::new(2.0, colour)
        } else {
            Stroke::new(1.0, colour.gamma_multiply(0.5))
        }
    };
    let (colour, name) = match (guards, protects) {
        (true, true) => (colours.accent, "GUARD_AREA + PROTECT_AREA"),
        (true, false) => (colours.accent, "GUARD_AREA"),
        (false, true) => (colours.violet, "PROTECT_AREA"),
        (false, false) => (colours.weak, "its post, which no flag holds it to"),
    };
    if guards || !protects {
        canvas.painter.rect(
            rect,
            2.0,
            colour.gamma_multiply(if selected { 0.08 } else { 0.0 }),
            stroke(colour),
            StrokeKind::Inside,
        );
    }
    if protects {
        let edge = rect.expand(2.0);
        canvas.dashed(
            &[
                edge.left_top(),
                edge.right_top(),
                edge.right_bottom(),
                edge.left_bottom(),
                edge.left_top(),
            ],
            stroke(colours.violet),
        );
    }
    let middle = canvas.to_screen(centre(post.rect.centre()));
    let arm = (canvas.scale * 0.25).max(2.0);
    for slant in [vec2(arm, arm), vec2(arm, -arm)] {
        canvas.painter.line_segment([middle - slant, middle + slant], stroke(colour));
    }
    let in_view = rect.intersect(canvas.response.rect);
    if selected && in_view.is_positive() {
        canvas.tag(in_view.left_top() - vec2(0.0, 5.0), name, colour);
    }
}

/// The selection's route, kept because finding it can flood a whole map.
#[derive(Default)]
pub(super) struct WayHome {
    found_for: Option<(u64, ActorId)>,
    route: Option<Result<Route, NoRoute>>,
}

impl WayHome {
    pub(super) fn paint(&mut self, canvas: &Canvas, session: &Session<AvanorSimulation>) {
        if !canvas.shows(&WAY_HOME) {
            return;
        }
        let Some(creature) = selected_here(canvas, session) else { return };
        let Some(home) = creature.home_when_away() else { return };
        let key = Some((session.revision(), creature.id.guid));
        if std::mem::replace(&mut self.found_for, key) != key {
            self.route = Some(session.game().world().route(creature, home));
        }
        let point = |cell: Cell| canvas.to_screen(centre(cell));
        let start = point(creature.place.cell);
        if let Some(Ok(route)) = &self.route {
            let points: Vec<_> =
                std::iter::once(start).chain(route.cells.iter().copied().map(point)).collect();
            canvas.painter.line(points, Stroke::new(2.5, canvas.colours.good));
        } else {
            canvas.tag(
                start + vec2(-0.5, 0.7) * canvas.scale + vec2(0.0, 18.0),
                "no way home",
                canvas.colours.bad,
            );
        }
    }
}

pub(super) fn steps(canvas: &Canvas, session: &Session<AvanorSimulation>) {
    if !canvas.shows(&STEPS) {
        return;
    }
    let colours = canvas.colours;
    let size = canvas.scale;
    for act in session.peek.acts.values() {
        let selected = session.selected() == Some(act.actor);
        let Some(from) = canvas.spot(act.from).filter(|_| selected || size >= GLYPH_SCALE) else {
            continue;
        };
        let colour = match () {
            () if Rung::is_hostile(act) => colours.bad,
            () if selected => colours.warning,
            () => colours.warning.gamma_multiply(0.6),
        };
        let stroke = Stroke::new(if selected { 2.2 } else { 1.2 }, colour);
        if let Some(to) = canvas.spot(act.intended).filter(|_| act.intended != act.from) {
            canvas.arrow(from, to, size * 0.5, stroke);
        }
        if let Some(goal) = act
            .goal
            .filter(|&goal| goal != act.from && (selected || Rung::is_hostile(act)))
            .and_then(|goal| canvas.spot(goal))
        {
            let stroke = Stroke::new(1.0, colour);
            let along = (goal - from).normalized() * size * 0.6;
            canvas.dashed(&[from + along, goal - along], stroke);
            canvas.painter.circle_stroke(goal, size * 0.6, stroke);
        }
    }
}
