//! Finding the actors and maps of one build of a world in the next.
//!
//! Ids are counters, so they shift whenever a script or a map gains or loses a spawn.

use std::collections::{BTreeMap, BTreeSet};

use watchpost_core::{
    game::{Game, MapInfo, Row},
    name::Name,
    progress::Progress,
    simulation::ActorId,
    timeline::Timeline,
};

use super::camera::position;

/// What is known of an actor apart from its id.
struct Identity {
    row: Row,
    /// The map's name and the position, if it was there when the world was opened.
    start: Option<(Name, egui::Pos2)>,
}

/// Those of the first turn, who may have died since, and those of the present, by id.
fn identities<G: Game>(timeline: &Timeline<G>) -> Vec<Identity> {
    let mut by_id = BTreeMap::new();
    for row in timeline.sim().rows() {
        by_id.insert(row.who.id, Identity { row, start: None });
    }
    let mut recording = timeline.recording();
    if recording.go_to(timeline.origin(), &Progress::default()).is_ok() {
        let maps = recording.sim().maps();
        for row in recording.sim().rows() {
            let spot = row.vitals.spot;
            let map = maps.iter().find(|map| map.id == spot.map);
            let start = map.map(|map| (map.name.clone(), position(spot)));
            by_id.insert(row.who.id, Identity { row, start });
        }
    }
    by_id.into_values().collect()
}

/// The ways to tell one actor of a template from the others, surest first.
const LIKENESSES: [fn(&Identity, &Identity) -> bool; 3] = [
    |first, second| first.start.is_some() && first.start == second.start,
    |first, second| {
        first.row.vitals.area.is_some() && first.row.vitals.area == second.row.vitals.area
    },
    |first, second| first.start.is_some() == second.start.is_some(),
];

/// Old ids with their new ones. What cannot be told apart from its like is left out.
pub(super) struct Counterparts {
    actors: BTreeMap<ActorId, ActorId>,
    maps: BTreeMap<u16, u16>,
}

impl Counterparts {
    pub(super) fn between<G: Game>(old: &Timeline<G>, new: &Timeline<G>) -> Self {
        let mut by_template = BTreeMap::<Name, [Vec<Identity>; 2]>::new();
        for (side, timeline) in [old, new].into_iter().enumerate() {
            for identity in identities(timeline) {
                by_template.entry(identity.row.template.clone()).or_default()[side].push(identity);
            }
        }
        let new_maps = new.sim().maps();
        let pair_map =
            |map: MapInfo| Some((map.id, new_maps.iter().find(|other| other.name == map.name)?.id));
        Self {
            actors: by_template.into_values().flat_map(pair_actors).collect(),
            maps: old.sim().maps().into_iter().filter_map(pair_map).collect(),
        }
    }

    pub(super) fn actor(&self, old: ActorId) -> Option<ActorId> {
        self.actors.get(&old).copied()
    }

    pub(super) fn map(&self, old: u16) -> Option<u16> {
        self.maps.get(&old).copied()
    }
}

/// Actors that are alike are paired in order, but only if both builds have as many of them.
fn pair_actors([mut old, mut new]: [Vec<Identity>; 2]) -> Vec<(ActorId, ActorId)> {
    let mut pairs = BTreeMap::new();
    for is_alike in LIKENESSES {
        for actor in &old {
            let like_it = |side: &[Identity]| -> Vec<ActorId> {
                side.iter()
                    .filter(|other| is_alike(actor, other))
                    .map(|other| other.row.who.id)
                    .collect()
            };
            let before = like_it(&old);
            let after = like_it(&new);
            if before.len() == after.len() {
                pairs.extend(before.into_iter().zip(after));
            }
        }
        let taken: BTreeSet<_> = pairs.values().copied().collect();
        old.retain(|actor| !pairs.contains_key(&actor.row.who.id));
        new.retain(|actor| !taken.contains(&actor.row.who.id));
    }
    pairs.into_iter().collect()
}
