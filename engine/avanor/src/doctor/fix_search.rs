//! Finding, for each stuck guard, the smallest remedy that works.

use std::collections::{BTreeMap, VecDeque};

use rayon::prelude::*;
use watchpost_core::{
    explanation::Log,
    findings::{Cause, Fix, Proof, SourceChange, Written},
    progress::{Cancelled, Progress},
    say,
    simulation::{ActorId, Simulation},
};

use super::{
    remedy::Remedy,
    stuck::Stuck,
    survey::States,
    trial::{Duty, TrialOutcome, try_out},
};
use crate::{
    AvanorSimulation, Edit, edit_script,
    sim::{self, World},
};

/// How long a fix must hold.
const PROOF_TURNS: u64 = 300;
const MOST_ROUNDS: usize = 5;
/// Guards of one location are tried on separate forks, so that one's fix cannot pass for
/// another's, up to this many forks.
const MOST_FORKS: usize = 32;

struct Search<'a> {
    stuck: &'a Stuck,
    waiting: VecDeque<Remedy>,
    /// The causes that the remedies so far were meant for.
    known: Vec<Cause>,
    start: &'a World,
    fix: Option<Fix<Edit>>,
}

/// A fix for a guard of one of the game's saves must be one that can be written back into it.
fn can_be_kept(remedy: &Remedy, stuck: &Stuck, start: &World) -> bool {
    let is_saved = start.find(stuck.who.id).is_some_and(|guard| guard.nature.spawn.is_none());
    let can_be_written = |edit: &sim::Edit| match *edit {
        sim::Edit::Move(id, to) => start.find(id).is_some() && start.creature_at(to).is_none(),
        sim::Edit::RemoveItem(..) | sim::Edit::Rules(_) => false,
        _ => true,
    };
    !is_saved || remedy.edits.iter().all(can_be_written)
}

impl<'a> Search<'a> {
    fn begin(stuck: &'a Stuck, start: &'a World) -> Self {
        let waiting = stuck
            .diagnosis
            .remedies
            .iter()
            .filter(|remedy| can_be_kept(remedy, stuck, start))
            .cloned()
            .collect();
        Self { stuck, start, waiting, known: vec![stuck.diagnosis.cause], fix: None }
    }

    fn is_open(&self) -> bool {
        !self.waiting.is_empty() && !self.fix.as_ref().is_some_and(Fix::is_verified)
    }

    fn conclude(&mut self, remedy: Remedy, outcome: TrialOutcome, run: &AvanorSimulation) {
        let proof = match outcome {
            TrialOutcome::Done(seen) => Proof::Verified(seen),
            TrialOutcome::Failed(why) => Proof::Failed(why),
            TrialOutcome::Stuck(next) if next.cause == self.stuck.diagnosis.cause => {
                Proof::Failed(say!["it gets stuck again. ", next.message])
            }
            TrialOutcome::Stuck(next) => {
                // The remedy may have removed one cause and so uncovered another.
                if !self.known.contains(&next.cause) {
                    self.known.push(next.cause);
                    if let Some(more) = next
                        .remedies
                        .into_iter()
                        .find(|more| can_be_kept(more, self.stuck, self.start))
                    {
                        self.waiting.push_front(remedy.clone().then(more));
                    }
                }
                Proof::Failed(say!["it is then stuck as ", next.cause.key])
            }
        };
        if self.fix.is_none() || matches!(proof, Proof::Verified(_)) {
            self.fix = Some(Fix {
                written: Written::ByHand(lua_for(&remedy, run)),
                summary: remedy.summary,
                edits: remedy.edits.into_iter().map(Edit::World).collect(),
                at: run.turn(),
                proof,
                side_effects: Vec::new(),
            });
        }
    }
}

/// Only clearing flags holds for any map, so no other remedy for a save can be given as Lua.
fn lua_for(remedy: &Remedy, run: &AvanorSimulation) -> Vec<SourceChange> {
    let [edit @ sim::Edit::Flags(guard, flags)] = &remedy.edits[..] else { return Vec::new() };
    let guard = run.world().find(*guard);
    if guard.is_some_and(|it| it.nature.spawn.is_none() && it.mind.flags.contains(*flags)) {
        edit_script::write(run, &[edit.clone().into()]).changes
    } else {
        Vec::new()
    }
}

/// A fix for each of `stuck`, in order: verified, or else the first that was tried.
pub(super) fn find_fixes(
    states: States,
    stuck: &[Stuck],
    progress: &Progress,
) -> Result<Vec<Option<Fix<Edit>>>, Cancelled> {
    let mut searches: Vec<_> =
        stuck.iter().map(|stuck| Search::begin(stuck, states.start.world())).collect();
    let everyone: Vec<_> = stuck.iter().map(|it| it.who.id).collect();
    for _ in 0..MOST_ROUNDS {
        let (mut forks, mut crowds) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, usize>::new());
        for search in searches.iter_mut().filter(|search| search.is_open()) {
            let Stuck { from_start, place, .. } = *search.stuck;
            let crowd = crowds.entry((from_start, place.location)).or_default();
            let changes_rules =
                search.waiting[0].edits.iter().any(|it| matches!(it, sim::Edit::Rules(_)));
            forks.entry((from_start, changes_rules, *crowd % MOST_FORKS)).or_default().push(search);
            *crowd += 1;
        }
        forks.into_par_iter().try_for_each(|((from_start, ..), batch)| {
            try_next(states.pick(from_start), batch, &everyone, progress)
        })?;
    }
    Ok(searches.into_iter().map(|search| search.fix).collect())
}

/// Tries the next remedy of each search, all on one fork.
fn try_next(
    run: &AvanorSimulation,
    batch: Vec<&mut Search>,
    stuck: &[ActorId],
    progress: &Progress,
) -> Result<(), Cancelled> {
    let (mut fork, mut duties, mut tried) = (run.fork(), Vec::new(), Vec::new());
    for search in batch {
        let Some(remedy) = search.waiting.pop_front() else { continue };
        let before = fork.snapshot();
        let made = remedy
            .edits
            .iter()
            .try_for_each(|edit| fork.apply(&edit.clone().into(), &mut Log::default()).map(drop));
        if made.is_err() {
            fork.restore(&before);
            fork = fork.fork();
            continue;
        }
        let mut duty = Duty::of(run.world(), search.stuck.who.id);
        duty.bystanders.extend(remedy.edits.iter().filter_map(|edit| match *edit {
            sim::Edit::Move(moved, _) if !stuck.contains(&moved) => Some(moved),
            _ => None,
        }));
        duties.push(duty);
        tried.push((search, remedy));
    }
    let outcomes = try_out(fork, &duties, PROOF_TURNS, progress)?;
    for ((search, remedy), outcome) in tried.into_iter().zip(outcomes) {
        search.conclude(remedy, outcome, run);
    }
    Ok(())
}
