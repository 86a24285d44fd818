//! Mistakes that show in a world without running it.

mod chests;
mod flags;
mod gear;
mod pockets;
mod posts;
mod remarks;
mod stairs;
mod sums;
mod templates;

use watchpost_core::{
    explanation::Phrase,
    findings::{Cause, Finding, Fix, Listing, Severity},
    name::Origin,
    say,
    simulation::ActorId,
};

pub(super) use self::flags::dropped_by;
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
}

impl Subject<'_> {
    /// In order of guid. The stuck have a finding of their own, which says more.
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

/// "in MAIN", for a message that names a cell.
fn whereabouts(world: &World, place: crate::sim::Place) -> Phrase {
    say![place, " in ", &world[place.location].id]
}

pub(super) fn lint(
    world: &World,
    script_state: Option<&ScriptState>,
    stuck: &[ActorId],
) -> Vec<Finding<Edit>> {
    let subject = Subject { world, script_state, stuck };
    let lints = [
        chests::lint,
        flags::lint,
        gear::lint,
        pockets::lint,
        posts::lint,
        remarks::lint,
        stairs::lint,
        sums::lint,
        templates::lint,
    ];
    lints.iter().flat_map(|lint| lint(&subject)).collect()
}

#[cfg(test)]
pub(super) mod test_support {
    use super::*;
    use crate::{AvanorSimulation, lua::Sources, sim::Room};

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
        let found = lint(run.world(), run.script_state(), &[]);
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

    /// As [`of_script`], in today's dialect.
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
