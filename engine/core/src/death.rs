//! Who has died, in any game.

use crate::{
    explanation::{Phrase, Who},
    name::Name,
    say,
    simulation::{Spot, Turn},
    table::{Datum, Table},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeathRecord {
    pub who: Who,
    pub turn: Turn,
    pub spot: Spot,
    pub killer: Option<Who>,
    /// In a word or two: `melee`, `bleeding`.
    pub cause: Name,
}

impl DeathRecord {
    /// `killed by orc #7 (melee) on turn 12`.
    pub fn describe(&self) -> Phrase {
        let killer = self.killer.clone().map_or(say!["died"], |killer| say!["killed by ", killer]);
        say![killer, " (", &self.cause, ") on ", self.turn]
    }

    pub fn table<'a>(
        deaths: impl IntoIterator<Item = &'a Self>,
        map_name: impl Fn(u16) -> String,
    ) -> Table {
        let row = |death: &Self| -> [Datum; 9] {
            let killer = death.killer.as_ref();
            [
                death.turn.0.into(),
                death.who.id.0.into(),
                (&death.who.name).into(),
                map_name(death.spot.map).into(),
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
