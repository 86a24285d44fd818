//! Flags that do nothing, and flags that a child template drops.

use std::collections::BTreeMap;

use watchpost_core::{
    findings::{Cause, Finding, Severity},
    name::{Name, Origin},
    say,
};

use super::{Hit, Lint, Subject};
use crate::{
    Edit,
    doctor::Placed as _,
    sim::{AiFlags, FlagCause, FlagChange, FlagHistory, Switch, Template, World},
};

const UNASSIGNED: Lint = Lint {
    cause: Cause::new("unassigned-bits", "Bits that no flag has"),
    severity: Severity::Warning,
    many: "templates have bits that no flag has",
    advice: "clear them; COWARD added to a preset that has it carries into 0x0080",
};

const EXPLORER: Lint = Lint {
    cause: Cause::new("explorer-move", "EXPLORER_MOVE, which does nothing"),
    severity: Severity::Warning,
    many: "templates have EXPLORER_MOVE",
    advice: "use RANDOM_MOVE; added to a preset that has it, RANDOM_MOVE carries into EXPLORER_MOVE",
};

const DROPPED: Lint = Lint {
    cause: Cause::new("dropped-flags", "A child's :AI() drops its parent's flags"),
    severity: Severity::Warning,
    many: "templates lose flags of their parents, as :AI() replaces and does not add",
    advice: "repeat in the child's :AI() the flags that it should keep",
};

pub(super) fn lint(subject: &Subject) -> Vec<Finding<Edit>> {
    let dropped = subject.world.bestiary.values().filter_map(|it| dropped(subject.world, it));
    let idle = if subject.world.rules.has(Switch::Explore) {
        AiFlags::empty()
    } else {
        AiFlags::EXPLORER_MOVE
    };
    [
        UNASSIGNED.report(
            subject.world,
            bearers(subject, &UNASSIGNED, AiFlags::unassigned, "which no flag has"),
        ),
        EXPLORER.report(
            subject.world,
            bearers(subject, &EXPLORER, |flags| flags & idle, "which the game never tests"),
        ),
        DROPPED.report(subject.world, dropped.collect()),
    ]
    .concat()
}

/// One hit for each template that has the bits, or that a creature with them was made from.
fn bearers(
    subject: &Subject,
    lint: &Lint,
    bits: impl Fn(AiFlags) -> AiFlags,
    why: &str,
) -> Vec<Hit> {
    let world = subject.world;
    let hit = |name: &Name, flags: AiFlags, flag_history: &FlagHistory| {
        let origin: Option<Origin> =
            flag_history.of(bits(flags)).next_back().and_then(|it| it.origin.clone());
        lint.hit_on(name, say![name, " has ", bits(flags).to_string(), ", ", why, "."], origin)
    };
    let mut hits = BTreeMap::new();
    for it in world.bestiary.values().filter(|it| !bits(it.flags).is_empty()) {
        hits.insert(&it.id, hit(&it.id, it.flags, &it.flag_history));
    }
    for it in world.living().filter(|it| !bits(it.mind.flags).is_empty()) {
        let template = &it.nature.template;
        hits.entry(template).or_insert_with(|| {
            let mut hit = hit(template, it.mind.flags, &it.mind.flag_history);
            hit.finding = Finding { actor: Some(it.who()), ..hit.finding.at(world, it.place) };
            hit
        });
    }
    hits.into_values().collect()
}

/// A child's own `:AI()`, and the flags of its parent that it seems to have lost by mistake.
pub(crate) fn dropped_by<'a>(
    world: &World,
    template: &'a Template,
) -> Option<(&'a FlagChange, AiFlags)> {
    let own = template
        .flag_history
        .0
        .iter()
        .find(|it| it.cause == FlagCause::Template(template.id.clone()))?;
    let mut lost = own.before - template.flags;
    // Today's content makes a guard of a townsman in just this way.
    if world.rules.has(Switch::Explore) {
        lost -= AiFlags::PEACEFUL | AiFlags::COWARD;
    }
    // `:AI(0)` is how content says "nothing".
    (!lost.is_empty() && !template.flags.is_empty()).then_some((own, lost))
}

fn dropped(world: &World, template: &Template) -> Option<Hit> {
    let parent = template.parent.as_ref()?;
    let (own, lost) = dropped_by(world, template)?;
    let message = say![
        ":AI() of ",
        &template.id,
        " drops ",
        lost.to_string(),
        ", which its parent ",
        parent,
        " has."
    ];
    Some(
        DROPPED
            .hit(say![&template.id, " (", lost.to_string(), ")"], message, own.origin.clone())
            .with_subject(&*template.id),
    )
}

#[cfg(test)]
mod tests {
    use crate::doctor::lints::test_support::*;

    #[test]
    fn idle_bits_are_reported_with_their_line() {
        let lines =
            of_script("Beast('a'):AI(0x80):Register()\nBeast('b'):AI(AI.EXPLORER_MOVE):Register()");
        assert_begin(
            &lines,
            &[
                "unassigned-bits [world/case.lua:1] a has 0x0080",
                "explorer-move [world/case.lua:2] b has",
            ],
        );
    }

    #[test]
    fn a_child_may_add_to_its_parent_or_say_nothing_but_not_drop() {
        let child = |flags| {
            of_script(&format!(
                "Beast('a'):AI(AI.COWARD):Register()\nBeast('b', 'a'):AI({flags}):Register()"
            ))
        };
        assert_begin(
            &child("AI.RANDOM_MOVE"),
            &["dropped-flags [world/case.lua:2] :AI() of b drops COWARD"],
        );
        assert_begin(&child("AI.RANDOM_MOVE + AI.COWARD"), &[]);
        assert_begin(&child("0"), &[]);
    }

    #[test]
    fn today_explorers_work_and_a_child_may_be_bolder_than_its_parent() {
        let child = |flags| {
            of_todays_script(&format!(
                "Beast('a'):AI(AI.EXPLORER_MOVE + AI.FIND_WAY + AI.PEACEFUL + AI.COWARD):Register()
                 Beast('b', 'a'):AI({flags}):Register()"
            ))
        };
        assert_begin(&child("AI.EXPLORER_MOVE + AI.FIND_WAY"), &[]);
        let told = "dropped-flags [world/case.lua:2] :AI() of b drops FIND_WAY, which";
        assert_begin(&child("AI.EXPLORER_MOVE"), &[told]);
    }

    #[test]
    fn many_repeats_make_one_finding() {
        let lines = of_script("for i = 10, 39 do Beast('t' .. i):AI(0x80):Register() end");
        assert_begin(&lines, &["unassigned-bits [world/case.lua:1] 30 templates have"]);
        assert!(lines[0].ends_with("t19 and 20 more."));
    }
}
