//! `orc.To+=5`: a change to a template, to those that inherit the figure from it, and to everyone
//! who was made from any of them.

use std::collections::BTreeSet;

use watchpost_core::{
    dice::Dice,
    experiment::{Operator, SetupError, known_name, unknown_name},
    explanation::Log,
    lua::{Request, Value},
    name::{Name, is_named},
};

use super::duel::HERO;
use crate::{
    AvanorSimulation,
    lua::{call_log::Entry, handles},
    sim::{
        AiFlags, Classes, Creature, CreatureId, FlagCause, NoScripts, Preset, Rules, Sim, Sourced,
        Stat, Template, World, formulas, narrow,
    },
};

/// One of the figures that a template has dice for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rolled {
    Stat(Stat),
    Hp,
    Pp,
    Dv,
    Pv,
    ToHit,
    Damage,
}

#[derive(Clone, Copy, Debug)]
enum Alteration {
    Replace(Rolled, Dice),
    Add(Rolled, i64),
    Flags(Operator, AiFlags),
    /// A speed of 100 is one action a turn.
    Speed(Operator, i32),
    /// Only the living have a level, and none loses one.
    Level(Operator, i32),
}

#[derive(Clone, Debug)]
pub(super) struct TemplateChange {
    template: Name,
    alteration: Alteration,
    /// The templates that set the changed figure for themselves, and so do not inherit it.
    overriders: BTreeSet<Name>,
}

/// A save without its scripts has no templates, but its creatures still name theirs.
pub(super) fn templates_in(world: &World) -> BTreeSet<Name> {
    let named = world.living().map(|creature| &creature.nature.template);
    world.bestiary.keys().chain(named).filter(|id| !id.is_empty()).cloned().collect()
}

impl Rolled {
    fn named(field: &str) -> Result<Self, SetupError> {
        let stats = Stat::ALL.map(|stat| (stat.keyword(), Self::Stat(stat)));
        let others = [
            ("hp", Self::Hp),
            ("pp", Self::Pp),
            ("dv", Self::Dv),
            ("pv", Self::Pv),
            ("to_hit", Self::ToHit),
            ("damage", Self::Damage),
        ];
        let in_full = Stat::ALL.map(|stat| (stat.name(), Self::Stat(stat)));
        let all = || stats.iter().chain(&others).chain(&in_full);
        let found = all().find(|(name, _)| name.eq_ignore_ascii_case(field));
        found.map(|(_, rolled)| *rolled).ok_or_else(|| {
            unknown_name(
                "field",
                field,
                all().map(|(name, _)| *name).chain(["speed", "level", "flags"]),
            )
        })
    }

    /// Whether this call of a template's builder sets it.
    fn is_set_by(self, call: &Request) -> bool {
        match (self, call.function.as_str()) {
            (Self::Hp | Self::Pp | Self::Dv | Self::Pv, ":Main")
            | (Self::ToHit | Self::Damage, ":Combat") => true,
            (Self::Stat(stat), ":Stats") => {
                let text = call.args.get(1).and_then(Value::text).unwrap_or_default();
                Dice::parse_list(&text, &Stat::KEYWORDS)
                    .is_ok_and(|given| given.iter().any(|&(given, _)| given == stat))
            }
            _ => false,
        }
    }

    fn sourced(self, template: &Template) -> &Sourced<Dice> {
        match self {
            Self::Stat(stat) => &template.stats[stat as usize],
            Self::Hp => &template.hp,
            Self::Pp => &template.pp,
            Self::Dv => &template.dv,
            Self::Pv => &template.pv,
            Self::ToHit => &template.to_hit,
            Self::Damage => &template.damage,
        }
    }

    fn dice(self, template: &mut Template) -> &mut Dice {
        let sourced = match self {
            Self::Stat(stat) => &mut template.stats[stat as usize],
            Self::Hp => &mut template.hp,
            Self::Pp => &mut template.pp,
            Self::Dv => &mut template.dv,
            Self::Pv => &mut template.pv,
            Self::ToHit => &mut template.to_hit,
            Self::Damage => &mut template.damage,
        };
        &mut sourced.value
    }

    /// Changes what a creature rolled at birth. For damage, that is the bonus of its dice.
    fn alter(self, creature: &mut Creature, new: impl Fn(i64) -> i64) {
        let change = |figure: &mut i32| *figure = narrow(new((*figure).into()));
        match self {
            Self::Stat(stat) => {
                let gain = new(creature.stats.get(stat)) - creature.stats.get(stat);
                creature.stats.add(stat, gain);
                creature.nature_mut().stat_caps.add(stat, gain);
            }
            Self::Hp => creature.rolled_hp = narrow(new(creature.rolled_hp.into())).max(1),
            Self::Pp => {
                let before = creature.rolled_pp;
                change(&mut creature.rolled_pp);
                creature.pp =
                    (creature.pp + i64::from(creature.rolled_pp) - i64::from(before)).max(0);
            }
            Self::Dv => change(&mut creature.nature_mut().dv),
            Self::Pv => change(&mut creature.nature_mut().pv),
            Self::ToHit => change(&mut creature.nature_mut().to_hit),
            Self::Damage => {
                let bonus = &mut creature.nature_mut().dice.bonus;
                *bonus = narrow(new(*bonus)).into();
            }
        }
    }
}

/// The templates whose own builder makes a call that `sets` a figure. A template does not show that by
/// itself, since one line in a helper function may give a parent and its child the same dice.
fn setters(run: &AvanorSimulation, sets: impl Fn(&Request) -> bool) -> BTreeSet<Name> {
    let Some((scripts, call_log)) = run.scripts() else { return BTreeSet::new() };
    let setter = |entry: &Entry| match entry {
        Entry::Request(call) if sets(call) => match call.args.first()? {
            Value::Handle(draft) if draft.kind == handles::DRAFT => {
                Some(scripts.drafts.get(draft.id as usize)?.id.clone())
            }
            _ => None,
        },
        _ => None,
    };
    call_log.entries().filter_map(|entry| setter(entry)).collect()
}

fn parse_flags(text: &str, rules: Rules) -> Result<AiFlags, SetupError> {
    let presets = Preset::all(rules);
    let flag = |word: &str| {
        let name = word.trim().to_uppercase();
        let number = name
            .strip_prefix("0X")
            .map_or_else(|| name.parse(), |hex| u32::from_str_radix(hex, 16));
        let preset = presets.iter().find(|preset| preset.name == name).map(|preset| preset.flags);
        AiFlags::from_name(&name)
            .or(preset)
            .or(number.ok().map(AiFlags::from_bits_retain))
            .ok_or_else(|| {
                let flags = AiFlags::BIT_NAMES.into_iter().filter(|name| !name.is_empty());
                unknown_name(
                    "flag",
                    word.trim(),
                    flags.chain(presets.iter().map(|preset| preset.name)),
                )
            })
    };
    text.split(['+', '|', ',']).map(flag).collect()
}

fn altered(flags: AiFlags, operator: Operator, by: AiFlags) -> AiFlags {
    match operator {
        Operator::Set => by,
        Operator::Add => flags | by,
        Operator::Subtract => flags - by,
    }
}

impl TemplateChange {
    pub(super) fn parse(
        template: &str,
        field: &str,
        operator: Operator,
        value: &str,
        rules: Rules,
    ) -> Result<Self, SetupError> {
        let (field, value) = (field.trim(), value.trim());
        let alteration = if field.eq_ignore_ascii_case("flags") {
            // As in `edit --set`, a sign before the names starts from the flags that it has.
            let (operator, names) = match (operator, value.split_at_checked(1)) {
                (Operator::Set, Some(("+", names))) => (Operator::Add, names),
                (Operator::Set, Some(("-", names))) => (Operator::Subtract, names),
                _ => (operator, value),
            };
            Alteration::Flags(operator, parse_flags(names, rules)?)
        } else if is_named("speed", field) {
            Alteration::Speed(operator, modest(field, value)?)
        } else if is_named("level", field) {
            Alteration::Level(operator, modest(field, value)?)
        } else {
            let rolled = Rolled::named(field)?;
            let most = Dice::MAX_FIGURE;
            let number = value.parse().ok().filter(|number| (-most..=most).contains(number));
            match (operator, number, value.parse()) {
                (Operator::Set, Some(number), _) => {
                    Alteration::Replace(rolled, Dice::fixed(number))
                }
                (Operator::Set, None, Ok(dice)) => Alteration::Replace(rolled, dice),
                (Operator::Add, Some(number), _) => Alteration::Add(rolled, number),
                (Operator::Subtract, Some(number), _) => Alteration::Add(rolled, -number),
                _ => {
                    return Err(format!(
                        "{field} takes a whole number up to {most}, a range such as 0..10, or after \
                         `=` dice such as 2d4+1; `{value}` is none of these"
                    )
                    .into());
                }
            }
        };
        Ok(Self { template: template.trim().into(), alteration, overriders: BTreeSet::new() })
    }

    /// Checks the change against a world, and takes that world's spelling of the template.
    pub(super) fn resolve(&mut self, run: &AvanorSimulation) -> Result<(), SetupError> {
        let world = run.world();
        self.overriders = setters(run, |call| match self.alteration {
            Alteration::Replace(rolled, _) | Alteration::Add(rolled, _) => rolled.is_set_by(call),
            Alteration::Speed(..) => call.function.as_str() == ":Basic",
            Alteration::Flags(..) | Alteration::Level(..) => false,
        });
        let known = templates_in(world);
        if is_named(HERO, &self.template) && world.hero().is_some() {
            self.template = HERO.into();
            return Ok(());
        }
        self.template =
            known_name("template", &self.template, known.iter().map(Name::as_str))?.into();
        let Some(old) = world.bestiary.get(&self.template) else { return Ok(()) };
        let mut new = old.clone();
        self.alter_template(&mut new);
        if new.hp.value.min() < old.hp.value.min().min(1) {
            let (id, hp) = (&self.template, new.hp.value);
            return Err(format!("with HP of {hp}, {id} could be born with none").into());
        }
        Ok(())
    }

    /// Whether `child` has the changed figure from `parent`. It does not if it sets the figure for
    /// itself, even to the same value, or if an earlier change of the variant has set it.
    fn is_inherited(&self, child: &Template, parent: &Template) -> bool {
        match self.alteration {
            Alteration::Replace(rolled, _) | Alteration::Add(rolled, _) => {
                !self.overriders.contains(&child.id)
                    && rolled.sourced(child) == rolled.sourced(parent)
            }
            Alteration::Flags(..) => {
                child.flags == parent.flags && child.flag_history == parent.flag_history
            }
            Alteration::Speed(..) => !self.overriders.contains(&child.id),
            Alteration::Level(..) => false,
        }
    }

    /// The templates that would change if the script were edited: the one that is named, and all
    /// that inherit the figure from it, through any number of generations.
    fn reached(&self, world: &World) -> BTreeSet<Name> {
        let mut reached = BTreeSet::from([self.template.clone()]);
        let mut parents = Vec::from_iter(world.bestiary.get(&self.template));
        while let Some(parent) = parents.pop() {
            for child in world.bestiary.values() {
                if child.parent.as_ref() == Some(&parent.id)
                    && self.is_inherited(child, parent)
                    && reached.insert(child.id.clone())
                {
                    parents.push(child);
                }
            }
        }
        reached
    }

    /// Whether it has to wait for creatures to be born, as it is nothing that a template holds.
    pub(super) fn is_made_to_the_living(&self) -> bool {
        self.template.as_str() == HERO || matches!(self.alteration, Alteration::Level(..))
    }

    fn alter_template(&self, template: &mut Template) {
        match self.alteration {
            Alteration::Replace(rolled, dice) => *rolled.dice(template) = dice,
            Alteration::Add(rolled, amount) => rolled.dice(template).bonus += amount,
            Alteration::Flags(operator, by) => {
                template.flags = altered(template.flags, operator, by);
            }
            Alteration::Speed(Operator::Set, speed) => {
                template.speed = Some(Dice::fixed(speed.into()));
            }
            Alteration::Speed(operator, by) => {
                if let Some(speed) = &mut template.speed {
                    speed.bonus = operated(speed.bonus, operator, by);
                } else {
                    // The spread of its turn's length stays, and the middle moves.
                    let middle =
                        i64::midpoint(template.turn_length.min(), template.turn_length.max());
                    template.turn_length.bonus += hastened(middle, operator, by) - middle;
                }
            }
            Alteration::Level(..) => {}
        }
    }

    /// The living keep their other rolls, so that a run differs from its seed's unchanged one only
    /// by this.
    pub(super) fn apply(&self, world: &mut World) {
        let reached = self.reached(world);
        for id in &reached {
            if let Some(template) = world.bestiary_mut().get_mut(id) {
                self.alter_template(template);
            }
        }
        let made = world.living().filter(|creature| {
            if creature.is_hero() {
                self.template.as_str() == HERO
            } else {
                reached.contains(&creature.nature.template)
            }
        });
        for id in made.map(|creature| creature.id).collect::<Vec<_>>() {
            let (max_hp, exp) = (world[id].max_hp(), formulas::birth_exp(&world[id]));
            match self.alteration {
                Alteration::Replace(Rolled::Damage, dice) => world[id].nature_mut().dice = dice,
                Alteration::Replace(rolled, dice) => {
                    let roll = dice.roll(world.rng());
                    rolled.alter(&mut world[id], |_| roll);
                }
                Alteration::Add(rolled, amount) => rolled.alter(&mut world[id], |old| old + amount),
                Alteration::Flags(operator, by) => change_flags(world, id, operator, by),
                Alteration::Speed(operator, by) => {
                    let length = &mut world[id].nature_mut().turn_length;
                    *length = narrow(hastened((*length).into(), operator, by));
                }
                Alteration::Level(operator, by) => {
                    world
                        .raise_to_level(id, narrow(operated(world[id].level.into(), operator, by)));
                    (world[id].hp, world[id].pp) = (world[id].max_hp(), world[id].max_pp());
                    continue;
                }
            }
            let creature = &mut world[id];
            creature.hp = (creature.hp + creature.max_hp() - max_hp).max(1);
            let gained_exp = formulas::birth_exp(creature) - exp;
            creature.nature_mut().base_exp += gained_exp;
        }
    }
}

/// Reads a speed or a level, or a change to one.
fn modest(field: &str, value: &str) -> Result<i32, SetupError> {
    let number = value.parse().ok().filter(|number| (0..=1000).contains(number));
    Ok(number
        .ok_or_else(|| format!("{field} takes a whole number from 0 to 1000, and not `{value}`"))?)
}

fn operated(old: i64, operator: Operator, by: i32) -> i64 {
    match operator {
        Operator::Set => by.into(),
        Operator::Add => old + i64::from(by),
        Operator::Subtract => old - i64::from(by),
    }
}

/// The length of a turn after a change to the speed that it stands for.
fn hastened(turn_length: i64, operator: Operator, by: i32) -> i64 {
    const SPEED_TIMES_LENGTH: i64 = 100_000;
    let speed = SPEED_TIMES_LENGTH / turn_length.max(1);
    match operated(speed, operator, by) {
        new if new == speed => turn_length,
        new => (SPEED_TIMES_LENGTH / new.max(1)).max(1),
    }
}

/// `PEACEFUL` settles enemy classes at birth, so those that no script has changed go with it.
fn change_flags(world: &mut World, id: CreatureId, operator: Operator, by: AiFlags) {
    let before = world[id].mind.flags;
    let after = altered(before, operator, by);
    let usual = world.content.default_enemies();
    let at_birth =
        |flags: AiFlags| if flags.contains(AiFlags::PEACEFUL) { Classes::empty() } else { usual };
    if world[id].mind.enemy_classes == at_birth(before) {
        world[id].mind.enemy_classes = at_birth(after);
    }
    Sim::new(world, &mut NoScripts, &mut Log::default()).set_flags(
        id,
        after,
        FlagCause::Edit,
        None,
    );
}
