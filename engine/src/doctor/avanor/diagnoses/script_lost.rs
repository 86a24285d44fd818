//! `EXECUTE_SCRIPT` with no script.

use crate::{
    avanor::{AiFlags, Edit, Errand},
    doctor::{
        Cause, Fault,
        avanor::{
            case::{Case, Diagnosis},
            remedy::Remedy,
        },
    },
    explanation::say,
};

const CAUSE: Cause = Cause::new("script-lost", "EXECUTE_SCRIPT without a script");

pub fn diagnose(case: &Case) -> Option<Diagnosis> {
    let guard = case.guard;
    if !case.has(AiFlags::EXECUTE_SCRIPT)
        || guard.mind.errand.as_ref().and_then(Errand::step).is_some()
    {
        return None;
    }
    let was_saved = guard.mind.story.of(AiFlags::EXECUTE_SCRIPT).next().is_none()
        && guard.nature.spawn.is_none();
    let why = was_saved.then_some(", as a save keeps the flag and not the script");
    let message = say![
        "It has EXECUTE_SCRIPT but no script",
        why,
        ", so that rung takes every turn and does nothing."
    ];
    let mut remedy = Remedy::clear_flags(guard, AiFlags::EXECUTE_SCRIPT);
    if case.post().is_set() && !case.has(AiFlags::GUARD_AREA) {
        remedy = remedy.then(Remedy::add_flags(guard, AiFlags::GUARD_AREA));
        let flags = (guard.mind.flags - AiFlags::EXECUTE_SCRIPT) | AiFlags::GUARD_AREA;
        remedy.edits = vec![Edit::Flags(guard.id.guid, flags)];
    }
    let mut found = case.diagnosis(CAUSE, message).since(case.chart.opened);
    if was_saved {
        found.fault = Fault::Rule("a save does not keep a creature's script");
        remedy = remedy.deferred(
            "after loading, call ExecuteCreatureScript on the creature, cr, again; or else:",
            None,
        );
    }
    Some(found.trying([remedy]))
}

#[cfg(test)]
mod tests {
    use crate::doctor::avanor::fixture::*;

    #[test]
    fn the_flag_without_a_script_freezes_it() {
        for rules in BOTH {
            let mut room = Room::new(rules, "####### #g.A.B# #######");
            let steps = ['A', 'B'].map(|mark| ScriptStep::MovePoint(room.at(mark)));
            send(room.flags('g', AiFlags::RANDOM_MOVE), &steps);
            assert_quiet(&room);
            room.creature('g').mind.errand = None;
            cured(&room, "script-lost");
        }
    }

    #[test]
    fn a_guard_goes_back_to_its_post() {
        let mut room = posted(Rules::V85, "####### #g..P.# #######", 2, 1);
        send(&mut room, &[]);
        let flags = AiFlags::GUARD_AREA | AiFlags::RANDOM_MOVE;
        assert_eq!(edits(&cured(&room, "script-lost")), [Edit::Flags(room.id('g').guid, flags)]);
    }
}
