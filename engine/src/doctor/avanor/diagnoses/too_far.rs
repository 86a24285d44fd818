//! There is a way home, beyond the limit of the path search.

use crate::{
    avanor::NoRoute,
    doctor::{
        Cause,
        avanor::{
            case::{Case, Diagnosis},
            remedy::Remedy,
        },
    },
    explanation::say,
};

const CAUSE: Cause = Cause::new("too-far", "Too far from its post for the path search");

pub fn diagnose(case: &Case) -> Option<Diagnosis> {
    let way = case.way_home()?;
    case.chart.mostly(|entry| entry.failed(NoRoute::TooFar)).then(|| {
        let message = say![
            "Its way home is ",
            way.path.len(),
            " steps long, and the path search gives up before it finds it",
            case.consequence(),
            "."
        ];
        case.diagnosis(CAUSE, message).showing(way).trying(Remedy::move_home(case))
    })
}

#[cfg(test)]
mod tests {
    use crate::doctor::avanor::fixture::*;

    fn corridor(rules: Rules, length: usize) -> Room {
        let wall = "#".repeat(length + 3);
        posted(rules, &format!("{wall} #g{}P# {wall}", ".".repeat(length - 1)), 1, 1)
    }

    #[test]
    fn a_long_corridor_is_beyond_both_searches() {
        for rules in BOTH {
            assert_says(&cured(&corridor(rules, 260), "too-far"), &["steps long"]);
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
