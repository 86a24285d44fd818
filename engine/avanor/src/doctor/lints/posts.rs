//! Flags that do not fit the post that a creature has, or lacks.

use std::collections::BTreeSet;

use watchpost_core::{
    findings::{Cause, Finding, Severity},
    say,
};

use super::{Lint, Subject};
use crate::{
    Edit,
    doctor::{Placed as _, remedy::spawn_line},
    sim::{AiFlags, Creature},
};

const NOTHING_TO_PROTECT: Lint = Lint {
    cause: Cause::new("protect-without-post", "PROTECT_AREA without a post"),
    severity: Severity::Warning,
    many: "spawns have PROTECT_AREA and no post",
    advice: "spawn it with Guardian(), or call SetGuardArea()",
};

const OFF_CENTRE: Lint = Lint {
    cause: Cause::new("post-outside-map", "Its post's centre is not on the map"),
    severity: Severity::Warning,
    many: "posts have their centre off the map",
    advice: "keep the rectangle inside the map",
};

const TIMID: Lint = Lint {
    cause: Cause::new("timid-gate-guard", "A gate guard that starts no fight and runs from one"),
    severity: Severity::Warning,
    many: "spawns with NO_SWAP are PEACEFUL and COWARD",
    advice: "take COWARD out of its flags",
};

pub(super) fn lint(subject: &Subject) -> Vec<Finding<Edit>> {
    let gate_guard = AiFlags::GUARD_AREA | AiFlags::NO_SWAP | AiFlags::PEACEFUL | AiFlags::COWARD;
    [
        each_spawn(
            subject,
            &NOTHING_TO_PROTECT,
            " has PROTECT_AREA but no post, so it protects nothing.",
            |it| it.mind.has(AiFlags::PROTECT_AREA) && !it.mind.post.is_set(),
        ),
        each_spawn(
            subject,
            &OFF_CENTRE,
            " has a post with its centre off the map, so once outside it cannot return.",
            |it| {
                it.mind.post.is_set()
                    && it.mind.has(AiFlags::GUARD_AREA)
                    && !subject.world.has_place(it.mind.post.centre())
            },
        ),
        each_spawn(
            subject,
            &TIMID,
            " bars a cell with NO_SWAP, but is PEACEFUL and COWARD, so it may run from it.",
            |it| it.mind.flags.contains(gate_guard),
        ),
    ]
    .concat()
}

/// Reports the first creature of each template and spawn line.
fn each_spawn(
    subject: &Subject,
    lint: &Lint,
    problem: &str,
    applies: impl Fn(&Creature) -> bool,
) -> Vec<Finding<Edit>> {
    let mut seen = BTreeSet::new();
    let firsts = subject
        .unstuck()
        .into_iter()
        .filter(|it| applies(it) && seen.insert((&it.nature.template, spawn_line(it))));
    let hits = firsts.map(|it| {
        let mut hit = lint.hit(say![it.who()], say![it.who(), problem], []);
        hit.finding = hit.finding.about(subject.world, it);
        hit
    });
    lint.report(subject.world, hits.collect())
}

#[cfg(test)]
mod tests {
    use crate::doctor::lints::test_support::*;

    #[test]
    fn protect_area_needs_a_post() {
        let spawn = |call| {
            of_script(&format!(
                "Beast('a'):AI(AI.PROTECT_AREA):Register()\nfor i = 1, 2 do {call} end"
            ))
        };
        assert_begin(
            &spawn("Creature('a', 1, 1, 4, 1)"),
            &["protect-without-post [world/case.lua:2] a #"],
        );
        assert_begin(&spawn("Guardian('a', 'g', 1, 1, 4, 1)"), &[]);
    }

    #[test]
    fn a_centre_off_the_map_and_a_timid_gate_guard_are_warned_of() {
        let far = "Beast('a'):Register()\nAsCreature(Guardian('a', 'g', 1, 1)).xai:SetGuardArea(1, 1, 3, 40, 'A')";
        assert_begin(&of_script(far), &["post-outside-map"]);
        let timid = "Beast('a'):AI(AI.PEACEFUL + AI.COWARD + AI.NO_SWAP):Register()\nGuardian('a', 'g', 1, 1)";
        assert_begin(&of_script(timid), &["timid-gate-guard"]);
    }
}
