//! Checks that the parts of a save agree with one another, as they would not if one were misread.

use std::collections::BTreeMap;

use super::{
    node::{Fit, ObjectId, View},
    objects::{Object, Table},
};
use crate::sim::{Creature, Location, Place, State};

/// `entries` is the save's list of locations, and `places` has the cell that holds each creature.
pub(super) fn check(
    entries: View,
    state: &State,
    table: &Table,
    places: &BTreeMap<ObjectId, Place>,
) -> Fit<()> {
    for entry in entries.list()? {
        let key = entry.get("key")?;
        let saved = entry.get("value")?.shared()?.and_then(|id| table.get(&id)?.as_location());
        let Some(saved) = saved else { continue };
        let location = &state.locations[saved.id.index()];
        if key.text()? != location.id {
            return Err(key.misfit(format_args!("should be its location's id, {}", location.id)));
        }
        if let Some(problem) = problem_with_location(location, state) {
            return Err(entries.misfit(format_args!("hold {}, {problem}", location.id)));
        }
    }
    let fail = |creature: &Creature, problem: String| {
        Err(entries.misfit(format_args!("hold {}, {problem}", creature.who())))
    };
    for (id, place) in places {
        if let Some(Object::Creature(saved)) = table.get(id)
            && saved.own_cell != place.cell
        {
            let problem = format!("who is saved as at {} but is on {}", saved.own_cell, place.cell);
            return fail(&saved.creature, problem);
        }
    }
    state.creatures.iter().try_for_each(|creature| {
        problem_with_creature(creature, state).map_or(Ok(()), |problem| fail(creature, problem))
    })
}

fn problem_with_location(location: &Location, state: &State) -> Option<String> {
    let below = location.below.map(|below| &state.locations[below.location.index()]);
    if let Some(below) = below.filter(|below| !below.exists()) {
        return Some(format!("which is above {}, which is no location", below.id));
    }
    let floor = location.default_floor.filter(|tile| usize::from(tile.0) >= state.tiles.len())?;
    Some(format!("whose floor is tile {}, and only {} are named", floor.0, state.tiles.len()))
}

fn problem_with_creature(creature: &Creature, state: &State) -> Option<String> {
    // The game leaves HP alone when Toughness falls. This allows for the loss of 40 points.
    let margin = 2 * i64::from(creature.rolled_hp);
    if creature.id.guid.0 > state.next_guid {
        Some(format!("whose guid is above the next to be given, {}", state.next_guid))
    } else if creature.hp > creature.max_hp() + margin {
        Some(format!("who has {} HP of {}", creature.hp, creature.max_hp()))
    } else {
        None
    }
}
