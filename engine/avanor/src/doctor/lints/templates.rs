//! Templates and generators that do not give what their author asked for.

use std::collections::BTreeSet;

use watchpost_core::{
    findings::{Cause, Finding, Severity},
    say,
};

use super::{Hit, Lint, Subject};
use crate::{
    Edit,
    lua::RemarkKind,
    sim::{Classes, Skill, Template, World},
};

const NO_RANK: Lint = Lint {
    cause: Cause::new("settle-without-rank", "A Settle has no template of its rank"),
    severity: Severity::Warning,
    many: "classes are settled at a rank that none of their templates has",
    advice: "raise the rank, leave the class out, or register a weaker template of it",
};

const LEARNT_TWICE: Lint = Lint {
    cause: Cause::new("skill-learnt-twice", "A template learns a skill twice"),
    severity: Severity::Warning,
    many: "templates learn a skill more than once, and keep only its last level",
    advice: "keep one :LearnSkill() for each skill; a name that is not defined means the first skill",
};

pub(super) fn lint(subject: &Subject) -> Vec<Finding<Edit>> {
    let world = subject.world;
    let settled: Classes = world.generators.iter().map(|generator| generator.classes).collect();
    let settles = settled.each().filter_map(|class| without_rank(world, class)).collect();
    // Skills that have no definition are all the first one, and another lint says so.
    let lacks_skills = subject
        .remarks
        .iter()
        .any(|remark| remark.kind == RemarkKind::Undefined && remark.subject.starts_with("SKT_"));
    let repeats =
        world.bestiary.values().filter_map(|template| learnt_twice(world, template, lacks_skills));
    [NO_RANK.report(world, settles), LEARNT_TWICE.report(world, repeats.collect())].concat()
}

fn without_rank(world: &World, class: Classes) -> Option<Hit> {
    let made = world.fallback_template(class)?;
    let lowest = world.templates_of(class).map(|template| template.rank).min()?;
    let generators = world.generators.iter();
    let too_low: Vec<_> = generators
        .filter(|generator| generator.classes.contains(class) && generator.highest_rank < lowest)
        .collect();
    let elsewhere = (too_low.len() > 1).then(|| say![" (and ", too_low.len() - 1, " more)"]);
    let message = say![
        "Settle() in ",
        &world[too_low.first()?.location].id,
        elsewhere,
        " has no template of the class ",
        &made.class.name,
        " at its rank or below, so the game makes one of any rank: here, ",
        &made.id,
        ". Which one depends on how the game was compiled."
    ];
    let origins: BTreeSet<_> =
        too_low.iter().filter_map(|generator| generator.origin.clone()).collect();
    Some(NO_RANK.hit_on(&made.class.name, message, origins))
}

/// A child may well give a new level to a skill of its parent's.
fn learnt_twice(world: &World, template: &Template, lacks_skills: bool) -> Option<Hit> {
    let parent = template.parent.as_ref().and_then(|parent| world.bestiary.get(parent));
    let own = template.skills.get(parent.map_or(0, |parent| parent.skills.len())..)?;
    let (skill, levels) = Skill::ALL.into_iter().skip(lacks_skills.into()).find_map(|skill| {
        let learnt = own.iter().filter(|(learnt, _)| *learnt == skill);
        let levels: Vec<_> = learnt.map(|(_, level)| level.to_string()).collect();
        (levels.len() > 1).then_some((skill, levels))
    })?;
    let message = say![
        &template.id,
        " learns ",
        skill.keyword().to_uppercase(),
        " at levels ",
        levels.join(", then "),
        "; only the last stands."
    ];
    Some(LEARNT_TWICE.hit_on(&template.id, message, template.origin.clone()))
}

#[cfg(test)]
mod tests {
    use crate::doctor::lints::test_support::*;

    #[test]
    fn a_settle_below_every_rank_of_its_class_is_warned_of() {
        let lints = |rank| {
            of_script(&format!(
                "Beast('ogre'):View('ogre', 'o', 7, 0, 8, CreatureClass.GIANT):Register()\nSettle(CreatureClass.GIANT, {rank})"
            ))
        };
        assert_begin(
            &lints(2),
            &[
                "settle-without-rank [world/case.lua:2] Settle() in A has no template of the class giant",
            ],
        );
        assert_begin(&lints(8), &[]);
    }

    #[test]
    fn a_skill_learnt_twice_is_warned_of_unless_once_is_the_parents() {
        let lints = of_script(
            "Beast('a'):LearnSkill(XSkill.TACTICS, 2):LearnSkill(XSkill.TACTICS, 9):Register()
            Beast('b', 'a'):LearnSkill(XSkill.TACTICS, 12):Register()",
        );
        assert_begin(&lints, &["skill-learnt-twice"]);
        assert!(
            lints[0].ends_with("a learns TACTICS at levels 2, then 9; only the last stands."),
            "{lints:?}"
        );
    }
}
