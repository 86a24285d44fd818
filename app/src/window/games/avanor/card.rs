//! The card for the cell under the pointer.

use egui::{RichText, Stroke, StrokeKind, Ui};
use watchpost_avanor::{
    AvanorSimulation,
    sim::{AreaKind, Creature, FeatureKind, Place, World},
};
use watchpost_core::simulation::Simulation as _;

use super::{cells::square, glance::Glance};
use crate::window::{session::Session, tools::Canvas};

const ITEMS_LISTED: usize = 6;
/// A creature's card is this wide.
const WIDTH: f32 = 370.0;

pub(super) fn show(canvas: &Canvas, session: &Session<AvanorSimulation>, place: Place) {
    let world = session.game().world();
    canvas.painter.rect_stroke(
        square(place.cell, canvas),
        2.0,
        Stroke::new(1.0, canvas.colours.text),
        StrokeKind::Outside,
    );
    canvas.card(|ui| {
        if let Some(creature) = world.creature_at(place) {
            ui.set_width(WIDTH);
            ui.style_mut().wrap_mode = None;
            creature_lines(ui, session, creature);
            ui.add_space(4.0);
        }
        cell_lines(ui, world, place);
    });
}

fn creature_lines(ui: &mut Ui, session: &Session<AvanorSimulation>, creature: &Creature) {
    let world = session.game().world();
    let actor = creature.id.guid;
    ui.label(RichText::new(creature.who().to_string()).strong().size(15.0));
    if let Some(why) = session.stuck.get(&actor) {
        ui.colored_label(ui.visuals().error_fg_color, format!("Stuck: {why}"));
    }
    Glance { session, creature }.show(ui);
    if let Some(act) = session.peek.acts.get(&actor) {
        let leashed = if act.overruled { ", and the leash pulls it back" } else { "" };
        ui.label(format!(
            "Next: {}{leashed}",
            AvanorSimulation::CHOICES[usize::from(act.choice.0)]
        ));
    }
    if let Some(selected) = session.selected_creature().filter(|other| other.id != creature.id) {
        ui.weak(format!(
            "Seen by {}: {}",
            selected.who(),
            world.hostility(selected, creature).describe()
        ));
    }
}

fn cell_lines(ui: &mut Ui, world: &World, place: Place) {
    if let Some(feature) = world.feature(place) {
        ui.label(match &feature.kind {
            FeatureKind::Stairs { to, .. } | FeatureKind::Teleport { to }
                if world.has_place(*to) =>
            {
                format!("{} to {} in {}", feature.name, to.cell, world[to.location].id)
            }
            FeatureKind::Stairs { to, .. } | FeatureKind::Teleport { to } => {
                format!("{} to {}, with nowhere to arrive", feature.name, world[to.location].id)
            }
            FeatureKind::Door { open } => format!("{} door", if *open { "open" } else { "shut" }),
            FeatureKind::Trap(trap) if world.is_dead_trap(trap) => {
                format!(
                    "{}, which does nothing: the game loses its spell on loading a save",
                    trap.name()
                )
            }
            FeatureKind::Trap(trap) => trap.name().to_string(),
            _ => feature.name.to_string(),
        });
    }
    let pile = world.pile(place);
    for item in pile.iter().take(ITEMS_LISTED) {
        ui.label(format!("{item}, weight {}", item.total_weight()));
    }
    if pile.len() > ITEMS_LISTED {
        ui.label(format!("and {} more", pile.len() - ITEMS_LISTED));
    }
    match world[place.location].area_at(place.cell).map(|area| &area.kind) {
        Some(AreaKind::Shop { .. }) => drop(ui.weak("In a shop, where the AI leaves items alone")),
        Some(AreaKind::Event { function }) => drop(ui.weak(format!("In the area of {function}()"))),
        None => {}
    }
    if let Some(tile) = world.tile(place) {
        ui.weak(format!(
            "{} {}{}",
            place.cell,
            tile.name(),
            if tile.is_walkable() { "" } else { ", not walkable" }
        ));
    }
}
