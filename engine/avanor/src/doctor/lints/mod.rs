//! Mistakes that show in a world without running it.

mod chests;
mod constants;
mod flags;
mod gear;
mod patterns;
mod pockets;
mod posts;
mod remarks;
mod slips;
mod stairs;
mod sums;
mod templates;
mod undefined;

use std::collections::BTreeSet;

use watchpost_core::{
    explanation::Phrase,
    findings::{Cause, Finding, Fix, Listing, Severity},
    name::{Origin, meant_by},
    say,
    simulation::ActorId,
};

pub(super) use self::{constants::definitions as missing_constants, flags::dropped_by};
use crate::{AvanorSimulation, lua::Remark};
use crate::{
    Edit,
    lua::ScriptState,
    sim::{Creature, World},
};

struct Subject<'a> {
    world: &'a World,
    /// `None` for a save without its scripts.
    script_state: Option<&'a ScriptState>,
    stuck: &'a [ActorId],
    /// These are the remarks of the run, and those that the text of the scripts calls for.
    remarks: BTreeSet<Remark>,
    undrawn: Vec<patterns::Undrawn>,
}

impl Subject<'_> {
    /// Lists those who are not stuck, in order of guid. The stuck have a finding of their own, which
    /// says more.
    fn unstuck(&self) -> Vec<&Creature> {
        let others =
            self.world.living().filter(|it| !it.is_hero() && !self.stuck.contains(&it.id.guid));
        let mut others: Vec<_> = others.collect();
        others.sort_by_key(|it| it.id);
        others
    }
}

struct Lint {
    cause: Cause,
    severity: Severity,
    /// Follows a count, where hits are grouped: "templates have …".
    many: &'static str,
    advice: &'static str,
}

struct Hit {
    /// What to call it in a list.
    label: Phrase,
    finding: Finding<Edit>,
}

impl Hit {
    fn with_subject(mut self, subject: impl Into<String>) -> Self {
        self.finding.subject = Some(subject.into());
        self
    }
}

impl Lint {
    fn hit(
        &self,
        label: Phrase,
        message: Phrase,
        origins: impl IntoIterator<Item = Origin>,
    ) -> Hit {
        let origins = origins.into_iter().collect();
        Hit {
            label,
            finding: Finding { origins, ..Finding::new(self.severity, self.cause, message) },
        }
    }

    /// A hit on something that has a name, such as a template. A baseline knows it by that name.
    fn hit_on(
        &self,
        name: &str,
        message: Phrase,
        origins: impl IntoIterator<Item = Origin>,
    ) -> Hit {
        self.hit(say![name], message, origins).with_subject(name)
    }

    /// A finding that is never listed with others, since its name and its advice are its own.
    fn alone(
        &self,
        subject: &str,
        message: Phrase,
        origins: impl IntoIterator<Item = Origin>,
    ) -> Finding<Edit> {
        let mut finding = self.hit_on(subject, message, origins).finding;
        let mut seen = BTreeSet::new();
        finding.origins.retain(|line| seen.insert(line.clone()));
        finding
    }

    /// Each finding says how to list it, so that a report can group the repeats.
    fn report(&self, world: &World, hits: Vec<Hit>) -> Vec<Finding<Edit>> {
        let advice =
            (!self.advice.is_empty()).then(|| Fix::advice(say![self.advice], world.turn()));
        let listed = |Hit { label, finding }| Finding {
            listing: Some(Listing { label, many: self.many }),
            fix: advice.clone(),
            ..finding
        };
        hits.into_iter().map(listed).collect()
    }
}

/// Ends a sentence with a guess at which of `known` was meant, if one is near.
fn did_you_mean<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<Phrase> {
    meant_by(written, known).map(|meant| say![" Did you mean `", meant, "`?"])
}

/// "in MAIN", for a message that names a cell.
fn whereabouts(world: &World, place: crate::sim::Place) -> Phrase {
    say![place, " in ", &world[place.location].id]
}

pub(super) fn lint(
    run: &AvanorSimulation,
    script_state: Option<&ScriptState>,
    stuck: &[ActorId],
) -> Vec<Finding<Edit>> {
    let remarks = script_state.map(ScriptState::checked_remarks).unwrap_or_default();
    let subject = Subject {
        world: run.world(),
        script_state,
        stuck,
        remarks,
        undrawn: patterns::undrawn(run),
    };
    let lints = [
        chests::lint,
        constants::lint,
        flags::lint,
        gear::lint,
        patterns::lint,
        pockets::lint,
        posts::lint,
        remarks::lint,
        slips::lint,
        stairs::lint,
        sums::lint,
        templates::lint,
        undefined::lint,
    ];
    let mut found: Vec<_> = lints.iter().flat_map(|lint| lint(&subject)).collect();
    // A rectangle of the wrong size has pockets too, and they are only its symptom.
    let is_missized = |finding: &&Finding<Edit>| finding.cause == slips::CORNERS;
    let missized: Vec<_> =
        found.iter().filter(is_missized).flat_map(|finding| finding.origins.clone()).collect();
    found.retain(|finding| {
        finding.cause != pockets::POCKETS.cause
            || !finding.origins.iter().any(|line| missized.contains(line))
    });
    found
}

#[cfg(test)]
pub(super) mod test_support {
    use super::*;
    use crate::{lua::Sources, sim::Room};

    const PRELUDE: &str = r#"
        AI = XStandardAI
        function Beast(id, parent)
            return Monster.new(id, parent):View(id, 'b', 7, PersonType.IT, 1, CreatureClass.RAT)
                :Basic("0d0+100", "0d0+1000", "0d0+1000", 1, "0d0+10"):Main("1d1", "1d1", "9d1", "1d1")
        end
        function LoadScripts()
            DefineTile("FLOOR", "floor", '.', 7, Movability.NORMAL, Visibility.NORMAL)
            DefineTile("WALL", "wall", '#', 7, Movability.WALL, Visibility.WALL)
            SetDefaultTranslations{ ['.'] = XTileType.FLOOR, ['#'] = XTileType.WALL }
        end
        function InitWorld()
            CreateLocation("A", "A", "A", XLocation.CAVE, { wall = XTileType.WALL, floor = XTileType.FLOOR, width = 9, height = 3 })
            SetPattern(9, 3, '#########' .. '#.....#.#' .. '#########')
            DrawPattern(0, 0)
            dofile("./world/case.lua")
        end"#;

    fn lines(run: &AvanorSimulation) -> Vec<String> {
        let line = |it: &Finding<Edit>| {
            let origins: Vec<_> = it.origins.iter().map(Origin::to_string).collect();
            format!("{} [{}] {}", it.cause.key, origins.join(" "), it.message)
        };
        let found = lint(run, run.script_state(), &[]);
        let causes: Vec<_> = found.iter().map(|finding| finding.cause).collect();
        let turn = run.world().turn();
        let mut listed = watchpost_core::findings::Report::new(turn, turn, 0, found).findings;
        listed.sort_by_key(|finding| causes.iter().position(|cause| *cause == finding.cause));
        listed.iter().filter(|it| it.severity < Severity::Note).map(line).collect()
    }

    /// The lints of a world in which `code` runs, after a corridor with a pocket at (7,1) is drawn.
    pub(crate) fn of_script(code: &str) -> Vec<String> {
        let sources = Sources::from_texts(&[("init.lua", PRELUDE), ("case.lua", code)]);
        lines(&AvanorSimulation::build(&sources, None, 1).unwrap())
    }

    /// Does what [`of_script`] does, in today's dialect.
    pub(crate) fn of_todays_script(code: &str) -> Vec<String> {
        lines(&build_today(code))
    }

    pub(crate) fn build_today(code: &str) -> AvanorSimulation {
        let prelude = PRELUDE
            .replace("CreatureClass.RAT", "'rat'")
            .replace("LoadScripts()", "LoadScripts() CreatureClass.new('rat'):Register()");
        let sources = Sources::from_texts(&[("init.lua", &prelude), ("case.lua", code)]);
        AvanorSimulation::build(&sources, None, 1).unwrap()
    }

    pub(crate) fn of_room(room: &Room) -> Vec<String> {
        lines(&AvanorSimulation::new(room.world.clone()))
    }

    #[track_caller]
    pub(crate) fn assert_begin(lines: &[String], starts: &[&str]) {
        let matches = lines.iter().zip(starts).all(|(line, start)| line.starts_with(start));
        assert!(matches && lines.len() == starts.len(), "{lines:#?}");
    }
}
