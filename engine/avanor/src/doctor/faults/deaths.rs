//! Deaths of creatures that scripts placed, and deaths that scripts caused.

use watchpost_core::{
    explanation::Phrase,
    findings::{Cause, Finding, Severity},
    say,
};

use super::{Watched, grouped, quarrels::Quarrel, tracked::Tracked};
use crate::doctor::script_calls::{Order, lines_in};
use crate::{
    Edit,
    doctor::Placed as _,
    sim::{AiFlags, Death, DeathCause, Nature},
};

const DIED: (Severity, Cause) = (Severity::Note, Cause::new("died", "Died during the run"));
const ON_ITS_WAY: (Severity, Cause) = (
    Severity::Warning,
    Cause::new("dies-on-its-way", "A peaceful creature does not survive its journey"),
);

pub(super) fn find(watched: &Watched) -> Vec<Finding<Edit>> {
    grouped(watched.deaths().filter_map(|death| {
        let finding = match watched.watch.tracked.get(&death.who.id) {
            Some(tracked) if is_everyday(watched, death, tracked) => return None,
            Some(tracked) => of_tracked(watched, death, tracked),
            None => by_script(watched, death)?,
        };
        Some(Finding { since: Some(death.turn), ..finding })
    }))
}

/// Monsters that no script speaks for kill each other all the time.
fn is_everyday(watched: &Watched, death: &Death, tracked: &Tracked) -> bool {
    let is_a_monster =
        watched.end.world().content.guardian_enemies().intersects(tracked.nature.class.bit);
    death.killer.is_some()
        && is_a_monster
        && !tracked.is_peaceful
        && tracked.nature.handler.is_none()
}

/// The line that did it, if a script's harm was the cause.
fn scripted_harm(watched: &Watched, death: &Death) -> Option<Phrase> {
    let may_be_scripted = matches!(
        (&death.cause, &death.killer),
        (DeathCause::Script(_), _) | (DeathCause::Ailment(_), None)
    );
    let line = watched.lines.get(death.who.id, Order::Suffer).filter(|_| may_be_scripted)?;
    let hook = line.hook.as_ref().map(|hook| say![", in ", hook]);
    Some(say![" It was last harmed by ", line.describe(), hook, "."])
}

fn obituary(watched: &Watched, death: &Death) -> Phrase {
    let location = &watched.end.world()[death.place.location].id;
    say![death.who.clone(), death.describe(), " at ", death.place, " in ", location]
}

/// Anyone at all, since a hook that was written for the hero kills whoever comes.
fn by_script(watched: &Watched, death: &Death) -> Option<Finding<Edit>> {
    let harm =
        scripted_harm(watched, death).filter(|_| matches!(death.cause, DeathCause::Script(_)))?;
    let finding = Finding {
        actor: Some(death.who.clone()),
        origins: lines_in(&harm).cloned().collect(),
        subject: Some(death.cause.name().to_owned()),
        ..Finding::new(DIED.0, DIED.1, say![obituary(watched, death), ".", harm])
    };
    Some(finding.at(watched.end.world(), death.place))
}

/// Who began the fight in which a creature died, and why its killer fought.
fn story(watched: &Watched, first: &Quarrel, killers_own: Option<&Quarrel>) -> Phrase {
    let Quarrel { attacker, target, turn, .. } = first;
    let reply = killers_own.filter(|own| !std::ptr::eq(first, *own)).and_then(|own| {
        let killer = own.attacker.clone();
        if own.is_unprovoked() {
            return Some(say![
                " ",
                killer,
                " had its own reason: ",
                own.reason(&watched.lines),
                "."
            ]);
        }
        let area = own.protected_area?.rect.to_string();
        Some(say![" ", killer, " holds ", area, " with ", own.flag(AiFlags::PROTECT_AREA), "."])
    });
    say![
        " ",
        attacker.clone(),
        " began it on ",
        *turn,
        ", going for ",
        target.clone(),
        ": ",
        first.reason(&watched.lines),
        ".",
        reply
    ]
}

fn of_tracked(watched: &Watched, death: &Death, tracked: &Tracked) -> Finding<Edit> {
    let (world, quarrels) = (watched.end.world(), &watched.watch.quarrels);
    let killer = death.killer.as_ref().map(|killer| killer.id);
    let first = killer.and_then(|killer| quarrels.first_between(death.who.id, killer));
    let killers_own = killer.and_then(|killer| quarrels.of(killer, death.who.id));
    let involves_hero =
        [first, killers_own].into_iter().flatten().any(|quarrel| quarrel.involves_hero);
    let is_a_fault = tracked.journey.is_some() && tracked.is_peaceful && !involves_hero;
    let message = say![
        obituary(watched, death),
        tracked.journey.map(|journey| say![", ", journey.describe(world)]),
        ".",
        first.filter(|_| !involves_hero).map(|first| story(watched, first, killers_own)),
        scripted_harm(watched, death)
    ];
    // A group stands for all its members, so that a brawl is not a finding for each pair of templates.
    let side = |nature: &Nature| {
        if nature.group.is_empty() { nature.template.clone() } else { nature.group.clone() }
    };
    let subject = match killers_own {
        _ if is_a_fault => death.template.to_string(),
        Some(own) if watched.watch.tracked.contains_key(&own.attacker.id) => {
            format!("{} by {}", side(&tracked.nature), side(&own.attacker_nature))
        }
        _ if killer.is_some() => format!("{} in a fight", side(&tracked.nature)),
        _ => format!("{} by {}", side(&tracked.nature), death.cause.name()),
    };
    tracked.finding(
        if is_a_fault { ON_ITS_WAY } else { DIED },
        (world, death.place),
        &subject,
        message,
    )
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use super::super::test_support::*;

    const OUTLAWS: &str =
        "Hall('A', 30) Guardian('brute', 'outlaws', 12, 1, 6, 2, AI.PROTECT_AREA)\n";

    #[test]
    fn a_peaceful_creature_that_dies_on_its_way_is_a_warning() {
        for journey in [
            "AsCreature(cr).xai:SetGuardArea(1, 1, 3, 2, 'A')",
            "ExecuteCreatureScript(cr, {{ cmd = ScriptCommand.MOVE_POINT, pt_x = 1, pt_y = 1, ln = 'A' }})",
        ] {
            let sent = format!("local cr = Guardian('monk', 'monks', 27, 1) {journey}");
            let finding = only(&format!("{OUTLAWS}{sent}"), Severity::Warning, "dies-on-its-way");
            assert_snapshot!(finding.message);
            assert_eq!(finding.origins[0].line, 2);
            assert_quiet(&format!("Hall('A', 30)\n{sent}"));
        }
    }

    #[test]
    fn a_fight_is_traced_to_the_line_that_made_them_enemies() {
        for cause in [
            "SetEnemy(a, 'human')",
            "SetItEnemyFor(b, a)",
            "W = { isEnemy = function() return true end } SetCreatureAI(a, 'W')",
            "SetAIFlag(a, AI.PEACEFUL)",
        ] {
            let code = format!(
                "Hall('A', 7) local a, b = Guardian('brute', 'a', 1, 1, 5, 2), Guardian('tramp', 'b', 1, 1, 5, 2)\n{cause}"
            );
            // Flags alone make a mob, which has a finding of its own.
            let mobbed = cause.contains("PEACEFUL").then_some((Severity::Warning, "mobbed"));
            let expected: Vec<_> = [(Severity::Note, "died")].into_iter().chain(mobbed).collect();
            assert_snapshot!(assert_outline(&code, &expected)[0].message);
        }
        assert_quiet(
            "Hall('A', 7) Guardian('brute', 'a', 1, 1, 5, 2) Guardian('tramp', 'b', 1, 1, 5, 2)",
        );
    }

    #[test]
    fn those_who_were_roused_are_grouped_under_the_first_attack() {
        let code = "Hall('A', 9) local a = Guardian('brute', 'a', 1, 1)
            SetItEnemyFor(a, Guardian('tramp', 'b', 2, 1)) Guardian('tramp', 'b', 3, 1, 3, 2) Guardian('tramp', 'b', 3, 1, 3, 2)
            SetItEnemyFor(a, FindCreature('A', 'b'))";
        assert_snapshot!(
            only(code, Severity::Note, "died").message,
            @"tramp #2 is killed by brute #1 at (2,1) in A. tramp #2 began it on turn 1, going for brute #1: it held it a personal enemy (SetItEnemyFor() at world/case.lua:3). The run had 2 more like it."
        );
    }

    #[test]
    fn a_death_by_script_names_its_cause_and_line_whoever_dies() {
        for victims in ["Creature('tramp')", "Settle('human', 1, 1, 1000)"] {
            let code = format!(
                "Hall('A', 7) {victims} EventPlace('Gas')\nfunction Gas(_, cr) InflictDamage(cr, 50, '', 'gas') end"
            );
            assert_snapshot!(only(&code, Severity::Note, "died").message);
        }
    }
}
