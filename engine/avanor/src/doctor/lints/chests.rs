//! A collector posted with a chest or an artifact: sooner or later it walks onto it, and stays.

use std::collections::BTreeMap;

use watchpost_core::{
    findings::{Cause, Finding, Role, Severity},
    say,
};

use super::{Lint, Subject, whereabouts};
use crate::{
    Edit,
    doctor::{
        Placed as _, observed_guard::holds_one_cell, remedy::spawn_line, spawn_lines::subject_of,
    },
    sim::{AiFlags, Creature, Item, ItemKind, Switch},
};

const CHEST: Lint = Lint {
    cause: Cause::new("collector-with-chest", "A collector is posted with a chest"),
    severity: Severity::Warning,
    many: "posts hold both a chest and a guard with ALLOW_PICK_UP",
    advice: "take ALLOW_PICK_UP from the guards, or put the chest outside their post",
};

fn is_never_lifted(item: &Item) -> bool {
    item.is(ItemKind::CHEST) || item.is_artifact
}

pub(super) fn lint(subject: &Subject) -> Vec<Finding<Edit>> {
    let world = subject.world;
    if world.rules.has(Switch::PickUpFallsThrough) {
        return Vec::new();
    }
    let mut by_chest = BTreeMap::<_, Vec<&Creature>>::new();
    for guard in subject.unstuck() {
        let (post, map) = (guard.mind.post, &world[guard.mind.post.location]);
        if guard.mind.flags.contains(AiFlags::GUARD_AREA | AiFlags::ALLOW_PICK_UP)
            && !holds_one_cell(world, guard)
        {
            let chest = map.piles.iter().find(|&(&cell, pile)| {
                post.rect.contains(cell)
                    && map.area_at(cell).is_none()
                    && pile.iter().any(is_never_lifted)
            });
            if let Some((&cell, _)) = chest {
                by_chest.entry(post.location.at(cell)).or_default().push(guard);
            }
        }
    }
    let hits = by_chest.into_iter().map(|(chest, guards)| {
        let item = world.pile(chest).iter().find(|item| is_never_lifted(item));
        let name = item
            .filter(|item| item.is_artifact)
            .map_or("chest".to_owned(), |item| format!("artifact {item}"));
        let others = (guards.len() > 1).then(|| say![" and ", guards.len() - 1, " more"]);
        let message = say![
            "The ",
            name,
            " at ",
            whereabouts(world, chest),
            " lies in the post of ",
            guards[0].who(),
            others,
            "; with ALLOW_PICK_UP, whoever steps on it never moves again."
        ];
        let mut hit = CHEST.hit(whereabouts(world, chest), message, spawn_line(guards[0]));
        hit.finding = hit.finding.at(world, chest);
        hit.finding.evidence.spots.push((chest.into(), Role::Blocker));
        hit.finding.subject = subject_of(world, subject.script_state, guards[0]);
        hit
    });
    CHEST.report(world, hits.collect())
}

#[cfg(test)]
mod tests {
    use crate::doctor::{lints::test_support::*, test_support::*};

    #[test]
    fn only_a_collector_whose_post_holds_the_chest_is_warned_of() {
        let lints = |width, flags| {
            of_room(posted(Rules::V85, "####### #Pg..~# #######", width, 1).flags('g', flags))
        };
        assert_begin(
            &lints(5, AiFlags::ALLOW_PICK_UP),
            &["collector-with-chest [] The chest at (5,1)"],
        );
        assert_begin(&lints(4, AiFlags::ALLOW_PICK_UP), &[]);
        assert_begin(&lints(5, AiFlags::empty()), &[]);
    }

    #[test]
    fn an_artifact_holds_a_collector_as_a_chest_does() {
        let mut room = posted(Rules::V137, "##### #PgI# #####", 3, 1);
        let crown = ItemSpec { is_artifact: true, ..ItemSpec::plain(ItemKind::FOOD, "crown") };
        room.drop(room.at('I'), crown);
        let lines = of_room(room.flags('g', AiFlags::ALLOW_PICK_UP));
        assert_begin(&lines, &["collector-with-chest [] The artifact crown at (3,1)"]);
    }
}
