//! Changes to a level's entities for the sake of one monster: a new place, or a new route.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use watchpost_core::{explanation::Phrase, say, simulation::ActorId};

use super::links::{Links, name_in};
use crate::{
    doctor::{corners, trial::Leg, ways, without_players},
    sim::{
        Level, Scene, World,
        level::Entity,
        monster::Obstacle,
        scene::PATH_CORNER,
        space::{Blocker, Bounds, Vec3},
    },
};

const MOST_NEW_CORNERS: usize = 4;
/// A corner that has to move further than this would make it another patrol.
const LONGEST_MOVE: f64 = 128.0;

/// What to do with a corner that has to change, and that something else uses too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shared {
    Copy,
    Change,
}

/// The level's entities with some changes made, and those changes in words.
pub(super) struct Draft<'a> {
    /// The level as its file starts it.
    original: &'a World,
    /// The monster that the changes are for.
    pub patient: ActorId,
    shared: Shared,
    /// New entities come last, so that the others keep their numbers.
    pub entities: Vec<Entity>,
    /// The patient's copy of each corner that it no longer shares.
    copies: BTreeMap<ActorId, ActorId>,
    /// Those that it shared them with.
    sharers: BTreeSet<ActorId>,
    steps: Vec<Phrase>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(original: &'a World, patient: ActorId, shared: Shared) -> Self {
        Self {
            original,
            patient,
            shared,
            entities: original.scene().level.entities.clone(),
            copies: BTreeMap::new(),
            sharers: BTreeSet::new(),
            steps: Vec::new(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Whether a corner that had to change turned out to be shared.
    pub(crate) fn met_shared_corner(&self) -> bool {
        !self.sharers.is_empty()
    }

    pub(super) fn summary(&self) -> Phrase {
        let copying = self.sharers.first().map(|sharer| {
            let corners = self.copies.keys().map(|corner| self.title(*corner));
            let more = self.sharers.len() - 1;
            say![
                "Give it its own copy of ",
                Phrase::joined(corners, " and "),
                ", which it shares with ",
                self.title(*sharer),
                (more > 0).then(|| say![" and ", more, " more"])
            ]
        });
        Phrase::joined(copying.into_iter().chain(self.steps.iter().cloned()), ". ")
    }

    /// The changed level, started afresh with no player, at the skill of `like`.
    pub(super) fn start(&self, like: &World) -> World {
        let old = like.scene();
        let level = Level { entities: self.entities.clone(), ..Level::clone(&old.level) };
        let scene = Scene::new(Arc::new(level), old.skill, old.bestiary.clone(), old.rulings);
        without_players(&World::new(Arc::new(scene), 1))
    }

    pub(super) fn place(&mut self, origin: Vec3, step: Phrase) {
        self.entity(self.patient).set("origin", origin.to_string());
        self.steps.push(step);
    }

    /// Moves a corner that is just out of reach, or adds corners that lead to it. `world` is as
    /// the trial that was held up on `leg` left it.
    pub(crate) fn reroute(&mut self, world: &World, leg: &Leg) -> Option<()> {
        let (monster, spawn) = world.monster(self.patient)?;
        let scene = world.scene();
        let corner = scene.origin(leg.corner);
        let touching = corners::touching_origins(world, spawn, leg.corner);
        let way = ways::find(world, monster, spawn, leg.start, touching);
        let end = *way.last()?;
        if touching.touches(Bounds::POINT.at(end)) {
            let bends = ways::bends(world, monster, spawn, &way);
            let is_possible = (1..=MOST_NEW_CORNERS).contains(&bends.len())
                && scene.branches(leg.from) == [leg.corner];
            return if is_possible { self.add_corners(leg, &bends) } else { None };
        }
        let obstacle = ways::walk_straight(world, monster, spawn, end, corner).err();
        let is_fixture = matches!(
            obstacle,
            None | Some(
                Obstacle::Ledge
                    | Obstacle::BadFooting
                    | Obstacle::Solid(Blocker::Brush { owner: ActorId(0), .. })
            )
        );
        let shift = end.level_distance(corner);
        if !is_fixture || shift > LONGEST_MOVE.min(leg.start.level_distance(corner) / 2.0) {
            return None;
        }
        if obstacle.is_some() {
            return self.move_corner(leg.corner, end);
        }
        self.move_corner(leg.corner, corner.with_z(end.z))?;
        // A whole route is often at one wrong height.
        for (other, height) in corners::at_wrong_heights(world, monster, spawn) {
            if other != leg.corner {
                self.move_corner(other, scene.origin(other).with_z(height))?;
            }
        }
        Some(())
    }

    fn move_corner(&mut self, corner: ActorId, to: Vec3) -> Option<()> {
        let corner = self.own(corner)?;
        self.entity(corner).set("origin", to.to_string());
        self.steps.push(say!["Move ", self.title(corner), format!(" to \"origin\" \"{to}\"")]);
        Some(())
    }

    fn add_corners(&mut self, leg: &Leg, bends: &[Vec3]) -> Option<()> {
        let mut from = if leg.from == self.patient { leg.from } else { self.own(leg.from)? };
        let goal = self.entity(from).text("target")?.clone();
        for (number, bend) in (1..).zip(bends) {
            let name = self.free_name(&format!("{goal}_via{}_{number}", self.patient.0));
            let mut added = Entity::default();
            for (key, value) in [
                ("classname", PATH_CORNER),
                ("origin", &bend.to_string()),
                ("targetname", &name),
                ("target", &goal),
            ] {
                added.set(key, value);
            }
            self.entity(from).set("target", name);
            from = self.add(added)?;
        }
        let places = Phrase::joined(bends.iter().map(|bend| format!("\"{bend}\"")), ", then ");
        let goal = self.title(*self.copies.get(&leg.corner).unwrap_or(&leg.corner));
        self.steps.push(say!["Lead it to ", goal, " by a new path_corner at ", places]);
        Some(())
    }

    /// The entity to change in place of one of the patient's corners: the corner itself, or a copy.
    /// `None` if it cannot be copied, because something that is not a corner has the same name.
    fn own(&mut self, corner: ActorId) -> Option<ActorId> {
        if let Some(copy) = self.copies.get(&corner) {
            return Some(*copy);
        }
        let (links, patient) = (Links::of(&self.entities), self.patient);
        let sharers = |corner| links.users(corner).into_keys().filter(|user| *user != patient);
        if self.shared == Shared::Change || sharers(corner).next().is_none() {
            return Some(corner);
        }
        self.sharers.extend(sharers(corner));
        // The corner before has to lead to the copy, so if that one is shared it is copied too.
        let route = links.route(patient);
        let (mut originals, mut pending) = (BTreeSet::new(), vec![corner]);
        while let Some(next) = pending.pop() {
            if originals.contains(&next) {
                continue;
            }
            // A monster picks among all the corners of one name, so they stay together.
            originals.extend(links.named(&name_in(links.entity(next), "targetname")?));
            for &(before, key) in links.pointing_to(next) {
                if key == "target" && route.contains(&before) && sharers(before).next().is_some() {
                    pending.push(before);
                }
            }
        }
        if !originals.iter().all(|original| links.is_corner(*original)) {
            return None;
        }
        let mut own_stops: Vec<_> = route.difference(&originals).copied().collect();
        own_stops.retain(|stop| sharers(*stop).next().is_none());
        own_stops.push(patient);
        self.copy(&originals, own_stops)?;
        self.copies.get(&corner).copied()
    }

    /// Copies corners under new names, and leads `own_stops` and the copies to those names.
    fn copy(&mut self, originals: &BTreeSet<ActorId>, mut own_stops: Vec<ActorId>) -> Option<()> {
        let mut new_names = BTreeMap::new();
        for &original in originals {
            let mut copy = self.entity(original).clone();
            let name = name_in(&copy, "targetname")?;
            let wanted = format!("{}_own{}", copy.text("targetname")?, self.patient.0);
            let new_name = new_names.entry(name).or_insert_with(|| self.free_name(&wanted));
            copy.set("targetname", new_name.as_str());
            let copy = self.add(copy)?;
            self.copies.insert(original, copy);
            own_stops.push(copy);
        }
        for stop in own_stops {
            let stop = self.entity(stop);
            if let Some(new_name) = name_in(stop, "target").and_then(|name| new_names.get(&name)) {
                stop.set("target", new_name.as_str());
            }
        }
        Some(())
    }

    /// `wanted`, made longer until nothing in the file has it or points to it, at any skill.
    fn free_name(&self, wanted: &str) -> String {
        let (links, mut name) = (Links::of(&self.entities), wanted.to_owned());
        while links.is_taken(&name) {
            name.push('x');
        }
        name
    }

    fn add(&mut self, entity: Entity) -> Option<ActorId> {
        let id = ActorId(self.entities.len().try_into().ok()?);
        self.entities.push(entity);
        Some(id)
    }

    fn entity(&mut self, id: ActorId) -> &mut Entity {
        &mut self.entities[id.0 as usize]
    }

    /// A new corner is not yet in the user's level, so it goes by its name, with no link.
    fn title(&self, id: ActorId) -> Phrase {
        if self.original.scene().level.entity(id).is_some() {
            return self.original.title(id);
        }
        say!["the new corner \"", self.entities[id.0 as usize].text("targetname"), "\""]
    }
}
