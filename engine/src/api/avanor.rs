//! Avanor in the library's types.

use watchpost_avanor::{
    self as avanor, AvanorSimulation,
    sim::{self, formulas},
};
use watchpost_core::{
    experiment::{SetupError, unknown_name},
    simulation::ActorId,
};

use super::{
    Creature, Edit, Figure, Position, Post,
    presenter::{Presenter, flag_names, flags_with, given, nobody},
};

impl Presenter for AvanorSimulation {
    fn creatures(&self) -> Vec<Creature> {
        self.world().living().map(|creature| describe(self.world(), creature)).collect()
    }

    fn figures(&self, creature: ActorId) -> Option<Vec<Figure>> {
        let creature = self.world().find(creature)?;
        let stats = sim::Stat::ALL.map(|stat| given(stat.name(), creature.stat(stat)));
        let current = [("HP", creature.hp), ("PP", creature.pp), ("level", creature.level.into())];
        let derived =
            formulas::sheet(creature, self.world().rules).into_iter().map(|(name, figure)| {
                Figure { name, value: figure.value, working: Some(figure.working) }
            });
        let current = current.map(|(name, value)| given(name, value));
        Some(stats.into_iter().chain(current).chain(derived).collect())
    }

    fn own_edit(&self, edit: &Edit) -> Result<avanor::Edit, SetupError> {
        let world = self.world();
        Ok(avanor::Edit::World(match edit {
            Edit::SetFlag(id, name) | Edit::ClearFlag(id, name) => {
                let bits = flags_with(self, *id, name, matches!(edit, Edit::SetFlag(..)))?;
                sim::Edit::Flags(*id, sim::AiFlags::from_bits_retain(bits))
            }
            Edit::Hp(id, hp) => sim::Edit::Hp(*id, *hp),
            Edit::Move(id, to) => {
                let location = world.find(*id).ok_or_else(|| nobody(*id))?.place.location;
                sim::Edit::Move(*id, location.at(sim::Cell::new(to.x, to.y)))
            }
            Edit::Stat(id, name, points) => {
                let unknown = || unknown_name("stat", name, sim::Stat::ALL.map(sim::Stat::name));
                sim::Edit::Stat(*id, sim::Stat::named(name).ok_or_else(unknown)?, *points)
            }
            Edit::Post(id, Post { location, x, y, width, height }) => {
                let known = world.maps().map(|(_, known)| known.id.as_str());
                let location = world
                    .find_location(location)
                    .ok_or_else(|| unknown_name("location", location, known))?;
                sim::Edit::Post(
                    *id,
                    sim::Post { location, rect: sim::Rect::sized(*x, *y, *width, *height) },
                )
            }
            Edit::Lua(code) => return Ok(avanor::Edit::Console(code.as_str().into())),
        }))
    }
}

fn describe(world: &sim::World, creature: &sim::Creature) -> Creature {
    let sim::Creature { nature, mind, place, .. } = creature;
    let sim::Post { location, rect } = mind.post;
    Creature {
        id: creature.id.guid,
        name: nature.name.to_string(),
        template: nature.template.to_string(),
        hp: creature.hp,
        max_hp: creature.max_hp(),
        flags: flag_names::<AvanorSimulation>(mind.flags.bits()),
        location: world[place.location].id.to_string(),
        position: Position { x: place.cell.x, y: place.cell.y, z: 0 },
        post: mind.post.is_set().then(|| Post {
            location: world[location].id.to_string(),
            x: rect.left,
            y: rect.top,
            width: rect.width(),
            height: rect.height(),
        }),
    }
}
