//! Names that lead nowhere.

use std::collections::BTreeSet;

use watchpost_core::{
    explanation::Phrase,
    findings::{Cause, Severity},
    say,
    simulation::ActorId,
};

use super::{Found, about, cited, in_editor};
use crate::sim::{
    World,
    scene::{PATH_CORNER, POINT_COMBAT, SPAWNER},
};

const DANGLING: Cause = Cause::new("dangling-target", "A target that names nothing");
const UNNAMED: Cause = Cause::new("unnamed-corner", "A corner without a name");

pub(super) fn check(world: &World) -> Vec<Found> {
    let (scene, mut findings, mut walked) = (world.scene(), Vec::new(), BTreeSet::new());
    for spawn in &scene.spawns {
        let id = spawn.id;
        for key in ["target", "combattarget", "deathtarget", "killtarget"] {
            if scene.is(id, SPAWNER) {
                continue;
            }
            let severity =
                if is_for_other_skills(world, id, key) { Severity::Note } else { Severity::Error };
            findings.extend(
                broken(world, id, key)
                    .map(|what| dangling(world, id, id, severity, say!["has ", what])),
            );
        }
        let stops: BTreeSet<_> = scene
            .route(id)
            .into_iter()
            .map(|(_, to)| to)
            .filter(|to| scene.is(*to, PATH_CORNER))
            .collect();
        for &corner in &stops {
            for what in faults_of_marker(world, corner) {
                let message = say!["patrols to ", cited(world, corner), ", which has ", what];
                findings.push(dangling(world, id, corner, Severity::Error, message));
            }
        }
        walked.extend(stops);
    }
    for (id, entity) in scene.entities().filter(|(id, _)| !walked.contains(id)) {
        if entity.classname() == PATH_CORNER && entity.text("targetname").is_none() {
            findings.push(about(
                world,
                id,
                Severity::Warning,
                UNNAMED,
                say!["has no targetname, so the game removes it"],
            ));
        } else if [PATH_CORNER, POINT_COMBAT].contains(&entity.classname()) {
            let faults = faults_of_marker(world, id);
            findings.extend(
                faults.map(|what| dangling(world, id, id, Severity::Warning, say!["has ", what])),
            );
        }
    }
    findings
}

/// Whether a key names something to fire or kill that other skills have, which is ordinary design.
fn is_for_other_skills(world: &World, id: ActorId, key: &str) -> bool {
    let scene = world.scene();
    let Some(name) = scene.entity(id).text(key) else { return false };
    let mut named =
        scene.level.entities.iter().filter(|entity| entity.is_named(name) && !entity.omitted);
    named.any(|entity| ![PATH_CORNER, POINT_COMBAT].contains(&entity.classname()))
}

fn faults_of_marker(world: &World, id: ActorId) -> impl Iterator<Item = Phrase> {
    let scene = world.scene();
    let stray = scene
        .branches(id)
        .iter()
        .find(|to| !scene.is(**to, PATH_CORNER) && !scene.is(**to, POINT_COMBAT));
    let stray = stray.map(|to| {
        say![
            "for its target ",
            cited(world, *to),
            ": not a corner, so a monster never arrives there"
        ]
    });
    let unfired = if is_for_other_skills(world, id, "pathtarget") {
        None
    } else {
        broken(world, id, "pathtarget")
    };
    [broken(world, id, "target"), unfired, stray].into_iter().flatten()
}

fn broken(world: &World, id: ActorId, key: &str) -> Option<Phrase> {
    let scene = world.scene();
    let name = scene.entity(id).text(key).filter(|name| scene.named(name).is_empty())?;
    let why = match scene.level.numbered().find(|(_, entity)| entity.is_named(name)) {
        Some((other, entity)) if entity.omitted => {
            say![cited(world, other), " is in a layer that is not exported"]
        }
        Some((other, _)) => say![cited(world, other), format!(" is left out of {}", scene.skill)],
        None => say!["nothing has that targetname"],
    };
    Some(say![format!("\"{key}\" \"{name}\", but "), why])
}

fn dangling(
    world: &World,
    subject: ActorId,
    culprit: ActorId,
    severity: Severity,
    message: Phrase,
) -> Found {
    let mut finding = about(world, subject, severity, DANGLING, message);
    finding.origins.extend(world.scene().level.place_of(culprit).filter(|_| culprit != subject));
    // A note is about ordinary design, which needs no fix.
    finding.fix = (severity != Severity::Note)
        .then(|| in_editor(world, "Correct the name or the skill flags, or remove the key"));
    finding
}

#[cfg(test)]
mod tests {
    use super::super::expect;
    use crate::sim::tests::sketch::Sketch;

    #[test]
    fn broken_links_are_found_on_monsters_and_along_their_routes() {
        let sketch = Sketch::floor()
            .monster("soldier", "target=typo", 0, 0)
            .monster("soldier", "target=a", 0, 100)
            .corner("targetname=a target=b", 100, 100)
            .corner("targetname=b spawnflags=512", 200, 100)
            .corner("", 0, 0);
        let expected = [
            (1, "dangling-target", "(sketch.map:12) has \"target\" \"typo\", but nothing"),
            (2, "dangling-target", "left out of skill 1"),
            (5, "unnamed-corner", "removes it"),
        ];
        expect(&sketch, &expected);
    }

    #[test]
    fn a_target_to_fire_at_death_is_no_fault_but_a_corner_that_leads_to_one_is() {
        let lamp = Sketch::floor().point("light", "targetname=lamp", [300, 0, 24]);
        expect(&lamp.clone().monster("soldier", "target=LAMP", 0, 0), &[]);
        expect(
            &lamp.monster("soldier", "target=a", 0, 0).corner("targetname=a target=lamp", 99, 0),
            &[(2, "dangling-target", "not a corner")],
        );
    }
}
