//! For a save with its scripts: how many each spawn line placed, and how many of them remain.

use std::collections::BTreeMap;

use watchpost_core::{
    findings::{Cause, Finding, Listing, Severity},
    name::{Name, Origin},
    say,
};

use super::spawn_lines::{is_in_a_room, is_picked_by_class, source_of};
use crate::{
    AvanorSimulation, Edit,
    sim::{Creature, World},
};

const ALL_GONE: Cause = Cause::new("all-gone", "Everyone that a line placed is gone");

/// One spawn line's creatures in one location.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Muster {
    pub origin: Origin,
    /// The call, as in `Guardian("dwarf_guard")`.
    pub what: Name,
    pub location: Name,
    pub placed: u32,
    pub remain: u32,
    has_posts: bool,
}

/// Whether a saved creature could be this one of a new world. With `exactly`, it must have its post too.
fn could_be(saved: (&World, &Creature), made: (&World, &Creature), exactly: bool) -> bool {
    let home = |(world, creature): (&World, &Creature)| {
        let post = creature.mind.post;
        if post.is_set() {
            (world[post.location].id.clone(), Some(post.rect))
        } else {
            (world[creature.place.location].id.clone(), None)
        }
    };
    let (own, theirs) = (&saved.1.nature, &made.1.nature);
    let is_placed_alike = if exactly {
        home(saved) == home(made)
    } else {
        !own.group.is_empty() || home(saved).0 == home(made).0
    };
    own.group == theirs.group
        && (own.template == theirs.template || is_picked_by_class(made.1))
        && is_placed_alike
}

impl AvanorSimulation {
    /// A save does not say which line made a creature, so a new world is built, and its creatures are
    /// paired with the save's. Generated rooms differ from game to game, and are left out. It is `None`
    /// for anything but a save that has its scripts.
    pub fn roll_call(&self) -> Option<Vec<Muster>> {
        let (world, scripts) = (self.world(), self.script_state()?);
        let is_from_a_save =
            |creature: &Creature| creature.nature.spawn.is_none() && creature.mind.post.is_set();
        if self.making().is_some()
            || !world.living().any(is_from_a_save)
                && world.living().any(|creature| creature.nature.spawn.is_some())
        {
            return None;
        }
        let new = Self::build(&scripts.sources, Some(world.rules), 1).ok()?;
        let is_placed = |made: &&Creature| {
            made.nature.spawn.is_some() && !is_in_a_room(new.script_state(), made)
        };
        let mut placed: Vec<_> =
            new.world().living().filter(is_placed).map(|made| (made, false)).collect();
        let mut unpaired: Vec<_> = world.living().collect();
        for exactly in [true, false] {
            for (made, remains) in placed.iter_mut().filter(|(_, remains)| !remains) {
                let found = unpaired
                    .iter()
                    .position(|saved| could_be((world, saved), (new.world(), made), exactly));
                *remains = found.map(|index| unpaired.swap_remove(index)).is_some();
            }
        }
        let mut lines = BTreeMap::new();
        for (made, remains) in placed {
            let (source, location) = source_of(new.world(), made);
            let Some(origin) = source.origin else { continue };
            let empty = Muster {
                origin: origin.clone(),
                what: source.what.clone(),
                location: location.clone(),
                placed: 0,
                remain: 0,
                has_posts: made.mind.post.is_set(),
            };
            let line = lines.entry((location, origin, source.what)).or_insert(empty);
            (line.placed, line.remain) = (line.placed + 1, line.remain + u32::from(remains));
        }
        Some(lines.into_values().collect())
    }
}

pub(super) fn findings(run: &AvanorSimulation) -> Vec<Finding<Edit>> {
    let gone =
        run.roll_call().into_iter().flatten().filter(|line| line.remain == 0 && line.has_posts);
    let finding = |Muster { origin, what, location, placed, .. }: Muster| {
        let label = say![placed, " × ", &what, " in ", &location];
        Finding {
            origins: vec![origin],
            subject: Some(format!("{what} in {location}")),
            map: Some(location),
            listing: Some(Listing {
                label: label.clone(),
                many: "lines have nobody left of those that they placed",
            }),
            is_seedless: true,
            ..Finding::new(
                Severity::Warning,
                ALL_GONE,
                say!["A new game has ", label, ", and this save has none left."],
            )
        }
    };
    gone.map(finding).collect()
}
