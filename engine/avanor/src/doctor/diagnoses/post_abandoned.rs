//! It has a post, but has lost `GUARD_AREA`.

use watchpost_core::{
    explanation::Phrase,
    findings::{Cause, Severity},
    say,
};

use crate::{
    doctor::{
        observed_guard::{Diagnosis, ObservedGuard},
        remedy::Remedy,
    },
    sim::{AiFlags, Creature, FlagCause, FlagChange, Switch},
};

pub(crate) const CAUSE: Cause = Cause::new("post-abandoned", "Lost GUARD_AREA, and so its post");

fn loss<'a>(observed: &ObservedGuard<'a>) -> Option<&'a FlagChange> {
    let changes = observed.guard.mind.flag_history.of(AiFlags::GUARD_AREA);
    changes
        .last()
        .filter(|change| change.turn.is_some() && !change.after.contains(AiFlags::GUARD_AREA))
}

/// The call by which a script let it off its post, on purpose.
pub(crate) fn release(guard: &Creature) -> Option<&FlagChange> {
    let last = guard.mind.flag_history.of(AiFlags::GUARD_AREA).next_back()?;
    let is_by_script = matches!(last.cause, FlagCause::Call(_));
    (is_by_script && !last.after.contains(AiFlags::GUARD_AREA)).then_some(last)
}

/// A save does not say what took the flag. In the game that has explorers, content takes it from
/// them as a matter of course, and rousing a group does not.
fn is_likely_released(observed: &ObservedGuard) -> bool {
    let rules = observed.world.rules;
    rules.has(Switch::Explore)
        && rules.has(Switch::RouseWholeGroup)
        && !has_history(observed)
        && loss(observed).is_none()
}

/// A save holds no history of flags.
fn has_history(observed: &ObservedGuard) -> bool {
    observed.guard.nature.spawn.is_some()
}

fn explain(observed: &ObservedGuard) -> Option<Phrase> {
    if observed.has(AiFlags::GUARD_AREA)
        || !observed.post().is_set()
        || release(observed.guard).is_some()
    {
        return None;
    }
    match loss(observed) {
        Some(change) => {
            let by =
                observed.guard.mind.personal_enemies.last().and_then(|&it| observed.world.get(it));
            let by = by
                .filter(|_| change.cause == FlagCause::Roused)
                .map(|it| say![" (it is now against ", it.who(), ")"]);
            Some(say![
                "Its GUARD_AREA was ",
                change.describe(AiFlags::GUARD_AREA, &observed.guard.nature.template),
                by
            ])
        }
        // With `PROTECT_AREA` its rectangle has a use, though it is not held to it.
        None if has_history(observed) && observed.has(AiFlags::PROTECT_AREA) => None,
        None if has_history(observed) => Some(say!["It was given a post but never GUARD_AREA"]),
        None if is_likely_roused(observed) => {
            Some(say!["It lost GUARD_AREA before the save, most likely when its group was roused"])
        }
        None => Some(say!["It lost GUARD_AREA before the save"]),
    }
}

fn is_likely_roused(observed: &ObservedGuard) -> bool {
    let can_be = !observed.world.rules.has(Switch::RouseWholeGroup)
        && !observed.guard.nature.group.is_empty();
    loss(observed)
        .map_or(can_be && !has_history(observed), |change| change.cause == FlagCause::Roused)
}

pub(crate) fn diagnose(observed: &ObservedGuard) -> Option<Diagnosis> {
    if observed.has(AiFlags::EXECUTE_SCRIPT)
        || observed.history.actions_away == 0
        || is_likely_released(observed)
    {
        return None;
    }
    let message = say![
        explain(observed)?,
        ", so nothing brings it back: it was away for ",
        (100 * observed.history.actions_away).div_ceil(observed.history.actions),
        "% of the run."
    ];
    let change = loss(observed);
    let remedy = Remedy::add_flags(observed.guard, AiFlags::GUARD_AREA);
    let escorted = Remedy::move_home(observed).map(|home| remedy.clone().then(home));
    let since = change.and_then(|change| change.turn).unwrap_or(observed.history.opened);
    let found = observed.diagnosis(CAUSE, message).since(since).trying([remedy]).trying(escorted);
    Some(if is_likely_roused(observed) { found.blaming(Switch::RouseWholeGroup) } else { found })
}

/// Comments on a creature that lacks `GUARD_AREA` and is not stuck.
pub(crate) fn remark(observed: &ObservedGuard) -> Option<(Severity, Phrase)> {
    // An errand takes the flag as a matter of course.
    if observed.has(AiFlags::EXECUTE_SCRIPT) {
        return None;
    }
    let lost = explain(observed)?;
    Some(if is_likely_released(observed) {
        (Severity::Note, say![lost, ", most likely because a script let it off its post."])
    } else {
        (
            Severity::Warning,
            say![lost, "; it has not left its post yet, but nothing would bring it back."],
        )
    })
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::doctor::test_support::*;

    fn attacked(rules: Rules) -> Room {
        let mut room = posted(rules, "############ #P.........# #gv........# ############", 2, 2);
        room.hates('v', 'g').creature('v').hp = 8;
        let guard = room.creature('g');
        (guard.hp, guard.mind.heads_group) = (1000, true);
        room
    }

    #[test]
    fn only_v85_takes_the_post_of_a_roused_guard() {
        let room = attacked(Rules::V85);
        let finding = cured(&room, "post-abandoned");
        assert_snapshot!(
            finding.message,
            @"Its GUARD_AREA was cleared when its group was roused on turn 1, so nothing brings it back: it was away for 72% of the run."
        );
        assert!(curing_switches(&room).contains(&"rouse-whole-group"));
        assert_quiet(&attacked(Rules::WIKI));
    }

    #[test]
    fn a_saved_guard_without_the_flag_gets_it_back() {
        for rules in BOTH {
            let mut room = posted(rules, "######### #Pg.....# #.......# #########", 2, 2);
            assert_quiet(&room);
            room.creature('g').mind.flags -= AiFlags::GUARD_AREA;
            let finding = cured(&room, "post-abandoned");
            assert!(
                matches!(&edits(&finding)[..], [Edit::Flags(_, it)] if it.contains(AiFlags::GUARD_AREA))
            );
        }
    }

    #[test]
    fn one_that_a_script_lets_off_its_post_is_not_reported() {
        let findings = examine_script(
            "Beast('a'):AI(AI.RANDOM_MOVE):Register()
             AsCreature(Guardian('a', 'g', 1, 1)).xai:ResAIFlag(AI.GUARD_AREA)",
        );
        assert!(findings.is_empty(), "{}", findings[0].message);
    }

    #[test]
    fn in_a_later_save_a_missing_flag_is_only_a_note() {
        let mut room = posted(Rules::V137, "######### #Pg.....# #########", 2, 1);
        room.creature('g').mind.flags -= AiFlags::GUARD_AREA;
        assert_eq!(outline(&room), [(Severity::Note, "post-abandoned")]);
    }

    #[test]
    fn a_running_errand_is_no_finding() {
        for rules in BOTH {
            let mut room = posted(rules, "######### #Pg.A..B# #########", 2, 1);
            let steps = ['A', 'B'].map(|mark| ScriptStep::MovePoint(room.at(mark)));
            send(&mut room, &steps);
            assert_eq!(outline(&room), []);
        }
    }
}
