//! `EXECUTE_SCRIPT` with no script.

use watchpost_core::{
    findings::{Cause, Fault},
    say,
};

use crate::{
    doctor::{
        observed_guard::{Diagnosis, ObservedGuard},
        remedy::Remedy,
    },
    sim::{AiFlags, Edit, Errand},
};

const CAUSE: Cause = Cause::new("script-lost", "EXECUTE_SCRIPT without a script");

pub(super) fn diagnose(observed: &ObservedGuard) -> Option<Diagnosis> {
    let guard = observed.guard;
    if !observed.has(AiFlags::EXECUTE_SCRIPT)
        || guard.mind.errand.as_ref().and_then(Errand::step).is_some()
    {
        return None;
    }
    let was_saved = guard.mind.flag_history.of(AiFlags::EXECUTE_SCRIPT).next().is_none()
        && guard.nature.spawn.is_none()
        // A later save keeps scripts, and so gives an empty one where there was none.
        && guard.mind.errand.is_none();
    let why = was_saved.then_some(", as a save keeps the flag and not the script");
    let message = say![
        "It has EXECUTE_SCRIPT but no script",
        why,
        ", so that rung takes every turn and does nothing."
    ];
    let mut remedy = Remedy::clear_flags(guard, AiFlags::EXECUTE_SCRIPT);
    if observed.post().is_set() && !observed.has(AiFlags::GUARD_AREA) {
        remedy = remedy.then(Remedy::add_flags(guard, AiFlags::GUARD_AREA));
        let flags = (guard.mind.flags - AiFlags::EXECUTE_SCRIPT) | AiFlags::GUARD_AREA;
        remedy.edits = vec![Edit::Flags(guard.id.guid, flags)];
    }
    let mut found = observed.diagnosis(CAUSE, message).since(observed.history.opened);
    if was_saved {
        found.fault = Fault::Rule("a save does not keep a creature's script");
    }
    Some(found.trying([remedy]))
}

#[cfg(test)]
mod tests {
    use crate::doctor::test_support::*;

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
