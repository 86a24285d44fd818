//! Changing a world, as `watchpost edit` and the window do.

use watchpost_avanor::{self as avanor, sim};
use watchpost_core::{
    experiment::{SetupError, unknown_name},
    explanation::Log,
    simulation::{ActorId, Simulation},
};
use watchpost_quake::sim::{self as quake, space::Vec3};

use super::{Error, Game, Position, Post, World};

/// A change for [`World::edit`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// Gives a creature the flag of this name, such as `GUARD_AREA`.
    SetFlag(ActorId, String),
    /// Takes the flag of this name from it.
    ClearFlag(ActorId, String),
    /// Sets its present hit points.
    Hp(ActorId, i32),
    /// Moves it within its location.
    Move(ActorId, Position),
    /// Avanor only: sets a base stat, named as `To` or as `Toughness`.
    Stat(ActorId, String, i32),
    /// Avanor only: gives it a post. Its flags do not change.
    Post(ActorId, Post),
    /// Avanor only: runs Lua, as the window's console does.
    Lua(String),
}

impl World {
    /// Makes a change, and says in a sentence what changed.
    ///
    /// # Errors
    ///
    /// If a name is unknown, or the change cannot be made. The world is then as it was.
    pub fn edit(&mut self, edit: &Edit) -> Result<String, Error> {
        match &mut self.game {
            Game::Avanor(run) => make(for_avanor(run, edit), &mut **run),
            Game::Quake(level) => make(for_quake(level, edit), &mut **level),
        }
    }
}

fn make<S: Simulation>(edit: Result<S::Edit, SetupError>, sim: &mut S) -> Result<String, Error> {
    let said = sim.apply(&edit.map_err(Error::new)?, &mut Log::default());
    said.map(|phrase| phrase.to_string()).map_err(Error::new)
}

fn nobody(id: ActorId) -> String {
    format!("there is no living creature {id}")
}

/// A creature's flags, with the one of this name set or cleared.
fn flags_with<S: Simulation>(
    sim: &S,
    id: ActorId,
    name: &str,
    is_set: bool,
) -> Result<u32, SetupError> {
    let flags = sim.vitals(id).ok_or_else(|| nobody(id))?.flags;
    let known = || (0..).zip(S::FLAGS).filter(|(_, name)| !name.is_empty());
    let (bit, _) = known()
        .find(|(_, known)| known.eq_ignore_ascii_case(name))
        .ok_or_else(|| unknown_name("flag", name, known().map(|(_, name)| name)))?;
    Ok(if is_set { flags | 1 << bit } else { flags & !(1 << bit) })
}

fn for_avanor(run: &avanor::AvanorSimulation, edit: &Edit) -> Result<avanor::Edit, SetupError> {
    let world = run.world();
    Ok(avanor::Edit::World(match edit {
        Edit::SetFlag(id, name) | Edit::ClearFlag(id, name) => {
            let bits = flags_with(run, *id, name, matches!(edit, Edit::SetFlag(..)))?;
            sim::Edit::Flags(*id, sim::AiFlags::from_bits_retain(bits))
        }
        Edit::Hp(id, hp) => sim::Edit::Hp(*id, *hp),
        Edit::Move(id, to) => {
            let location = world.find(*id).ok_or_else(|| nobody(*id))?.place.location;
            sim::Edit::Move(*id, location.at(sim::Cell::new(to.x, to.y)))
        }
        Edit::Stat(id, name, points) => {
            let in_full =
                sim::Stat::ALL.into_iter().find(|stat| stat.name().eq_ignore_ascii_case(name));
            let stat = in_full.or_else(|| sim::Stat::from_keyword(name));
            let unknown = || unknown_name("stat", name, sim::Stat::ALL.map(sim::Stat::name));
            sim::Edit::Stat(*id, stat.ok_or_else(unknown)?, *points)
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

fn for_quake(level: &quake::World, edit: &Edit) -> Result<quake::Edit, SetupError> {
    Ok(match *edit {
        Edit::SetFlag(monster, ref name) | Edit::ClearFlag(monster, ref name) => {
            let bits = flags_with(level, monster, name, matches!(edit, Edit::SetFlag(..)))?;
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
