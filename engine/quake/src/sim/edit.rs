//! What a user can do to a running level.

use watchpost_core::{
    explanation::Phrase,
    say,
    simulation::{ActorId, Refusal},
};

use super::{
    flags::AiFlags,
    monster::{Cause, Life, Noise},
    play::Casting,
    space::{Vec3, Yaw},
    state::Player,
    tick::{Slot, Tick},
};

pub(super) const MOST_HEALTH: i32 = 1_000_000;

/// A change that the user makes to a run.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    AddPlayer {
        at: Vec3,
    },
    RemovePlayer {
        player: ActorId,
    },
    /// Puts a player or a monster somewhere at once.
    Place {
        actor: ActorId,
        at: Vec3,
    },
    /// Sets a player walking in a straight line.
    Walk {
        player: ActorId,
        to: Vec3,
    },
    Notarget {
        player: ActorId,
        on: bool,
    },
    Disguise {
        player: ActorId,
        on: bool,
    },
    /// A player's own noise, or with no player an impact.
    Noise {
        at: Vec3,
        by: Option<ActorId>,
    },
    Damage {
        target: ActorId,
        amount: i32,
        by: Option<ActorId>,
    },
    Health {
        actor: ActorId,
        health: i32,
    },
    Flags {
        monster: ActorId,
        flags: AiFlags,
    },
    /// Fires an entity, as a trigger that targets it would.
    Fire {
        entity: ActorId,
        by: Option<ActorId>,
    },
    VisibilityCache {
        on: bool,
    },
    /// Gives the player a scenario's steps.
    Play(Casting),
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal(otherwise())) }
}

fn on_or_off(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}

impl Tick<'_> {
    fn player_mut(&mut self, id: ActorId) -> Result<&mut Player, Refusal> {
        let player = self.state().players.iter_mut().find(|player| player.id == id);
        player.ok_or_else(|| Refusal(format!("there is no player {id}")))
    }

    fn living(&self, id: ActorId) -> Result<Slot, Refusal> {
        let slot = self.world.slot(id).filter(|slot| self[*slot].life == Life::Alive);
        slot.ok_or_else(|| Refusal(format!("there is no living monster {id}")))
    }

    /// The checks that several edits share.
    fn vet(&self, edit: &Edit) -> Result<(), Refusal> {
        if let Edit::AddPlayer { at }
        | Edit::Place { at, .. }
        | Edit::Walk { to: at, .. }
        | Edit::Noise { at, .. } = edit
        {
            require(at.is_in_world(), || "that point is outside any map".to_owned())?;
        }
        if let Edit::Noise { by: Some(id), .. }
        | Edit::Damage { by: Some(id), .. }
        | Edit::Fire { by: Some(id), .. } = edit
        {
            require(self.world.body(*id).is_some(), || {
                format!("there is no player or monster {id}")
            })?;
        }
        if let Edit::Damage { amount, .. } | Edit::Health { health: amount, .. } = edit {
            require((1..=MOST_HEALTH).contains(amount), || {
                format!("{amount} is not from 1 to {MOST_HEALTH}")
            })?;
        }
        Ok(())
    }

    pub(in crate::sim) fn edit(&mut self, edit: &Edit) -> Result<Phrase, Refusal> {
        self.vet(edit)?;
        Ok(match *edit {
            Edit::AddPlayer { at } => {
                require(self.world.state.players.len() < Player::MOST, || {
                    format!("a level holds at most {} players", Player::MOST)
                })?;
                let id = self.add_player(at, Yaw::default());
                say![self.world.name(id), " placed at ", at]
            }
            Edit::RemovePlayer { player } => {
                self.player_mut(player)?;
                let state = self.state();
                state.players.retain(|other| other.id != player);
                state.sight_client.take_if(|client| *client == player);
                say![self.world.name(player), " removed"]
            }
            Edit::Place { actor, at } => {
                if let Ok(player) = self.player_mut(actor) {
                    (player.origin, player.walking_to, player.fall_speed) = (at, None, 0);
                } else {
                    self.relocate(self.living(actor)?, at);
                }
                say![self.world.name(actor), " moved to ", at]
            }
            Edit::Walk { player, to } => {
                self.player_mut(player)?.walking_to = Some(to);
                say![self.world.name(player), " walks to ", to.spot()]
            }
            Edit::Notarget { player, on } => {
                self.player_mut(player)?.notarget = on;
                if !on {
                    self.state().sight_client.get_or_insert(player);
                }
                say!["notarget ", on_or_off(on), " for ", self.world.name(player)]
            }
            Edit::Disguise { player, on } => {
                self.player_mut(player)?.disguised = on;
                say!["disguise ", on_or_off(on), " for ", self.world.name(player)]
            }
            Edit::Noise { at, by } => {
                let noise = Noise { at, made: self.now(), by };
                self.state().noises.retain(|other| other.by != by);
                self.state().noises.push(noise);
                say!["a noise at ", at, by.map(|id| say![", made by ", self.world.name(id)])]
            }
            Edit::Damage { target, amount, by } => {
                require(self.world.body(target).is_some(), || {
                    format!("there is nothing to hurt at {target}")
                })?;
                let doubled =
                    self.is_surprised(target, by).then_some(", doubled as it had no enemy");
                self.damage(target, by, amount);
                say![
                    amount,
                    " damage to ",
                    self.world.name(target),
                    by.map(|id| say![" from ", self.world.name(id)]),
                    doubled
                ]
            }
            Edit::Health { actor, health } => {
                if let Ok(player) = self.player_mut(actor) {
                    player.health = health;
                } else {
                    let me = self.living(actor)?;
                    self[me].health = health;
                }
                say!["health of ", self.world.name(actor), " set to ", health]
            }
            Edit::Flags { monster, flags } => {
                let me = self.living(monster)?;
                self[me].flags = flags;
                self.settle(me, Cause::Edited, None);
                say![
                    "flags of ",
                    self.world.name(monster),
                    format!(" set to {:#06X}", flags.bits())
                ]
            }
            Edit::Fire { entity, by } => {
                let present =
                    self.scene.level.entity(entity).is_some_and(|it| self.scene.includes(it));
                require(present, || format!("there is no entity {entity} at this skill"))?;
                self.set_off(entity, by);
                say![self.world.title(entity), " fired"]
            }
            Edit::Play(ref casting) => self.cast(casting)?,
            Edit::VisibilityCache { on } => {
                self.state().rules.visibility_cache = on;
                say!["visibility cache ", on_or_off(on)]
            }
        })
    }
}
