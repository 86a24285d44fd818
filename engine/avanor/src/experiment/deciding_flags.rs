//! Which of a creature's flags decided one of its actions.

use crate::sim::{
    Action, ActionResult, AiFlags, Creature, FeatureKind, Hostility, Leash, Rung, Slope, World,
    formulas::FleeTest,
};

/// `world` is as the action left it.
pub(super) fn deciding_flags(world: &World, action: &Action) -> AiFlags {
    let creature = &world[action.creature];
    let mut flags = match action.rung {
        Some(Rung::Wander) => AiFlags::RANDOM_MOVE,
        Some(Rung::Wear) => AiFlags::ALLOW_WEAR_ITEM,
        Some(Rung::Script) => AiFlags::EXECUTE_SCRIPT,
        Some(Rung::PickUp) => AiFlags::ALLOW_PICK_UP,
        Some(Rung::Explore) => AiFlags::EXPLORER_MOVE,
        Some(Rung::Pack) => AiFlags::ALLOW_PACK,
        Some(Rung::Stairs) => for_stairs(world, action),
        Some(Rung::Attack) => in_a_fight(world, creature, action),
        Some(Rung::Heal | Rung::Hunt | Rung::Follow | Rung::Pursue) | None => AiFlags::empty(),
    };
    let has_passed_stairs =
        action.noticed.stairs.is_some() && action.rung.is_none_or(|rung| rung > Rung::Stairs);
    if action.leash == Leash::Fired || has_passed_stairs {
        flags |= AiFlags::GUARD_AREA;
    }
    if action.heading.is_some_and(|heading| {
        let goal = heading.goal.location;
        heading.failure.is_none() && goal != action.from.location && world[goal].exists()
    }) {
        flags |= AiFlags::FIND_WAY;
    }
    flags
}

fn for_stairs(world: &World, action: &Action) -> AiFlags {
    let seen = action.noticed.stairs.filter(|_| action.outcome != ActionResult::TookStairs);
    let stairs = seen.map_or(action.from, |cell| action.from.location.at(cell));
    let Some(&FeatureKind::Stairs { slope, to }) = world.feature(stairs).map(|found| &found.kind)
    else {
        return AiFlags::empty();
    };
    let mut flags =
        if slope == Slope::Up { AiFlags::ALLOW_MOVE_WAY_UP } else { AiFlags::ALLOW_MOVE_WAY_DOWN };
    flags.set(AiFlags::ALLOW_MOVE_OUT, !world[to.location].open_to_wanderers);
    flags
}

fn in_a_fight(world: &World, creature: &Creature, action: &Action) -> AiFlags {
    let Some((enemy, _)) = action.noticed.enemy else { return AiFlags::empty() };
    let enemy = &world[enemy];
    let mut flags = match world.hostility(creature, enemy) {
        Hostility::Intruder => AiFlags::PROTECT_AREA,
        Hostility::Stranger => AiFlags::PEACEFUL,
        _ => AiFlags::empty(),
    };
    if action.fled {
        flags |= AiFlags::COWARD;
    } else if creature.mind.flags.contains(AiFlags::COWARD | AiFlags::ALLOW_PACK) {
        // It stood its ground only because its friends count.
        let test = FleeTest::of(creature, enemy);
        flags.set(AiFlags::ALLOW_PACK, !test.is_outmatched() && test.threat > creature.exp());
    }
    flags
}
