//! What differs between the creatures of two worlds: two saves, or two turns of one run.

use std::collections::{BTreeMap, BTreeSet};

use strum::IntoEnumIterator as _;

use crate::{
    death::DeathRecord,
    explanation::{Phrase, Who},
    name::Name,
    say,
    simulation::Turn,
    table::Table,
};

/// The kind of a difference between two states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumIter)]
pub enum Aspect {
    Appeared,
    Died,
    Flags,
    Post,
    Stats,
    Gear,
    Health,
    Moved,
}

impl Aspect {
    pub fn name(self) -> &'static str {
        ["appeared", "died", "flags", "post", "stats", "gear", "health", "moved"][self as usize]
    }
}

/// One way in which an actor differs between two states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ActorChange {
    pub who: Who,
    pub aspect: Aspect,
    pub field: &'static str,
    pub before: String,
    pub after: String,
    /// This says when and how it died on the first side and on the second, as far as each remembers.
    pub deaths: [Option<DeathRecord>; 2],
}

impl ActorChange {
    /// `9 → 4`, or the one side that there is.
    pub fn describe(&self) -> Phrase {
        let [before, after] = [&self.before, &self.after].map(String::as_str);
        match (self.aspect, self.how()) {
            (Aspect::Appeared, how) => say![after, how.map(|how| say!["; ", how])],
            (Aspect::Died, Some(how)) => how,
            (Aspect::Died, None) => say!["last seen at ", before],
            _ => say![before, " → ", after],
        }
    }

    fn how(&self) -> Option<Phrase> {
        match self.deaths.each_ref().map(|death| death.as_ref().map(DeathRecord::describe)) {
            [Some(first), Some(second)] => Some(say![first, " → ", second]),
            [Some(first), None] => Some(say!["on the other side, ", first]),
            [None, second] => second,
        }
    }
}

/// How the actors of two states differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diff {
    pub turns: [Turn; 2],
    /// These are sorted by aspect, then by guid.
    pub changes: Vec<ActorChange>,
    /// How many guids belong to one creature before, and to another after.
    pub reused_guids: usize,
}

/// Everything of one creature that is compared.
pub struct Sheet {
    pub who: Who,
    /// Two games give one guid to different creatures, so this must agree too.
    pub kind: Name,
    pub place: String,
    pub flags: Vec<&'static str>,
    pub facts: Vec<(Aspect, &'static str, String)>,
}

/// ` (+COWARD -GUARD_AREA)`.
fn flag_changes(before: &[&str], after: &[&str]) -> String {
    let signed = |sign, these: &[&str], those: &[&str]| {
        let only_here = these.iter().filter(|name| !those.contains(name));
        only_here.map(|name| format!("{sign}{name}")).collect::<Vec<_>>()
    };
    let names = [signed('+', after, before), signed('-', before, after)].concat();
    if names.is_empty() { String::new() } else { format!(" ({})", names.join(" ")) }
}

impl Diff {
    pub fn of(turns: [Turn; 2], sides: [Vec<Sheet>; 2]) -> Self {
        let mut pairs = BTreeMap::<_, [Option<Sheet>; 2]>::new();
        for (side, sheets) in sides.into_iter().enumerate() {
            for sheet in sheets {
                let pair = pairs.entry((sheet.who.id, sheet.kind.clone())).or_default();
                pair[side] = Some(sheet);
            }
        }
        let guids: BTreeSet<_> = pairs.keys().map(|(guid, _)| guid).collect();
        let reused_guids = pairs.len() - guids.len();
        let mut changes = Vec::new();
        for pair in pairs.into_values() {
            let mut note = |who: &Who, aspect, field, before, after| {
                changes.push(ActorChange {
                    who: who.clone(),
                    aspect,
                    field,
                    before,
                    after,
                    deaths: [None, None],
                });
            };
            match pair {
                [Some(old), Some(new)] => {
                    let facts = old.facts.into_iter().zip(new.facts);
                    for ((aspect, field, was), (.., mut is)) in facts.filter(|(a, b)| a != b) {
                        is.extend((field == "flags").then(|| flag_changes(&old.flags, &new.flags)));
                        note(&new.who, aspect, field, was, is);
                    }
                }
                [Some(old), None] => {
                    note(&old.who, Aspect::Died, "place", old.place, String::new());
                }
                [None, Some(new)] => {
                    note(&new.who, Aspect::Appeared, "place", String::new(), new.place);
                }
                [None, None] => {}
            }
        }
        changes.sort_by_key(|change| change.aspect);
        Self { turns, changes, reused_guids }
    }

    /// Says when and how the dead died, and adds those who died differently on the two sides.
    pub fn with_deaths(mut self, sides: [Option<Vec<DeathRecord>>; 2]) -> Self {
        let [first, second] = sides.map(|deaths| -> BTreeMap<_, _> {
            deaths.into_iter().flatten().map(|death| (death.who.id, death)).collect()
        });
        let death_of = |who: &Who| {
            [&first, &second]
                .map(|side| side.get(&who.id).filter(|death| death.who == *who).cloned())
        };
        for change in &mut self.changes {
            if matches!(change.aspect, Aspect::Appeared | Aspect::Died) {
                change.deaths = death_of(&change.who);
            }
        }
        for DeathRecord { who, .. } in first.values() {
            let deaths = death_of(who);
            if let [Some(one), Some(other)] = &deaths
                && one != other
            {
                let [before, after] = [one, other].map(|death| death.spot.to_string());
                self.changes.push(ActorChange {
                    who: who.clone(),
                    aspect: Aspect::Died,
                    field: "death",
                    before,
                    after,
                    deaths,
                });
            }
        }
        self.changes.sort_by_key(|change| (change.aspect, change.who.id));
        self
    }

    /// How many creatures changed in this way.
    pub fn count(&self, aspect: Aspect) -> usize {
        let mut changed: Vec<_> =
            self.changes.iter().filter(|it| it.aspect == aspect).map(|it| it.who.id).collect();
        changed.dedup();
        changed.len()
    }

    /// `turn 0 to turn 40: 1 died, 12 moved`.
    pub fn summary(&self) -> Phrase {
        let counts = Aspect::iter().map(|aspect| (aspect, self.count(aspect)));
        let counts = counts.filter(|count| count.1 > 0).map(|(aspect, count)| {
            let is_verb = matches!(aspect, Aspect::Appeared | Aspect::Died | Aspect::Moved);
            say![count, if is_verb { " " } else { " changed " }, aspect.name()]
        });
        let same = self.changes.is_empty().then_some("no creature differs");
        say![
            "turn ",
            self.turns[0].0,
            " to turn ",
            self.turns[1].0,
            ": ",
            Phrase::joined(counts, ", "),
            same,
            (self.reused_guids > 0)
                .then_some(". Their ids do not agree, so these seem to be two different games")
        ]
    }

    pub fn table(&self) -> Table {
        let rows = self.changes.iter().map(|change| {
            let ActorChange { who, aspect, field, before, after, .. } = change;
            let how = change.how().unwrap_or_default().to_string();
            let [field, before, after, how] =
                [field, before.as_str(), after.as_str(), &how].map(Into::into);
            [aspect.name().into(), who.id.0.into(), (&who.name).into(), field, before, after, how]
        });
        Table::new(["change", "guid", "name", "field", "before", "after", "how"], rows)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simulation::{ActorId, Spot};

    fn rat(id: u32) -> Who {
        Who { id: ActorId(id), name: "rat".into() }
    }

    #[test]
    fn a_death_on_either_side_or_on_both_is_told() {
        let alive = |id| Sheet {
            who: rat(id),
            kind: "rat".into(),
            place: "here".into(),
            flags: Vec::new(),
            facts: Vec::new(),
        };
        let dead = |id, turn| DeathRecord {
            who: rat(id),
            turn: Turn(turn),
            spot: Spot { map: 0, x: 1, y: 1 },
            killer: (id == 1).then(|| rat(9)),
            cause: "bite".into(),
            template: "rat".into(),
            manner: say![" is bitten"],
        };
        let deaths =
            [vec![dead(2, 4), dead(3, 5), dead(4, 1)], vec![dead(1, 7), dead(3, 6), dead(4, 1)]];
        let diff = Diff::of([Turn(9); 2], [vec![alive(1), alive(5)], vec![alive(2)]])
            .with_deaths(deaths.map(Some));
        let told: Vec<_> = diff
            .changes
            .iter()
            .map(|change| format!("{}: {}", change.who.id, change.describe()))
            .collect();
        assert_eq!(
            told,
            [
                "#2: here; on the other side, died (bite) on turn 4",
                "#1: killed by rat #9 (bite) on turn 7",
                "#3: died (bite) on turn 5 → died (bite) on turn 6",
                "#5: last seen at here",
            ]
        );
    }
}
