//! The kill count: which monsters can be killed and why the rest cannot, and whether the level ends.

use watchpost_core::{
    explanation::Phrase,
    findings::{Cause, Role, Severity},
    progress::{Cancelled, Progress},
    say,
    simulation::ActorId,
};

use super::{
    Found, about,
    air::{Air, Region},
    cited, in_editor,
    reach::{Reach, Spaces},
    unfired,
};
use crate::sim::{
    World,
    rules::Skill,
    scene::{EXIT, SPAWNER, Spawn},
};

pub(super) const NEVER_SPAWNED: Cause =
    Cause::new("never-spawned", "A trigger spawn that nothing fires");
const SHUT_IN: Cause = Cause::new("shut-in", "Shut in behind something that nothing opens");
pub(super) const OUTSIDE: Cause = Cause::new("outside-level", "A monster outside the level");
const WALLED_OFF: Cause = Cause::new("out-of-reach", "A monster that no shot can reach");
const UNCOUNTED: Cause = Cause::new("removed-uncounted", "Removed without being counted");
const SHORT_COUNT: Cause = Cause::new("counter-short", "A counter that cannot reach its count");
const NO_EXIT: Cause = Cause::new("exit-unreachable", "An exit that cannot be reached");
const SEPARATE_ROOMS: Cause = Cause::new("separate-rooms", "Most of the level is walled off");

/// A monster that cannot be killed.
#[derive(Clone, Debug)]
pub struct Miss {
    pub monster: ActorId,
    /// This goes on from the monster's name.
    pub why: Phrase,
    cause: Cause,
    gate: Option<ActorId>,
}

/// How many of a level's monsters can be killed at one skill, and why not the rest.
#[derive(Clone, Debug)]
pub struct KillCount {
    pub skill: Skill,
    /// How many monsters the game asks for.
    pub total: usize,
    pub missed: Vec<Miss>,
}

impl KillCount {
    pub fn killable(&self) -> usize {
        self.total - self.missed.len()
    }

    pub fn describe(&self) -> Phrase {
        say!["On ", self.skill.name(), ", ", self.killable(), " of ", self.total, " can be killed."]
    }

    /// Whether the level is a bench of sealed rooms, in which every one would be a finding.
    pub(super) fn is_mostly_walled_off(&self) -> bool {
        let walled_off = self.missed.iter().filter(|miss| miss.cause == WALLED_OFF).count();
        walled_off >= 4 && 2 * walled_off > self.total
    }
}

impl World {
    /// The kill count at each skill that the doctor would examine.
    pub fn kill_counts(&self, progress: &Progress) -> Result<Vec<KillCount>, Cancelled> {
        let mut spaces = Spaces::of(&self.scene().level);
        let count = |world: &World| {
            let campaign = world.scope.campaign.as_deref();
            let reach = Reach::of(world.scene(), Some(&mut spaces), campaign, progress)?;
            Ok(count(world, &reach, &mut spaces))
        };
        let mut counts =
            super::skills::starts(self).iter().map(count).collect::<Result<Vec<_>, _>>()?;
        counts.sort_by_key(|count| count.skill as u8);
        Ok(counts)
    }
}

fn miss(
    world: &World,
    reach: &Reach,
    spawn: &Spawn,
    air: &Air,
    spaces: &mut Spaces,
) -> Option<Miss> {
    let (scene, id, prospect) = (world.scene(), spawn.id, reach.of_entity(spawn.id));
    let middle = spawn.class.hull.at(scene.origin(id)).centre();
    let missed = |cause, why| Some(Miss { monster: id, why, cause, gate: None });
    if prospect.remover.is_some() && scene.rulings.counts_removals() {
        return None;
    }
    if !reach.has_appeared(id) {
        let why = unfired::why(world, reach, id);
        return missed(NEVER_SPAWNED, say!["is a trigger spawn that never appears: ", why]);
    }
    let is_buried = scene.is_in_wall(middle);
    if !prospect.is_touched && !is_buried && air.is_sealed() && air.region(middle) == Region::Void {
        return missed(
            OUTSIDE,
            say!["is outside the level, where it makes a leak and no player can go"],
        );
    }
    if prospect.firings > 0 {
        return None;
    }
    if is_buried {
        return missed(
            WALLED_OFF,
            say!["lies wholly inside a wall or a floor, so it cannot be met"],
        );
    }
    let Some(gate) = reach.gate_before(middle, spaces) else {
        return missed(WALLED_OFF, say!["is in a space that no player or shot can enter"]);
    };
    let why = say![
        "is shut in behind ",
        cited(world, gate),
        format!(", which stays shut at {}: ", scene.skill),
        unfired::why(world, reach, gate)
    ];
    Some(Miss { monster: id, why, cause: SHUT_IN, gate: Some(gate) })
}

pub(super) fn count(world: &World, reach: &Reach, spaces: &mut Spaces) -> KillCount {
    let (scene, air) = (world.scene(), Air::of(world));
    // The game counts a spawner's monster only once it is made.
    let is_asked_for = |spawn: &&Spawn| {
        scene.is_counted(spawn) && (!scene.is(spawn.id, SPAWNER) || reach.has_appeared(spawn.id))
    };
    let counted = || scene.spawns.iter().filter(is_asked_for);
    let missed = counted().filter_map(|spawn| miss(world, reach, spawn, &air, spaces)).collect();
    KillCount { skill: scene.skill, total: counted().count(), missed }
}

pub(super) fn separate_rooms(world: &World, count: &KillCount) -> Found {
    let message = say![
        "has ",
        count.missed.len(),
        " of its ",
        count.total,
        " monsters walled off from the player's start. It is taken for a set of test rooms, each of which a player can enter"
    ];
    about(world, ActorId(0), Severity::Note, SEPARATE_ROOMS, message)
}

fn of_miss(world: &World, miss: &Miss) -> Found {
    let advice = match miss.cause {
        NEVER_SPAWNED => {
            "Target it from a trigger that the player can reach, or clear its spawnflag 2"
        }
        SHUT_IN => "Fire it at this skill, or leave the monster out of this skill too",
        _ => "Move it into the level, or open a way to it",
    };
    let mut finding = about(world, miss.monster, Severity::Error, miss.cause, miss.why.clone());
    finding.fix = Some(in_editor(world, advice));
    if let Some(gate) = miss.gate {
        finding.origins.extend(world.scene().level.place_of(gate));
        finding.evidence.spots.push((world.place_of(gate).spot(), Role::Blocker));
    }
    finding
}

/// What is wrong with a monster that the count does not miss.
fn of_other(world: &World, reach: &Reach, spawn: &Spawn) -> Option<Found> {
    let (scene, id) = (world.scene(), spawn.id);
    let remover = reach.of_entity(id).remover.filter(|remover| *remover != id);
    match remover {
        None if !reach.has_appeared(id) && !spawn.starts_dead => {
            let message = say!["never appears: ", unfired::why(world, reach, id)];
            Some(about(world, id, Severity::Warning, NEVER_SPAWNED, message))
        }
        Some(remover)
            if scene.is_counted(spawn)
                && !scene.rulings.counts_removals()
                && !scene.is(id, SPAWNER) =>
        {
            let message = say![
                "is removed by the killtarget of ",
                cited(world, remover),
                ". If it is alive then, the game does not count it, and the kill count cannot be filled"
            ];
            let fix =
                Some(in_editor(world, "Kill it with a func_killbox or a trigger_hurt instead"));
            Some(Found { fix, ..about(world, id, Severity::Warning, UNCOUNTED, message) })
        }
        _ => None,
    }
}

/// A counter is at fault if all that names it goes off, and something still waits for it.
fn of_counter(world: &World, reach: &Reach, id: ActorId) -> Option<Found> {
    let (scene, prospect) = (world.scene(), reach.of_entity(id));
    let is_missed =
        |target: &ActorId| reach.of_entity(*target).uses == 0 && !scene.is_ambient(*target);
    let has_gone_off =
        |(source, entity)| !scene.includes(entity) || reach.of_entity(source).firings > 0;
    if prospect.firings > 0
        || prospect.uses == 0
        || !scene.linked(id, "target").iter().any(is_missed)
        || !unfired::sources(world, id).all(has_gone_off)
    {
        return None;
    }
    let message = say![
        "counts to ",
        scene.entity(id).integer_or("count", 2),
        ", but can be fired only ",
        prospect.uses,
        if prospect.uses == 1 { " time" } else { " times" }
    ];
    let fix = Some(in_editor(world, "Lower its count, or give each skill a counter of its own"));
    Some(Found { fix, ..about(world, id, Severity::Error, SHORT_COUNT, message) })
}

fn of_exits(world: &World, reach: &Reach) -> Vec<Found> {
    let scene = world.scene();
    // In deathmatch, an exit that nothing fires names the next map.
    let is_for_deathmatch =
        scene.level.entities.iter().any(|it| it.classname() == "info_player_deathmatch");
    let is_a_way_out = |id: &ActorId| {
        scene.is(*id, EXIT) && (!is_for_deathmatch || unfired::sources(world, *id).next().is_some())
    };
    let (reached, missed): (Vec<_>, Vec<_>) = scene
        .entities()
        .map(|(id, _)| id)
        .filter(is_a_way_out)
        .partition(|id| reach.of_entity(*id).uses > 0);
    let (severity, verdict) = if reached.is_empty() {
        (Severity::Error, "is never fired, so the level cannot be finished: ")
    } else {
        (Severity::Warning, "is never fired, though another exit is: ")
    };
    let finding =
        |id| about(world, id, severity, NO_EXIT, say![verdict, unfired::why(world, reach, id)]);
    missed.into_iter().map(finding).collect()
}

pub(super) fn check(world: &World, reach: &Reach, count: &KillCount) -> Vec<Found> {
    let scene = world.scene();
    let mut findings: Vec<_> = count.missed.iter().map(|miss| of_miss(world, miss)).collect();
    let others =
        scene.spawns.iter().filter(|it| count.missed.iter().all(|miss| miss.monster != it.id));
    findings.extend(others.filter_map(|spawn| of_other(world, reach, spawn)));
    let counters = scene.entities().filter(|(_, entity)| entity.classname() == "trigger_counter");
    findings.extend(counters.filter_map(|(id, _)| of_counter(world, reach, id)));
    findings.extend(of_exits(world, reach));
    findings
}
