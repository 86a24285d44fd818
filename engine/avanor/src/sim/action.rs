//! The outline of one creature's turn: always made, and small enough to keep for every turn.

use strum::IntoEnumIterator as _;
use watchpost_core::{
    explanation::Stage,
    simulation::{Act, Choice},
};

use super::{Cell, CreatureId, NoRoute, Place, Rules, Switch};

/// The things that a creature considers, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::EnumIter)]
pub enum Rung {
    Wear = 1,
    Heal,
    Attack,
    Hunt,
    Follow,
    Pursue,
    Script,
    PickUp,
    Stairs,
    Explore,
    Pack,
    Wander,
}

impl Rung {
    /// First a turn in which no rung applied, then each rung, then the parts of a fight.
    pub const CHOICES: &[&str] = &[
        "idle", "wear", "heal", "attack", "hunt", "follow", "pursue", "script", "pick up",
        "stairs", "explore", "pack", "wander", "flee", "cast", "shoot",
    ];

    /// Whether the act goes after an enemy, and the leash let it.
    pub fn is_hostile(act: &Act) -> bool {
        let hostile = [Self::Attack, Self::Hunt, Self::Pursue];
        let is_part_of_fight = act.choice.0 > Self::Wander as u8;
        let is_on_hostile_rung = hostile.into_iter().any(|rung| act.choice == Choice(rung as u8));
        !act.overruled && (is_on_hostile_rung || is_part_of_fight)
    }

    pub fn name(self) -> &'static str {
        Self::CHOICES[self as usize]
    }

    /// The rungs that these rules have.
    pub fn ladder(rules: Rules) -> impl Iterator<Item = Self> {
        Self::iter().filter(move |&rung| rung != Self::Explore || rules.has(Switch::Explore))
    }

    #[inline]
    pub fn stage(self, rules: Rules) -> Stage {
        let missing = u8::from(self > Self::Explore && !rules.has(Switch::Explore));
        Stage { number: Some(self as u8 - missing), name: self.name() }
    }
}

/// The nearest of each thing that a creature saw this turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Noticed {
    /// This is false while `sleep_well` keeps it blind.
    pub looked: bool,
    /// The enemy comes with its distance.
    pub enemy: Option<(CreatureId, i64)>,
    pub item: Option<Cell>,
    pub stairs: Option<Cell>,
}

/// The last place that a creature tried to head for this turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heading {
    pub goal: Place,
    pub failure: Option<NoRoute>,
}

/// Where a turn's last step toward a distant goal came from, under rules that keep routes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RouteUse {
    /// The creature searched for a route in this turn.
    Planned,
    /// It went on with the route of an earlier turn.
    Kept,
}

/// What the rule that keeps a guard at its post did in one turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Leash {
    /// It has no `GUARD_AREA`, or its turn ended before the leash.
    #[default]
    Off,
    /// It attacked, went for an item, or has a companion.
    Excused,
    /// Its chosen cell is inside its post.
    Slack,
    Fired,
}

/// What came of a creature's turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ActionResult {
    #[default]
    Stayed,
    Moved,
    /// It stepped into a wall, water or a shut door.
    Bumped,
    HeldInPit,
    OpenedDoor,
    TookStairs,
    Wore,
    PickedUp,
    Melee(CreatureId),
    Cast,
    Shot,
    Read,
    Drank,
    Swapped(CreatureId),
    /// The hero did something that no other creature does, such as `talks`.
    Did(&'static str),
    Died,
}

/// One creature's turn: what it noticed, what it chose, and what came of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    pub creature: CreatureId,
    pub from: Place,
    pub noticed: Noticed,
    pub rung: Option<Rung>,
    pub fled: bool,
    pub heading: Option<Heading>,
    /// `None` if it needed no route, in which case it forgets the one that it had.
    pub route: Option<RouteUse>,
    pub leash: Leash,
    /// The non-enemy in the cell that it wanted.
    pub blocked_by: Option<CreatureId>,
    /// The cell that it wanted, but would not step on because of `stays_on`.
    pub kept_off: Option<Cell>,
    /// The cell it settled on, after the leash and the friend check.
    pub chosen: Place,
    pub outcome: ActionResult,
    pub to: Place,
    /// It finished a step of its script.
    pub ended_step: bool,
    /// Dice were thrown in deciding, so another seed may decide otherwise.
    pub used_dice: bool,
}

impl Action {
    pub(super) fn new(creature: CreatureId, from: Place) -> Self {
        Self {
            creature,
            from,
            noticed: Noticed::default(),
            rung: None,
            fled: false,
            heading: None,
            route: None,
            leash: Leash::Off,
            blocked_by: None,
            kept_off: None,
            chosen: from,
            outcome: ActionResult::Stayed,
            to: from,
            ended_step: false,
            used_dice: false,
        }
    }

    /// The cell that it chose, or that the stairs lead to.
    pub fn destination(&self) -> Cell {
        if self.outcome == ActionResult::TookStairs { self.to.cell } else { self.chosen.cell }
    }

    /// Its rung, or in a fight what it did other than close in and strike.
    pub fn choice(&self) -> Choice {
        const FLEE: u8 = Rung::Wander as u8 + 1;
        let Some(rung) = self.rung else { return Choice(0) };
        Choice(match self.outcome {
            _ if !matches!(rung, Rung::Attack | Rung::Hunt) => rung as u8,
            _ if self.fled => FLEE,
            ActionResult::Cast | ActionResult::Read => FLEE + 1,
            ActionResult::Shot => FLEE + 2,
            _ => rung as u8,
        })
    }

    /// One word for what it chose to do, whether or not that worked.
    pub fn did(&self) -> &'static str {
        match self.outcome {
            ActionResult::Wore => "wear",
            ActionResult::PickedUp => "pick_up",
            ActionResult::TookStairs => "stairs",
            ActionResult::Melee(_) => "melee",
            ActionResult::Cast => "cast",
            ActionResult::Shot => "shoot",
            ActionResult::Read => "read",
            ActionResult::Drank => "drink",
            ActionResult::OpenedDoor => "open_door",
            ActionResult::Swapped(_) => "swap",
            ActionResult::Did(_) => "order",
            _ if self.chosen == self.from => "stay",
            _ => "step",
        }
    }
}

impl From<Action> for Act {
    fn from(action: Action) -> Self {
        Self {
            actor: action.creature.guid,
            choice: action.choice(),
            overruled: action.leash == Leash::Fired,
            from: action.from.into(),
            intended: action.chosen.into(),
            to: action.to.into(),
            goal: action.heading.map(|heading| heading.goal.into()),
        }
    }
}
