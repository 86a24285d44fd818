//! Examining a level at every skill, and saying on which each finding holds.

use std::sync::Arc;

use watchpost_core::{explanation::Phrase, say, simulation::Simulation as _};

use super::Found;
use crate::sim::{World, rules::Skill};

/// The world itself, and then its level at each other skill that is to be examined.
pub(super) fn starts(world: &World) -> Vec<World> {
    let scene = world.scene();
    let is_wanted = world.scope.has_every_skill && world.actions() == 0;
    let others = Skill::DISTINCT.into_iter().filter(|skill| is_wanted && *skill != scene.skill);
    let start = |skill| world.restarted_in(Arc::new(scene.at_skill(skill)));
    [world.fork()].into_iter().chain(others.map(start)).collect()
}

/// Whether two skills have the same entities.
pub(super) fn are_alike(one: &World, other: &World) -> bool {
    let mut entities = one.scene().level.entities.iter();
    entities.all(|entity| one.scene().includes(entity) == other.scene().includes(entity))
}

/// The findings of several skills, each of which is kept as the first skill to show it gave it.
#[derive(Default)]
pub(super) struct Merged(Vec<(Found, Vec<Skill>)>);

impl Merged {
    /// Notes these findings for `skills`, and gives back those that are new.
    pub(super) fn take_known(&mut self, findings: Vec<Found>, skills: &[Skill]) -> Vec<Found> {
        let is_new = |finding: &Found| {
            let known = self.0.iter_mut().find(|(known, shown)| {
                (&known.actor, known.cause, known.severity)
                    == (&finding.actor, finding.cause, finding.severity)
                    && !shown.contains(&skills[0])
            });
            known.map(|(_, shown)| shown.extend(skills)).is_none()
        };
        findings.into_iter().filter(is_new).collect()
    }

    pub(super) fn add(&mut self, findings: Vec<Found>, skills: &[Skill]) {
        self.0.extend(findings.into_iter().map(|finding| (finding, skills.to_vec())));
    }

    /// `examined` is how many skills there were.
    pub(super) fn into_findings(self, examined: usize) -> Vec<Found> {
        let told = |(mut finding, mut skills): (Found, Vec<Skill>)| {
            if skills.len() < examined {
                skills.sort_by_key(|skill| *skill as u8);
                let names = Phrase::joined(skills.iter().map(|skill| skill.name()), " and ");
                finding.message = say![finding.message, " This holds only on ", names, "."];
            }
            finding
        };
        self.0.into_iter().map(told).collect()
    }
}
