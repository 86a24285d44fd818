//! What an experiment's runs rest on that is not simulated.

use super::recipe::Start;
use crate::{
    AvanorSimulation,
    sim::{Controller, FeatureKind, NOT_SIMULATED, World},
};

/// Whether a topic of [`NOT_SIMULATED`] can touch a run in this world.
fn matters(topic: &str, world: &World, start: &Start) -> bool {
    let features = || world.maps().flat_map(|(_, location)| location.features.values());
    match topic {
        "Dice" => true,
        "The hero" => world.hero().is_some(),
        "Magic" => world.living().any(|creature| !creature.training.spells.is_empty()),
        "Shops" => world
            .living()
            .any(|creature| matches!(creature.mind.controller, Controller::Shopkeeper { .. })),
        "Traps" => features().any(|feature| matches!(feature.kind, FeatureKind::Trap(_))),
        "Terrain" => matches!(start, Start::Built(..)),
        "The wiki rules" => world.rules.nearest_set().0 == "wiki",
        "The v137 rules" => world.rules.caution().is_some(),
        "Upper floors" => world.maps().any(|(_, location)| location.below.is_some()),
        _ => false,
    }
}

/// `example` is the first moment of one run.
pub(super) fn of(example: &AvanorSimulation, start: &Start) -> Vec<String> {
    let world = &example.world;
    let method = match (start, example.script_state()) {
        (Start::Built(..), _) => "Each seed builds the world anew.",
        (Start::Reseeded(_), Some(_)) => {
            "Every run starts with the same creatures and gear; a seed changes only what follows."
        }
        (Start::Reseeded(_), None) => {
            "Every run starts with the same creatures and gear; a seed changes only what follows. \
             The world's scripts are not open, so no hook runs, nobody is generated, and a change \
             to a template does not reach those that inherit from it."
        }
        (Start::Duel(_), _) => {
            "The sides start four cells apart in a bare room, as their templates make them. What \
             the world's scripts do to a creature after that is left out."
        }
    };
    let mut caveats = vec![method.to_owned()];
    caveats.extend(world.save_notice().map(|notice| notice.to_string()));
    caveats.extend(world.unsure_figures().map(str::to_owned));
    let notes = example.script_state().map(crate::lua::ScriptState::notes).unwrap_or_default();
    caveats.extend(notes.iter().map(ToString::to_string));
    let topics = NOT_SIMULATED.iter().filter(|(topic, _)| matters(topic, world, start));
    caveats.extend(topics.map(|(topic, text)| format!("{topic}: {text}")));
    caveats
}
