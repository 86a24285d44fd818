//! What a flag bears on, around its creature.

use crate::sim::{AiFlags, Creature, FeatureKind, Place, Post, ScriptStep, Slope, World};

/// It is the same whether or not the creature has the flag, so it also shows what setting it would touch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FlagScope {
    Area(Post),
    /// Some places, with words for what they are, such as `items in sight`.
    Places(&'static str, Vec<Place>),
    /// Nothing but the creature.
    Itself,
}

impl FlagScope {
    pub fn of(world: &World, creature: &Creature, flag: AiFlags) -> Self {
        let here = creature.place.location;
        let seen = |is_wanted: &dyn Fn(Place) -> bool| {
            let view = world.view(creature);
            view.seen_cells().map(|cell| here.at(cell)).filter(|&place| is_wanted(place)).collect()
        };
        let stairs = |place| match world.feature(place)?.kind {
            FeatureKind::Stairs { slope, to } => Some((slope, to)),
            _ => None,
        };
        let is_enemy = |place| {
            let other = world.creature_at(place).filter(|other| other.id != creature.id)?;
            world.notices(creature, other).then(|| world.hostility(creature, other).is_enemy())
        };
        let mut with_flag = creature.clone();
        with_flag.mind.flags |= flag;
        match flag {
            AiFlags::GUARD_AREA => with_flag.guarded_area().map_or(Self::Itself, Self::Area),
            AiFlags::PROTECT_AREA => with_flag.protected_area().map_or(Self::Itself, Self::Area),
            AiFlags::ALLOW_PICK_UP => {
                Self::Places("items in sight", seen(&|place| !world.pile(place).is_empty()))
            }
            AiFlags::ALLOW_MOVE_WAY_UP => Self::Places(
                "stairs up in sight",
                seen(&|place| stairs(place).is_some_and(|(slope, _)| slope == Slope::Up)),
            ),
            AiFlags::ALLOW_MOVE_WAY_DOWN => Self::Places(
                "stairs down in sight",
                seen(&|place| stairs(place).is_some_and(|(slope, _)| slope != Slope::Up)),
            ),
            AiFlags::ALLOW_MOVE_OUT => Self::Places(
                "stairs in sight that are closed to wanderers",
                seen(&|place| {
                    stairs(place).is_some_and(|(_, to)| !world[to.location].open_to_wanderers)
                }),
            ),
            AiFlags::FIND_WAY => {
                let places = world[here].bounds().cells().map(|cell| here.at(cell));
                Self::Places(
                    "stairs here",
                    places.filter(|&place| stairs(place).is_some()).collect(),
                )
            }
            AiFlags::PEACEFUL | AiFlags::COWARD => {
                Self::Places("enemies in sight", seen(&|place| is_enemy(place) == Some(true)))
            }
            AiFlags::ALLOW_PACK => {
                Self::Places("non-enemies in sight", seen(&|place| is_enemy(place) == Some(false)))
            }
            AiFlags::RANDOM_MOVE => {
                let beside = creature.place.cell.neighbours().map(|cell| here.at(cell));
                Self::Places(
                    "free cells beside it",
                    beside.filter(|&place| world.is_free(place)).collect(),
                )
            }
            AiFlags::EXECUTE_SCRIPT => {
                let steps = creature.mind.errand.iter().flat_map(|errand| errand.steps.iter());
                let goals = steps.filter_map(|step| match step {
                    ScriptStep::MovePoint(place) => Some(*place),
                    _ => None,
                });
                Self::Places("stops on its errand", goals.collect())
            }
            _ => Self::Itself,
        }
    }
}
