//! A follower that is left behind, and one that has been given a post and follows for ever.

use watchpost_core::{
    findings::{Cause, Finding, Severity},
    say,
    simulation::Turn,
};

use super::{Watched, grouped, tracked::Tracked};
use crate::{
    Edit,
    doctor::script_calls::Order,
    sim::{Action, ActionResult, Creature, World},
};

pub(super) const FOR_EVER: Cause =
    Cause::new("follows-for-ever", "It was given a post, and still follows");
pub(super) const LEFT_BEHIND: Cause = Cause::new("left-behind", "A follower is left behind");
/// A follower within this many steps has kept up.
const NEAR: u32 = 4;

/// Says since when a follower has come no nearer to its companion, and how far it was then.
pub(super) fn lag(
    before: Option<(Turn, u32)>,
    world: &World,
    follower: &Creature,
    action: &Action,
) -> Option<(Turn, u32)> {
    let (leader, here) = (world.companion(follower)?.place, follower.place);
    let gap =
        if leader.location == here.location { here.cell.steps_to(leader.cell) } else { u32::MAX };
    // A way round may lead further off for a while.
    let is_under_way =
        action.from != action.to && action.heading.is_some_and(|heading| heading.failure.is_none());
    if gap <= NEAR
        || is_under_way
        || matches!(
            action.outcome,
            ActionResult::Melee(_) | ActionResult::Cast | ActionResult::Shot
        )
    {
        return None;
    }
    // Without a route, only chance brings it nearer.
    let has_no_route = action.heading.is_some_and(|heading| heading.failure.is_some());
    before.filter(|&(_, least)| least <= gap || has_no_route).or(Some((world.turn(), gap)))
}

fn left_behind(
    watched: &Watched,
    tracked: &Tracked,
    follower: &Creature,
    leader: &Creature,
) -> Option<Finding<Edit>> {
    let world = watched.end.world();
    let since = watched.if_long_ago(tracked.behind_since.map(|(turn, _)| turn))?;
    let why = world.route(follower, leader.place).err().map(|why| say![": ", why.describe()]);
    let message = say![
        "It follows ",
        leader.who(),
        ", who is at ",
        world.name_place(leader.place),
        ", and gets no nearer",
        why,
        "."
    ];
    let finding = tracked.finding(
        (Severity::Stuck, LEFT_BEHIND),
        (world, follower.place),
        &tracked.nature.template,
        message,
    );
    let line =
        watched.lines.get(follower.id.guid, Order::ChangeCompanion).map(|line| line.origin.clone());
    let advice = if leader.place.location == follower.place.location {
        "open a way that it can take, or let it go"
    } else {
        "give it FIND_WAY and stairs that lead there, or let it go"
    };
    Some(watched.advised(finding, say![advice], Some(since), line))
}

/// A post that comes with the companion, or before it, is meant for when the two part.
fn for_ever(
    watched: &Watched,
    tracked: &Tracked,
    follower: &Creature,
    leader: &Creature,
) -> Option<Finding<Edit>> {
    let (world, order) = (watched.end.world(), |order| watched.lines.get(follower.id.guid, order));
    let posted = order(Order::TakePost).filter(|posted| {
        order(Order::ChangeCompanion).is_none_or(|joined| joined.call < posted.call)
    })?;
    let since = watched.if_long_ago(tracked.away_since)?;
    let message = say![
        "It was given the post ",
        follower.mind.post.rect.to_string(),
        " by ",
        posted.describe(),
        ", and still follows ",
        leader.who(),
        ". Its companion is never cleared, and a creature that has one is not held to its post."
    ];
    let finding = tracked.finding(
        (Severity::Stuck, FOR_EVER),
        (world, follower.place),
        &tracked.nature.template,
        message,
    );
    Some(watched.advised(
        finding,
        say!["call its xai:SetCompanion(nil) where it is given the post"],
        Some(since),
        Some(posted.origin.clone()),
    ))
}

pub(super) fn find(watched: &Watched) -> Vec<Finding<Edit>> {
    grouped(watched.survivors().filter_map(|(tracked, follower)| {
        let leader = watched.end.world().companion(follower)?;
        for_ever(watched, tracked, follower, leader)
            .or_else(|| left_behind(watched, tracked, follower, leader))
    }))
}

#[cfg(test)]
mod tests {
    use super::super::test_support::*;

    fn yard(middle: &str) -> String {
        format!(
            "Draw('YARD', '################', '#.......{middle}......#', '################')
             SetCompanion(Guardian('monk', 'order', 14, 1), Guardian('monk', 'order', 1, 1), true)"
        )
    }

    #[test]
    fn a_follower_is_left_behind_only_if_it_cannot_come() {
        only(&yard("#"), Severity::Stuck, "left-behind");
        assert_quiet(&yard("."));
    }
}
