//! It has a post, but has lost `GUARD_AREA`.

use crate::{
    avanor::{AiFlags, FlagCause, FlagChange, Switch},
    doctor::{
        Cause, Severity,
        avanor::{
            case::{Case, Diagnosis},
            remedy::{Remedy, spawn_line},
        },
    },
    explanation::{Phrase, say},
};

pub const CAUSE: Cause = Cause::new("post-abandoned", "Lost GUARD_AREA, and so its post");

fn loss<'a>(case: &Case<'a>) -> Option<&'a FlagChange> {
    let changes = case.guard.mind.story.of(AiFlags::GUARD_AREA);
    changes
        .last()
        .filter(|change| change.turn.is_some() && !change.after.contains(AiFlags::GUARD_AREA))
}

/// A save holds no history of flags.
fn has_history(case: &Case) -> bool {
    case.guard.nature.spawn.is_some()
}

fn explain(case: &Case) -> Option<Phrase> {
    if case.has(AiFlags::GUARD_AREA) || !case.post().is_set() {
        return None;
    }
    match loss(case) {
        Some(change) => {
            let by = case.guard.mind.personal_enemies.last().and_then(|&it| case.world.get(it));
            let by = by
                .filter(|_| change.cause == FlagCause::Roused)
                .map(|it| say![" (it is now against ", it.who(), ")"]);
            Some(say![
                "Its GUARD_AREA was ",
                change.describe(AiFlags::GUARD_AREA, &case.guard.nature.template),
                by
            ])
        }
        // Its rectangle is there to be protected.
        None if has_history(case) && case.has(AiFlags::PROTECT_AREA) => None,
        None if has_history(case) => Some(say!["It was given a post but never GUARD_AREA"]),
        None if is_likely_roused(case) => {
            Some(say!["It lost GUARD_AREA before the save, most likely when its group was roused"])
        }
        None => Some(say!["It lost GUARD_AREA before the save"]),
    }
}

fn is_likely_roused(case: &Case) -> bool {
    let can_be =
        !case.world.rules.has(Switch::RouseWholeGroup) && !case.guard.nature.group.is_empty();
    loss(case).map_or(can_be && !has_history(case), |change| change.cause == FlagCause::Roused)
}

pub fn diagnose(case: &Case) -> Option<Diagnosis> {
    if case.has(AiFlags::EXECUTE_SCRIPT) || case.chart.actions_away == 0 {
        return None;
    }
    let message = say![
        explain(case)?,
        ", so nothing brings it back: it was away for ",
        (100 * case.chart.actions_away).div_ceil(case.chart.actions),
        "% of the run."
    ];
    let change = loss(case);
    let mut remedy = Remedy::add_flags(case.guard, AiFlags::GUARD_AREA);
    if let Some(origin) = change.and_then(|change| change.origin.as_ref()) {
        remedy = remedy.deferred("when the creature, cr, is to guard again", Some(origin));
    } else if is_likely_roused(case) {
        let when =
            "give the creature, cr, a handler (SetEventHandler, EnableMoveHandler) that runs:";
        remedy = remedy.deferred(when, spawn_line(case.guard).as_ref());
    }
    let escorted = Remedy::move_home(case).map(|home| remedy.clone().then(home));
    let since = change.and_then(|change| change.turn).unwrap_or(case.chart.opened);
    let found = case.diagnosis(CAUSE, message).since(since).trying([remedy]).trying(escorted);
    Some(if is_likely_roused(case) { found.blaming(Switch::RouseWholeGroup) } else { found })
}

/// For one without `GUARD_AREA` that is not stuck.
pub fn remark(case: &Case) -> Option<(Severity, Phrase)> {
    let lost = explain(case)?;
    Some(if case.has(AiFlags::EXECUTE_SCRIPT) {
        (Severity::Note, say![lost, ", and it is running its errand."])
    } else {
        (
            Severity::Warning,
            say![lost, "; it has not left its post yet, but nothing would bring it back."],
        )
    })
}

#[cfg(test)]
mod tests {
    use crate::doctor::avanor::fixture::*;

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
        assert_says(&finding, &["cleared when its group was roused"]);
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
    fn a_running_errand_is_only_a_note() {
        for rules in BOTH {
            let mut room = posted(rules, "######### #Pg.A..B# #########", 2, 1);
            let steps = ['A', 'B'].map(|mark| ScriptStep::MovePoint(room.at(mark)));
            send(&mut room, &steps);
            assert_eq!(outline(&room), [(Severity::Note, "post-abandoned")]);
        }
    }
}
