//! Creatures and templates that a patch changes, though it is not for them.

use watchpost_core::{explanation::Phrase, name::Name, say};

use super::{Aim, Comparison, named, region::Region};
use crate::{
    doctor::patching::rewrite::Built,
    sim::{AiFlags, Classes, Content, Creature, Rect, TileId, World},
};

/// What the scripts decide about a creature. Its cell and its figures are left to the dice.
#[derive(PartialEq, Eq)]
struct Traits<'a> {
    template: &'a Name,
    group: &'a Name,
    start: (&'a Name, Option<Rect>),
    post: (&'a Name, Rect),
    flags: AiFlags,
    enemies: Classes,
    handler: (Option<&'a Name>, bool),
    stays_on: &'a [TileId],
}

impl<'a> Traits<'a> {
    fn of(world: &'a World, creature: &'a Creature) -> Self {
        let (nature, mind) = (&creature.nature, &creature.mind);
        Self {
            template: &nature.template,
            group: &nature.group,
            start: (
                &world[creature.place.location].id,
                nature.spawn.as_ref().map(|made| made.rect),
            ),
            post: (&world[mind.post.location].id, mind.post.rect),
            flags: mind.flags,
            enemies: mind.enemy_classes,
            handler: (nature.handler.as_ref(), nature.handles_moves),
            stays_on: &nature.stays_on,
        }
    }

    /// How `new` differs, in words that follow the creature's name.
    fn changes(&self, new: &Self, content: &Content) -> Vec<Phrase> {
        let mut changes = Vec::from_iter(flag_change(self.flags, new.flags));
        if self.template != new.template {
            changes.push(say!["is made from ", new.template]);
        }
        if self.start != new.start {
            let rect = new.start.1.map(|rect| say![rect.to_string(), " in "]);
            changes.push(say!["starts in ", rect, new.start.0]);
        }
        if self.post != new.post {
            changes.push(say!["is posted to ", new.post.1.to_string(), " in ", new.post.0]);
        }
        for (verb, classes) in
            [("turns on ", new.enemies - self.enemies), ("spares ", self.enemies - new.enemies)]
        {
            if !classes.is_empty() {
                changes.push(say![verb, content.describe_classes(classes)]);
            }
        }
        if (self.group, self.handler, self.stays_on) != (new.group, new.handler, new.stays_on) {
            changes.push(say!["has another group, handler or stays_on"]);
        }
        changes
    }
}

fn flag_change(old: AiFlags, new: AiFlags) -> Option<Phrase> {
    let changes = [("gains ", new - old), ("loses ", old - new)].into_iter();
    let changes = changes.filter(|(_, flags)| !flags.is_empty());
    let words = changes.map(|(verb, flags)| say![verb, flags.to_string()]);
    (old != new).then(|| Phrase::joined(words, " and "))
}

/// The creatures of two worlds, matched with each other.
pub(super) struct Cast<'a> {
    /// Each creature is here as it is before and after the patch.
    pub pairs: Vec<(&'a Creature, &'a Creature)>,
    gone: Vec<&'a Creature>,
    added: Vec<&'a Creature>,
}

impl<'a> Cast<'a> {
    pub(super) fn of(before: Built<'a>, after: Built<'a>) -> Self {
        let (old_world, new_world) = (before.run.world(), after.run.world());
        let is_unchanged = |old: &Creature, new: &Creature| {
            Traits::of(old_world, old) == Traits::of(new_world, new)
        };
        let has_line = |old: &Creature, new: &Creature| before.line_of(old) == after.line_of(new);
        let has_template =
            |old: &Creature, new: &Creature| old.nature.template == new.nature.template;
        let mut cast = Self {
            pairs: Vec::new(),
            gone: old_world.living().collect(),
            added: new_world.living().collect(),
        };
        cast.pair(is_unchanged);
        cast.pair(|old, new| has_line(old, new) && has_template(old, new));
        cast.pair(has_line);
        cast.pair(has_template);
        cast
    }

    /// Matches those that are still without a partner, in the order that they were made.
    fn pair(&mut self, is_match: impl Fn(&Creature, &Creature) -> bool) {
        self.gone.retain(|&old| {
            let partner = self.added.iter().position(|new| is_match(old, new));
            self.pairs.extend(partner.map(|index| (old, self.added.remove(index))));
            partner.is_none()
        });
    }
}

impl Comparison<'_> {
    fn name(&self, creature: &Creature) -> Phrase {
        named(&creature.nature.name, self.before.line_of(creature))
    }

    pub(super) fn changed_creatures(&self) -> Vec<Phrase> {
        let (before, after) = (self.before.run.world(), self.after.run.world());
        let mut found = Vec::new();
        for (old, new) in self.bystanders() {
            let (was, mut is) = (Traits::of(before, old), Traits::of(after, new));
            if self.aims_at(&Aim::Flags) {
                is.flags = was.flags;
            }
            if was != is {
                let changes = Phrase::joined(was.changes(&is, &after.content), ", and ");
                found.push(say![self.name(old), " ", changes]);
            }
        }
        found.extend(self.cast.gone.iter().map(|old| say![self.name(old), " is no longer made"]));
        if !self.aims_at(&Aim::Placement) {
            let added = self.cast.added.iter();
            let added = added.map(|new| named(&new.nature.name, self.after.line_of(new)));
            found.extend(added.map(|who| say!["another ", who, " is made"]));
        }
        found
    }

    /// A template matters even if nobody else is made from it at the start, since generators and
    /// hooks make more.
    pub(super) fn changed_templates(&self) -> Vec<Phrase> {
        if self.aims_at(&Aim::Flags) {
            return Vec::new();
        }
        let (before, after) = (self.before.run.world(), self.after.run.world());
        let is_only_a_patient_s = |id: &Name| {
            self.candidates.iter().filter(|candidate| !candidate.is_wide).any(|candidate| {
                let mut made = before.living().filter(|made| made.nature.template == *id);
                made.any(|made| self.is_patient_of(candidate, made))
            })
        };
        let changed = before.bestiary.values().filter_map(|old| {
            let change = flag_change(old.flags, after.bestiary.get(&old.id)?.flags)?;
            (!is_only_a_patient_s(&old.id)).then(|| say!["every ", &old.id, " ", change])
        });
        changed.collect()
    }

    /// Whom a patient that starts elsewhere can now reach and fight.
    pub(super) fn new_enemies(&self) -> Vec<Phrase> {
        let (before, after) = (self.before.run.world(), self.after.run.world());
        let mut moved: Vec<_> = self.patients().collect();
        moved.retain(|(old, new)| Traits::of(before, old).start != Traits::of(after, new).start);
        moved.dedup_by(|(one, _), (other, _)| {
            Traits::of(before, one).start == Traits::of(before, other).start
        });
        let mut found = Vec::new();
        for (old, new) in moved {
            let (could_reach, can_reach) = (Region::of(before, old), Region::of(after, new));
            for (other_before, other) in self.bystanders() {
                let are_enemies = after.hostility(new, other).is_enemy()
                    || after.hostility(other, new).is_enemy();
                if are_enemies && can_reach.may_hold(other) && !could_reach.may_hold(other_before) {
                    found.push(say![
                        self.name(old),
                        " can then reach its enemy ",
                        self.name(other_before)
                    ]);
                }
            }
        }
        found
    }
}
