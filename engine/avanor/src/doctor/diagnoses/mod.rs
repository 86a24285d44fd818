//! Why a guard is stuck: one file for each answer.

mod blocked_by_friend;
mod boxed_in;
mod centre_unreachable;
mod explorer_held;
mod kept_off;
mod no_rectangle;
mod no_route;
mod oscillating;
mod other_location;
pub(super) mod post_abandoned;
mod post_outside_map;
mod script_lost;
mod script_stalled;
mod shut_door;
mod stale_route;
mod standoff;
mod stuck_on_item;
mod too_far;
pub(super) mod unexplained;

use super::observed_guard::{Diagnosis, ObservedGuard};

/// The first that fits is the answer. Each may assume that those before it did not.
const DIAGNOSES: [fn(&ObservedGuard) -> Option<Diagnosis>; 19] = [
    script_lost::diagnose,
    no_rectangle::diagnose,
    post_abandoned::diagnose,
    stuck_on_item::diagnose,
    stale_route::diagnose,
    standoff::diagnose,
    script_stalled::diagnose,
    post_outside_map::diagnose,
    other_location::diagnose,
    boxed_in::diagnose,
    no_route::diagnose,
    shut_door::diagnose,
    blocked_by_friend::diagnose,
    centre_unreachable::diagnose,
    too_far::diagnose,
    kept_off::diagnose,
    explorer_held::diagnose,
    oscillating::diagnose,
    unexplained::diagnose,
];

/// `None` if it is not stuck.
pub(super) fn diagnose(observed: &ObservedGuard) -> Option<Diagnosis> {
    DIAGNOSES.iter().find_map(|diagnose| diagnose(observed))
}
