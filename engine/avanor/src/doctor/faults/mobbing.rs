//! Peaceful creatures who set on a harmless neighbour, because it lacks `PEACEFUL`.

use watchpost_core::{
    findings::{Cause, Finding, Severity},
    say,
};

use super::{Watched, grouped};
use crate::{
    Edit,
    sim::{AiFlags, Hostility},
};

const CAUSE: Cause = Cause::new("mobbed", "Peaceful creatures set on a neighbour");

pub(super) fn find(watched: &Watched) -> Vec<Finding<Edit>> {
    let world = watched.end.world();
    grouped(watched.watch.quarrels.in_order().into_iter().filter_map(|quarrel| {
        let (attacker, nature) = (&quarrel.attacker_nature, &quarrel.target_nature);
        let is_a_neighbour = quarrel.is_between_neighbours
            && attacker.class == nature.class
            && !nature.group.is_empty()
            && !world.content.guardian_enemies().intersects(nature.class.bit);
        let victim = watched.watch.tracked.get(&quarrel.target.id).filter(|_| {
            quarrel.hostility == Hostility::Stranger && quarrel.was_harmless && is_a_neighbour
        })?;
        let place = nature
            .spawn
            .as_ref()
            .map(|spawn| spawn.place)
            .or(world.get(victim.id).map(|alive| alive.place))?;
        let message = say![
            quarrel.attacker.clone(),
            " sets on ",
            victim.who(),
            ", who lacks PEACEFUL and is of another group. The attacker's ",
            quarrel.flag(AiFlags::PEACEFUL),
            " makes an enemy of any such stranger."
        ];
        let finding =
            victim.finding((Severity::Warning, CAUSE), (world, place), &nature.template, message);
        let advice = say![
            "add PEACEFUL to the :AI() of ",
            &nature.template,
            ", or put it in the group \"",
            &attacker.group,
            "\""
        ];
        Some(watched.advised(
            finding,
            advice,
            Some(quarrel.turn),
            watched.lines.of_template(&nature.template),
        ))
    }))
}
