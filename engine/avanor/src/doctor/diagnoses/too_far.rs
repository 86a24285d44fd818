//! There is a way home, beyond the limit of the path search.

use watchpost_core::{findings::Cause, say};

use crate::{
    doctor::{
        observed_guard::{Diagnosis, ObservedGuard},
        remedy::Remedy,
    },
    sim::NoRoute,
};

const CAUSE: Cause = Cause::new("too-far", "Too far from its post for the path search");

pub(super) fn diagnose(observed: &ObservedGuard) -> Option<Diagnosis> {
    let way = observed.way_home()?;
    observed.history.mostly(|entry| entry.failed(NoRoute::TooFar)).then(|| {
        let message = say![
            "Its way home is ",
            way.path.len(),
            " steps long, and the path search gives up before it finds it",
            observed.consequence(),
            "."
        ];
        observed.diagnosis(CAUSE, message).showing(way).trying(Remedy::move_home(observed))
    })
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::doctor::test_support::*;

    fn corridor(rules: Rules, length: usize) -> Room {
        let wall = "#".repeat(length + 3);
        posted(rules, &format!("{wall} #g{}P# {wall}", ".".repeat(length - 1)), 1, 1)
    }

    #[test]
    fn a_long_corridor_is_beyond_both_searches() {
        for rules in BOTH {
            assert_snapshot!(cured(&corridor(rules, 260), "too-far").message);
            assert_quiet(&corridor(rules, 180));
        }
    }

    #[test]
    fn a_guard_whose_long_way_home_leads_away_is_not_stuck() {
        let (wall, floor) = ("#".repeat(90), ".".repeat(89));
        let hairpin = format!("#{wall}# #g{floor}# {wall}.# #P{floor}# #{wall}#");
        for rules in BOTH {
            assert_eq!(examine_for(&posted(rules, &hairpin, 1, 1), 130).findings, []);
        }
    }
}
