//! What differs between the creatures of two worlds: two saves, or two turns of one run.

use std::collections::BTreeMap;

use super::{Measure, Table};
use crate::{
    avanor::{AiFlags, Creature, Place, Stat, World},
    explanation::{Phrase, Who, say},
    simulation::Turn,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    pub const ALL: [Self; 8] = [
        Self::Appeared,
        Self::Died,
        Self::Flags,
        Self::Post,
        Self::Stats,
        Self::Gear,
        Self::Health,
        Self::Moved,
    ];

    pub fn name(self) -> &'static str {
        ["appeared", "died", "flags", "post", "stats", "gear", "health", "moved"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub who: Who,
    pub aspect: Aspect,
    pub field: &'static str,
    pub before: String,
    pub after: String,
}

impl Change {
    /// `9 → 4`, or the one side that there is.
    pub fn describe(&self) -> String {
        match self.aspect {
            Aspect::Appeared => self.after.clone(),
            Aspect::Died => self.before.clone(),
            _ => format!("{} → {}", self.before, self.after),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diff {
    pub turns: [Turn; 2],
    /// By aspect, then by guid.
    pub changes: Vec<Change>,
}

/// By name, since two files number their locations differently.
fn whereabouts(world: &World, place: Place) -> String {
    format!("{} {}", world[place.location].id, place.cell)
}

/// Everything of a creature that is compared.
fn facts(world: &World, creature: &Creature) -> Vec<(Aspect, &'static str, String)> {
    let Creature { mind, nature, gear, .. } = creature;
    let post = if mind.post.is_set() {
        format!("{} {}", world[mind.post.location].id, mind.post.rect)
    } else {
        "none".to_owned()
    };
    let items = |worn: bool| {
        let items = gear.inventory.iter().filter(|item| gear.is_worn(item.id) == worn);
        let mut names: Vec<_> = items.map(ToString::to_string).collect();
        names.sort();
        if names.is_empty() { "nothing".to_owned() } else { names.join(", ") }
    };
    let mut facts = vec![
        (Aspect::Flags, "flags", mind.flags.hex()),
        (Aspect::Flags, "enemy_class", format!("0x{:04X}", mind.enemy_classes.bits())),
        (Aspect::Post, "post", post),
        (Aspect::Post, "group", nature.group.to_string()),
        (Aspect::Stats, "name", nature.name.to_string()),
        (Aspect::Stats, "tactic", creature.tactic.keyword().to_owned()),
        (Aspect::Gear, "worn", items(true)),
        (Aspect::Gear, "carried", items(false)),
        (Aspect::Health, "hp", creature.hp.to_string()),
        (Aspect::Health, "pp", creature.pp.to_string()),
        (Aspect::Moved, "place", whereabouts(world, creature.place)),
    ];
    let base = |stat| (f64::from(creature.stats.stored(stat)) / 100.0).to_string();
    facts.extend(Stat::ALL.map(|stat| (Aspect::Stats, stat.keyword(), base(stat))));
    let derived = Measure::all().filter(|it| !matches!(it, Measure::Stat(_) | Measure::Hp));
    facts.extend(derived.map(|it| (Aspect::Stats, it.key(), it.of(creature).to_string())));
    facts
}

/// ` (+COWARD -GUARD_AREA)`.
fn flag_changes(before: AiFlags, after: AiFlags) -> String {
    let signed = |sign, flags: AiFlags| {
        flags.iter_names().map(move |(name, _)| format!("{sign}{name}")).collect::<Vec<_>>()
    };
    let names = [signed('+', after - before), signed('-', before - after)].concat();
    if names.is_empty() { String::new() } else { format!(" ({})", names.join(" ")) }
}

impl Diff {
    pub fn between(before: &World, after: &World) -> Self {
        // Two different games give one guid to different creatures, so the template must agree too.
        let mut pairs = BTreeMap::<_, [Option<&Creature>; 2]>::new();
        for (side, world) in [before, after].into_iter().enumerate() {
            for creature in world.living() {
                pairs.entry((creature.id.guid, &creature.nature.template)).or_default()[side] =
                    Some(creature);
            }
        }
        let mut changes = Vec::new();
        for pair in pairs.into_values() {
            let mut note = |creature: &Creature, aspect, field, before, after| {
                changes.push(Change { who: creature.who(), aspect, field, before, after });
            };
            match pair {
                [Some(old), Some(new)] => {
                    for ((aspect, field, was), (.., mut is)) in
                        facts(before, old).into_iter().zip(facts(after, new))
                    {
                        if was != is {
                            is.extend(
                                (field == "flags")
                                    .then(|| flag_changes(old.mind.flags, new.mind.flags)),
                            );
                            note(new, aspect, field, was, is);
                        }
                    }
                }
                [Some(old), None] => {
                    note(old, Aspect::Died, "place", whereabouts(before, old.place), String::new());
                }
                [None, Some(new)] => note(
                    new,
                    Aspect::Appeared,
                    "place",
                    String::new(),
                    whereabouts(after, new.place),
                ),
                [None, None] => {}
            }
        }
        changes.sort_by_key(|change| change.aspect);
        Self { turns: [before.turn(), after.turn()], changes }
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
        let counts = Aspect::ALL.into_iter().map(|aspect| (aspect, self.count(aspect)));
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
            same
        ]
    }

    pub fn table(&self) -> Table {
        let rows = self.changes.iter().map(|Change { who, aspect, field, before, after }| {
            let [field, before, after] = [field, before.as_str(), after.as_str()].map(Into::into);
            [aspect.name().into(), who.id.0.into(), (&who.name).into(), field, before, after]
        });
        Table::new(["change", "guid", "name", "field", "before", "after"], rows)
    }
}
