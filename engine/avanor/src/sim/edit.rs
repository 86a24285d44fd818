//! The changes that a user can make to a paused world.

use watchpost_core::{
    explanation::{Part, Phrase},
    say,
    simulation::{ActorId, Refusal},
};

use super::{
    AiFlags, Classes, Creature, CreatureId, FeatureKind, FlagCause, ItemId, Place, Post, Rules,
    Sim, Stat, Tactic, TileId,
};

/// A change that the user makes to a world, without its scripts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Replaces all of a creature's flags.
    Flags(ActorId, AiFlags),
    EnemyClasses(ActorId, Classes),
    /// Sets a base stat, in whole points.
    Stat(ActorId, Stat, i32),
    Hp(ActorId, i32),
    Pp(ActorId, i32),
    Tactic(ActorId, Tactic),
    Post(ActorId, Post),
    Move(ActorId, Place),
    /// Opens it, or with `false` shuts it.
    Door(Place, bool),
    Tile(Place, TileId),
    RemoveItem(Place, ItemId),
    Rules(Rules),
}

impl Edit {
    /// The most that fits the game's field, which holds hundredths.
    pub const LARGEST_STAT: i32 = i32::MAX / 100;
}

fn ensure(holds: bool, problem: impl FnOnce() -> String) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal(problem())) }
}

impl Sim<'_> {
    /// Makes an edit and says what changed. A refused edit changes nothing.
    pub fn apply(&mut self, edit: &Edit) -> Result<Phrase, Refusal> {
        match *edit {
            Edit::Flags(actor, flags) => self.edit_flags(actor, flags),
            Edit::EnemyClasses(actor, classes) => {
                let content = std::sync::Arc::clone(&self.world.content);
                self.set(actor, "enemy classes", content.describe_classes(classes), |it| {
                    content.describe_classes(std::mem::replace(&mut it.mind.enemy_classes, classes))
                })
            }
            Edit::Stat(actor, stat, points) => {
                ensure((0..=Edit::LARGEST_STAT).contains(&points), || {
                    format!("a stat must be from 0 to {}", Edit::LARGEST_STAT)
                })?;
                self.set(actor, stat.name(), points, |it| {
                    let before = it.stats.get(stat);
                    it.stats.set(stat, points.into());
                    before
                })
            }
            Edit::Hp(actor, hp) => {
                ensure(hp > 0, || "HP must be at least 1: the game divides by it".to_owned())?;
                let most = self.world[self.living(actor)?].max_hp();
                let done =
                    self.set(actor, "HP", hp, |it| std::mem::replace(&mut it.hp, hp.into()))?;
                Ok(say![
                    done,
                    (i64::from(hp) > most).then(|| say![", which is over its maximum of ", most])
                ])
            }
            Edit::Pp(actor, pp) => {
                ensure(pp >= 0, || "PP cannot be negative".to_owned())?;
                self.set(actor, "PP", pp, |it| std::mem::replace(&mut it.pp, pp.into()))
            }
            Edit::Tactic(actor, tactic) => self.set(actor, "tactic", tactic.keyword(), |it| {
                std::mem::replace(&mut it.tactic, tactic).keyword()
            }),
            Edit::Post(actor, post) => self.edit_post(actor, post),
            Edit::Move(actor, to) => {
                let id = self.living(actor)?;
                ensure(self.world.has_place(to) && self.world.is_free(to), || {
                    format!("{} is not a free cell", to.cell)
                })?;
                let from = self.world[id].place;
                self.world.relocate(id, to);
                Ok(say![self.world[id].who(), " is moved from ", from, " to ", to])
            }
            Edit::Door(place, open) => {
                self.on_map(place)?;
                let is_door = self
                    .world
                    .feature(place)
                    .is_some_and(|it| matches!(it.kind, FeatureKind::Door { .. }));
                ensure(is_door, || format!("there is no door at {}", place.cell))?;
                ensure(open || self.world.creature_at(place).is_none(), || {
                    "a creature stands in the doorway".to_owned()
                })?;
                self.world.set_door(place, open);
                Ok(say!["The door at ", place, if open { " is opened" } else { " is shut" }])
            }
            Edit::Tile(place, id) => {
                self.on_map(place)?;
                let tile = self
                    .world
                    .tiles
                    .get(usize::from(id.0))
                    .ok_or_else(|| Refusal("there is no such tile".to_owned()))?;
                ensure(tile.is_walkable() || self.world.creature_at(place).is_none(), || {
                    "a creature stands there".to_owned()
                })?;
                let told = say![
                    place,
                    " changes from ",
                    self.world.tile(place).map(super::Tile::name),
                    " to ",
                    tile.name()
                ];
                self.world.set_tile(place, id);
                Ok(told)
            }
            Edit::RemoveItem(place, id) => match self.world.take_item(place, id) {
                Some(item) => Ok(say!["The ", item.to_string(), " at ", place, " is removed"]),
                None => Err(Refusal(format!("that item is not at {}", place.cell))),
            },
            Edit::Rules(rules) => {
                self.world.set_rules(rules);
                Ok(say!["The rules are now ", rules.to_string()])
            }
        }
    }

    fn edit_flags(&mut self, actor: ActorId, flags: AiFlags) -> Result<Phrase, Refusal> {
        let id = self.living(actor)?;
        let before = self.world[id].mind.flags;
        self.set_flags(id, flags, FlagCause::Edit, None);
        let changes = [("gains ", flags - before), ("loses ", before - flags)];
        let changes = changes
            .iter()
            .filter(|it| !it.1.is_empty())
            .map(|(verb, it)| say![*verb, it.to_string()]);
        let unchanged = (before == flags).then_some("keeps its flags");
        Ok(say![self.world[id].who(), " ", Phrase::joined(changes, " and "), unchanged])
    }

    fn edit_post(&mut self, actor: ActorId, post: Post) -> Result<Phrase, Refusal> {
        let location = self.world.locations.get(post.location.index()).filter(|it| it.exists());
        let name = location
            .ok_or_else(|| Refusal("a post needs a location that exists".to_owned()))?
            .id
            .clone();
        ensure(post.rect.right.max(post.rect.bottom) < i32::MAX, || {
            "that post is too far off the map".to_owned()
        })?;
        ensure(post.rect.width() > 0 && post.rect.height() > 0, || {
            "a post must be at least 1×1".to_owned()
        })?;
        self.set(actor, "post", say![post.rect.to_string(), " in ", &name], |it| {
            it.mind.post_origin = None;
            let before = std::mem::replace(&mut it.mind.post, post);
            if before.is_set() { before.rect.to_string() } else { "none".to_owned() }
        })
    }

    fn living(&self, actor: ActorId) -> Result<CreatureId, Refusal> {
        self.world
            .find(actor)
            .map(|it| it.id)
            .ok_or_else(|| Refusal(format!("there is no living creature {actor}")))
    }

    fn on_map(&self, place: Place) -> Result<(), Refusal> {
        ensure(self.world.has_place(place), || format!("{} is off the map", place.cell))
    }

    /// Changes one value of a creature. `change` returns the old one.
    fn set<Old: Part>(
        &mut self,
        actor: ActorId,
        what: &str,
        new: impl Part,
        change: impl FnOnce(&mut Creature) -> Old,
    ) -> Result<Phrase, Refusal> {
        let id = self.living(actor)?;
        let old = change(&mut self.world[id]);
        Ok(say![self.world[id].who(), ": ", what, " from ", old, " to ", new])
    }
}
