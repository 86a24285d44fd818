//! What becomes of each monster over several seeds: never fine is stuck, and sometimes is a warning.

use std::collections::BTreeSet;

use rayon::prelude::*;
use watchpost_core::{
    explanation::Phrase,
    findings::{Cause, Rate, Severity},
    progress::{Cancelled, Progress},
    say,
    simulation::{ActorId, Simulation as _},
};

use super::{
    Found, about, blocked, cited,
    company::companies,
    in_editor,
    trial::{Fate, Trial},
};
use crate::sim::{
    World,
    monster::{Harm, Life},
};

pub(super) const UNFINISHED: Cause =
    Cause::new("patrol-unfinished", "A patrol that was not seen to its end");
pub(super) const DIES: Cause = Cause::new("dies", "Dies with no player about");
/// What is found about an unknown class is only a guess, and is not worth more seeds than this.
const SEEDS_FOR_A_GUESS: u32 = 2;

pub(super) fn check(
    world: &World,
    watched: &BTreeSet<ActorId>,
    seeds: u32,
    turns: u64,
    progress: &Progress,
) -> Result<Vec<Found>, Cancelled> {
    if !world.scene().has_geometry() {
        return Ok(Vec::new());
    }
    let mut companies = companies(world);
    companies.retain(|company| company.members.iter().any(|id| watched.contains(id)));
    progress.plan(turns.saturating_mul(companies.len() as u64));
    let judged = companies.par_iter().map(|company| {
        let members = || company.members.iter().filter_map(|id| world.monster(*id));
        let seeds = if members().all(|(monster, _)| monster.move_target.is_none()) {
            1
        } else if members().all(|(_, spawn)| spawn.is_stand_in) {
            seeds.min(SEEDS_FOR_A_GUESS)
        } else {
            seeds
        };
        let trials = (0..seeds)
            .into_par_iter()
            .map(|number| Trial::run(world, company, number, turns, progress));
        let trials = trials.collect::<Result<Vec<_>, _>>()?;
        progress.advance(turns)?;
        let living = members().filter(|(monster, _)| {
            watched.contains(&monster.id)
                && matches!(monster.life, Life::Alive | Life::Unspawned | Life::Arriving)
        });
        Ok(living.filter_map(|(monster, _)| judge(world, monster.id, &trials)).collect::<Vec<_>>())
    });
    Ok(judged.collect::<Result<Vec<_>, _>>()?.concat())
}

fn judge(start: &World, id: ActorId, trials: &[Trial]) -> Option<Found> {
    let count = |test: fn(&Fate) -> bool| {
        u32::try_from(trials.iter().filter(|trial| test(&trial.fates[&id])).count())
            .unwrap_or(u32::MAX)
    };
    let rate = Rate { shown: count(Fate::is_failure), seeds: count(|_| true) };
    let finished = count(|fate| matches!(fate, Fate::Fine));
    let worst = trials.iter().min_by_key(|trial| match trial.fates[&id] {
        Fate::Died => 0,
        Fate::HeldUp(_) => 1,
        Fate::Underway(_) if finished == 0 => 2,
        _ => 3,
    })?;
    let is_always = finished == 0 && rate.shown * 2 >= rate.seeds;
    let mut finding = match &worst.fates[&id] {
        Fate::Died => death(&worst.end, id)?,
        Fate::HeldUp(leg) => blocked::explain(&worst.end, id, leg, is_always)?,
        Fate::Underway(ahead) if finished == 0 => {
            return unfinished(&worst.end, id, ahead, worst.end.turn().since(start.turn()));
        }
        _ => return None,
    };
    if !is_always {
        finding.severity = finding.severity.max(Severity::Warning);
    }
    if rate.seeds > 1 {
        finding.message =
            say![finding.message, " It finishes in ", finished, " of ", rate.seeds, " seeds."];
    }
    Some(Found { rate: Some(rate), ..finding })
}

fn death(world: &World, id: ActorId) -> Option<Found> {
    let (monster, _) = world.monster(id)?;
    let (how, advice): (Phrase, _) = match (monster.transition.other, monster.physics.last_harm) {
        (Some(killer), _) => (
            say![" at the hands of ", cited(world, killer)],
            "Move one of them: a trigger spawn kills whatever is in its place",
        ),
        (None, Some(Harm::Entity(cause))) => (
            say![" of ", cited(world, cause)],
            "Keep its route clear of that: monsters do not avoid harm",
        ),
        (None, Some(Harm::Stranding)) => {
            (say![" of ", world.describe_harm(Harm::Stranding)], "Put it in water")
        }
        (None, Some(harm)) => {
            (say![" of ", world.describe_harm(harm)], "Keep it, and its corners, out of the liquid")
        }
        (None, None) => return None,
    };
    let message = say!["dies", how, " on ", monster.transition.at, ", with no player about"];
    Some(Found {
        since: Some(monster.transition.at),
        fix: Some(in_editor(world, advice)),
        ..about(world, id, Severity::Stuck, DIES, message)
    })
}

fn unfinished(world: &World, id: ActorId, ahead: &BTreeSet<ActorId>, ticks: u64) -> Option<Found> {
    let next = world.monster(id)?.0.move_target?;
    let first = ahead.get(&next).or(ahead.first())?;
    let others = (ahead.len() > 1).then(|| say![" and ", ahead.len() - 1, " more"]);
    let message = say![
        "had yet to come to ",
        cited(world, *first),
        others,
        " after ",
        ticks,
        " ticks; a longer run would try the rest of its way"
    ];
    Some(about(world, id, Severity::Note, UNFINISHED, message))
}

#[cfg(test)]
mod tests {
    use super::super::expect;
    use crate::sim::tests::sketch::Sketch;

    #[test]
    fn a_wall_beyond_a_long_wait_is_not_passed_off_as_sound() {
        let sketch = Sketch::floor().wall(200).monster("gunner", "target=a", 0, 0);
        let sketch =
            sketch.corner("targetname=a target=b wait=999", 99, 0).corner("targetname=b", 400, 0);
        expect(&sketch, &[(1, "patrol-unfinished", "path_corner #3 \"b\"")]);
    }

    #[test]
    fn a_death_with_no_player_names_its_cause_under_both_rule_sets() {
        let lava =
            Sketch::floor().textured("lava", [-99, -99, 0], [99, 99, 16]).monster("tank", "", 0, 0);
        expect(&lava, &[(1, "dies", "of lava")]);
        expect(&lava.retail(), &[(1, "dies", "of lava")]);
    }
}
