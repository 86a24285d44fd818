//! The places whose handlers a step sets off, as a layer of the map.

use egui::{Stroke, Ui, vec2};
use lucide_icons::Icon;
use watchpost_avanor::{
    AvanorSimulation,
    sim::{AreaKind, Creature, Location, Place, Rect},
};
use watchpost_core::{debugging::Trigger, name::Name};

use super::cells::area;
use crate::window::{
    session::{Command, Session, ToolMessage},
    tools::{Canvas, Layer},
};

pub(super) const LAYER: Layer = Layer {
    name: "Places",
    explanation: "Each EventPlace, with its handler. A cell's menu opens that handler's latest call.",
    icon: Icon::SquareDashed,
    colour: |colours| colours.violet,
    starts_on: true,
};

fn places(location: &Location) -> impl Iterator<Item = (Rect, &Name)> {
    location.areas.iter().filter_map(|area| match &area.kind {
        AreaKind::Event { function } => Some((area.rect, function)),
        AreaKind::Shop { .. } => None,
    })
}

pub(super) fn paint(canvas: &Canvas, session: &Session<AvanorSimulation>) {
    let location = session
        .game()
        .world()
        .locations
        .get(usize::from(canvas.map))
        .filter(|_| canvas.shows(&LAYER));
    for (rect, function) in location.into_iter().flat_map(places) {
        let (outline, colour) = (canvas.rect_to_screen(area(rect)), canvas.colours.violet);
        let corners = [
            outline.left_top(),
            outline.right_top(),
            outline.right_bottom(),
            outline.left_bottom(),
            outline.left_top(),
        ];
        canvas.dashed(&corners, Stroke::new(1.5, colour));
        if canvas.response.rect.contains(outline.left_top()) {
            canvas.tag(outline.left_top() - vec2(0.0, 2.0), function, colour);
        }
    }
}

/// The part of a cell's menu that leads into the scripts.
pub(super) fn cell_menu(ui: &mut Ui, session: &Session<AvanorSimulation>, place: Place) {
    let world = session.game().world();
    if !session.has_scripts() {
        return;
    }
    for (_, function) in
        places(&world[place.location]).filter(|(rect, _)| rect.contains(place.cell))
    {
        if ui.button(format!("Show the latest call of {function}")).clicked() {
            session.tell_tools(ToolMessage::FindCall(Trigger::Hook(function.clone())));
        }
    }
    let Some(creature) = world.creature_at(place).filter(|creature| !Creature::is_hero(creature))
    else {
        return;
    };
    let own = [
        (Command::ShowScript, "Show its latest call"),
        (Command::ShowSpawn, "Show the line that made it"),
    ];
    for (command, label) in own {
        if ui.button(label).clicked() {
            session.send(crate::window::session::Request::Select(creature.id.guid));
            session.command(command);
        }
    }
}
