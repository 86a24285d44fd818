//! Why a coward will or will not flee.

use watchpost_core::{
    explanation::{Log, Phrase},
    say,
    simulation::ActorId,
    table::Table,
};

use crate::{
    AvanorSimulation,
    sim::{AiFlags, Creature, formulas::FleeTest},
};

/// One of the two conditions, either of which makes a coward run.
#[derive(Clone, Debug, PartialEq)]
pub struct Threshold {
    pub name: &'static str,
    pub is_met: bool,
    /// How near it is, from 0 to 1.
    pub nearness: f32,
    pub text: Phrase,
}

/// Whether a coward would flee now, and how near it is to each threshold.
#[derive(Clone, Debug, PartialEq)]
pub struct FleeOutlook {
    pub verdict: Phrase,
    /// The thresholds for being outmatched and for being hurt. Without an enemy there is only the second.
    pub thresholds: Vec<Threshold>,
}

/// The enemy that it would see if it acted now, or else the one that it remembers.
pub fn present_enemy(run: &AvanorSimulation, id: ActorId) -> Option<ActorId> {
    let (world, action) = (run.world(), run.preview(id, &mut Log::default())?);
    let mind = &world.find(id)?.mind;
    let seen = action.noticed.enemy.map(|(enemy, _)| enemy);
    let known =
        seen.into_iter().chain(mind.last_enemy).chain(mind.personal_enemies.iter().rev().copied());
    known.filter_map(|enemy| world.get(enemy)).map(|enemy| enemy.id.guid).next()
}

impl FleeOutlook {
    pub const RULE: &str = "A COWARD flees when it is outmatched or hurt, and has a free cell to run to. The wiki says \
        that hurt is under a quarter of its HP; the game's test comes to a fifth or less.";

    pub fn table(&self) -> Table {
        let tests = self
            .thresholds
            .iter()
            .map(|it| (it.name, if it.is_met { "yes" } else { "no" }, &it.text));
        let rows = tests.chain([("verdict", "", &self.verdict)]);
        Table::new(
            ["test", "met", "why"],
            rows.map(|(name, met, why)| [name.into(), met.into(), why.to_string().into()]),
        )
    }

    pub fn of(creature: &Creature, enemy: Option<&Creature>) -> Self {
        if !creature.mind.has(AiFlags::COWARD) {
            return Self {
                verdict: say!["It never flees: it lacks COWARD."],
                thresholds: Vec::new(),
            };
        }
        let flee_test = FleeTest::of(creature, enemy.unwrap_or(creature));
        let share = |part: i64, whole: i64| (part as f32 / whole.max(1) as f32).clamp(0.0, 1.0);
        let to_lose = (!flee_test.is_hurt()).then(|| {
            say![" It can lose ", flee_test.hp - flee_test.hurt_at - 1, " more and stand."]
        });
        let hurt = Threshold {
            name: "hurt",
            is_met: flee_test.is_hurt(),
            nearness: share(
                creature.max_hp() - flee_test.hp,
                creature.max_hp() - flee_test.hurt_at,
            ),
            text: if flee_test.hurt_at < 1 {
                say![
                    "A fifth of its ",
                    creature.max_hp(),
                    " max HP is under 1, so it dies before it counts as hurt."
                ]
            } else {
                say![
                    "It has ",
                    flee_test.hp,
                    " HP, and runs at ",
                    flee_test.hurt_at,
                    " or fewer: a fifth of ",
                    creature.max_hp(),
                    ".",
                    to_lose
                ]
            },
        };
        let needed = flee_test.confidence.saturating_add(1).saturating_mul(10);
        let Some(enemy) = enemy else {
            let verdict =
                say!["It has no enemy now. One with ", needed, " exp or more would outmatch it."];
            return Self { verdict, thresholds: vec![hurt] };
        };
        let outmatched = Threshold {
            name: "outmatched",
            is_met: flee_test.is_outmatched(),
            nearness: share(enemy.exp(), needed),
            text: say![
                "A tenth of the enemy's ",
                enemy.exp(),
                " exp is ",
                flee_test.threat,
                ", which must exceed ",
                flee_test.confidence,
                ": its own ",
                creature.exp(),
                " exp times itself and its pack. ",
                "That takes an enemy with ",
                needed,
                " exp."
            ],
        };
        let verdict = if hurt.is_met || outmatched.is_met {
            say!["It flees from ", enemy.who(), ", if there is a free cell to run to."]
        } else {
            say!["It will not flee from ", enemy.who(), ": it is neither outmatched nor hurt."]
        };
        Self { verdict, thresholds: vec![outmatched, hurt] }
    }
}
