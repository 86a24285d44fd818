//! Which line of the scripts made a creature, and what to call that line.

use watchpost_core::{
    findings::{Finding, SpawnSource},
    name::{Name, Origin},
};

use super::{remedy::spawn_line, survey::States};
use crate::{
    AvanorSimulation, Edit,
    lua::{RoomDesign, ScriptState},
    sim::{Creature, World},
};

/// A line in a room's function runs only for the seeds that use the room.
const SEEDS_SEARCHED: u64 = 4;

/// The spawn line. A save has none, so there the name stands for it. With the location.
pub(super) fn source_of(world: &World, guard: &Creature) -> (SpawnSource, Name) {
    let nature = &guard.nature;
    let (what, location) = match &nature.spawn {
        Some(spawn) if is_picked_by_class(guard) => {
            (format!("GuardianClass(\"{}\")", nature.group), spawn.place.location)
        }
        Some(spawn) => {
            (format!("{}(\"{}\")", spawn.function, nature.template), spawn.place.location)
        }
        None if guard.mind.post.is_set() => (nature.name.to_string(), guard.mind.post.location),
        None => (nature.name.to_string(), guard.place.location),
    };
    (SpawnSource { origin: spawn_line(guard), what: what.into() }, world[location].id.clone())
}

/// Then each seed picks another template, so the group names the line.
pub(super) fn is_picked_by_class(creature: &Creature) -> bool {
    creature.nature.spawn.as_ref().is_some_and(|spawn| spawn.function.as_str() == "GuardianClass")
}

/// Words for its spawn line that are the same under every seed.
pub(super) fn subject_of(
    world: &World,
    scripts: Option<&ScriptState>,
    made: &Creature,
) -> Option<String> {
    made.nature.spawn.as_ref()?;
    let (source, map) = source_of(world, made);
    Some(format!(
        "{} in {}",
        source.what,
        if is_in_a_room(scripts, made) { "a generated room" } else { &map }
    ))
}

/// Whether it was made to fill a room that the dungeon generator may use.
pub(super) fn is_in_a_room(scripts: Option<&ScriptState>, made: &Creature) -> bool {
    let size = made.nature.spawn.as_ref().map(|spawn| (spawn.rect.width(), spawn.rect.height()));
    let is_filled = |room: &RoomDesign| Some((room.pattern.width, room.pattern.height)) == size;
    scripts.is_some_and(|scripts| scripts.rooms.iter().any(is_filled))
}

/// Gives the findings about creatures their subjects and, in a save, their lines.
pub(super) fn name_in(findings: &mut [Finding<Edit>], states: States) {
    let (world, scripts) = (states.end.world(), states.start.script_state());
    let mut saved = Vec::new();
    for finding in findings {
        let Some(creature) = finding.actor_id().and_then(|id| states.creature(id)) else {
            continue;
        };
        finding.subject = finding.subject.take().or_else(|| subject_of(world, scripts, creature));
        // One with no post may as well have come from a generator.
        if finding.origins.is_empty()
            && creature.nature.spawn.is_none()
            && creature.mind.post.is_set()
        {
            saved.push((finding, creature));
        }
    }
    let Some(scripts) = scripts else { return };
    for seed in 1..=SEEDS_SEARCHED {
        if saved.is_empty() {
            return;
        }
        let Ok(built) = AvanorSimulation::build(&scripts.sources, Some(world.rules), seed) else {
            return;
        };
        saved.retain_mut(|(finding, creature)| {
            finding.origins.extend(line_of_its_like(world, creature, built.world()));
            finding.origins.is_empty()
        });
    }
}

/// The one line that makes creatures like `saved` in a new world, going by its post if there are more.
fn line_of_its_like(world: &World, saved: &Creature, built: &World) -> Option<Origin> {
    let post = |world: &World, creature: &Creature| {
        (world[creature.mind.post.location].id.clone(), creature.mind.post.rect)
    };
    let is_alike = |made: &&Creature| {
        made.nature.group == saved.nature.group
            && (made.nature.template == saved.nature.template || is_picked_by_class(made))
    };
    let alike = || built.living().filter(is_alike);
    let only_line = |creatures: &mut dyn Iterator<Item = &Creature>| {
        let mut lines = creatures.filter_map(spawn_line);
        lines.next().filter(|first| lines.all(|line| line == *first))
    };
    only_line(&mut alike().filter(|made| post(built, made) == post(world, saved)))
        .or_else(|| only_line(&mut alike()))
}
