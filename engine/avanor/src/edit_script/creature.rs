//! The Lua for a change to one creature.

use watchpost_core::{
    findings::{Placement, SourceChange},
    say,
    simulation::ActorId,
};

use super::{
    Writer,
    calls::{self, FLAG_TABLE, flag_sum},
};
use crate::{
    lua::{Dialect, quoted},
    sim::{AiFlags, Cell, Creature, Stat},
};

const WHO_CR_IS: &str = "-- cr is what the call that makes it returns";

/// Whether `Guardian` or `GuardianClass` made it. A save does not say, but only they give a group.
fn is_guardian(creature: &Creature) -> bool {
    match &creature.nature.spawn {
        Some(spawn) => spawn.function.starts_with("Guardian"),
        None => creature.mind.post.is_set() && !creature.nature.group.is_empty(),
    }
}

impl<'a> Writer<'a> {
    /// Calls `write` with the creature before and after, if it is one that scripts make.
    pub(super) fn about(
        &mut self,
        actor: ActorId,
        write: impl FnOnce(&mut Self, &'a Creature, &'a Creature),
    ) {
        let Some((before, after)) = self.before.find(actor).zip(self.after.find(actor)) else {
            return;
        };
        if before.is_hero() {
            return self.caveat(say!["There is no Lua for this: the player makes the hero."]);
        }
        write(self, before, after);
        if !self.script.changes.is_empty() && before.nature.spawn.is_none() {
            self.caveat(say![
                "It is not known which line made ", before.who(), ". Look for ", quoted(&before.nature.template),
                "; if a generator made it, there is no such line, and only its template can be changed."
            ]);
        }
    }

    fn at_birth(&mut self, creature: &Creature, placement: Placement, code: String) {
        let origin = creature.nature.spawn.as_ref().and_then(|spawn| spawn.origin.clone());
        self.add(SourceChange::new(placement, origin, code));
    }

    fn after_birth(&mut self, creature: &Creature, code: String) {
        self.at_birth(creature, Placement::After, WHO_CR_IS.to_owned());
        self.at_birth(creature, Placement::After, code);
    }

    fn in_template(&mut self, creature: &Creature, code: &str) {
        let template = &creature.nature.template;
        let origin =
            self.before.bestiary.get(template).and_then(|template| template.origin.clone());
        self.add(SourceChange::new(
            Placement::Within,
            origin,
            format!("-- in the template {}\n{code}", quoted(template)),
        ));
    }

    pub(super) fn flags(&mut self, before: &Creature, after: &Creature) {
        let mut added = after.mind.flags - before.mind.flags;
        let removed = before.mind.flags - after.mind.flags;
        if added.contains(AiFlags::GUARD_AREA) && after.mind.post.is_set() {
            self.post(before, after);
            added -= AiFlags::GUARD_AREA;
        }
        if !removed.is_empty() {
            self.after_birth(before, calls::clear_flags("cr", removed));
        }
        if added.is_empty() {
            return;
        }
        if self.dialect != Dialect::Older {
            self.after_birth(before, calls::add_flags("cr", added));
        } else if is_guardian(before) {
            let code = format!(
                "-- add this to the seventh argument of Guardian, giving its width and height too\n{}",
                flag_sum(added, FLAG_TABLE)
            );
            self.at_birth(before, Placement::Within, code);
        } else {
            let template = self.before.bestiary.get(&before.nature.template);
            let inborn =
                template.map_or(before.mind.flags - AiFlags::GUARD_AREA, |template| template.flags);
            self.in_template(before, &format!(":AI({})", flag_sum(inborn | added, FLAG_TABLE)));
            self.caveat(say!["Version 85 can add a flag to one creature only through Guardian(), so this changes every ", &before.nature.template, "."]);
        }
    }

    pub(super) fn post(&mut self, before: &Creature, after: &Creature) {
        let post = after.mind.post;
        let arguments = calls::post(post.rect, &quoted(&self.after[post.location].id));
        self.after_birth(before, calls::set_post("cr", &arguments));
        // That call also sets the flag.
        if !after.mind.has(AiFlags::GUARD_AREA) {
            self.after_birth(before, calls::clear_flags("cr", AiFlags::GUARD_AREA));
        }
        let birth = before.nature.spawn.as_ref().and_then(|spawn| spawn.origin.as_ref());
        if let Some(origin) = &before.mind.post_origin
            && Some(origin) != birth
        {
            self.caveat(say![
                "Its post is set again at ",
                origin.clone(),
                ", which has to change too."
            ]);
        }
    }

    pub(super) fn enemies(&mut self, before: &Creature, after: &Creature) {
        let classes =
            calls::class_list(after.mind.enemy_classes, &self.after.content, self.dialect, quoted);
        self.after_birth(before, calls::set_enemies("cr", &classes));
    }

    pub(super) fn stat(&mut self, before: &Creature, after: &Creature, stat: Stat) {
        const MEMBERS: [&str; Stat::COUNT] =
            ["STR", "DEX", "TOU", "LEN", "WIL", "MAN", "PER", "CHR"];
        let points = after.stats.get(stat);
        let change = points - before.stats.get(stat);
        let cap = before.nature.stat_caps.get(stat);
        if change <= 0 || points <= cap {
            self.after_birth(
                before,
                format!("ChangeStats(cr, XStats.{}, {change})", MEMBERS[stat as usize]),
            );
        } else if self.dialect == Dialect::Older {
            self.in_template(before, &format!(":Stats(\"{} 0d0+{points}\")", stat.keyword()));
            return self.caveat(say![
                "ChangeStats stops at this creature's limit of ",
                cap,
                ", so this changes every ",
                &before.nature.template,
                "."
            ]);
        } else {
            self.after_birth(before, format!("AddStats(cr, \"{} 0d0+{change}\")", stat.keyword()));
        }
        self.caveat(say![
            "This changes ",
            stat.name(),
            " by ",
            change,
            ", from whatever is rolled in each game."
        ]);
    }

    pub(super) fn birthplace(&mut self, before: &Creature, after: &Creature) {
        let Cell { x, y } = after.place.cell;
        let template = quoted(&before.nature.template);
        let call = if is_guardian(before) {
            format!(
                "local cr = Guardian({template}, {}, {x}, {y}, 1, 1)",
                quoted(&before.nature.group)
            )
        } else {
            format!("local cr = Creature({template}, {x}, {y})")
        };
        let born_in =
            before.nature.spawn.as_ref().map_or(before.place, |spawn| spawn.place).location;
        if born_in == after.place.location {
            self.at_birth(
                before,
                Placement::Within,
                format!(
                    "-- in place of the call that makes it, keeping any further arguments\n{call}"
                ),
            );
            self.warn_of_generated_maps();
        } else {
            self.while_building(
                after.place,
                format!("{call} -- and no longer where it is made now"),
            );
        }
        if is_guardian(before) {
            // The call makes the one cell its post.
            self.post(before, after);
        }
    }
}
