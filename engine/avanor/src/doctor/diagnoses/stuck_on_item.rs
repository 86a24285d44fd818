//! The pick-up rung wins every turn, on a chest, an artifact or something too heavy.

use watchpost_core::{
    findings::{Cause, Role},
    say,
};

use crate::{
    doctor::{
        observed_guard::{Diagnosis, ObservedGuard},
        remedy::Remedy,
    },
    sim::{AiFlags, Edit, ItemKind, Rung, Switch, formulas},
};

const CAUSE: Cause = Cause::new("stuck-on-item", "Stuck on something it cannot lift");

pub(super) fn diagnose(observed: &ObservedGuard) -> Option<Diagnosis> {
    observed.symptom()?;
    let (guard, here) = (observed.guard, observed.guard.place);
    let left = observed.world.pile(here).iter().filter(|item| !guard.can_lift(item));
    // It passes over an artifact, and stops at anything else that it cannot lift.
    let item = left.min_by_key(|item| item.is_artifact)?;
    if !observed.history.mostly(|entry| entry.action.rung == Some(Rung::PickUp) && !entry.leashed())
    {
        return None;
    }
    let why = if item.is(ItemKind::CHEST) {
        say!["cannot be picked up"]
    } else if item.is_artifact {
        say!["is an artifact, and so is left lying"]
    } else {
        let load = i64::from(guard.gear.load) + item.total_weight();
        say![
            "would bring its load to ",
            load,
            ", with a limit of ",
            formulas::lifting_limit::<i64>(guard)
        ]
    };
    let message = say![
        "It spends every turn trying to lift the ",
        item.to_string(),
        " at ",
        here,
        ", which ",
        why,
        "."
    ];
    let removal = Remedy::new(
        say!["remove the ", item.to_string(), " at ", here],
        Edit::RemoveItem(here, item.id),
    );
    let found = observed
        .diagnosis(CAUSE, message)
        .blaming(Switch::PickUpFallsThrough)
        .marking(here, Role::Blocker);
    Some(found.trying([Remedy::clear_flags(guard, AiFlags::ALLOW_PICK_UP), removal]))
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::doctor::test_support::*;

    fn collector(rules: Rules, item: char) -> Room {
        let mut room = posted(rules, &format!("####### #P....# #g..{item}.# #######"), 5, 2);
        room.flags('g', AiFlags::ALLOW_PICK_UP);
        room
    }

    #[test]
    fn a_chest_holds_a_collector_and_an_apple_does_not() {
        for rules in BOTH {
            let room = collector(rules, '~');
            let finding = cured(&room, "stuck-on-item");
            insta::allow_duplicates!(assert_snapshot!(
                finding.message,
                @"It spends every turn trying to lift the chest at (4,2), which cannot be picked up."
            ));
            // It walks to the chest first, so the fix is proved at the end, once it is stuck.
            assert!(finding.since > Some(Turn(0)));
            assert_eq!(finding.fix.unwrap().at, Turn(TURNS));
            assert_eq!(curing_switches(&room), ["pick-up-falls-through"]);
            assert_quiet(&collector(rules, '!'));
        }
    }

    #[test]
    fn an_artifact_is_not_called_too_heavy() {
        let mut room = collector(Rules::V137, 'I');
        let crown = ItemSpec { is_artifact: true, ..ItemSpec::plain(ItemKind::FOOD, "crown") };
        room.drop(room.at('I'), crown);
        assert_snapshot!(
            cured(&room, "stuck-on-item").message,
            @"It spends every turn trying to lift the crown at (4,2), which is an artifact, and so is left lying."
        );
    }

    #[test]
    fn too_heavy_is_told_with_the_figures() {
        for rules in BOTH {
            let mut room = collector(rules, 'I');
            let anvil = ItemSpec { weight: 5000, ..ItemSpec::plain(ItemKind::FOOD, "anvil") };
            room.drop(room.at('I'), anvil);
            insta::allow_duplicates!(assert_snapshot!(
                cured(&room, "stuck-on-item").message,
                @"It spends every turn trying to lift the anvil at (4,2), which would bring its load to 5000, with a limit of 3600."
            ));
        }
    }
}
