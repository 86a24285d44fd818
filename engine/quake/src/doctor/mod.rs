//! Why a Quake 2 monster is not where its mapper meant it to be.
//!
//! Patrols are tried with the players taken away, since a fight is not a fault.

mod air;
mod blocked;
mod campaign;
mod company;
mod corners;
mod in_solid;
mod keys;
mod kills;
mod links;
mod loading;
mod mending;
mod no_floor;
mod nudge;
mod patched;
mod reach;
mod skills;
mod spawns;
#[cfg(test)]
mod tests;
pub(crate) mod trial;
mod unfired;
mod verdicts;
mod waking;
mod ways;

use std::{collections::BTreeSet, sync::Arc};

use watchpost_core::{
    explanation::{Log, Phrase},
    findings::{
        Cause, Diagnosable, Fault, Finding, Fix, Patch, Placement, Report, Role, Severity,
        SourceChange, Written,
    },
    lua::ScriptError,
    name::Name,
    progress::{Cancelled, Progress},
    say,
    simulation::{ActorId, Simulation},
};

pub(crate) use self::campaign::Campaign;
pub use self::kills::{KillCount, Miss};
use self::{
    reach::{Reach, Spaces},
    skills::Merged,
};
use crate::sim::{
    Edit, World, class::Locomotion, edition::SUPER_STEP, rules::Rulings, space::Vec3,
};

/// What lies around a level that was opened from a file. A save keeps none of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scope {
    /// No skill was asked for, so the doctor examines each.
    pub has_every_skill: bool,
    pub campaign: Option<Arc<Campaign>>,
    /// The levels of the archive that it is in.
    pub archive: Arc<[Name]>,
}

type Found = Finding<Edit>;

/// How many seeds each patrol is tried under, unless the user says.
const USUAL_SEEDS: u32 = 8;

impl Diagnosable for World {
    const USUAL_TURNS: u64 = 600;

    fn examine(&self, turns: u64, progress: &Progress) -> Result<Report<Edit>, Cancelled> {
        examine(self, USUAL_SEEDS, turns, progress)
    }

    fn examine_over(
        &self,
        seeds: Option<u32>,
        turns: u64,
        progress: &Progress,
    ) -> Option<Result<Report<Edit>, Cancelled>> {
        Some(examine(self, seeds.unwrap_or(USUAL_SEEDS), turns, progress))
    }

    fn survey(&self, turns: u64, progress: &Progress) -> Result<Report<Edit>, Cancelled> {
        progress.plan(turns);
        let mut spaces = Spaces::of(&self.scene().level);
        let calm = without_players(self);
        let (findings, _) = diagnose(&calm, &mut spaces, 1, turns, &Progress::default())?;
        let report = report(&calm, turns, findings);
        progress.advance(turns)?;
        Ok(report)
    }

    fn reseeded(&self, seed: u64) -> Result<Self, ScriptError> {
        let mut world = self.fork();
        world.reseed(seed);
        Ok(world)
    }

    fn with_patches(&self, patches: &[Patch]) -> Result<Self, Phrase> {
        patched::with_patches(self, patches)
    }

    fn status(&self, actor: ActorId) -> Option<Phrase> {
        self.monster(actor).map(|(monster, _)| say!["It is ", Self::status(self, monster)])
    }
}

pub(crate) fn without_players(world: &World) -> World {
    let mut calm = world.fork();
    for player in &world.state().players {
        calm.apply(&Edit::RemovePlayer { player: player.id }, &mut Log::default()).ok();
    }
    calm
}

fn examine(
    world: &World,
    seeds: u32,
    turns: u64,
    progress: &Progress,
) -> Result<Report<Edit>, Cancelled> {
    let starts = skills::starts(world);
    let mut spaces = Spaces::of(&world.scene().level);
    let (mut merged, mut counts) = (Merged::default(), Vec::new());
    for (index, start) in starts.iter().enumerate() {
        let is_alike = |other: &&World| skills::are_alike(start, other);
        if starts[..index].iter().any(|other| is_alike(&other)) {
            continue;
        }
        let skills: Vec<_> = starts.iter().filter(is_alike).map(|it| it.scene().skill).collect();
        let calm = without_players(start);
        let (findings, count) = diagnose(&calm, &mut spaces, seeds, turns, progress)?;
        let mut new = merged.take_known(findings, &skills);
        new.sort_by_key(|finding| {
            (finding.severity, finding.fault, finding.cause, finding.actor_id())
        });
        mending::mend(&calm, &mut new, seeds, turns, progress)?;
        // An edit of another skill's world cannot be tried in this one.
        for fix in new.iter_mut().filter_map(|finding| finding.fix.as_mut()).filter(|_| index > 0) {
            fix.edits.clear();
        }
        merged.add(new, &skills);
        counts.extend(skills.into_iter().map(|skill| KillCount { skill, ..count.clone() }));
    }
    counts.sort_by_key(|count| count.skill as u8);
    let tallies = counts.iter().filter(|count| count.total > 0).map(KillCount::describe).collect();
    Ok(Report { tallies, ..report(world, turns, merged.into_findings(starts.len())) })
}

fn report(world: &World, turns: u64, findings: Vec<Found>) -> Report<Edit> {
    let patrols = world.monsters().filter(|(monster, _)| monster.move_target.is_some()).count();
    Report::new(world.turn(), world.turn() + turns, patrols, findings)
}

/// All that is wrong at one skill.
fn diagnose(
    calm: &World,
    spaces: &mut Spaces,
    seeds: u32,
    turns: u64,
    progress: &Progress,
) -> Result<(Vec<Found>, KillCount), Cancelled> {
    let everyone = calm.monsters().map(|(monster, _)| monster.id).collect();
    let (own, with_player) = rayon::join(
        || monster_faults(calm, &everyone, seeds, turns, progress),
        || faults_with_player(calm, spaces, progress),
    );
    let (mut findings, (mut with_player, count)) = (own?, with_player?);
    // One reason is enough for a monster that is stuck or dies in any case.
    with_player.retain(|later| {
        later.cause == kills::OUTSIDE
            || !findings.iter().any(|it| {
                it.severity == Severity::Stuck
                    && it.actor == later.actor
                    && later.cause != kills::NEVER_SPAWNED
            })
    });
    findings.extend(with_player);
    findings.extend(
        [links::check, spawns::check, keys::check, campaign::check]
            .into_iter()
            .flat_map(|check| check(calm)),
    );
    for finding in &mut findings {
        doubt_unknown_class(calm, finding);
        doubt_new_movement(calm, finding);
    }
    let unloadable = loading::check(calm);
    findings.retain(|finding| {
        !unloadable
            .iter()
            .any(|slip| slip.cause == loading::MISSPELT && slip.actor == finding.actor)
    });
    findings.extend(unloadable);
    Ok((findings, count))
}

/// What the player cannot get to or fire, and what goes wrong with the monsters that it wakes.
fn faults_with_player(
    calm: &World,
    spaces: &mut Spaces,
    progress: &Progress,
) -> Result<(Vec<Found>, KillCount), Cancelled> {
    let (scene, campaign) = (calm.scene(), calm.scope.campaign.as_deref());
    let mut reach = Reach::of(scene, Some(spaces), campaign, progress)?;
    let count = kills::count(calm, &reach, spaces);
    let mut findings = if count.is_mostly_walled_off() {
        reach = Reach::of(scene, None, campaign, progress)?;
        let within_rooms = kills::count(calm, &reach, spaces);
        [vec![kills::separate_rooms(calm, &count)], kills::check(calm, &reach, &within_rooms)]
            .concat()
    } else {
        kills::check(calm, &reach, &count)
    };
    findings.extend(waking::check(calm, &reach, progress)?);
    Ok((findings, count))
}

/// What is wrong with where the `watched` monsters are, and with where they go.
fn monster_faults(
    calm: &World,
    watched: &BTreeSet<ActorId>,
    seeds: u32,
    turns: u64,
    progress: &Progress,
) -> Result<Vec<Found>, Cancelled> {
    let monsters = || watched.iter().filter_map(|id| calm.monster(*id));
    let mut findings: Vec<_> =
        monsters().filter_map(|(monster, spawn)| in_solid::check(calm, monster, spawn)).collect();
    findings.extend(monsters().filter_map(|(_, spawn)| no_floor::check(calm, spawn)));
    let has_failed = |findings: &[Found], other: &Found| {
        findings.iter().any(|finding| finding.severity.is_failure() && finding.actor == other.actor)
    };
    let mut judged = verdicts::check(calm, watched, seeds, turns, progress)?;
    judged.retain(|verdict| !has_failed(&findings, verdict));
    let patrols = monsters().filter(|(monster, _)| monster.move_target.is_some());
    let mut settled = calm.among(&patrols.map(|(monster, _)| monster.id).collect());
    settled.run_to(calm.turn() + in_solid::SETTLING_TICKS, &mut Log::default());
    let mut out_of_reach = corners::check(&settled, watched);
    let task = |finding: &Found| {
        let goal = finding.evidence.spots.iter().find(|(_, role)| *role == Role::Goal);
        (finding.actor_id(), goal.map(|(spot, _)| *spot))
    };
    out_of_reach.retain(|far| !judged.iter().any(|verdict| task(verdict) == task(far)));
    judged.retain(|verdict| {
        verdict.cause != verdicts::UNFINISHED || !has_failed(&out_of_reach, verdict)
    });
    findings.extend([judged, out_of_reach].concat());
    Ok(findings)
}

/// Nothing that rests on a guess about a class fails a build.
fn doubt_unknown_class(world: &World, finding: &mut Found) {
    let monster = finding.actor_id().and_then(|id| world.monster(id));
    if !monster.is_some_and(|(_, spawn)| spawn.is_stand_in) {
        return;
    }
    finding.fix = None;
    if finding.severity.is_failure() {
        finding.severity = Severity::Warning;
        finding.fault = Fault::Unassigned;
        finding.message = say![
            finding.message.clone(),
            " Its class is unknown, so this rests on a guess at its box and its keys."
        ];
    }
}

/// The rerelease's flyers, swimmers and high steppers do not move as they do here.
fn doubt_new_movement(world: &World, finding: &mut Found) {
    let Some((_, spawn)) = finding.actor_id().and_then(|id| world.monster(id)) else { return };
    let moves_anew = matches!(spawn.class.locomotion, Locomotion::Fly | Locomotion::Swim)
        || world.scene().entity(spawn.id).has_spawnflag(SUPER_STEP);
    if world.rulings() == Rulings::Rerelease
        && moves_anew
        && finding.severity.is_failure()
        && [blocked::CAUSE, corners::CAUSE].contains(&finding.cause)
    {
        finding.severity = Severity::Warning;
        finding.message = say![
            finding.message.clone(),
            " The rerelease moves it in a way that is not simulated, so it may do better there."
        ];
    }
}

/// An entity by its class and its name, or else its place.
fn subject(world: &World, id: ActorId) -> String {
    let scene = world.scene();
    let entity = scene.entity(id);
    match entity.text("targetname").or(entity.text("target")) {
        Some(name) => format!("{} \"{name}\"", entity.classname()),
        None => format!("{} at {}", entity.classname(), scene.origin(id)),
    }
}

/// A finding about an entity. The message goes on from its name and line.
fn about(world: &World, id: ActorId, severity: Severity, cause: Cause, message: Phrase) -> Found {
    let level = &world.scene().level;
    let origin = world.place_of(id);
    Finding {
        actor: Some(world.name(id)),
        subject: Some(subject(world, id)),
        spot: Some(origin.spot()),
        map: Some(level.file.clone()),
        origins: level.place_of(id).into_iter().collect(),
        ..Finding::new(severity, cause, say![cited(world, id), " ", message, "."])
    }
}

/// An entity with its line.
fn cited(world: &World, id: ActorId) -> Phrase {
    say![world.title(id), world.scene().level.place_of(id).map(|line| say![" (", line, ")"])]
}

/// A fix that only the map's editor can make.
fn in_editor(world: &World, advice: &str) -> Fix<Edit> {
    Fix::advice(say![advice], world.turn())
}

/// Advice to give an entity another origin. `verb` is like "Lower it".
fn new_origin(world: &World, entity: ActorId, verb: &str, origin: Vec3) -> Fix<Edit> {
    new_value(world, entity, verb, "origin", &origin.to_string())
}

fn new_value(world: &World, entity: ActorId, verb: &str, key: &str, value: &str) -> Fix<Edit> {
    let text = format!("\"{key}\" \"{value}\"");
    let fix = in_editor(world, &format!("{verb} to {text}"));
    Fix {
        written: Written::ByHand(vec![SourceChange::new(
            Placement::Within,
            world.scene().level.place_of(entity),
            text,
        )]),
        ..fix
    }
}

#[cfg(test)]
fn examined(sketch: &crate::sim::tests::sketch::Sketch) -> Vec<Found> {
    sketch.start().examine(300, &Progress::default()).unwrap().findings
}

/// Asserts that there is one finding for each of `expected`: its entity, cause and some of its words.
#[cfg(test)]
#[track_caller]
fn expect(sketch: &crate::sim::tests::sketch::Sketch, expected: &[(u32, &str, &str)]) {
    let said = |it: &Found| {
        format!(
            "{} {}",
            it.message,
            it.fix.as_ref().map(|fix| fix.summary.clone()).unwrap_or_default()
        )
    };
    let found: Vec<_> = examined(sketch)
        .iter()
        .map(|it| (it.actor_id().unwrap().0, it.cause.key, said(it)))
        .collect();
    let matches = found
        .iter()
        .zip(expected)
        .all(|(got, want)| (got.0, got.1) == (want.0, want.1) && got.2.contains(want.2));
    assert!(matches && found.len() == expected.len(), "{found:#?}");
}
