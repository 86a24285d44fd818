//! What a patch changes besides curing its finding, found by comparing the level before and after.
//!
//! Links are compared in the file, so they cover trains and whatever else is not simulated. Monsters
//! are compared by examining both levels at every skill.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use strum::IntoEnumIterator as _;
use watchpost_core::{
    explanation::Phrase,
    findings::Severity,
    progress::{Cancelled, Progress},
    say,
    simulation::ActorId,
};

use super::{
    draft::Draft,
    links::{Links, Mode},
};
use crate::{
    doctor::{
        Found, cited, company::companies, in_solid, loading, monster_faults, verdicts,
        without_players,
    },
    sim::{
        Scene, World,
        space::{Blocker, Bounds, MovingBox, Plane, Trace, Vec3, WORLD_EXTENT, whole},
        state::Player,
    },
};

/// The classes that aim at their target or go to it, and do not merely fire it.
const AIMING: [&str; 6] =
    ["light", "target_laser", "misc_teleporter", "func_train", "misc_viper", "misc_strogg_ship"];
/// The classes that mark where a player appears, killing whatever is there.
const ARRIVALS: [&str; 3] = ["info_player_start", "info_player_coop", "misc_teleporter_dest"];

/// The level as its file starts it at one skill, and at any other that has the same entities.
pub(super) struct Start {
    modes: BTreeSet<Mode>,
    pub world: World,
}

impl Start {
    pub(crate) fn at_every_skill(scene: &Scene) -> Vec<Self> {
        let mut starts: Vec<Self> = Vec::new();
        for (mode, skill) in Mode::iter().filter_map(|mode| Some((mode, mode.skill()?))) {
            let is_alike = |start: &&mut Self| {
                let mut entities = scene.level.entities.iter();
                entities.all(|entity| start.world.scene().includes(entity) == mode.includes(entity))
            };
            if let Some(start) = starts.iter_mut().find(is_alike) {
                start.modes.insert(mode);
                continue;
            }
            let scene =
                Scene::new(Arc::clone(&scene.level), skill, scene.bestiary.clone(), scene.rulings);
            let world = without_players(&World::new(Arc::new(scene), 1));
            starts.push(Self { modes: [mode].into(), world });
        }
        starts
    }
}

/// Differences between two levels, each with the modes in which it shows.
#[derive(Default)]
struct Differences(Vec<(Phrase, BTreeSet<Mode>)>);

impl Differences {
    fn add(&mut self, clause: Phrase, modes: &BTreeSet<Mode>) {
        match self.0.iter_mut().find(|(known, _)| *known == clause) {
            Some((_, known)) => known.extend(modes),
            None => self.0.push((clause, modes.clone())),
        }
    }

    fn into_clauses(self) -> Vec<Phrase> {
        let clause = |(clause, modes): (Phrase, BTreeSet<Mode>)| {
            let skills: Vec<_> = modes.iter().filter(|mode| mode.skill().is_some()).collect();
            match skills[..] {
                [] => say!["in ", Mode::Deathmatch.name(), ", ", clause],
                [only] => say!["on ", only.name(), ", ", clause],
                [one, other] => say!["on ", one.name(), " and ", other.name(), ", ", clause],
                _ => clause,
            }
        };
        self.0.into_iter().map(clause).collect()
    }
}

/// Lists what else `draft` changes. `starts` is the level without it.
pub(super) fn of(
    draft: &Draft<'_>,
    starts: &[Start],
    seeds: u32,
    turns: u64,
    progress: &Progress,
) -> Result<Vec<Phrase>, Cancelled> {
    let mut differences = Differences::default();
    let Some(any) = starts.first() else { return Ok(Vec::new()) };
    let mut affected = compare_links(&any.world, draft, &mut differences);
    affected.insert(draft.patient);
    for Start { modes, world: before } in starts {
        let after = draft.start(before);
        let mut clauses = new_encounters(before, &after, draft.patient);
        clauses.extend(new_faults(before, &after, &affected, seeds, turns, progress)?);
        if loading::is_overfull(after.scene()) && !loading::is_overfull(before.scene()) {
            clauses.push(say!["the level has more entities than the game can load"]);
        }
        for clause in clauses {
            differences.add(clause, modes);
        }
    }
    Ok(differences.into_clauses())
}

/// Notes each entity, other than the patient, that depends on something changed, and returns them.
fn compare_links(
    world: &World,
    draft: &Draft<'_>,
    differences: &mut Differences,
) -> BTreeSet<ActorId> {
    let (level, patient) = (&world.scene().level, draft.patient);
    let (before, after) = (Links::of(&level.entities), Links::of(&draft.entities));
    let mut affected = BTreeSet::new();
    let mut note = |users: BTreeMap<ActorId, BTreeSet<Mode>>, what: Phrase| {
        for (user, modes) in users.into_iter().filter(|(user, _)| *user != patient) {
            differences.add(say![cited(world, user), " ", what.clone()], &modes);
            affected.insert(user);
        }
    };
    // Those that name an entity directly, in a way that `counts`.
    let naming = |id: ActorId, counts: &dyn Fn(&str, &str) -> bool| {
        let mut users = BTreeMap::<_, BTreeSet<_>>::new();
        for &(user, key) in before.pointing_to(id) {
            for mode in Mode::iter() {
                let meet = [id, user, patient].iter().all(|it| mode.includes(before.entity(*it)));
                if meet && counts(before.entity(user).classname(), key) {
                    users.entry(user).or_default().insert(mode);
                }
            }
        }
        users
    };
    for (id, old) in level.numbered().filter(|(id, old)| *old != after.entity(*id)) {
        let new = after.entity(id);
        let shift = new.origin() - old.origin();
        if shift != Vec3::ZERO {
            let users = if before.is_corner(id) {
                before.users(id)
            } else {
                naming(id, &|class, key| key == "target" && AIMING.contains(&class))
            };
            note(users, say!["uses ", world.title(id), ", which moves ", in_words(shift)]);
        }
        if before.is_corner(id) && old.text("target") != new.text("target") {
            note(before.users(id), say!["takes the new way on from ", world.title(id), " too"]);
        }
    }
    for &left in before.route(patient).difference(&after.route(patient)) {
        let removers = naming(left, &|_, key| key == "killtarget");
        note(removers, say!["removes ", world.title(left), ", but not the copy of it"]);
    }
    affected
}

/// A move, like "176 down" or "20 across and 8 up".
fn in_words(shift: Vec3) -> String {
    let across = whole(shift.level_distance(Vec3::ZERO));
    let parts = [(across, "across"), (whole(shift.z), "up"), (whole(-shift.z), "down")];
    let parts = parts.iter().filter(|(units, _)| *units > 0);
    let words: Vec<_> = parts.map(|(units, way)| format!("{units} {way}")).collect();
    if words.is_empty() { "slightly".to_owned() } else { words.join(" and ") }
}

/// The triggers that the patient now walks through, and the players' arrivals that it now stands on.
fn new_encounters(before: &World, after: &World, patient: ActorId) -> Vec<Phrase> {
    let Some((_, spawn)) = after.monster(patient) else { return Vec::new() };
    let (scene, hull) = (after.scene(), spawn.class.hull);
    let crosses = |world: &World, field: Bounds| {
        let scene = world.scene();
        scene.route(patient).into_iter().chain([(patient, patient)]).any(|(from, to)| {
            let leg = MovingBox { from: scene.origin(from), to: scene.origin(to), hull };
            let mut trace = Trace::unhindered(&leg);
            trace.clip(&leg, &Plane::around(field), Vec3::ZERO, Blocker::Body(patient));
            trace.obstruction().is_some()
        })
    };
    let mut clauses = Vec::new();
    for (trigger, field) in scene.monster_triggers() {
        // The old route may be at the wrong height, so it is only looked at from above.
        if crosses(after, field) && !crosses(before, field.grown(Vec3::up(WORLD_EXTENT))) {
            clauses.push(say!["its new way sets off ", cited(before, trigger)]);
        }
    }
    for (arrival, entity) in scene.entities().filter(|(_, it)| ARRIVALS.contains(&it.classname())) {
        let player = Player::HULL.at(entity.origin());
        let stands_on_it =
            |world: &World| world.body(patient).is_some_and(|body| body.bounds().touches(player));
        if stands_on_it(after) && !stands_on_it(before) {
            clauses.push(say!["it stands where a player appears, at ", cited(before, arrival)]);
        }
    }
    clauses
}

/// The monsters that fare worse, among those that can meet any of the `affected`. One that fares
/// better on an unchanged route was only held up by the finding, and is cured with it.
fn new_faults(
    before: &World,
    after: &World,
    affected: &BTreeSet<ActorId>,
    seeds: u32,
    turns: u64,
    progress: &Progress,
) -> Result<Vec<Phrase>, Cancelled> {
    let all = [before, after].into_iter().flat_map(companies);
    let near = all.filter(|company| !company.cast.is_disjoint(affected));
    let watched = near.flat_map(|company| company.members).collect();
    let mut faults = monster_faults(after, &watched, seeds, turns, progress)?;
    if faults.is_empty() {
        return Ok(Vec::new());
    }
    // One clause will do for a monster that cannot touch several corners.
    let mut told = BTreeSet::new();
    faults.retain(|fault| told.insert((fault.actor_id(), fault.cause)));
    let known = monster_faults(before, &watched, seeds, turns, progress)?;
    let is_new = |fault: &&Found| !known.iter().any(|old| is_no_worse(fault, old));
    let clause = |fault: &Found| {
        let verdict = match fault.severity {
            Severity::Stuck => " is now stuck: ",
            Severity::Error => " now has an error: ",
            Severity::Warning => " now has a warning: ",
            Severity::Note => " now has a note: ",
        };
        Some(say![cited(before, fault.actor_id()?), verdict, fault.cause.title.to_lowercase()])
    };
    Ok(faults.iter().filter(is_new).filter_map(clause).collect())
}

/// A monster that was already stuck loses nothing by being stuck further on, unless it is now
/// killed or inside something.
fn is_no_worse(new: &Found, old: &Found) -> bool {
    if new.actor != old.actor {
        false
    } else if new.cause == old.cause {
        new.severity >= old.severity || old.severity.is_failure()
    } else {
        old.severity.is_failure() && ![verdicts::DIES, in_solid::CAUSE].contains(&new.cause)
    }
}
