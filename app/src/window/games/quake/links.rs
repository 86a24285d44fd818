//! What fires an entity and what it fires: in the inspector, and as arrows on the map.

use egui::{Color32, Stroke, Ui, vec2};
use lucide_icons::Icon;
use watchpost_core::{explanation::Phrase, say, simulation::ActorId};
use watchpost_quake::sim::{World, wiring::Link};

use super::{projection::on_screen, slice::Slice};
use crate::window::{
    session::Session,
    tools::{Canvas, Layer, phrase},
    widgets::{Colours, section},
};

pub(super) const LAYER: Layer = Layer {
    name: "Links",
    explanation: "What fires what. The selection's links are bold, and a killtarget is red",
    icon: Icon::Cable,
    colour: |colours| colours.good,
    starts_on: true,
};

/// The inspector lists this many links each way.
const MOST_LISTED: usize = 12;

/// The links that are drawn. Routes have a layer of their own, and lights and sounds are left out.
pub(super) fn drawn(world: &World) -> impl Iterator<Item = Link> {
    let scene = world.scene();
    scene.links().filter(|link| {
        !scene.is_marker(link.to) && !scene.is_ambient(link.to) && !scene.is_ambient(link.from)
    })
}

pub(super) fn paint(canvas: &Canvas, session: &Session<World>, links: &[Link]) {
    let (world, slice, colours) = (session.game(), Slice::of(canvas), canvas.colours);
    for &Link { from, key, to } in links.iter().filter(|_| canvas.shows(&LAYER)) {
        let ends = [from, to].map(|id| world.place_of(id));
        let is_bold = session.selected().is_some_and(|id| id == from || id == to);
        if !is_bold && !ends.iter().any(|end| slice.holds(end.z)) {
            continue;
        }
        let colour: Color32 = if key == "killtarget" { colours.bad } else { colours.good };
        let stroke = if is_bold {
            Stroke::new(2.0, colour)
        } else {
            Stroke::new(1.0, colour.gamma_multiply(0.3))
        };
        let points = ends.map(|end| on_screen(end, canvas));
        canvas.arrow(points[0], points[1], 8.0, stroke);
        for (id, point) in [from, to].into_iter().zip(points) {
            if world.monster(id).is_none() {
                canvas.painter.circle_filled(point, 3.0, stroke.color);
            }
            if is_bold && session.selected() != Some(id) {
                canvas.tag(point + vec2(8.0, -6.0), &world.name(id).to_string(), colour);
            }
        }
    }
}

pub(super) fn show(ui: &mut Ui, session: &Session<World>, id: ActorId) {
    let (world, colours) = (session.game(), Colours::of(ui));
    let sources = world.scene().links().filter(|link| link.to == id).map(|it| (it.from, it.key));
    let targets = world.scene().links_from(id).map(|link| (link.to, link.key));
    let lists: [(_, Vec<_>); 2] =
        [("What fires this?", sources.collect()), ("What does this fire?", targets.collect())];
    for (title, links) in lists {
        let count = if links.is_empty() { "nothing".to_owned() } else { links.len().to_string() };
        section(ui, title, &count, |ui| {
            for &(other, key) in links.iter().take(MOST_LISTED) {
                let line: Phrase = say![world.title(other), ", by ", key];
                phrase(ui, session, &line, colours.text);
            }
            if links.len() > MOST_LISTED {
                ui.weak(format!("and {} more", links.len() - MOST_LISTED));
            }
        });
    }
}
