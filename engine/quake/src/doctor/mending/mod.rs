//! Looking for a change to the map that cures a finding, and if possible changes nothing else.

mod draft;
mod links;
mod side_effects;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rayon::prelude::*;
use watchpost_core::{
    explanation::Phrase,
    findings::{Fix, Placement, Proof, Severity, SourceChange, Written},
    progress::{Cancelled, Progress},
    say,
    simulation::{ActorId, Simulation as _},
};

use self::{
    draft::{Draft, Shared},
    side_effects::Start,
};
use super::{
    Found, blocked,
    company::companies,
    corners, in_solid, no_floor,
    trial::{Fate, Trial},
    without_players,
};
use crate::{
    level::rewrite::{self, Layout},
    sim::{Edit, Level, World, level::Entity, space::Vec3},
};

/// One examination tries fixes for this many findings, the worst first.
const MOST_MENDED: usize = 24;
/// A fix may change this many legs of a patrol.
const MOST_ROUNDS: usize = 3;

/// A new origin for a monster that is in a solid or in mid-air.
struct Move {
    origin: Vec3,
    /// The same move in words, and as an edit of the running level.
    fix: Fix<Edit>,
}

/// Changes under which a monster does its job in every seed.
struct Cure<'a> {
    draft: Draft<'a>,
    edits: Vec<Edit>,
    side_effects: Vec<Phrase>,
}

struct Mender<'a> {
    /// The level that was examined, which may have been run or edited.
    examined: &'a World,
    /// The level as its file starts it.
    fresh: World,
    /// The same at every skill.
    starts: Vec<Start>,
    seeds: u32,
    turns: u64,
    progress: &'a Progress,
}

impl Mender<'_> {
    /// The first cure that has no side effects, or else the one with the fewest.
    fn best_cure(&self, finding: &Found, id: ActorId) -> Result<Option<Cure<'_>>, Cancelled> {
        let moves = if finding.cause == in_solid::CAUSE {
            self.nudges(id).into_iter().map(Some).collect()
        } else if finding.cause == no_floor::CAUSE {
            self.lowering(id).into_iter().map(Some).collect()
        } else {
            vec![None]
        };
        let mut cures = Vec::new();
        for first_move in &moves {
            for shared in [Shared::Copy, Shared::Change] {
                let mut draft = Draft::new(&self.fresh, id, shared);
                let is_cured = self.work_out(&mut draft, first_move.as_ref())?;
                let has_alternative = draft.met_shared_corner();
                if is_cured {
                    let cure = self.assess(draft, first_move.as_ref())?;
                    if cure.side_effects.is_empty() {
                        return Ok(Some(cure));
                    }
                    cures.push(cure);
                }
                if !has_alternative {
                    break;
                }
            }
        }
        Ok(cures.into_iter().min_by_key(|cure| cure.side_effects.len()))
    }

    fn lowering(&self, id: ActorId) -> Option<Move> {
        let origin = no_floor::better_origin(&self.fresh, self.fresh.monster(id)?.1)?;
        Some(Move { origin, fix: no_floor::lowered(self.examined, id, origin) })
    }

    /// Where a monster that is in a solid could go. A place that is clear at every skill comes first.
    fn nudges(&self, id: ActorId) -> Vec<Move> {
        let Some((monster, spawn)) = self.fresh.monster(id) else { return Vec::new() };
        let worlds = self.starts.iter().map(|start| &start.world);
        let skills: Vec<_> = worlds.filter(|world| world.monster(id).is_some()).collect();
        let mut nudges: Vec<_> = [&skills[..], &[]]
            .into_iter()
            .filter_map(|skills| in_solid::nudge_as_placed(&self.fresh, skills, monster, spawn))
            .collect();
        nudges.dedup();
        let placed = self.fresh.scene().origin(id);
        let raised = in_solid::raised(&self.fresh, spawn);
        let moves = nudges.into_iter().map(|nudge| Move {
            origin: placed + nudge.by,
            fix: in_solid::nudged(self.examined, id, raised, placed, nudge),
        });
        moves.collect()
    }

    /// Changes the draft until its monster does its job in every seed, and says whether it does.
    fn work_out(&self, draft: &mut Draft<'_>, first: Option<&Move>) -> Result<bool, Cancelled> {
        let id = draft.patient;
        let mut world = self.fresh.clone();
        if let Some(Move { origin, fix }) = first {
            draft.place(*origin, fix.summary.clone());
            world = draft.start(&self.fresh);
            if world.monster(id).is_none_or(|(monster, spawn)| {
                in_solid::overlap_as_placed(&world, monster, spawn).is_some()
            }) {
                return Ok(false);
            }
        }
        for round in 0..=MOST_ROUNDS {
            let Some(trial) = self.first_failure(&world, id)? else {
                return Ok(!draft.is_empty());
            };
            match &trial.fates[&id] {
                Fate::HeldUp(leg)
                    if round < MOST_ROUNDS && draft.reroute(&trial.end, leg).is_some() =>
                {
                    world = draft.start(&self.fresh);
                }
                _ => break,
            }
        }
        Ok(false)
    }

    /// The first trial in which the monster fails, or else one in which it does not finish.
    fn first_failure(&self, world: &World, id: ActorId) -> Result<Option<Trial>, Cancelled> {
        let Some(company) =
            companies(world).into_iter().find(|company| company.members.contains(&id))
        else {
            return Ok(None);
        };
        let mut unfinished = None;
        for number in 0..self.seeds {
            let trial = Trial::run(world, &company, number, self.turns, self.progress)?;
            match trial.fates[&id] {
                Fate::Fine | Fate::Unspawned => {}
                Fate::Underway(_) => unfinished = Some(trial),
                Fate::Died | Fate::Caught | Fate::HeldUp(_) => return Ok(Some(trial)),
            }
        }
        Ok(unfinished)
    }

    fn assess<'a>(&self, draft: Draft<'a>, first: Option<&Move>) -> Result<Cure<'a>, Cancelled> {
        let (edits, mut side_effects) = first
            .map(|Move { fix, .. }| (fix.edits.clone(), fix.side_effects.clone()))
            .unwrap_or_default();
        let Self { seeds, turns, progress, .. } = *self;
        side_effects.extend(side_effects::of(&draft, &self.starts, seeds, turns, progress)?);
        Ok(Cure { draft, edits, side_effects })
    }
}

/// Gives findings the fixes that prove themselves in a level started afresh from the changed map.
pub(super) fn mend(
    world: &World,
    findings: &mut [Found],
    seeds: u32,
    turns: u64,
    progress: &Progress,
) -> Result<(), Cancelled> {
    let scene = world.scene();
    let patient = |finding: &Found| {
        let (_, spawn) = world.monster(finding.actor_id()?)?;
        let is_mendable = !spawn.is_stand_in
            && finding.severity < Severity::Note
            && [blocked::CAUSE, corners::CAUSE, in_solid::CAUSE, no_floor::CAUSE]
                .contains(&finding.cause);
        is_mendable.then_some(spawn.id)
    };
    let mendable = findings.iter_mut().filter_map(|finding| Some((patient(finding)?, finding)));
    let chosen: Vec<_> = mendable.take(MOST_MENDED).collect();
    if chosen.is_empty() {
        return Ok(());
    }
    let layout = scene.source.as_ref().and_then(Layout::of);
    let mender = Mender {
        examined: world,
        fresh: without_players(&World::new(Arc::clone(scene), 1)),
        starts: Start::at_every_skill(scene),
        seeds,
        turns,
        progress,
    };
    progress.plan(turns.saturating_mul(chosen.len() as u64));
    chosen.into_par_iter().try_for_each(|(id, finding)| {
        if let Some(Cure { draft, edits, side_effects }) = mender.best_cure(finding, id)? {
            let patch = layout
                .as_ref()
                .and_then(|layout| layout.patch(&scene.level.entities, &draft.entities));
            let written = match patch {
                Some(patch) => Written::AsPatches(vec![patch]),
                None => Written::ByHand(source_changes(&scene.level, &draft.entities)),
            };
            let proof = Proof::Verified(say![format!(
                "the changed map was started afresh, and it did its job in {seeds} of {seeds} seeds"
            )]);
            let summary = draft.summary();
            finding.fix =
                Some(Fix { summary, written, edits, at: world.turn(), proof, side_effects });
        }
        progress.advance(turns)
    })
}

/// The changed values and the new entities, for a level whose file cannot be patched.
fn source_changes(level: &Level, entities: &[Entity]) -> Vec<SourceChange> {
    let mut changes = Vec::new();
    for ((id, old), new) in level.numbered().zip(entities) {
        for (key, value) in new.pairs.iter().filter(|(key, _)| old.text(key) != new.text(key)) {
            changes.push(SourceChange::new(
                Placement::Within,
                level.place_of(id),
                format!("\"{key}\" \"{value}\""),
            ));
        }
    }
    let last = level.numbered().last().and_then(|(id, _)| level.place_of(id));
    for added in &entities[level.entities.len()..] {
        changes.push(SourceChange::new(
            Placement::Within,
            last.clone(),
            rewrite::text_of(added, "\n"),
        ));
    }
    changes
}
