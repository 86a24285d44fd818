//! Guards who stand by while one of their own kind is killed at their post.

use watchpost_core::{
    findings::{Cause, Finding, Severity},
    say,
    simulation::ActorId,
};

use super::{Watched, grouped, tracked::steps_from};
use crate::{
    Edit,
    doctor::observation::has_duty,
    sim::{AiFlags, Creature, World},
};

const CAUSE: Cause = Cause::new("stands-by", "Guards stand by while a neighbour is killed");

/// The guards whose post holds the target, and who are on neither side.
pub(super) fn at(world: &World, attacker: &Creature, target: &Creature) -> Vec<ActorId> {
    let is_a_monster = world.content.guardian_enemies().intersects(target.nature.class.bit);
    if is_a_monster || !has_duty(target) {
        return Vec::new();
    }
    let is_posted_here = |guard: &&Creature| {
        let mind = &guard.mind;
        mind.has(AiFlags::GUARD_AREA)
            && !mind.has(AiFlags::PEACEFUL)
            && steps_from(mind.post, target.place).is_some_and(|steps| steps <= 1)
    };
    let is_neutral = |guard: &&Creature| {
        guard.nature.class == target.nature.class
            && [attacker, target].iter().all(|other| {
                other.nature.group != guard.nature.group
                    && !world.hostility(guard, other).is_enemy()
            })
    };
    world.living().filter(is_posted_here).filter(is_neutral).map(|guard| guard.id.guid).collect()
}

pub(super) fn find(watched: &Watched) -> Vec<Finding<Edit>> {
    let (world, quarrels) = (watched.end.world(), &watched.watch.quarrels);
    grouped(watched.deaths().filter_map(|death| {
        let killer = death.killer.as_ref()?;
        let attack = quarrels.first_between(death.who.id, killer.id).filter(|first| {
            first.target == death.who && first.was_harmless && !first.involves_hero
        })?;
        if attack.bystanders.iter().any(|&guard| quarrels.of(guard, attack.attacker.id).is_some()) {
            return None;
        }
        let guard = watched.watch.tracked.get(attack.bystanders.first()?)?;
        let (own, victims) = (&guard.nature.group, &attack.target_nature.group);
        let message = say![
            guard.who(),
            " stands by at its post while ",
            killer.clone(),
            " kills ",
            death.who.clone(),
            ". It does not hate the class ",
            attack.attacker_nature.class.to_string(),
            ", and an attack on the group \"",
            victims,
            "\" does not rouse its own, \"",
            own,
            "\"."
        ];
        let finding = guard.finding(
            (Severity::Warning, CAUSE),
            (world, death.place),
            &format!("{own} for {victims}"),
            message,
        );
        Some(watched.advised(
            finding,
            say!["put both in one group, or name the attacker with SetItEnemyFor()"],
            Some(death.turn),
            None,
        ))
    }))
}
