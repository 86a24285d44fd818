//! What is remembered of a creature that a script placed, which outlasts its death.

use std::sync::Arc;

use watchpost_core::{
    explanation::{Phrase, Who},
    findings::{Cause, Finding, Severity},
    name::Origin,
    say,
    simulation::Turn,
};

use super::{followers, old_post::Escort};
use crate::{
    Edit,
    doctor::{Placed as _, observation::has_duty},
    sim::{
        Action, ActionResult, AiFlags, Creature, CreatureId, Nature, Place, Post, ScriptStep, World,
    },
};

/// A guard this near its post is not travelling, but about its business.
const NEAR_POST: u32 = 3;

/// Why a creature is on the road.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Journey {
    /// It is on its way to a post that it has not been near yet.
    Home(Place),
    Errand(Place),
    Following,
}

impl Journey {
    pub(super) fn describe(self, world: &World) -> Phrase {
        match self {
            Self::Home(goal) => {
                say!["on its way to its post at ", goal, " in ", &world[goal.location].id]
            }
            Self::Errand(goal) => say!["on an errand to ", goal, " in ", &world[goal.location].id],
            Self::Following => say!["following its companion"],
        }
    }
}

pub(super) struct Tracked {
    pub id: CreatureId,
    pub nature: Arc<Nature>,
    pub is_peaceful: bool,
    pub journey: Option<Journey>,
    /// The post that it has been near, since it last followed anyone.
    reached: Option<Post>,
    pub escort: Option<Escort>,
    pub first_door_opened: Option<(Turn, Place)>,
    /// It has not been near its post since this turn.
    pub away_since: Option<Turn>,
    /// It has been well away from its post while it lacked `GUARD_AREA`.
    pub has_strayed: bool,
    /// It has come no nearer to its companion since this turn, when it was that far from it.
    pub behind_since: Option<(Turn, u32)>,
}

impl Tracked {
    /// A save does not say who was placed, but only scripts give posts and errands.
    pub(super) fn is_wanted(creature: &Creature) -> bool {
        creature.nature.spawn.is_some() || has_duty(creature) || creature.mind.companion.is_some()
    }

    pub(super) fn new(creature: &Creature) -> Self {
        let mut tracked = Self {
            id: creature.id,
            nature: Arc::clone(&creature.nature),
            is_peaceful: false,
            journey: None,
            reached: None,
            escort: Escort::begun(creature),
            first_door_opened: None,
            away_since: None,
            has_strayed: false,
            behind_since: None,
        };
        tracked.follow_journey(creature);
        tracked
    }

    pub(super) fn see(&mut self, world: &World, creature: &Creature, action: &Action) {
        self.follow_journey(creature);
        let is_away =
            steps_from(creature.mind.post, creature.place).is_none_or(|steps| steps > NEAR_POST);
        self.away_since = is_away.then(|| self.away_since.unwrap_or(world.turn()));
        self.has_strayed = !creature.mind.has(AiFlags::GUARD_AREA) && (self.has_strayed || is_away);
        self.behind_since = followers::lag(self.behind_since, world, creature, action);
        Escort::see(&mut self.escort, world, creature, action);
        if action.outcome == ActionResult::OpenedDoor {
            self.first_door_opened.get_or_insert((world.turn(), action.chosen));
        }
    }

    fn follow_journey(&mut self, creature: &Creature) {
        let mind = &creature.mind;
        if mind.companion.is_some() {
            self.reached = None;
        } else if steps_from(mind.post, creature.place).is_some_and(|steps| steps <= NEAR_POST) {
            self.reached = Some(mind.post);
        }
        let step = mind.errand.as_ref().and_then(|errand| errand.step());
        self.is_peaceful = mind.has(AiFlags::PEACEFUL);
        self.journey = match step {
            _ if mind.companion.is_some() => Some(Journey::Following),
            Some(&ScriptStep::MovePoint(goal)) if mind.has(AiFlags::EXECUTE_SCRIPT) => {
                Some(Journey::Errand(goal))
            }
            _ if !mind.post.is_set() || self.reached == Some(mind.post) => None,
            _ => creature.home_when_away().map(Journey::Home),
        };
    }

    pub(super) fn who(&self) -> Who {
        Who { id: self.id.guid, name: self.nature.name.clone() }
    }

    pub(crate) fn spawn_line(&self) -> Option<Origin> {
        self.nature.spawn.as_ref()?.origin.clone()
    }

    /// A finding about it, at `place`. Those with the same `subject` are grouped.
    pub(super) fn finding(
        &self,
        (severity, cause): (Severity, Cause),
        (world, place): (&World, Place),
        subject: &str,
        message: Phrase,
    ) -> Finding<Edit> {
        let mut origins: Vec<_> = self.spawn_line().into_iter().collect();
        for line in crate::doctor::script_calls::lines_in(&message) {
            if !origins.contains(line) {
                origins.push(line.clone());
            }
        }
        Finding {
            actor: Some(self.who()),
            origins,
            subject: Some(subject.to_owned()),
            ..Finding::new(severity, cause, message).at(world, place)
        }
    }
}

/// Counts the steps to the nearest cell of the post. It is `None` from another location.
pub(super) fn steps_from(post: Post, place: Place) -> Option<u32> {
    let gap = |at: i32, low: i32, high: i32| {
        low.saturating_sub(at).max(at.saturating_sub(high).saturating_add(1)).max(0)
    };
    let (rect, cell) = (post.rect, place.cell);
    let steps = gap(cell.x, rect.left, rect.right).max(gap(cell.y, rect.top, rect.bottom));
    (post.location == place.location).then_some(steps.unsigned_abs())
}
