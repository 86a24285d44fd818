//! What a player can get to and what can be fired, worked out together until nothing more changes.
//!
//! The player is taken to fly, to crouch, and to shoot wherever there is air. Nothing that has opened
//! shuts again, and a class that is not known goes off by itself. So what is not reached here cannot
//! be reached in the game.

pub(super) mod cells;
mod firing;

use std::collections::BTreeSet;

use watchpost_core::{
    name::Name,
    progress::{Cancelled, Progress},
    simulation::ActorId,
};

use self::{
    cells::{Cells, Flood},
    firing::{MANY, is_gate},
};
use super::campaign::Campaign;
use crate::sim::{
    Level, Scene,
    scene::touch_field,
    space::{Bounds, BoundsTree, MovingBox, Vec3},
};

/// A crouching player, less half a unit all round.
const CROUCHING: Bounds = Bounds::column(15.5, -23.5, 3.5);

/// A level's open space, which is the same at every skill but for its gates.
pub(super) struct Spaces {
    /// The doors, walls and breakables that stay in the way until something fires them.
    gates: Vec<ActorId>,
    for_player: Cells,
    for_shots: Cells,
}

impl Spaces {
    pub(super) fn of(level: &Level) -> Self {
        let gates: Vec<_> =
            level.numbered().filter(|(_, entity)| is_gate(entity)).map(|(id, _)| id).collect();
        Self {
            for_player: Cells::new(level, &gates, CROUCHING, 16.0),
            for_shots: Cells::new(level, &gates, Bounds::POINT, 48.0),
            gates,
        }
    }
}

/// What can happen to one entity. A count is the most that there can be.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Prospect {
    /// How often something fires it.
    pub uses: u32,
    /// How often it fires its own targets. For a monster, that is when it dies.
    pub firings: u32,
    pub is_touched: bool,
    pub is_hit: bool,
    /// The first entity whose `killtarget` removes it.
    pub remover: Option<ActorId>,
}

pub(super) struct Reach<'a> {
    pub scene: &'a Scene,
    campaign: Option<&'a Campaign>,
    prospects: Vec<Prospect>,
    /// The gates that nothing has opened.
    pub shut: BTreeSet<ActorId>,
    /// The classes of the keys that the player can have.
    keys: BTreeSet<Name>,
    /// The entities to look at again.
    changed: Vec<ActorId>,
    /// The monsters that have appeared.
    appeared: BTreeSet<ActorId>,
    /// What waits only to be shot.
    marks: BTreeSet<ActorId>,
    /// The places where the player has newly arrived.
    arrivals: Vec<Vec3>,
    player: Flood,
    shots: Flood,
}

/// Where a monster is, and each place that it walks or is teleported to.
pub(super) fn haunts(scene: &Scene, id: ActorId) -> Vec<Bounds> {
    let Some(spawn) = scene.spawn(id) else { return Vec::new() };
    let points = spawn.combat_target.iter().flat_map(|name| scene.named(name)).copied();
    let legs = points.clone().chain([id]).flat_map(|from| scene.route(from));
    let markers = points.chain(legs.map(|(_, to)| to)).filter(|to| scene.is_marker(*to));
    [id].into_iter().chain(markers).map(|at| spawn.class.hull.at(scene.origin(at))).collect()
}

/// Where each entity is touched or hit.
fn fields(scene: &Scene) -> BoundsTree<(ActorId, Bounds)> {
    let mut fields = Vec::new();
    for (id, entity) in scene.entities() {
        let own = touch_field(&scene.level, entity).or_else(|| scene.level.drawn_bounds(entity));
        let all =
            own.map(|bounds| bounds.grown(Vec3::splat(3.0))).into_iter().chain(haunts(scene, id));
        fields.extend(all.map(|bounds| (bounds, (id, bounds))));
    }
    BoundsTree::new(fields)
}

/// Every place where a game can begin. A level for deathmatch has only starts of its own kind.
pub(super) fn starts(scene: &Scene) -> Vec<Vec3> {
    let of_class = |class| {
        let starts = scene.entities().filter(|(_, entity)| entity.classname() == class);
        starts.map(|(id, _)| scene.origin(id)).collect::<Vec<_>>()
    };
    let mut kinds = ["info_player_start", "info_player_deathmatch"].into_iter().map(of_class);
    kinds.find(|starts| !starts.is_empty()).unwrap_or_default()
}

impl<'a> Reach<'a> {
    /// Without `spaces`, the player is taken to be able to touch everything.
    pub(super) fn of(
        scene: &'a Scene,
        spaces: Option<&mut Spaces>,
        campaign: Option<&'a Campaign>,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let mut reach = Self {
            scene,
            campaign,
            prospects: vec![Prospect::default(); scene.level.entities.len()],
            shut: BTreeSet::new(),
            keys: super::campaign::keys_brought(scene, campaign),
            changed: scene.entities().map(|(id, _)| id).collect(),
            appeared: BTreeSet::new(),
            marks: BTreeSet::new(),
            arrivals: starts(scene),
            player: Flood::default(),
            shots: Flood::default(),
        };
        let has_start = scene.has_geometry() && !reach.arrivals.is_empty();
        let is_flooded = match spaces.filter(|_| has_start) {
            Some(spaces) => reach.flood(spaces, progress)?,
            None => false,
        };
        if !is_flooded {
            scene.entities().for_each(|(id, _)| reach.touch(id, true));
            reach.follow_changes();
        }
        Ok(reach)
    }

    /// Returns false if the player arrives in a wall, so that nothing can be said of where it gets to.
    fn flood(&mut self, spaces: &mut Spaces, progress: &Progress) -> Result<bool, Cancelled> {
        let (scene, fields) = (self.scene, fields(self.scene));
        self.shut.extend(spaces.gates.iter().filter(|id| scene.includes(scene.entity(**id))));
        loop {
            progress.advance(0)?;
            self.follow_changes();
            for arrival in std::mem::take(&mut self.arrivals) {
                self.shots.start_at(&mut spaces.for_shots, arrival);
                if !self.player.start_at(&mut spaces.for_player, arrival) {
                    return Ok(false);
                }
            }
            let (space, is_player) = match self.player.advance(&mut spaces.for_player, &self.shut) {
                Some(Bounds { min, max }) => {
                    // A player who flies touches nothing standing that it cannot touch crouching.
                    (Bounds { min: min + CROUCHING.min, max: max + CROUCHING.max }, true)
                }
                None if self.marks.is_empty() => return Ok(true),
                None => match self.shots.advance(&mut spaces.for_shots, &self.shut) {
                    Some(air) => (air, false),
                    None if self.spring_traps() => continue,
                    None => return Ok(true),
                },
            };
            fields.near(&MovingBox::by(space, Vec3::ZERO, Vec3::ZERO), |&(id, field)| {
                if field.touches(space) {
                    self.touch(id, is_player);
                }
            });
        }
    }

    /// The player touches an entity, or else only a shot does.
    fn touch(&mut self, id: ActorId, is_player: bool) {
        let prospect = &mut self.prospects[id.0 as usize];
        if !prospect.is_hit || is_player && !prospect.is_touched {
            (prospect.is_hit, prospect.is_touched) = (true, is_player);
            self.changed.push(id);
        }
    }

    /// Takes each monster that stands near to something deadly for killed. Returns whether any does.
    fn spring_traps(&mut self) -> bool {
        let scene = self.scene;
        let traps: Vec<_> = scene.entities().filter_map(|(id, _)| self.danger_zone(id)).collect();
        let is_exposed = |id: &ActorId| {
            haunts(scene, *id).into_iter().any(|place| {
                traps.iter().any(|zone| zone.touches(place)) || scene.is_near_liquid(place)
            })
        };
        let victims: Vec<_> = self.marks.iter().copied().filter(is_exposed).collect();
        for &id in &victims {
            self.touch(id, false);
        }
        !self.changed.is_empty()
    }

    pub(super) fn of_entity(&self, id: ActorId) -> Prospect {
        self.prospects[id.0 as usize]
    }

    pub(super) fn has_appeared(&self, id: ActorId) -> bool {
        self.appeared.contains(&id)
    }

    pub(super) fn has_key(&self, lock: ActorId) -> bool {
        self.scene.entity(lock).text("item").is_some_and(|key| self.keys.contains(key))
    }

    /// The gate that shuts a place in, if one does. One that the player comes to is named first.
    pub(super) fn gate_before(&self, place: Vec3, spaces: &mut Spaces) -> Option<ActorId> {
        let mut flood = Flood::default();
        flood.start_at(&mut spaces.for_shots, place);
        while flood.advance(&mut spaces.for_shots, &self.shut).is_some() {}
        flood.gates().min_by_key(|gate| !self.of_entity(*gate).is_hit)
    }

    fn add_uses(&mut self, id: ActorId, more: u32) {
        /// Relays in a ring would count up for ever.
        const MOST_COUNTED: u32 = 255;
        let uses = &mut self.prospects[id.0 as usize].uses;
        if *uses != MANY {
            *uses =
                Some(uses.saturating_add(more)).filter(|sum| *sum <= MOST_COUNTED).unwrap_or(MANY);
            self.changed.push(id);
        }
    }
}
