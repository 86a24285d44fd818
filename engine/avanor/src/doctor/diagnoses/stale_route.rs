//! A friend has stopped on the route that it keeps, and it never plans another.

use watchpost_core::{
    findings::{Cause, Role},
    say,
};

use crate::{
    doctor::{
        observed_guard::{Diagnosis, ObservedGuard},
        remedy::Remedy,
        way::Obstacle,
    },
    sim::RouteUse,
};

const CAUSE: Cause = Cause::new("stale-route", "A friend has stopped on the route that it keeps");

pub(super) fn diagnose(observed: &ObservedGuard) -> Option<Diagnosis> {
    let (world, history) = (observed.world, observed.history);
    let is_held = history.mostly(|entry| {
        entry.action.route == Some(RouteUse::Kept) && entry.action.blocked_by.is_some()
    });
    if !is_held || observed.symptom().is_none() {
        return None;
    }
    let friend = world.get(history.latest(|action| action.blocked_by)?)?;
    let goal = history.latest(|action| action.heading)?.goal;
    // If a new search would lead through the friend too, keeping the route is not what holds it.
    if world.fresh_route(observed.guard, goal).ok()?.cells.contains(&friend.place.cell) {
        return None;
    }
    let message = say![
        "It planned its route before ",
        friend.who(),
        " stopped on it at ",
        friend.place,
        ". A route is kept unless a wall blocks it, so every step is cancelled, though a new \
         search would go round."
    ];
    let kept = world.route(observed.guard, goal).ok()?.cells;
    let kept: Vec<_> = kept.into_iter().map(|cell| friend.place.location.at(cell)).collect();
    let aside = Remedy::remove(observed, Obstacle::Creature(friend.place, friend.id), &kept);
    let mut found = observed.diagnosis(CAUSE, message).marking(friend.place, Role::Blocker);
    found.evidence.path = kept.into_iter().map(Into::into).collect();
    Some(found.trying(aside).trying(Remedy::move_home(observed)))
}

#[cfg(test)]
mod tests {
    use crate::doctor::test_support::*;

    /// `f` takes up its post at `Q` while `g` is on its way along that row.
    fn crossing(rules: Rules) -> Room {
        let drawing =
            "..........f..... ................ ................ g.........Q....P ................";
        let mut room = Room::new(rules, drawing);
        room.guard('g', 'P', 1, 1).guard('f', 'Q', 1, 1);
        room
    }

    #[test]
    fn a_friend_who_stops_on_a_kept_route_holds_a_guard_in_the_open() {
        let room = crossing(Rules::V137);
        let finding = cured(&room, "stale-route");
        assert!(finding.evidence.spots.contains(&(room.at('Q').into(), super::Role::Blocker)));
        assert_eq!(curing_switches(&room).last(), Some(&"kept-route"));
        assert_quiet(&crossing(Rules::V137.with(Switch::KeptRoute, false)));
    }

    #[test]
    fn a_friend_in_the_only_way_is_not_put_down_to_the_kept_route() {
        stuck(&posted(Rules::V137, "####### #g.f.P# #######", 1, 1), "blocked-by-friend");
    }
}
