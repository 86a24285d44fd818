//! Who has died, in any game.

use crate::{
    explanation::{Event, Phrase, Topic, Who},
    name::Name,
    say,
    simulation::{Spot, Turn},
    table::{Datum, Table},
    timeline::MapNames,
};

/// One death, as the world remembers it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeathRecord {
    pub who: Who,
    pub template: Name,
    pub turn: Turn,
    pub spot: Spot,
    pub killer: Option<Who>,
    /// This says how, in a word or two: `melee`, `bleeding`.
    pub cause: Name,
    /// What follows its name in a sentence, such as ` is killed by a spear trap`.
    pub manner: Phrase,
}

impl DeathRecord {
    /// `killed by orc #7 (melee) on turn 12`.
    pub fn describe(&self) -> Phrase {
        let killer = self.killer.clone().map_or(say!["died"], |killer| say!["killed by ", killer]);
        say![killer, " (", &self.cause, ") on ", self.turn]
    }

    /// A sentence that says how it died, when and where.
    pub fn story(&self) -> Phrase {
        say![self.who.clone(), self.manner.clone(), " on ", self.turn, ", at ", self.spot, "."]
    }

    /// Puts it as an event, so that it can be filtered as events are.
    pub fn to_event(&self) -> Event {
        let text = say![self.who.clone(), " ", self.describe()];
        Event {
            turn: self.turn,
            topic: Topic::Death,
            subject: Some(self.who.id),
            map: Some(self.spot.map),
            text,
        }
    }

    pub fn table<'a>(deaths: impl IntoIterator<Item = &'a Self>, maps: &MapNames) -> Table {
        let row = |death: &Self| -> [Datum; 9] {
            let killer = death.killer.as_ref();
            [
                death.turn.0.into(),
                death.who.id.0.into(),
                (&death.who.name).into(),
                maps.iter()
                    .find(|(map, _)| *map == death.spot.map)
                    .map_or("", |(_, name)| name)
                    .into(),
                i64::from(death.spot.x).into(),
                i64::from(death.spot.y).into(),
                killer.map_or("".into(), |killer| killer.id.0.into()),
                killer.map_or("", |killer| &killer.name).into(),
                (&death.cause).into(),
            ]
        };
        let columns =
            ["turn", "guid", "name", "location", "x", "y", "killer_guid", "killer", "cause"];
        Table::new(columns, deaths.into_iter().map(row))
    }
}
