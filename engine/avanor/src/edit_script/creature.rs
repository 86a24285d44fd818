//! The Lua for a change to one creature.

use watchpost_core::{
    findings::{Placement, SourceChange},
    say,
    simulation::ActorId,
};

use super::Writer;
use crate::{
    lua::{Dialect, quoted},
    sim::{AiFlags, Cell, Classes, Creature, Stat},
};

const WHO_CR_IS: &str = "-- cr is what the call that makes it returns";

fn flag_sum(flags: AiFlags) -> String {
    let mut terms: Vec<_> =
        flags.iter_names().map(|(name, _)| format!("XStandardAI.{name}")).collect();
    let unnamed = flags.iter_names().fold(flags, |rest, (_, flag)| rest - flag);
    if terms.is_empty() || !unnamed.is_empty() {
        terms.push(unnamed.bits().to_string());
    }
    terms.join(" + ")
}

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
            self.after_birth(
                before,
                format!("AsCreature(cr).xai:ResAIFlag({})", flag_sum(removed)),
            );
        }
        if added.is_empty() {
            return;
        }
        if self.dialect != Dialect::Older {
            self.after_birth(before, format!("SetAIFlag(cr, {})", flag_sum(added)));
        } else if is_guardian(before) {
            let code = format!(
                "-- add this to the seventh argument of Guardian, giving its width and height too\n{}",
                flag_sum(added)
            );
            self.at_birth(before, Placement::Within, code);
        } else {
            let template = self.before.bestiary.get(&before.nature.template);
            let inborn =
                template.map_or(before.mind.flags - AiFlags::GUARD_AREA, |template| template.flags);
            self.in_template(before, &format!(":AI({})", flag_sum(inborn | added)));
            self.caveat(say!["Version 85 can add a flag to one creature only through Guardian(), so this changes every ", &before.nature.template, "."]);
        }
    }

    pub(super) fn post(&mut self, before: &Creature, after: &Creature) {
        let post = after.mind.post;
        let rect = post.rect;
        let code = format!(
            "AsCreature(cr).xai:SetGuardArea({}, {}, {}, {}, {})",
            rect.left,
            rect.top,
            rect.width(),
            rect.height(),
            quoted(&self.after[post.location].id)
        );
        self.after_birth(before, code);
        // That call also sets the flag.
        if !after.mind.has(AiFlags::GUARD_AREA) {
            self.after_birth(
                before,
                format!("AsCreature(cr).xai:ResAIFlag({})", flag_sum(AiFlags::GUARD_AREA)),
            );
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
        let names = self.after.content.class_names(after.mind.enemy_classes).into_iter();
        let classes = match self.dialect {
            Dialect::Older if names.len() == 0 => "0".to_owned(),
            Dialect::Older => names
                .map(|name| format!("CreatureClass.{}", name.to_uppercase()))
                // The game has no name for this class.
                .map(|member| {
                    if self.dialect.lacks(&member) {
                        Classes::OTHER.mask().to_string()
                    } else {
                        member
                    }
                })
                .collect::<Vec<_>>()
                .join(" + "),
            Dialect::Later | Dialect::Current => {
                format!("{{{}}}", names.map(|name| quoted(&name)).collect::<Vec<_>>().join(", "))
            }
        };
        self.after_birth(before, format!("SetEnemy(cr, {classes})"));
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
