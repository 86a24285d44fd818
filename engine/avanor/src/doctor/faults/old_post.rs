//! A follower that is let go walks back to the post that it was fetched from.

use watchpost_core::{
    findings::{Cause, Finding, Severity},
    say,
    simulation::Turn,
};

use super::{Watched, grouped, tracked::steps_from};
use crate::doctor::script_calls::Order;
use crate::{
    Edit,
    sim::{Action, Creature, CreatureId, Leash, Place, Post, World},
};

const CAUSE: Cause =
    Cause::new("back-to-old-post", "A follower that is let go walks back to its old post");
/// A healer that has gone to a patient returns from nearer than this.
const FAR: u32 = 15;

/// A spell of following someone.
#[derive(Clone, Copy)]
pub(super) struct Escort {
    leader: CreatureId,
    /// The post that it was led from.
    post: Post,
    turned_back: Option<TurningBack>,
}

#[derive(Clone, Copy)]
struct TurningBack {
    turn: Turn,
    place: Place,
    leader_lives: bool,
}

impl Escort {
    /// `None` unless it is following someone, from its post or from where it was born.
    pub(super) fn begun(creature: &Creature) -> Option<Self> {
        let post = creature.mind.post;
        let leader = creature.mind.companion?;
        let birthplace = creature.nature.spawn.as_ref().map(|spawn| spawn.place);
        let is_from_post = birthplace
            .into_iter()
            .chain([creature.place])
            .any(|place| steps_from(post, place).is_some_and(|steps| steps < FAR));
        is_from_post.then_some(Self { leader, post, turned_back: None })
    }

    pub(super) fn see(
        known: &mut Option<Self>,
        world: &World,
        creature: &Creature,
        action: &Action,
    ) {
        match known {
            None => *known = Self::begun(creature),
            Some(Self { turned_back: Some(_), .. }) => {}
            Some(escort) if action.leash == Leash::Fired => {
                let is_far = steps_from(escort.post, action.from).is_none_or(|steps| steps >= FAR);
                if is_far && creature.mind.post == escort.post {
                    let leader_lives = world.get(escort.leader).is_some();
                    escort.turned_back =
                        Some(TurningBack { turn: world.turn(), place: action.from, leader_lives });
                } else {
                    *known = None;
                }
            }
            Some(escort) => escort.leader = creature.mind.companion.unwrap_or(escort.leader),
        }
    }
}

pub(super) fn find(watched: &Watched) -> Vec<Finding<Edit>> {
    let world = watched.end.world();
    grouped(watched.watch.tracked.values().filter_map(|tracked| {
        let Escort { post, turned_back, .. } = tracked.escort?;
        let TurningBack { turn, place, leader_lives } = turned_back?;
        let line = watched.lines.get(tracked.id.guid, Order::ChangeCompanion);
        let (severity, parting) = if leader_lives {
            (Severity::Warning, say![" was let go", line.map(|line| say![" by ", line.describe()])])
        } else {
            (Severity::Note, say![" lost its companion"])
        };
        let message = say![
            tracked.who(), parting, " in ", &world[place.location].id, ", and on ", turn,
            " set off for its old post, ", post.rect.to_string(), " in ", &world[post.location].id,
            ". It still has GUARD_AREA, which rests only while it has a companion: give it a new post with SetGuardArea, or clear the flag."
        ];
        let finding = tracked.finding((severity, CAUSE), (world, place), &tracked.nature.template, message);
        Some(Finding { since: Some(turn), ..finding })
    }))
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use super::super::test_support::*;

    fn rescue(goal: &str, on_release: &str) -> String {
        format!(
            "Hall('A', 40) Way(XStairWay.UP, 'B', 6, 1) Captive = Guardian('monk', 'g', 1, 1, 2, 2)
             local rescuer = AsCreature(Guardian('monk', 'g', 4, 2)) rescuer.xai:SetGuardArea({goal})
             AsCreature(Captive).xai:SetCompanion(rescuer) Hall('B', 9) Way(XStairWay.DOWN, 'A', 1, 1)
             function Free() AsCreature(Captive).xai:SetCompanion(nil) {on_release} end CreateTimerEvent('Free', 60000)"
        )
    }

    #[test]
    fn it_is_a_fault_only_if_the_old_post_is_far_and_still_pulls() {
        for goal in ["7, 1, 1, 1, 'B'", "37, 1, 1, 1, 'A'"] {
            let finding = only(&rescue(goal, ""), Severity::Warning, "back-to-old-post");
            assert_snapshot!(finding.message);
            assert_quiet(&rescue(goal, "AsCreature(Captive).xai:SetGuardArea(4, 1, 2, 2, 'B')"));
            assert_quiet(&rescue(goal, "AsCreature(Captive).xai:ResAIFlag(AI.GUARD_AREA)"));
        }
        assert_quiet(&rescue("9, 1, 1, 1, 'A'", ""));
    }
}
