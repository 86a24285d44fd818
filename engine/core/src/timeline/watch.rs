//! Finding the step at which a breakpoint fires, forwards or backwards.
//!
//! Looking at everybody after every step would be hundreds of times slower than the run itself.
//! So a watch looks at those whom a step involved, and at everybody once a turn. When something
//! has fired, the turn is replayed with only the suspects in view, to find the very step.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{
    Breakpoint, Condition, Mark, Moment, Recording, Scope, Seek, Timeline,
    breakpoint::{Sighting, speaks_of_self},
    cursor::Cursor,
};
use crate::{
    debugging::{ScriptCall, Trigger, Triggered},
    explanation::{Log, Phrase, Who},
    progress::{Cancelled, Progress},
    say,
    simulation::{Act, ActorId, Simulation, Step},
};

/// Says whether an expression holds with each of these as `self`, and changes nothing.
pub type Evaluator<S> = fn(&S, &str, &[Option<ActorId>]) -> Result<Vec<bool>, String>;

/// A breakpoint that has fired.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    /// Its index among the breakpoints.
    pub breakpoint: usize,
    pub actor: Option<ActorId>,
    pub at: Mark,
    pub text: Phrase,
    /// The call that fired it, for a breakpoint inside the scripts.
    pub call: Option<Triggered>,
}

/// Where a run was stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stop {
    pub hits: Vec<Hit>,
    /// The replay that it took to find the step, if any.
    pub seek: Option<Seek>,
}

/// Follows one unbroken run of steps.
pub struct Watch<S> {
    breakpoints: Arc<[Breakpoint]>,
    evaluator: Option<Evaluator<S>>,
    /// Looked at after every step.
    close: BTreeSet<ActorId>,
    /// Some breakpoint is for more than those.
    wide: bool,
    /// Expressions too are tried after every step.
    exact: bool,
    seen: BTreeMap<ActorId, (Who, Sighting)>,
    holding: BTreeSet<(usize, Option<ActorId>)>,
    /// The expressions whose failure has been reported.
    failing: BTreeSet<usize>,
    last_full_check: Moment,
}

impl<S: Simulation> Watch<S> {
    /// Starts watching `sim`, which stands at `now`.
    pub fn new(
        breakpoints: &[Breakpoint],
        evaluator: Option<Evaluator<S>>,
        sim: &S,
        now: Mark,
    ) -> Self {
        let is_on_actors =
            |b: &&Breakpoint| b.enabled && !matches!(b.condition, Condition::Script(_));
        let scopes = || breakpoints.iter().filter(is_on_actors).map(|b| &b.scope);
        let named = |scope: &Scope| if let Scope::One(actor) = *scope { Some(actor) } else { None };
        let watch = Self {
            breakpoints: breakpoints.into(),
            evaluator,
            close: scopes().filter_map(named).collect(),
            wide: scopes().any(|scope| named(scope).is_none()),
            exact: false,
            seen: BTreeMap::new(),
            holding: BTreeSet::new(),
            failing: BTreeSet::new(),
            last_full_check: now.moment,
        };
        watch.restarted(None, sim, now)
    }

    /// The same watch begun afresh, and narrowed if there are suspects.
    fn restarted(&self, suspects: Option<&[Hit]>, sim: &S, now: Mark) -> Self {
        let actors = |hits: &[Hit]| hits.iter().filter_map(|hit| hit.actor).collect();
        let mut watch = Self {
            breakpoints: Arc::clone(&self.breakpoints),
            evaluator: self.evaluator,
            close: suspects.map_or_else(|| self.close.clone(), actors),
            wide: self.wide && suspects.is_none(),
            exact: suspects.is_some(),
            seen: BTreeMap::new(),
            holding: BTreeSet::new(),
            failing: BTreeSet::new(),
            last_full_check: now.moment,
        };
        watch.check_everyone(sim, now, &mut Vec::new());
        // An expression that cannot be evaluated should stop the run at once, not count as old news.
        watch.failing.clear();
        watch
    }

    fn misses_nothing(&self) -> bool {
        let is_expression = |b: &Breakpoint| matches!(b.condition, Condition::Expression(_));
        !self.wide && !self.breakpoints.iter().any(|b| b.enabled && is_expression(b))
    }

    fn triggers(&self) -> impl Iterator<Item = (usize, &Scope, &Trigger)> {
        self.breakpoints.iter().enumerate().filter_map(|(index, breakpoint)| {
            match &breakpoint.condition {
                Condition::Script(trigger) if breakpoint.enabled => {
                    Some((index, &breakpoint.scope, trigger))
                }
                _ => None,
            }
        })
    }

    /// Takes a step with `step`, and returns it with the calls that it made, if any are watched for.
    fn listen(
        &self,
        log: &mut Log,
        step: impl FnOnce(&mut Log) -> Step,
    ) -> (Step, Vec<ScriptCall>) {
        log.calls = self.triggers().next().map(|_| Vec::new());
        (step(log), log.calls.take().unwrap_or_default())
    }

    fn script_hits(&self, sim: &S, at: Mark, calls: &[ScriptCall]) -> Vec<Hit> {
        let mut hits = Vec::new();
        for call in calls {
            for (breakpoint, scope, trigger) in self.triggers() {
                let is_covered = |&id: &ActorId| {
                    *scope == Scope::One(id)
                        || sim
                            .who(id)
                            .zip(sim.vitals(id))
                            .is_some_and(|(who, vitals)| scope.covers(&who, &vitals))
                };
                if (*scope == Scope::ANYONE || call.actors.iter().any(is_covered))
                    && let Some(triggered) = trigger.test(call, &Progress::default())
                {
                    let (actor, text) = (call.actors.first().copied(), triggered.text.clone());
                    hits.push(Hit { breakpoint, actor, at, text, call: Some(triggered) });
                }
            }
        }
        hits
    }

    fn observe(&mut self, sim: &S, at: Mark, (step, calls): (Step, Vec<ScriptCall>)) -> Vec<Hit> {
        let (mut hits, act) = (self.script_hits(sim, at, &calls), step.action());
        if let Some(act) = act.filter(|act| self.wide || self.close.contains(&act.actor)) {
            self.look_at(sim, at, act.actor, Some(act), &mut hits);
            let enemy = self.seen.get(&act.actor).and_then(|(_, seen)| seen.vitals.enemy);
            if let Some(enemy) = enemy.filter(|_| self.wide) {
                self.look_at(sim, at, enemy, None, &mut hits);
            }
        }
        let close = std::mem::take(&mut self.close);
        for &actor in &close {
            self.look_at(sim, at, actor, None, &mut hits);
        }
        self.close = close;
        if step == Step::NewTurn || self.exact || !hits.is_empty() {
            self.check_everyone(sim, at, &mut hits);
        }
        hits
    }

    fn check_everyone(&mut self, sim: &S, at: Mark, hits: &mut Vec<Hit>) {
        let mut actors: Vec<_> = self.close.iter().chain(self.seen.keys()).copied().collect();
        if self.wide {
            sim.for_each_actor(&mut |actor, _| actors.push(actor));
        }
        actors.sort();
        actors.dedup();
        for actor in actors {
            self.look_at(sim, at, actor, None, hits);
        }
        self.try_expressions(sim, at, hits);
        self.last_full_check = at.moment;
    }

    fn look_at(
        &mut self,
        sim: &S,
        at: Mark,
        actor: ActorId,
        act: Option<Act>,
        hits: &mut Vec<Hit>,
    ) {
        let after = sim.vitals(actor).map(|vitals| Sighting { vitals, turn: at.turn });
        let known = self.seen.get_mut(&actor);
        let before = known.as_ref().map(|(_, sighting)| *sighting);
        for (index, breakpoint) in self.breakpoints.iter().enumerate().filter(|(_, b)| b.enabled) {
            if let Some(what) = breakpoint.condition.fired(sim, before, after, act)
                && let Some(who) =
                    known.as_ref().map(|(who, _)| who.clone()).or_else(|| sim.who(actor))
                && before
                    .iter()
                    .chain(&after)
                    .any(|seen| breakpoint.scope.covers(&who, &seen.vitals))
            {
                hits.push(Hit {
                    breakpoint: index,
                    actor: Some(actor),
                    at,
                    text: say![who, " ", what],
                    call: None,
                });
            }
        }
        match (known, after) {
            (Some((_, sighting)), Some(after)) => *sighting = after,
            (None, Some(after)) => {
                self.seen.extend(sim.who(actor).map(|who| (actor, (who, after))));
            }
            (_, None) => _ = self.seen.remove(&actor),
        }
    }

    fn try_expressions(&mut self, sim: &S, at: Mark, hits: &mut Vec<Hit>) {
        let mut holding = BTreeSet::new();
        for (index, breakpoint) in self.breakpoints.iter().enumerate().filter(|(_, b)| b.enabled) {
            let Condition::Expression(source) = &breakpoint.condition else { continue };
            let in_scope =
                self.seen.values().filter(|(who, seen)| breakpoint.scope.covers(who, &seen.vitals));
            let subjects = if speaks_of_self(source) {
                in_scope.map(|(who, _)| Some(who)).collect()
            } else {
                vec![None]
            };
            let actors: Vec<_> = subjects.iter().map(|who| who.map(|who| who.id)).collect();
            let truths = match self.evaluator {
                _ if actors.is_empty() => Ok(Vec::new()),
                Some(evaluate) => evaluate(sim, source, &actors),
                None => Err("this kind of world has no scripting language".to_owned()),
            };
            let mut hit =
                |actor, text| hits.push(Hit { breakpoint: index, actor, at, text, call: None });
            if let Err(error) = &truths
                && self.failing.insert(index)
            {
                hit(None, say!["“", source.as_str(), "” fails: ", error.as_str()]);
            }
            for ((who, actor), _) in subjects
                .into_iter()
                .zip(actors)
                .zip(truths.unwrap_or_default())
                .filter(|(_, holds)| *holds)
            {
                holding.insert((index, actor));
                if !self.holding.contains(&(index, actor)) {
                    let what = breakpoint.condition.describe::<S>();
                    hit(
                        actor,
                        who.map_or_else(
                            || breakpoint.describe(sim),
                            |who| say![who.clone(), " ", what],
                        ),
                    );
                }
            }
        }
        self.holding = holding;
    }

    /// The hits of the last step up to `end` that has any.
    fn last_hits(&self, cursor: &mut Cursor<S>, end: Moment) -> Option<Vec<Hit>> {
        let mut log = Log::default();
        cursor.meet_edits(&mut log);
        let start = cursor.clone();
        let mut watch = self.restarted(None, &cursor.sim, cursor.mark());
        let mut latest = None;
        while cursor.moment < end {
            let (since, step) =
                (watch.last_full_check, watch.listen(&mut log, |log| cursor.step(log)));
            let mut hits = watch.observe(&cursor.sim, cursor.mark(), step);
            if cursor.moment == end {
                watch.check_everyone(&cursor.sim, cursor.mark(), &mut hits);
            }
            if !hits.is_empty() {
                latest = Some((since, cursor.moment, hits));
            }
        }
        let (since, until, mut hits) = latest?;
        if !self.misses_nothing() {
            *cursor = start;
            while cursor.moment < since {
                cursor.step(&mut log);
            }
            let mut watch = self.restarted(Some(&hits), &cursor.sim, cursor.mark());
            while cursor.moment < until {
                let step = watch.listen(&mut log, |log| cursor.step(log));
                let found = watch.observe(&cursor.sim, cursor.mark(), step);
                hits = if found.is_empty() { hits } else { found };
            }
        }
        Some(hits)
    }
}

impl<S: Simulation> Timeline<S> {
    pub fn watch(&self, evaluator: Option<Evaluator<S>>) -> Watch<S> {
        Watch::new(&self.breakpoints, evaluator, self.sim(), self.now())
    }

    /// Takes a step. If a breakpoint has fired, ends up just after the step that fired it.
    pub fn step_watching(&mut self, watch: &mut Watch<S>, log: &mut Log) -> (Step, Option<Stop>) {
        let (since, (step, calls)) =
            (watch.last_full_check, watch.listen(log, |log| self.step(log)));
        let hits = watch.observe(self.sim(), self.now(), (step, calls));
        (step, self.pin_down(watch, since, hits, log))
    }

    /// Catches what has fired since the turn began. Call it when a run ends in mid-turn.
    pub fn finish_watching(&mut self, watch: &mut Watch<S>, log: &mut Log) -> Option<Stop> {
        let (since, mut hits) = (watch.last_full_check, Vec::new());
        watch.check_everyone(self.sim(), self.now(), &mut hits);
        self.pin_down(watch, since, hits, log)
    }

    fn pin_down(
        &mut self,
        watch: &mut Watch<S>,
        since: Moment,
        mut hits: Vec<Hit>,
        log: &mut Log,
    ) -> Option<Stop> {
        let until = hits.first()?.at.moment;
        if watch.misses_nothing() || until == since.next() {
            return Some(Stop { hits, seek: None });
        }
        let seek = self.seek(since, log);
        let mut narrow = watch.restarted(Some(&hits), self.sim(), self.now());
        while self.moment() < until {
            let step = narrow.listen(log, |log| self.step(log));
            let found = narrow.observe(self.sim(), self.now(), step);
            if !found.is_empty() {
                hits = found;
                break;
            }
        }
        *watch = watch.restarted(None, self.sim(), self.now());
        Some(Stop { hits, seek: Some(seek) })
    }
}

impl<S: Simulation> Recording<S> {
    /// The hits of the latest step before now that has any.
    pub fn previous_hits(
        &mut self,
        watch: &Watch<S>,
        progress: &Progress,
    ) -> Result<Option<Vec<Hit>>, Cancelled> {
        let end = self.cursor.moment.previous();
        self.search_back(end, progress, |cursor, end| watch.last_hits(cursor, end))
    }
}
