//! Who changed this? The latest step or edit that gave a value its present reading.

use super::{Mark, Moment, Recording, cursor::Cursor};
use crate::{
    explanation::{Event, Log, Phrase, Who},
    progress::{Cancelled, Progress},
    say,
    simulation::{ActorId, Simulation, Spot, Step, Vitals},
};

/// One of an actor's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// A flag, by the number of its bit.
    Flag(u8),
    Flags,
    Area,
    Hp,
    Resource,
    Enemy,
    Position,
    /// Whether it is in the world at all.
    Life,
}

#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Absent,
    Alive,
    Bit(bool),
    Mask(u32),
    Area(Option<[Spot; 2]>),
    Number(i64),
    Actor(Option<ActorId>),
    Spot(Spot),
}

impl Field {
    pub fn name<S: Simulation>(self) -> String {
        match self {
            Self::Flag(bit) => return flag_name::<S>(bit),
            Self::Flags => "The flag mask",
            Self::Area => return format!("The {}", S::TERMS.area.unwrap_or("area")),
            Self::Hp => "HP",
            Self::Resource => S::TERMS.resource.unwrap_or("The resource"),
            Self::Enemy => "The enemy",
            Self::Position => "The position",
            Self::Life => "The life",
        }
        .to_owned()
    }

    fn read(self, vitals: Option<Vitals>) -> Reading {
        let Some(vitals) = vitals else { return Reading::Absent };
        match self {
            Self::Flag(bit) => Reading::Bit(vitals.flags.unbounded_shr(bit.into()) & 1 == 1),
            Self::Flags => Reading::Mask(vitals.flags),
            Self::Area => Reading::Area(vitals.area),
            Self::Hp => Reading::Number(vitals.hp),
            Self::Resource => Reading::Number(vitals.resource),
            Self::Enemy => Reading::Actor(vitals.enemy),
            Self::Position => Reading::Spot(vitals.spot),
            Self::Life => Reading::Alive,
        }
    }
}

pub fn flag_name<S: Simulation>(bit: u8) -> String {
    let name = S::FLAGS.get(usize::from(bit)).filter(|name| !name.is_empty());
    name.map_or_else(|| format!("bit {bit}"), |&name| name.to_owned())
}

/// Names the bits that differ, as in `+COWARD −GUARD_AREA`.
pub fn flag_difference<S: Simulation>(old: u32, new: u32) -> String {
    let changed = (0..32).filter(|bit| (old ^ new) >> bit & 1 == 1);
    let signed =
        |bit| format!("{}{}", if new >> bit & 1 == 1 { '+' } else { '−' }, flag_name::<S>(bit));
    changed.map(signed).collect::<Vec<_>>().join(" ")
}

impl Reading {
    fn describe(self, sim: &impl Simulation) -> Phrase {
        match self {
            Self::Absent => say!["not in the world"],
            Self::Alive => say!["alive"],
            Self::Bit(set) => say![if set { "set" } else { "clear" }],
            Self::Mask(mask) => say![format!("0x{mask:04X}")],
            Self::Area(None) | Self::Actor(None) => say!["none"],
            Self::Area(Some([from, to])) => {
                say![to.x.saturating_sub(from.x), "×", to.y.saturating_sub(from.y), " at ", from]
            }
            Self::Number(number) => say![number],
            Self::Actor(Some(actor)) => say![who_or_gone(sim, actor)],
            Self::Spot(spot) => say![spot],
        }
    }
}

pub(super) fn who_or_gone(sim: &impl Simulation, id: ActorId) -> Who {
    sim.who(id).unwrap_or_else(|| Who { id, name: "someone now gone".into() })
}

/// A change, and what made it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blame {
    /// This is just after the change.
    pub at: Mark,
    pub old: Phrase,
    pub new: Phrase,
    pub cause: Phrase,
    /// What was logged with it, which names the script line where there is one.
    pub events: Vec<Event>,
}

impl<S: Simulation> Recording<S> {
    /// The latest change up to now, or `None` if the value is as it was when the world was opened.
    pub fn blame(
        &mut self,
        actor: ActorId,
        field: Field,
        progress: &Progress,
    ) -> Result<Option<Blame>, Cancelled> {
        self.search_back(self.cursor.moment, progress, |cursor, end| {
            latest_change(cursor, end, actor, field)
        })
    }
}

fn latest_change<S: Simulation>(
    cursor: &mut Cursor<S>,
    end: Moment,
    actor: ActorId,
    field: Field,
) -> Option<Blame> {
    let (mut log, mut latest) = (Log::default().with_events(), None);
    let mut old = field.read(cursor.sim.vitals(actor));
    while cursor.moment < end || cursor.has_edits_due() {
        log.events.clear();
        let is_jump = cursor.jump_due().is_some();
        let step = if cursor.has_edits_due() {
            cursor.meet_next(&mut log);
            None
        } else {
            Some(cursor.advance(&mut log))
        };
        let new = field.read(cursor.sim.vitals(actor));
        if new != old {
            let sim = &cursor.sim;
            let cause = match step {
                None if is_jump => say!["the state that the save holds for this moment"],
                None => say!["your edit: ", cursor.met().last().map(|e| e.description.clone())],
                Some(Step::Acted(act)) => {
                    say![
                        "an action of ",
                        who_or_gone(sim, act.actor),
                        " (",
                        act.choice.name::<S>(),
                        ")"
                    ]
                }
                Some(Step::Upkeep) => say!["a timer or a generator"],
                Some(Step::NewTurn) => say!["the start of the turn"],
            };
            let (at, events) = (cursor.mark(), std::mem::take(&mut log.events));
            latest =
                Some(Blame { at, old: old.describe(sim), new: new.describe(sim), cause, events });
            old = new;
        }
    }
    latest
}
