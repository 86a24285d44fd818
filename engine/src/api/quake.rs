//! Quake 2 in the library's types.

use watchpost_core::{
    experiment::SetupError,
    simulation::{ActorId, Simulation as _},
};
use watchpost_quake::sim::{
    self as quake,
    space::{Vec3, whole},
};

use super::{
    Creature, Edit, Figure, Position,
    presenter::{Presenter, flag_names, flags_with, given},
};

impl Presenter for quake::World {
    fn creatures(&self) -> Vec<Creature> {
        let mut creatures = Vec::new();
        self.for_each_actor(&mut |id, vitals| {
            let name = self.name(id).name.to_string();
            let [x, y, z] = self.body(id).map_or([0; 3], |body| body.origin.to_array().map(whole));
            creatures.push(Creature {
                id,
                template: name.clone(),
                name,
                hp: vitals.hp,
                max_hp: vitals.max_hp,
                flags: flag_names::<Self>(vitals.flags),
                location: self.scene().level.file.to_string(),
                position: Position { x, y, z },
                post: None,
            });
        });
        creatures
    }

    fn figures(&self, creature: ActorId) -> Option<Vec<Figure>> {
        let vitals = self.vitals(creature)?;
        Some(vec![given("HP", vitals.hp), given("max HP", vitals.max_hp)])
    }

    fn own_edit(&self, edit: &Edit) -> Result<quake::Edit, SetupError> {
        Ok(match *edit {
            Edit::SetFlag(monster, ref name) | Edit::ClearFlag(monster, ref name) => {
                let bits = flags_with(self, monster, name, matches!(edit, Edit::SetFlag(..)))?;
                quake::Edit::Flags { monster, flags: quake::AiFlags::from_bits_retain(bits) }
            }
            Edit::Hp(actor, health) => quake::Edit::Health { actor, health },
            Edit::Move(actor, Position { x, y, z }) => {
                quake::Edit::Place { actor, at: Vec3::new(x.into(), y.into(), z.into()) }
            }
            Edit::Stat(..) | Edit::Post(..) | Edit::Lua(_) => {
                return Err("a Quake 2 level has no stats, posts or Lua to change".into());
            }
        })
    }
}
