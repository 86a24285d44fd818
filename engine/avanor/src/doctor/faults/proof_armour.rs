//! A creature's PV is more than any blow of those that fight it.

use std::collections::BTreeMap;

use watchpost_core::{
    explanation::Who,
    findings::{Cause, Finding, Severity},
    say,
    simulation::{ActorId, Turn},
};

use super::{Watched, grouped, tracked::Tracked};
use crate::{
    Edit,
    sim::{ActionResult, BodyPart, Creature, ItemKind, Place, Skill, Switch, World, formulas},
};

const CAUSE: Cause = Cause::new("cannot-be-hurt", "Those that fight a creature cannot hurt it");
const CRITICAL_FACTOR: i64 = 3;
/// Where the dice leave room for harm, a shorter fight says too little.
const MANY_ATTACKS: u32 = 15;

/// The attacks on each creature.
#[derive(Default)]
pub(super) struct Blows(BTreeMap<ActorId, Target>);

struct Target {
    who: Who,
    since: Turn,
    place: Place,
    own_pv: i64,
    /// The PV of the weakest piece that a blow can land on.
    armour: i64,
    attacks: u32,
    /// The hardest blow that anyone could strike, short of a critical hit.
    /// `None` once it has met a brand, a missile or a spell, whose harm is not bounded here.
    hardest: Option<i64>,
    /// The first attacker that a script placed.
    placed_attacker: Option<ActorId>,
    was_hurt: bool,
}

impl Blows {
    pub(super) fn see(
        &mut self,
        world: &World,
        attacker: &Creature,
        victim: &Creature,
        outcome: ActionResult,
    ) {
        if !matches!(outcome, ActionResult::Melee(_) | ActionResult::Shot | ActionResult::Cast) {
            return;
        }
        let target = self.0.entry(victim.id.guid).or_insert_with(|| Target {
            who: victim.who(),
            since: world.turn(),
            place: victim.place,
            own_pv: victim.nature.pv.into(),
            armour: weakest_armour(victim),
            attacks: 0,
            hardest: Some(i64::MIN),
            placed_attacker: None,
            was_hurt: false,
        });
        target.attacks += 1;
        target.was_hurt |= victim.hp < victim.max_hp();
        if Tracked::is_wanted(attacker) {
            target.placed_attacker.get_or_insert(attacker.id.guid);
        }
        let blow =
            hardest_blow(world, attacker).filter(|_| matches!(outcome, ActionResult::Melee(_)));
        target.hardest = target.hardest.zip(blow).map(|(known, blow)| known.max(blow));
    }
}

fn weakest_armour(victim: &Creature) -> i64 {
    let gear = &victim.gear;
    let exposed = [BodyPart::Body, BodyPart::Head, BodyPart::Gloves, BodyPart::Boots];
    let slots = exposed.into_iter().flat_map(|part| gear.slots_for(part));
    slots.map(|slot| gear.in_slot(slot).map_or(0, |piece| piece.pv.into())).min().unwrap_or(0)
}

/// Gives the most that a blow can do before PV and any critical hit. It is `None` if brands or a
/// backstab may add to it.
fn hardest_blow(world: &World, attacker: &Creature) -> Option<i64> {
    let training = &attacker.training;
    let weapons = attacker.gear.worn_on(BodyPart::Hand).filter(|item| item.is(ItemKind::WEAPON));
    let mut attacks: Vec<_> = weapons
        .map(|weapon| {
            (
                weapon.dice.max() + formulas::unwieldy_damage::<i64>(attacker, weapon, world.rules),
                weapon.skill,
                weapon.brands.is_empty() && training.level(Skill::Backstabbing) == 0,
            )
        })
        .collect();
    if attacks.is_empty() {
        let nature = &attacker.nature;
        attacks.push((
            nature.dice.max(),
            Some(training.combat_skills.unarmed),
            nature.melee_brands.is_empty(),
        ));
    }
    let roll = attacks.into_iter().try_fold(i64::MIN, |best, (most, skill, is_plain)| {
        is_plain.then(|| best.max(most + skill.map_or(0, |skill| training.bonus(skill).damage)))
    })?;
    let factor = if world.rules.has(Switch::SingleMelee) { 1 } else { 2 };
    Some((roll + formulas::damage::<i64>(attacker)).saturating_mul(factor))
}

pub(super) fn find(watched: &Watched) -> Vec<Finding<Edit>> {
    let Watched { watch, end, .. } = watched;
    grouped(watch.blows.0.values().filter_map(|target| {
        let attacker = watch.tracked.get(&target.placed_attacker?)?;
        let pv = target.own_pv;
        let is_many = target.attacks >= MANY_ATTACKS;
        let (severity, proof) = match target.hardest {
            // One that could hurt nobody says nothing of its victim.
            Some(..=0) => return None,
            Some(blow) if blow.saturating_mul(CRITICAL_FACTOR) <= pv => (
                Severity::Warning,
                say![
                    "its own PV is ",
                    pv,
                    ", and their hardest blow is ",
                    blow,
                    ", or ",
                    blow * CRITICAL_FACTOR,
                    " as a critical hit"
                ],
            ),
            Some(blow) if blow <= pv + target.armour && is_many => {
                let armour = (target.armour > 0)
                    .then(|| say![", with at least ", target.armour, " of armour,"]);
                (
                    Severity::Note,
                    say![
                        "its own PV is ",
                        pv,
                        armour,
                        " and their hardest blow is ",
                        blow,
                        ", so only a critical hit gets through"
                    ],
                )
            }
            None if is_many && !target.was_hurt => (
                Severity::Note,
                say![target.attacks, " attacks left it at full HP; its own PV is ", pv],
            ),
            _ => return None,
        };
        let victim = watch.tracked.get(&target.who.id);
        let template = victim.and_then(|victim| end.world().bestiary.get(&victim.nature.template));
        let line = template.and_then(|template| template.pv.origin.clone());
        let message = say![
            target.who.clone(),
            " is proof against ",
            attacker.who(),
            " and all else that fought it: ",
            proof,
            ".",
            line.map(|line| say![" Its PV is set at ", line, "."])
        ];
        let subject = victim.map_or(&target.who.name, |victim| &victim.nature.template);
        let finding = victim.unwrap_or(attacker).finding(
            (severity, CAUSE),
            (end.world(), target.place),
            subject,
            message,
        );
        Some(Finding { since: Some(target.since), ..finding })
    }))
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use super::super::test_support::*;

    /// The brute's blow is always 6: its 5, and 1 for its Strength.
    fn duel(pv: i32) -> String {
        format!(
            "Monster.new('fiend', 'tramp'):View('fiend', '&', 7, 0, 1, 'demon'):Combat(0, 0):Main(0, {pv}, 9000, 0):Register()
             Hall('A', 5) Guardian('fiend', 'pit', 1, 1) SetEnemy(Guardian('brute', 'town', 1, 1, 3, 2), 'demon')"
        )
    }

    #[test]
    fn the_finding_follows_the_hardest_blow() {
        let proof = only(&duel(18), Severity::Warning, "cannot-be-hurt");
        assert_snapshot!(
            proof.message,
            @"fiend #1 is proof against brute #2 and all else that fought it: its own PV is 18, and their hardest blow is 6, or 18 as a critical hit. Its PV is set at world/case.lua:1."
        );
        for pv in [17, 6] {
            assert_snapshot!(only(&duel(pv), Severity::Note, "cannot-be-hurt").message);
        }
        assert_quiet(&duel(5));
        let mailed = duel(5).replace(
            ":Register()",
            ":Body('body', 0):Stats('St 0d0+90'):Equip(ItemKind.BODY, 'chain_mail', 100):Register()",
        ).replace("Combat(0, 0)", "Combat(0, -99)");
        assert_snapshot!(
            only(&mailed, Severity::Note, "cannot-be-hurt").message,
            @"fiend #1 is proof against brute #3 and all else that fought it: its own PV is 5, with at least 9 of armour, and their hardest blow is 6, so only a critical hit gets through. Its PV is set at world/case.lua:1."
        );
    }

    #[test]
    fn the_bound_is_that_of_the_rules() {
        let is_ever_hurt = |pv| {
            let mut run = build(&duel(pv));
            // After this, practice makes the blow harder.
            (1..=300).any(|turn| {
                run.run_to(Turn(turn), &mut Log::default());
                run.world()
                    .living()
                    .any(|creature| creature.nature.pv == pv && creature.hp < creature.max_hp())
            })
        };
        assert!(is_ever_hurt(17) && !is_ever_hurt(18));
    }
}
