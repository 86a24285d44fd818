//! The differences between the game of version 85, the one that the wiki describes, and today's.

use std::{fmt, str::FromStr};

use strum::IntoEnumIterator as _;
use watchpost_core::name::is_named;

/// One rule that can be switched alone. New ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumIter)]
pub enum Switch {
    BraveHumans,
    IdleHealing,
    ScriptCalls,
    CheapestRoute,
    NoRouteFails,
    OpenDoors,
    RouseWholeGroup,
    SeeThroughFences,
    SchoolPower,
    WearOnce,
    /// Neither game has this. It is a change to propose.
    PickUpFallsThrough,
    EmptySlotsDead,
    TrapsDieOnLoad,
    SingleMelee,
    BrandsReplace,
    Backstab,
    DrainLife,
    Dodge,
    Shadowcast,
    CoverBlocksSight,
    SeeAnyInvisible,
    Explore,
    StaysOn,
    SpellReach,
    HealAlliesInFight,
    HotGround,
    FailedCallSkips,
    TimersNeedTrue,
    KeptRoute,
    ShotsUseToHit,
    UnwieldyDamage,
    DodgeAlways,
    HarmPierces,
    FailedCastGoesOn,
    ExploreLimit,
    SpitAtCell,
    ShortBlink,
    UnpairedStairs,
    SchoolTraining,
    RouteAsksHook,
    EffectsTakeTarget,
    DoorsEndExploring,
    DeclaredQuests,
}

/// How a [`Switch`] is put to the user.
#[derive(Clone, Copy, Debug)]
pub struct SwitchText {
    /// `--rules` and saves use this, so it never changes.
    pub key: &'static str,
    pub title: &'static str,
    pub off: &'static str,
    pub on: &'static str,
}

impl Switch {
    #[rustfmt::skip]
    pub fn text(self) -> SwitchText {
        let (key, title, off, on) = match self {
            Self::BraveHumans => ("brave-humans", "HUMAN without COWARD", "HUMAN includes COWARD, and GHOST exists", "HUMAN lacks COWARD"),
            Self::IdleHealing => ("idle-healing", "Heal with no enemy", "nobody heals outside a fight", "a caster heals itself or an ally beside it"),
            Self::ScriptCalls => ("script-calls", "Scripts have CALL", "scripts have COLLECT_MUSHROOM", "scripts have CALL"),
            Self::CheapestRoute => ("cheapest-route", "Cheapest route", "paths flood from the target, through free cells", "paths take the cheapest route"),
            Self::NoRouteFails => ("no-route-fails", "No route fails the move", "with no route a creature freezes", "with no route the move fails"),
            Self::OpenDoors => ("open-doors", "Hands open doors", "a shut door is a wall", "a creature with a hand opens it"),
            Self::RouseWholeGroup => ("rouse-whole-group", "Rouse the whole group", "only the first member is roused, and loses GUARD_AREA", "every member is roused, and keeps GUARD_AREA"),
            Self::SeeThroughFences => ("see-through-fences", "See through fences", "windows and fences block sight", "only walls and shut doors block sight"),
            Self::SchoolPower => ("school-power", "School adds to spell power", "spell power ignores the school level", "spell power includes the school level"),
            Self::WearOnce => ("wear-once", "Wear an item once", "one sword can fill both hands", "an item fills one slot"),
            Self::PickUpFallsThrough => ("pick-up-falls-through", "A failed pick-up falls through", "a failed pick-up uses the turn", "what cannot be lifted is ignored (in neither game)"),
            Self::EmptySlotsDead => ("empty-slots-dead", "A slot empty at birth gives no bonus", "every worn item adds its bonuses", "what is put in a slot that was empty at birth adds none (a bug of the game)"),
            Self::TrapsDieOnLoad => ("traps-die-on-load", "Magic traps die on loading", "magic traps work after a load", "after a load, magic traps do nothing (a bug of the game)"),
            Self::SingleMelee => ("single-melee", "Melee is not doubled", "a melee blow does its roll twice, brands taking the place of one", "a melee blow does its roll, plus what its brands add"),
            Self::BrandsReplace => ("brands-replace", "A resisted bolt does nothing", "a wholly resisted bolt, missile or trap does its plain roll", "its brand's damage replaces the roll, even at 0"),
            Self::Backstab => ("backstab", "Backstabbing", "the skill does nothing for a monster", "it may triple a blow on an unwary victim"),
            Self::DrainLife => ("drain-life", "Draining life heals", "the brand does nothing", "the attacker gains half the damage"),
            Self::Dodge => ("dodge", "Dodge adds to DV", "the skill does nothing", "its level adds to DV against a seen attacker"),
            Self::Shadowcast => ("shadowcast", "Shadowcast sight", "walls are square, and distances round to the nearest", "walls have bevelled corners, and distances round down"),
            Self::CoverBlocksSight => ("cover-blocks-sight", "Trees block sight", "trees and mountains are seen through", "a tile of visibility HARD or more blocks sight"),
            Self::SeeAnyInvisible => ("see-any-invisible", "Any see-invisible is enough", "see_invisible must be at least the other's invisible", "any see_invisible sees all who are invisible"),
            Self::Explore => ("explore", "Explorers explore", "EXPLORER_MOVE does nothing", "EXPLORER_MOVE heads for unseen cells"),
            Self::StaysOn => ("stays-on", "stays_on holds", "stays_on is ignored", "a creature refuses to step off its tiles (inferred)"),
            Self::SpellReach => ("spell-reach", "Spells must reach", "an attack spell is cast from any distance", "only a spell that reaches is cast"),
            Self::HealAlliesInFight => ("heal-allies-in-fight", "Heal allies in a fight", "in a fight a caster heals only itself", "it also heals an ally beside it"),
            Self::HotGround => ("hot-ground", "Hot ground", "tiles do no harm", "a tile such as lava harms those near it"),
            Self::FailedCallSkips => ("failed-call-skips", "A failed CALL is skipped", "a CALL that fails is tried again", "a CALL that fails ends its step"),
            Self::TimersNeedTrue => ("timers-need-true", "Timers repeat on true", "a timer goes on if its function returns a number other than 0", "a timer goes on only if its function returns true"),
            Self::KeptRoute => ("kept-route", "Routes are kept", "the route is planned afresh each turn", "a route is kept until its goal changes or a wall blocks it"),
            Self::ShotsUseToHit => ("shots-use-to-hit", "Shots use the melee to-hit", "a shot is aimed with Dx / 2", "a shot is aimed with the melee to-hit and the launcher's"),
            Self::UnwieldyDamage => ("unwieldy-damage", "Heavy weapons lose damage", "a weapon that is too heavy costs only to-hit", "it also costs half of that penalty in damage"),
            Self::DodgeAlways => ("dodge-always", "Dodge needs no attacker", "Dodge counts only against an attacker", "it also counts in the DV shown, and against traps and a missile's flight"),
            Self::HarmPierces => ("harm-pierces", "Heat passes armour", "an effect's Harms is struck as a blow", "it passes shields and armour (inferred)"),
            Self::FailedCastGoesOn => ("failed-cast-goes-on", "A failed spell is not the turn", "a spell that does nothing uses the turn", "it costs its PP, and the caster tries something else"),
            Self::ExploreLimit => ("explore-limit", "Explorers give up", "the search for an unseen cell has no limit", "it gives up after 4000 cells"),
            Self::SpitAtCell => ("spit-at-cell", "Hot ground spits at one cell", "the nearest hot tile spits at the first creature on a line", "any hot tile in reach spits at one random cell"),
            Self::ShortBlink => ("short-blink", "Blink is short", "blink lands anywhere in the location", "blink lands within 5 cells"),
            Self::UnpairedStairs => ("unpaired-stairs", "Unpaired stairs work", "stairs with no partner cannot be taken", "they lead to a random free cell"),
            Self::SchoolTraining => ("school-training", "Casting trains the school", "a school's level never rises", "each spell that works trains its school"),
            Self::RouteAsksHook => ("route-asks-hook", "Routes ask isEnemy", "a route prices creatures by the standard enemy test", "it asks the Lua isEnemy hook"),
            Self::EffectsTakeTarget => ("effects-take-target", "MakeEffect takes its target", "all but a bolt or a touch lands on the caster", "MakeEffect acts on the target that it is given"),
            Self::DoorsEndExploring => ("doors-end-exploring", "Doors end ExplorationDone", "ExplorationDone looks past doors and creatures", "it counts shut doors and creatures as walls"),
            Self::DeclaredQuests => ("declared-quests", "Quests must be declared", "QuestModify makes a quest that nothing declared", "QuestModify ignores such a quest"),
        };
        SwitchText { key, title, off, on }
    }

    /// Whether the doctor should try it on a guard that is stuck under these rules.
    pub(crate) fn may_free_a_guard(self, rules: Rules) -> bool {
        match self {
            Self::BraveHumans
            | Self::IdleHealing
            | Self::ScriptCalls
            | Self::CheapestRoute
            | Self::NoRouteFails
            | Self::OpenDoors
            | Self::RouseWholeGroup
            | Self::SeeThroughFences
            | Self::SchoolPower
            | Self::WearOnce
            | Self::PickUpFallsThrough => true,
            // Each of these can only hold a guard up, so it is tried only if it is on.
            Self::Explore | Self::StaysOn | Self::KeptRoute => rules.has(self),
            _ => false,
        }
    }

    pub(crate) fn from_key(key: &str) -> Option<Self> {
        Self::iter().find(|switch| is_named(switch.text().key, key))
    }

    const fn bit(self) -> u64 {
        1 << self as u64
    }
}

/// The rules in force: one of [`Rules::SETS`], or a mixture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules(u64);

impl Default for Rules {
    fn default() -> Self {
        Self::V85
    }
}

/// A named choice of rule switches.
#[derive(Clone, Copy, Debug)]
pub struct RuleSet {
    pub name: &'static str,
    pub rules: Rules,
    pub description: &'static str,
}

impl Rules {
    pub(crate) const ALL_OFF: Self = Self(0);
    pub const V85: Self = Self::of(&[Switch::EmptySlotsDead, Switch::TrapsDieOnLoad]);
    pub(crate) const WIKI: Self = Self::of(&[
        Switch::BraveHumans,
        Switch::IdleHealing,
        Switch::ScriptCalls,
        Switch::CheapestRoute,
        Switch::NoRouteFails,
        Switch::OpenDoors,
        Switch::RouseWholeGroup,
        Switch::SeeThroughFences,
        Switch::SchoolPower,
        Switch::WearOnce,
    ]);

    /// The rules that `v137` has gained since saves were first written under it.
    const V137_CORRECTIONS: Self = Self::of(&[
        Switch::TimersNeedTrue,
        Switch::KeptRoute,
        Switch::ShotsUseToHit,
        Switch::UnwieldyDamage,
        Switch::DodgeAlways,
        Switch::HarmPierces,
        Switch::FailedCastGoesOn,
        Switch::ExploreLimit,
        Switch::SpitAtCell,
        Switch::ShortBlink,
        Switch::UnpairedStairs,
        Switch::SchoolTraining,
        Switch::RouteAsksHook,
        Switch::EffectsTakeTarget,
        Switch::DoorsEndExploring,
        Switch::DeclaredQuests,
    ]);

    pub(crate) const V137: Self = Self(
        Self::WIKI.0
            | Self::V137_CORRECTIONS.0
            | Self::of(&[
                Switch::SingleMelee,
                Switch::BrandsReplace,
                Switch::Backstab,
                Switch::DrainLife,
                Switch::Dodge,
                Switch::Shadowcast,
                Switch::CoverBlocksSight,
                Switch::SeeAnyInvisible,
                Switch::Explore,
                Switch::StaysOn,
                Switch::SpellReach,
                Switch::HealAlliesInFight,
                Switch::HotGround,
                Switch::FailedCallSkips,
            ])
            .0,
    );

    pub const SETS: [RuleSet; 3] = [
        RuleSet {
            name: "v85",
            rules: Self::V85,
            description: "the game that writes version 85 saves",
        },
        RuleSet {
            name: "wiki",
            rules: Self::WIKI,
            description: "the later game that the wiki describes",
        },
        RuleSet {
            name: "v137",
            rules: Self::V137,
            description: "today's game, read from its source and not run",
        },
    ];

    const fn of(on: &[Switch]) -> Self {
        match on {
            [] => Self::ALL_OFF,
            [first, rest @ ..] => Self(first.bit() | Self::of(rest).0),
        }
    }

    pub fn has(self, switch: Switch) -> bool {
        self.0 & switch.bit() != 0
    }

    pub fn with(self, switch: Switch, on: bool) -> Self {
        Self(if on { self.0 | switch.bit() } else { self.0 & !switch.bit() })
    }

    /// What to tell the user, if any rule that only today's game has is in force.
    pub(crate) fn caution(self) -> Option<&'static str> {
        (self.0 & Self::V137.0 & !Self::WIKI.0 != 0).then_some(
            "The v137 rules were read from the source of today's game, which was not run. What \
             `stays_on` does to a step, and what heat passes through, are inferred.",
        )
    }

    /// The named set that is nearest, and the switches that differ from it. The corrections to
    /// `v137` do not count, so that a save from before them is still named after that set.
    pub fn nearest_set(self) -> (&'static str, Vec<Switch>) {
        let distance =
            |set: &RuleSet| ((self.0 ^ set.rules.0) & !Self::V137_CORRECTIONS.0).count_ones();
        let RuleSet { name, rules: set, .. } =
            Self::SETS.into_iter().min_by_key(distance).unwrap_or(Self::SETS[0]);
        (name, Switch::iter().filter(|&s| self.has(s) != set.has(s)).collect())
    }
}

/// The name of a set, followed by the switches that differ from it: `v85,open-doors`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, differences) = self.nearest_set();
        f.write_str(name)?;
        differences.iter().try_for_each(|switch| write!(f, ",{}", switch.text().key))
    }
}

impl FromStr for Rules {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut parts = text.split(',');
        let name = parts.next().unwrap_or_default();
        let set = Self::SETS.iter().find(|set| is_named(set.name, name)).map(|set| set.rules);
        let set = set.ok_or("Avanor's rule sets are `v85`, `wiki` and `v137`")?;
        parts.try_fold(set, |rules, key| match Switch::from_key(key) {
            Some(switch) => Ok(rules.with(switch, !set.has(switch))),
            None => Err(format!(
                "`{}` is not one of {}",
                key.trim(),
                Switch::iter().map(|switch| switch.text().key).collect::<Vec<_>>().join(", ")
            )),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_read_back_what_they_print() {
        for text in [
            "v85",
            "wiki",
            "v137",
            "v137,explore",
            "v85,open-doors",
            "wiki,wear-once,pick-up-falls-through",
        ] {
            assert_eq!(text.parse::<Rules>().unwrap().to_string(), text);
        }
        assert!("v86".parse::<Rules>().is_err() && "v85,doors".parse::<Rules>().is_err());
    }

    #[test]
    fn rules_from_before_the_corrections_are_named_after_v137() {
        let earlier = Rules(Rules::V137.0 & !Rules::V137_CORRECTIONS.0);
        let (name, differences) = earlier.nearest_set();
        assert_eq!((name, Rules::of(&differences)), ("v137", Rules::V137_CORRECTIONS));
        assert_eq!(earlier.to_string().parse(), Ok(earlier));
    }

    #[test]
    fn any_of_today_s_rules_brings_a_caution() {
        let sets = [Rules::V85, Rules::WIKI, Rules::V137, Rules::V85.with(Switch::Dodge, true)];
        assert_eq!(sets.map(|rules| rules.caution().is_some()), [false, false, true, true]);
    }

    #[test]
    fn the_wiki_has_only_its_pages_and_today_s_game_has_those_too() {
        let on = |rules: Rules| Switch::iter().filter(move |&switch| rules.has(switch));
        assert!(on(Rules::WIKI).eq(Switch::iter().take(10)));
        assert!(on(Rules::WIKI).all(|switch| Rules::V137.has(switch)));
        assert!(on(Rules::V85).all(|switch| !Rules::V137.has(switch)));
    }
}
