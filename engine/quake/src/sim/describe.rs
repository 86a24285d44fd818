//! The state of a level, in words.

use std::collections::BTreeMap;

use watchpost_core::{explanation::Phrase, name::Origin, say, simulation::ActorId};

use super::{
    brush_entity::Motion,
    class::{Activity, Locomotion},
    flags::AiFlags,
    monster::{Cause, Enemy, Harm, Life, Monster, Obstacle, Transition},
    rules::{Rulings, seconds},
    space::{Blocker, BrushSource},
    world::World,
};

/// The triggers and targets that do what they do in the game.
const SIMULATED_TRIGGERS: [&str; 16] = [
    "trigger_key",
    "trigger_teleport",
    "target_spawner",
    "target_changelevel",
    "target_explosion",
    "target_goal",
    "target_secret",
    "trigger_once",
    "trigger_multiple",
    "trigger_relay",
    "trigger_always",
    "trigger_counter",
    "trigger_hurt",
    "trigger_push",
    "trigger_monsterjump",
    "target_laser",
];

/// Topics, and how Watchpost differs from the game in each.
pub const NOT_SIMULATED: [(&str, &str); 7] = [
    ("Senses", "Light levels are ignored, and a noise carries through any wall."),
    (
        "Weapons",
        "Unless a class says otherwise, every ranged attack is the wiki page's bolt and every blow does the same damage. Only soldiers have their real attack and pain frames.",
    ),
    (
        "Abilities",
        "Healing, leaps, dodging, fidgeting, armour, power screens, a tank's turning BRUTAL and the own attack checks of the medic, mutant, jorg and boss2 are not simulated. Barrels neither move nor explode, and a turret does not turn.",
    ),
    (
        "Movers",
        "Lifts and trains move at an even speed. Secret doors and func_rotating stay where they start. A button fires its targets without moving, and a func_object starts where it would land.",
    ),
    (
        "Triggers",
        "A target_spawner makes one monster at most, and a target_explosion does no damage. trigger_gravity, trigger_elevator and func_killbox do nothing, and nor do sounds and lights.",
    ),
    (
        "Players",
        "A player walks in straight lines, climbs steps, rides, falls, presses buttons, teleports, and picks up keys and items that fire something. It does not jump, swim, drown or crouch, and is not pushed by triggers.",
    ),
    (
        "Page rules",
        "The page rules follow the wiki where it simplifies the game, so a patrol that they hold up may find its way in the game. Under them, only soldiers walk and run by their real frames.",
    ),
];
/// The topics that are worth saying of every level. Of the rest, a level's notes name what it has.
const ALWAYS_NOTED: usize = 2;

fn tally<'a>(names: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut counts = BTreeMap::<_, usize>::new();
    for name in names {
        *counts.entry(name).or_default() += 1;
    }
    let parts: Vec<_> = counts.iter().map(|(name, count)| format!("{count} {name}")).collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

impl World {
    /// What is guessed, and what is not simulated.
    pub fn notes(&self) -> Vec<String> {
        let scene = &self.scene;
        let classname = |id| scene.entity(id).classname();
        let unknown = scene
            .spawns
            .iter()
            .filter(|spawn| spawn.is_stand_in)
            .map(|spawn| spawn.class.name.as_str());
        let movers = scene
            .brush_entities
            .iter()
            .filter(|it| it.motion == Motion::NotSimulated)
            .map(|it| classname(it.id));
        let inert = scene.entities().map(|(_, entity)| entity.classname()).filter(|name| {
            let acts = name.starts_with("trigger_") || name.starts_with("target_");
            acts && !SIMULATED_TRIGGERS.contains(name)
        });
        let particular = [
            (!scene.has_geometry()).then(|| "There are no brushes: the floor is open, nothing collides, and only links are checked. Keep the .bsp or .map of the same name beside the entity file.".to_owned()),
            tally(unknown).map(|list| format!("Unknown classes, which the game would drop, run as monster_soldier: {list}. Describe them in a monsters.lua.")),
            tally(movers).map(|list| format!("Not simulated, and left where they start: {list}.")),
            tally(inert).map(|list| format!("Not simulated, and without effect: {list}.")),
        ];
        let standing = NOT_SIMULATED[..ALWAYS_NOTED].iter().map(|(_, text)| (*text).to_owned());
        [self.rulings().summary()]
            .into_iter()
            .chain(standing)
            .chain(scene.level.notes.iter().cloned())
            .chain(particular.into_iter().flatten())
            .collect()
    }

    /// A marker by its `targetname`; anything else by its class.
    pub fn title(&self, id: ActorId) -> Phrase {
        let name = self.scene.entity(id).text("targetname").filter(|_| self.slot(id).is_none());
        say![self.name(id), name.map(|name| format!(" \"{name}\""))]
    }

    pub fn describe_blocker(&self, blocker: Blocker) -> Phrase {
        let (index, owner) = match blocker {
            Blocker::Body(id) => return say![self.name(id)],
            Blocker::Brush { index, owner } => (index as usize, owner),
        };
        let Some((geometry, brush)) =
            self.scene.level.geometry.as_ref().and_then(|it| Some((it, it.brushes.get(index)?)))
        else {
            return say!["a brush"];
        };
        let (group, line) = match brush.source {
            BrushSource::Map { entity, line, .. } => {
                (entity, Some(Origin { file: geometry.file.clone(), line }))
            }
            BrushSource::Bsp { .. } => (0, None),
        };
        let whose = match (owner.0, group) {
            (0, 0) => None,
            (0, group) => Some(say![" of entity ", group]),
            _ => Some(say![" of ", self.title(owner)]),
        };
        say![
            format!("{} {}", brush.contents.noun(), brush.source),
            whose,
            line.map(|line| say![" (", line, ")"])
        ]
    }

    pub fn describe_obstacle(&self, obstacle: Obstacle) -> Phrase {
        match obstacle {
            Obstacle::Solid(blocker) => say![self.describe_blocker(blocker), " is in the way"],
            Obstacle::Embedded(blocker) => say!["it is inside ", self.describe_blocker(blocker)],
            Obstacle::Ledge => say!["a ledge drops further than it can step down"],
            Obstacle::BadFooting => {
                say!["it would overhang a ledge, with no footing under one corner"]
            }
            Obstacle::Liquid => say!["it will not step into liquid"],
            Obstacle::Dry => say!["it will not leave the water"],
            Obstacle::MidAir => say!["it is in mid-air, or on too steep a slope"],
        }
    }

    /// Names it in two or three words, for a label.
    pub fn name_obstacle(&self, obstacle: Obstacle) -> String {
        let name = |blocker| match blocker {
            Blocker::Brush { index, owner: ActorId(0) } => {
                let brush = self.scene.level.brushes().get(index as usize);
                brush.map_or("brush".to_owned(), |brush| {
                    format!("{} {}", brush.contents.noun(), brush.source)
                })
            }
            Blocker::Brush { owner: id, .. } | Blocker::Body(id) => self.name(id).to_string(),
        };
        match obstacle {
            Obstacle::Solid(blocker) => name(blocker),
            Obstacle::Embedded(blocker) => format!("inside {}", name(blocker)),
            Obstacle::Ledge => "ledge".to_owned(),
            Obstacle::BadFooting => "no footing".to_owned(),
            Obstacle::Liquid => "liquid".to_owned(),
            Obstacle::Dry => "no water".to_owned(),
            Obstacle::MidAir => "in mid-air".to_owned(),
        }
    }

    pub(crate) fn describe_harm(&self, harm: Harm) -> Phrase {
        match harm {
            Harm::Drowning => say!["drowning"],
            Harm::Stranding => say!["being out of water"],
            Harm::Slime => say!["slime"],
            Harm::Lava => say!["lava"],
            Harm::Entity(id) => self.title(id),
        }
    }

    pub(crate) fn describe_enemy(&self, enemy: Enemy) -> Phrase {
        match enemy {
            Enemy::Actor(id) => say![self.name(id)],
            Enemy::Noise(noise) => say!["a noise at ", noise.at],
        }
    }

    pub fn describe_cause(&self, transition: &Transition) -> Phrase {
        let by = matches!(transition.cause, Cause::Hurt | Cause::Killed | Cause::Gibbed);
        let other = transition.other.map(|id| say![if by { " by " } else { " " }, self.name(id)]);
        say![transition.cause.name(), other]
    }

    /// What a monster is doing, and why if it is standing still.
    pub fn status(&self, monster: &Monster) -> Phrase {
        let marker = monster.move_target.map(|marker| self.title(marker));
        let enemy = monster.enemy.map(|enemy| self.describe_enemy(enemy));
        let fixed = self
            .monster(monster.id)
            .is_some_and(|(_, spawn)| spawn.class.locomotion == Locomotion::Fixed);
        let walks_on =
            self.rulings() != Rulings::Page && monster.animation.activity == Activity::Walk;
        let pause = monster.timers.pause.filter(|until| *until >= self.state.now);
        match (monster.life, monster.animation.activity, enemy) {
            (Life::Unspawned, ..) => say!["not spawned: it waits to be triggered"],
            (Life::Gibbed, ..) => say!["gibbed"],
            (life, ..) if life != Life::Alive => say![life.name()],
            (_, Activity::Pain, _) => say!["in pain"],
            (_, Activity::Attack | Activity::Melee, Some(enemy)) => say!["attacking ", enemy],
            (_, _, Some(enemy)) if monster.is_rooted() || fixed => {
                say!["holding ground against ", enemy]
            }
            _ if monster.flags.contains(AiFlags::COMBAT_POINT) => say!["running to ", marker],
            (_, _, Some(enemy)) if monster.flags.contains(AiFlags::LOST_SIGHT) => {
                say!["searching for ", enemy]
            }
            (_, _, Some(enemy)) => say!["chasing ", enemy],
            _ if (monster.is_rooted() || fixed) && !walks_on => say!["holding ground"],
            _ => match (pause, marker) {
                (Some(until), _) => {
                    say!["waiting at a corner for another ", seconds(until.since(self.state.now))]
                }
                (None, Some(marker)) => say!["patrolling to ", marker],
                (None, None) if walks_on => {
                    say!["walking on past its last corner, which has a wait and no target"]
                }
                (None, None) if self.scene.route(monster.id).is_empty() => {
                    say!["standing: it has no patrol"]
                }
                (None, None) => say!["standing at the end of its path"],
            },
        }
    }
}
