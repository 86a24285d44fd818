//! What the selection sees and how far things are, patrol routes, and who alerted whom.

use std::collections::BTreeSet;

use egui::{Mesh, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use lucide_icons::Icon;
use watchpost_core::simulation::ActorId;
use watchpost_quake::sim::{
    World,
    monster::{Enemy, Life, Monster},
    rules::{HEARING_RADIUS, Range},
    scene::{PATH_CORNER, POINT_COMBAT},
    space::Vec3,
};

use super::{
    actors::cross,
    ground::fan,
    projection::{from_above, on_screen, to_f32},
    slice::Slice,
};
use crate::window::{
    session::Session,
    tools::{Canvas, Layer},
};

pub(super) const SIGHT: Layer = Layer {
    name: "View",
    explanation: "The selection's field of view at eye height, cut by walls, and where it last saw its enemy",
    icon: Icon::Eye,
    colour: |colours| colours.sight,
    starts_on: true,
};

pub(super) const RANGES: Layer = Layer {
    name: "Ranges",
    explanation: "Where MELEE, NEAR and MID end, and under the page rules how far an alert carries",
    icon: Icon::Radar,
    colour: |colours| colours.text,
    starts_on: true,
};

pub(super) const ROUTES: Layer = Layer {
    name: "Routes",
    explanation: "Path corners, combat points and the patrols between them",
    icon: Icon::Route,
    colour: |colours| colours.accent,
    starts_on: true,
};

pub(super) const ALERTS: Layer = Layer {
    name: "Alerts",
    explanation: "Who alerted whom, and the noises being chased",
    icon: Icon::Megaphone,
    colour: |colours| colours.violet,
    starts_on: true,
};

fn selected(session: &Session<World>) -> Option<&Monster> {
    session
        .game()
        .monster(session.selected()?)
        .map(|(monster, _)| monster)
        .filter(|monster| monster.life == Life::Alive)
}

#[derive(Default)]
pub(super) struct Sight {
    of: Option<(ActorId, u64)>,
    outline: Vec<Vec3>,
}

impl Sight {
    pub(super) fn paint(&mut self, canvas: &Canvas, session: &Session<World>) {
        let Some(monster) = selected(session).filter(|_| canvas.shows(&SIGHT)) else { return };
        let key = Some((monster.id, session.revision()));
        if self.of != key {
            (self.of, self.outline) = (key, session.game().field_of_view(monster.id));
        }
        let colour = canvas.colours.sight;
        let points: Vec<_> = self.outline.iter().map(|point| on_screen(*point, canvas)).collect();
        let mut mesh = Mesh::default();
        fan(&mut mesh, &points, colour.gamma_multiply(0.13));
        canvas.painter.add(mesh);
        if let Some(sighting) = monster.last_sighting.filter(|_| monster.foe().is_some()) {
            let at = on_screen(sighting, canvas);
            canvas.dashed(&[on_screen(monster.origin, canvas), at], Stroke::new(1.0, colour));
            cross(canvas, Rect::from_center_size(at, Vec2::splat(9.0)), colour);
            canvas.tag(at + vec2(10.0, 26.0), "last sighting", colour);
        }
    }
}

fn ring(canvas: &Canvas, centre: Pos2, radius: f64, stroke: Stroke, dashed: bool) -> f32 {
    let radius = to_f32(radius) * canvas.scale;
    let points: Vec<_> = (0..=180_u8)
        .map(|step| centre + Vec2::angled(f32::from(step).to_radians() * 2.0) * radius)
        .collect();
    if dashed {
        canvas.dashed(&points, stroke);
    } else {
        canvas.painter.add(Shape::line(points, stroke));
    }
    radius
}

pub(super) fn ranges(canvas: &Canvas, session: &Session<World>) {
    let Some(monster) = selected(session).filter(|_| canvas.shows(&RANGES)) else { return };
    let centre = on_screen(monster.origin, canvas);
    let colours = canvas.colours;
    // Labels go toward the middle of the panel, where they are likeliest to be in view.
    let inward = (canvas.response.rect.center() - centre).x.signum();
    let label = |radius: f32, slope: f32, text: String, colour| {
        if radius > 24.0 {
            canvas.tag(
                centre + vec2(inward, slope).normalized() * radius + vec2(-28.0, 8.0),
                &text,
                colour,
            );
        }
    };
    for (range, limit) in Range::LIMITS {
        let radius =
            ring(canvas, centre, limit, Stroke::new(1.0, colours.text.gamma_multiply(0.4)), false);
        label(
            radius,
            if range == Range::Melee { 9.0 } else { -0.2 },
            format!("{} {limit}", range.name()),
            colours.text,
        );
    }
    if let Some(reach) = session.game().rulings().alert_radius() {
        let radius = ring(canvas, centre, reach, Stroke::new(1.0, colours.violet), true);
        label(radius, 0.3, format!("alert {reach}"), colours.violet);
    }
}

pub(super) fn routes(canvas: &Canvas, session: &Session<World>) {
    if !canvas.shows(&ROUTES) {
        return;
    }
    let world = session.game();
    let slice = Slice::of(canvas);
    let colours = canvas.colours;
    let scene = world.scene();
    let own: BTreeSet<_> =
        session.selected().into_iter().flat_map(|id| scene.route(id)).map(|(_, to)| to).collect();
    for (id, entity) in scene
        .entities()
        .filter(|(_, entity)| [PATH_CORNER, POINT_COMBAT].contains(&entity.classname()))
    {
        let origin = entity.origin();
        let is_corner = entity.classname() == PATH_CORNER;
        let stressed = own.contains(&id) || session.selected() == Some(id);
        let colour = if is_corner { colours.accent } else { colours.bad };
        let colour =
            if stressed { colour } else { slice.shade(colour.gamma_multiply(0.55), origin.z) };
        let at = on_screen(origin, canvas);
        let size = (8.0 * canvas.scale).max(3.5);
        for next in scene.branches(id) {
            let to = on_screen(scene.entity(*next).origin(), canvas);
            canvas.arrow(at, to, size * 2.5, Stroke::new(if stressed { 2.0 } else { 1.0 }, colour));
        }
        let diamond = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| at + way * size);
        canvas.painter.add(Shape::convex_polygon(diamond.into(), colour, Stroke::NONE));
        if let Some(name) = entity.text("targetname").filter(|_| stressed) {
            let wait = Some(entity.number("wait"))
                .filter(|wait| *wait > 0.0)
                .map(|wait| format!(", wait {wait} s"));
            // Below, clear of the badge of a monster that is stuck on it.
            canvas.tag(
                at + vec2(size, 30.0),
                &format!("{name}{}", wait.unwrap_or_default()),
                colour,
            );
        }
    }
    if let Some((monster, marker)) =
        selected(session).and_then(|monster| Some((monster, monster.move_target?)))
    {
        let ends =
            [monster.origin, scene.entity(marker).origin()].map(|point| on_screen(point, canvas));
        canvas.dashed(&ends, Stroke::new(1.5, colours.accent));
    }
}

pub(super) fn alerts(canvas: &Canvas, session: &Session<World>) {
    if !canvas.shows(&ALERTS) {
        return;
    }
    let world = session.game();
    let colour = canvas.colours.violet;
    let mut noises: Vec<_> = world.state().noises.iter().map(|noise| noise.at).collect();
    for at in &noises {
        ring(canvas, on_screen(*at, canvas), HEARING_RADIUS, Stroke::new(1.5, colour), false);
    }
    for (monster, _) in world.monsters().filter(|(monster, _)| monster.life == Life::Alive) {
        if let Some((caller, _)) = monster.alerted_by.and_then(|id| world.monster(id)) {
            let [from, to] = [caller, monster].map(|monster| on_screen(monster.origin, canvas));
            let to = to - (to - from).normalized() * canvas.actor_size * 0.5;
            canvas.arrow(from, to, canvas.actor_size * 0.7, Stroke::new(1.5, colour));
        }
        if let Some(Enemy::Noise(noise)) = monster.enemy
            && !noises.contains(&noise.at)
        {
            noises.push(noise.at);
        }
    }
    for at in noises.into_iter().map(|at| canvas.to_screen(from_above(at))) {
        for radius in [3.0, 7.0, 11.0] {
            canvas.painter.circle_stroke(at, radius, Stroke::new(1.2, colour));
        }
        canvas.tag(at + vec2(12.0, -6.0), "noise", colour);
    }
}
