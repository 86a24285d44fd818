//! One guard's history, together with the world that a diagnosis explains it by.

use std::cell::OnceCell;

use watchpost_core::{
    explanation::Phrase,
    findings::{Cause, Evidence, Fault, Role},
    simulation::Turn,
};

use super::{
    guard_history::{GuardHistory, STUCK_AFTER_TURNS, TimedAction},
    remedy::Remedy,
    way::{Obstacle, Way, keeps_off},
};
use crate::sim::{
    ActionResult, AiFlags, Creature, Ground, NoRoute, Place, Post, Rect, Switch, World,
};

/// With fewer actions than this, standing still may be chance.
const FEWEST_ACTIONS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symptom {
    /// Away from its post, and getting no nearer.
    Away,
    /// It is at its post, and not moving though its flags say to.
    Still,
    /// Its errand makes no headway.
    Stalled,
}

pub(super) struct ObservedGuard<'a> {
    pub world: &'a World,
    /// The world when the observation ended.
    pub end: &'a World,
    pub guard: &'a Creature,
    pub history: &'a GuardHistory,
    way_home: OnceCell<Option<Way>>,
}

impl<'a> ObservedGuard<'a> {
    pub(super) fn new(
        world: &'a World,
        end: &'a World,
        guard: &'a Creature,
        history: &'a GuardHistory,
    ) -> Self {
        Self { world, end, guard, history, way_home: OnceCell::new() }
    }

    pub(super) fn post(&self) -> Post {
        self.guard.mind.post
    }

    pub(super) fn has(&self, flags: AiFlags) -> bool {
        self.guard.mind.has(flags)
    }

    /// `None` for a guard that does its job, or has a good reason not to.
    pub(crate) fn symptom(&self) -> Option<Symptom> {
        let is_long_ago = |turn| self.end.turn().since(turn) >= STUCK_AFTER_TURNS;
        let symptom = if self.has(AiFlags::EXECUTE_SCRIPT) {
            is_long_ago(self.history.last_progress).then_some(Symptom::Stalled)
        } else if !self.has(AiFlags::GUARD_AREA) {
            None
        } else if is_long_ago(self.history.last_progress) {
            Some(Symptom::Away)
        } else {
            let is_still = is_long_ago(self.history.last_moved);
            (is_still && self.should_roam()).then_some(Symptom::Still)
        };
        symptom.filter(|_| !self.is_excused())
    }

    /// Whether its flags and its post mean it to walk about.
    pub(crate) fn should_roam(&self) -> bool {
        self.has(AiFlags::RANDOM_MOVE | AiFlags::ALLOW_PACK)
            && !holds_one_cell(self.world, self.guard)
    }

    fn is_excused(&self) -> bool {
        let history = self.history;
        history.recent.len() < FEWEST_ACTIONS
            || (history.mostly(TimedAction::minds_enemy) && history.ever(TimedAction::struck))
            || history.mostly(|entry| entry.action.outcome == ActionResult::HeldInPit)
            || self.world.companion(self.guard).is_some()
    }

    /// Says when the symptom began.
    pub(super) fn onset(&self) -> Turn {
        self.history.last_progress.min(self.history.last_moved)
    }

    /// The way to its post's centre, or to the stairs toward it, if it is away.
    pub(super) fn way_home(&self) -> Option<&Way> {
        let survey = || {
            let post = Some(self.post()).filter(|_| self.symptom() == Some(Symptom::Away))?;
            self.way_to(post.centre(), post.rect)
        };
        self.way_home.get_or_init(survey).as_ref()
    }

    /// Where `goal` itself is taken, a cell of `area` beside it will do.
    pub(crate) fn way_to(&self, goal: Place, area: Rect) -> Option<Way> {
        let target = self.world.waypoint(self.guard, goal).ok()?;
        let is_here = goal.location == self.guard.place.location;
        let area = if is_here { area } else { Rect::sized(target.x, target.y, 1, 1) };
        let survey = |blocks: &dyn Fn(&Creature) -> bool| {
            Way::survey(self.world, self.guard, target, area, blocks)
        };
        let way = survey(&|other| self.never_moves(other))?;
        // Someone who paces a corridor blocks it as well as someone who stands in it.
        if way.obstacles.is_empty() && self.history.mostly(|entry| entry.failed(NoRoute::Blocked)) {
            return survey(&|_| true);
        }
        Some(way)
    }

    fn never_moves(&self, other: &Creature) -> bool {
        let later = self.end.get(other.id);
        later.is_some_and(|it| {
            it.place == other.place && self.end.turn().since(it.last_moved) >= STUCK_AFTER_TURNS
        })
    }

    /// What having no route does to it under the rules in force.
    pub(super) fn consequence(&self) -> &'static str {
        match () {
            () if self.history.ever(TimedAction::moved) => ", so it drifts",
            () if !self.world.rules.has(Switch::NoRouteFails) => ", so it freezes",
            () => "",
        }
    }

    pub(crate) fn diagnosis(&self, cause: Cause, message: Phrase) -> Diagnosis {
        let post = self.post();
        let centre = Some(post.centre())
            .filter(|&it| self.world.has_place(it) && !post.contains(self.guard.place));
        Diagnosis {
            cause,
            message,
            fault: Fault::Content,
            since: if self.symptom() == Some(Symptom::Away) {
                self.history.last_progress
            } else {
                self.onset()
            },
            evidence: Evidence {
                spots: centre.map(|it| (it.into(), Role::Goal)).into_iter().collect(),
                ..Evidence::default()
            },
            remedies: Vec::new(),
            doubt: None,
        }
    }
}

/// Whether its post gives it nowhere else to stand, by design and not by being walled in.
pub(super) fn holds_one_cell(world: &World, guard: &Creature) -> bool {
    let Post { location, rect } = guard.mind.post;
    let walkable = |cell: &_| !world.ground(location.at(*cell)).contains(Ground::UNWALKABLE);
    let is_its_own = |cell: &_| walkable(cell) && !keeps_off(world, guard, location.at(*cell));
    let has_room =
        || rect.intersection(world[location].bounds()).cells().filter(is_its_own).nth(1).is_some();
    (rect.width() == 1 && rect.height() == 1)
        || (!has_room() && guard.place.cell.neighbours().any(|cell| walkable(&cell)))
}

/// Why a guard is stuck, and the remedies that might free it.
#[derive(Clone, Debug)]
pub(super) struct Diagnosis {
    pub cause: Cause,
    pub message: Phrase,
    pub fault: Fault,
    pub since: Turn,
    pub evidence: Evidence,
    /// Smallest first.
    pub remedies: Vec<Remedy>,
    /// What it rests on that is not known of the game. With this, it is only a note.
    pub doubt: Option<Phrase>,
}

impl Diagnosis {
    pub(super) fn since(self, since: Turn) -> Self {
        Self { since, ..self }
    }

    /// Blames the rule that `switch` changes.
    pub(crate) fn blaming(self, switch: Switch) -> Self {
        Self { fault: Fault::Rule(switch.text().off), ..self }
    }

    pub(crate) fn marking(mut self, place: Place, role: Role) -> Self {
        self.evidence.spots.push((place.into(), role));
        self
    }

    pub(crate) fn showing(mut self, way: &Way) -> Self {
        self.evidence.region = way.region.iter().map(|&place| place.into()).collect();
        self.evidence.path = way.path.iter().map(|&place| place.into()).collect();
        way.obstacles
            .iter()
            .map(Obstacle::place)
            .fold(self, |it, place| it.marking(place, Role::Blocker))
    }

    pub(super) fn trying(mut self, remedies: impl IntoIterator<Item = Remedy>) -> Self {
        self.remedies.extend(remedies);
        self
    }
}
