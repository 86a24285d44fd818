//! Why a Quake 2 monster is not where its mapper meant it to be.
//!
//! Patrols are tried with the players taken away, since a fight is not a fault.

mod blocked;
mod corners;
mod in_solid;
mod links;
mod no_floor;
mod spawns;
mod untried;

use watchpost_core::{
    explanation::{Log, Phrase},
    findings::{
        Cause, Diagnosable, Finding, Fix, Placement, Proof, Report, Role, Severity, SourceChange,
    },
    progress::{Cancelled, Progress},
    say,
    simulation::{ActorId, Simulation},
};

use crate::sim::{Edit, World, space::Vec3};

type Found = Finding<Edit>;

impl Diagnosable for World {
    const USUAL_TURNS: u64 = 600;

    fn examine(&self, turns: u64, progress: &Progress) -> Result<Report<Edit>, Cancelled> {
        let mut calm = self.fork();
        for player in &self.state().players {
            calm.apply(&Edit::RemovePlayer { player: player.id }, &mut Log::default()).ok();
        }
        let mut findings: Vec<_> = calm
            .monsters()
            .filter_map(|(monster, spawn)| in_solid::check(&calm, monster, spawn))
            .collect();
        findings.extend(calm.monsters().filter_map(|(_, spawn)| no_floor::check(&calm, spawn)));
        let mut stalled = blocked::check(&calm, turns, progress)?;
        stalled.retain(|stall| {
            !findings.iter().any(|it| it.severity.is_failure() && it.actor == stall.actor)
        });
        let mut out_of_reach = corners::check(&calm);
        let task = |it: &Found| {
            let goal = it.evidence.spots.iter().find(|(_, role)| *role == Role::Goal);
            (it.actor_id(), goal.map(|(spot, _)| *spot))
        };
        out_of_reach.retain(|it| !stalled.iter().any(|stall| task(stall) == task(it)));
        stalled.retain(|it| {
            it.cause != untried::CAUSE || !out_of_reach.iter().any(|far| far.actor == it.actor)
        });
        findings
            .extend([stalled, out_of_reach, links::check(&calm), spawns::check(&calm)].concat());
        let patrols = calm.monsters().filter(|(monster, _)| monster.move_target.is_some()).count();
        Ok(Report::new(self.turn(), self.turn() + turns, patrols, findings))
    }

    fn status(&self, actor: ActorId) -> Option<Phrase> {
        self.monster(actor).map(|(monster, _)| say!["It is ", Self::status(self, monster)])
    }
}

/// A finding about an entity. The message goes on from its name and line.
fn about(world: &World, id: ActorId, severity: Severity, cause: Cause, message: Phrase) -> Found {
    let level = &world.scene().level;
    let origin =
        world.monster(id).map_or(world.scene().entity(id).origin(), |(monster, _)| monster.origin);
    Finding {
        actor: Some(world.name(id)),
        spot: Some(origin.spot()),
        map: Some(level.file.clone()),
        origins: level.place_of(id).into_iter().collect(),
        ..Finding::new(severity, cause, say![cited(world, id), " ", message, "."])
    }
}

/// An entity with its line.
fn cited(world: &World, id: ActorId) -> Phrase {
    say![world.title(id), world.scene().level.place_of(id).map(|line| say![" (", line, ")"])]
}

/// A fix that only the map's editor can make.
fn in_editor(world: &World, advice: &str) -> Fix<Edit> {
    Fix {
        summary: say![advice],
        edits: Vec::new(),
        at: world.turn(),
        source: Vec::new(),
        proof: Proof::Untried,
    }
}

/// Advice to give an entity another origin. `verb` is like "Lower it".
fn new_origin(world: &World, entity: ActorId, verb: &str, origin: Vec3) -> Fix<Edit> {
    let text = format!("\"origin\" \"{origin}\"");
    let fix = in_editor(world, &format!("{verb} to {text}"));
    Fix {
        source: vec![SourceChange::new(
            Placement::Within,
            world.scene().level.place_of(entity),
            text,
        )],
        ..fix
    }
}

#[cfg(test)]
fn examined(sketch: &crate::sim::tests::sketch::Sketch) -> Vec<Found> {
    sketch.start().examine(300, &Progress::default()).unwrap().findings
}

/// Asserts that there is one finding for each of `expected`: its entity, cause and some of its words.
#[cfg(test)]
#[track_caller]
fn expect(sketch: &crate::sim::tests::sketch::Sketch, expected: &[(u32, &str, &str)]) {
    let said = |it: &Found| {
        format!(
            "{} {}",
            it.message,
            it.fix.as_ref().map(|fix| fix.summary.clone()).unwrap_or_default()
        )
    };
    let found: Vec<_> = examined(sketch)
        .iter()
        .map(|it| (it.actor_id().unwrap().0, it.cause.key, said(it)))
        .collect();
    let matches = found
        .iter()
        .zip(expected)
        .all(|(got, want)| (got.0, got.1) == (want.0, want.1) && got.2.contains(want.2));
    assert!(matches && found.len() == expected.len(), "{found:#?}");
}
