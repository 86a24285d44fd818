//! Trying changes to the map: moving a corner, adding some, nudging a monster.

use std::sync::Arc;

use rayon::prelude::*;
use watchpost_core::{
    explanation::Phrase,
    findings::{Fix, Placement, Proof, Severity, SourceChange, Written},
    progress::{Cancelled, Progress},
    say,
    simulation::ActorId,
};

use super::{
    Found, blocked,
    company::companies,
    corners, in_editor, in_solid, no_floor,
    trial::{Fate, Leg, Trial},
    ways, without_players,
};
use crate::{
    level::rewrite::Layout,
    sim::{
        Level, Scene, World,
        level::Entity,
        monster::Obstacle,
        scene::PATH_CORNER,
        space::{Blocker, Bounds, Vec3},
    },
};

/// One examination tries fixes for this many findings, the worst first.
const MOST_MENDED: usize = 24;
/// A fix may change this many legs of a patrol.
const MOST_ROUNDS: usize = 3;
const MOST_NEW_CORNERS: usize = 4;
/// A corner that has to move further than this would make it another patrol.
const LONGEST_MOVE: f64 = 128.0;

/// The level's entities with some changes made, and those changes in words.
struct Draft<'a> {
    original: &'a World,
    entities: Vec<Entity>,
    steps: Vec<Phrase>,
}

impl Draft<'_> {
    fn start(&self) -> World {
        let old = self.original.scene();
        let level = Level { entities: self.entities.clone(), ..Level::clone(&old.level) };
        let scene = Scene::new(Arc::new(level), old.skill, old.bestiary.clone(), old.rulings);
        without_players(&World::new(Arc::new(scene), 1))
    }

    fn move_corner(&mut self, world: &World, corner: ActorId, to: Vec3) {
        self.entities[corner.0 as usize].set("origin", to.to_string());
        self.steps.push(say!["Move ", world.title(corner), format!(" to \"origin\" \"{to}\"")]);
    }

    /// Moves a corner that is just out of reach, or adds corners that lead to it.
    fn reroute(&mut self, world: &World, id: ActorId, leg: &Leg) -> Option<()> {
        let (monster, spawn) = world.monster(id)?;
        let scene = world.scene();
        let corner = scene.origin(leg.corner);
        let touching = corners::touching_origins(world, spawn, leg.corner);
        let way = ways::find(world, monster, spawn, leg.start, touching);
        let end = *way.last()?;
        if !touching.touches(Bounds::POINT.at(end)) {
            let obstacle = ways::walk_straight(world, monster, spawn, end, corner).err();
            let is_fixture = matches!(
                obstacle,
                None | Some(
                    Obstacle::Ledge
                        | Obstacle::BadFooting
                        | Obstacle::Solid(Blocker::Brush { owner: ActorId(0), .. })
                )
            );
            let shift = end.level_distance(corner);
            if !is_fixture || shift > LONGEST_MOVE.min(leg.start.level_distance(corner) / 2.0) {
                return None;
            }
            if obstacle.is_some() {
                self.move_corner(world, leg.corner, end);
                return Some(());
            }
            self.move_corner(world, leg.corner, corner.with_z(end.z));
            // A whole route is often at one wrong height.
            for (other, height) in corners::at_wrong_heights(world, monster, spawn) {
                if other != leg.corner {
                    self.move_corner(world, other, scene.origin(other).with_z(height));
                }
            }
            return Some(());
        }
        let bends = ways::bends(world, monster, spawn, &way);
        let name = scene.entity(leg.from).text("target")?.clone();
        if bends.is_empty()
            || bends.len() > MOST_NEW_CORNERS
            || scene.branches(leg.from) != [leg.corner]
        {
            return None;
        }
        let mut free_names = (1..)
            .map(|number| format!("{name}_via{}_{number}", id.0))
            .filter(|name| scene.named(name).is_empty());
        let mut from = leg.from.0 as usize;
        for bend in &bends {
            let own_name = free_names.next()?;
            let mut added = Entity::default();
            for (key, value) in [
                ("classname", PATH_CORNER),
                ("origin", &bend.to_string()),
                ("targetname", &own_name),
                ("target", &name),
            ] {
                added.set(key, value);
            }
            self.entities[from].set("target", own_name);
            from = self.entities.len();
            self.entities.push(added);
        }
        let places = Phrase::joined(bends.iter().map(|bend| format!("\"{bend}\"")), ", then ");
        self.steps.push(say![
            "Lead it to ",
            world.title(leg.corner),
            " by a new path_corner at ",
            places
        ]);
        Some(())
    }
}

struct Mender<'a> {
    /// The level as its file starts it.
    fresh: World,
    /// The monsters that already have something wrong.
    faulty: Vec<ActorId>,
    seeds: u32,
    turns: u64,
    progress: &'a Progress,
}

impl Mender<'_> {
    /// The first trial in which the monster, or a sound one that it can meet, does not do its job.
    fn first_failure(&self, world: &World, id: ActorId) -> Result<Option<Trial>, Cancelled> {
        let Some(company) =
            companies(world).into_iter().find(|company| company.members.contains(&id))
        else {
            return Ok(None);
        };
        for number in 0..self.seeds {
            let trial = Trial::run(world, &company, number, self.turns, self.progress)?;
            let fails = |(other, fate): (&ActorId, &Fate)| match fate {
                Fate::Underway(_) => *other == id,
                _ => fate.is_failure() && (*other == id || !self.faulty.contains(other)),
            };
            if trial.fates.iter().any(fails) {
                return Ok(Some(trial));
            }
        }
        Ok(None)
    }

    /// The changed entities, if some changes were found that cure the finding in every seed.
    fn cure(&self, finding: &Found) -> Result<Option<Draft<'_>>, Cancelled> {
        let Some((monster, spawn)) = finding.actor_id().and_then(|id| self.fresh.monster(id))
        else {
            return Ok(None);
        };
        let id = monster.id;
        let mut draft = Draft {
            original: &self.fresh,
            entities: self.fresh.scene().level.entities.clone(),
            steps: Vec::new(),
        };
        let is_misplaced = finding.cause == in_solid::CAUSE || finding.cause == no_floor::CAUSE;
        let placement = in_solid::better_origin(&self.fresh, monster, spawn)
            .or_else(|| no_floor::better_origin(&self.fresh, spawn));
        let mut world = self.fresh.clone();
        if is_misplaced {
            let Some((origin, fix)) = placement.zip(finding.fix.as_ref()) else { return Ok(None) };
            draft.entities[id.0 as usize].set("origin", origin.to_string());
            draft.steps.push(fix.summary.clone());
            world = draft.start();
        }
        for round in 0..=MOST_ROUNDS {
            let Some(trial) = self.first_failure(&world, id)? else {
                let is_clear = world.monster(id).is_some_and(|(monster, spawn)| {
                    in_solid::better_origin(&world, monster, spawn).is_none()
                });
                return Ok(
                    (!draft.steps.is_empty() && (is_clear || !is_misplaced)).then_some(draft)
                );
            };
            match &trial.fates[&id] {
                Fate::HeldUp(leg)
                    if round < MOST_ROUNDS && draft.reroute(&trial.end, id, leg).is_some() =>
                {
                    world = draft.start();
                }
                _ => break,
            }
        }
        Ok(None)
    }
}

/// Gives findings the fixes that prove themselves in a level started afresh from the changed map.
pub fn mend(
    world: &World,
    findings: &mut [Found],
    seeds: u32,
    turns: u64,
    progress: &Progress,
) -> Result<(), Cancelled> {
    let scene = world.scene();
    let is_fault = |finding: &&Found| finding.severity.is_failure() || finding.rate.is_some();
    let faulty = findings.iter().filter(is_fault).filter_map(Found::actor_id).collect();
    let is_mendable = |finding: &&mut Found| {
        let is_known = finding
            .actor_id()
            .and_then(|id| world.monster(id))
            .is_some_and(|(_, spawn)| !spawn.is_stand_in);
        is_known
            && finding.severity < Severity::Note
            && [blocked::CAUSE, corners::CAUSE, in_solid::CAUSE, no_floor::CAUSE]
                .contains(&finding.cause)
    };
    let chosen: Vec<_> = findings.iter_mut().filter(is_mendable).take(MOST_MENDED).collect();
    if chosen.is_empty() {
        return Ok(());
    }
    let layout = scene.source.as_ref().and_then(Layout::of);
    let mender = Mender {
        fresh: without_players(&World::new(Arc::clone(scene), 1)),
        faulty,
        seeds,
        turns,
        progress,
    };
    progress.plan(turns.saturating_mul(chosen.len() as u64));
    chosen.into_par_iter().try_for_each(|finding| {
        if let Some(draft) = mender.cure(finding)? {
            let patch = layout
                .as_ref()
                .and_then(|layout| layout.patch(&scene.level.entities, &draft.entities));
            let written = match patch {
                Some(patch) => Written::AsPatches(vec![patch]),
                None => Written::ByHand(source_changes(&scene.level, &draft.entities)),
            };
            let old = finding.fix.take().unwrap_or_else(|| in_editor(world, ""));
            let seen = say![
                "the changed map was started afresh, and it did its job in ",
                seeds,
                " of ",
                seeds,
                " seeds"
            ];
            finding.fix = Some(Fix {
                written,
                summary: Phrase::joined(draft.steps, ". "),
                proof: Proof::Verified(seen),
                ..old
            });
        }
        progress.advance(turns)
    })
}

/// The changed values, for a level whose file cannot be patched.
fn source_changes(level: &Level, entities: &[Entity]) -> Vec<SourceChange> {
    let mut changes = Vec::new();
    for ((id, old), new) in level.numbered().zip(entities) {
        for (key, value) in new.pairs.iter().filter(|(key, _)| old.text(key) != new.text(key)) {
            changes.push(SourceChange::new(
                Placement::Within,
                level.place_of(id),
                format!("\"{key}\" \"{value}\""),
            ));
        }
    }
    changes
}

#[cfg(test)]
mod tests {
    use watchpost_core::findings::{Diagnosable as _, FileAsRead, Report};

    use super::*;
    use crate::sim::{
        Edit,
        class::Bestiary,
        rules::{Rulings, Skill},
        tests::sketch::Sketch,
    };

    fn examine(bytes: Vec<u8>) -> Report<Edit> {
        let level = Arc::new(crate::level::read("a.map", &bytes).unwrap());
        let mut scene =
            Scene::new(level, Skill::Medium, Bestiary::stock(Rulings::Retail), Rulings::Retail);
        scene.source = Some(Arc::new(FileAsRead { path: "a.map".into(), bytes }));
        World::new(Arc::new(scene), 5).examine(100, &Progress::default()).unwrap()
    }

    #[test]
    fn each_kind_of_patch_leaves_a_map_with_nothing_wrong() {
        let patrol = |sketch: Sketch, z| {
            sketch.monster("infantry", "target=a", 0, 0).point(
                "path_corner",
                "targetname=a",
                [400, 0, z],
            )
        };
        let pocket = Sketch::floor()
            .block([200, -128, 0], [216, 128, 99])
            .block([-60, -144, 0], [216, -128, 99])
            .block([-60, 128, 0], [216, 144, 99]);
        let high_loop = (0..5).fold(
            Sketch::floor().monster("infantry", "target=c0", 0, 0),
            |sketch, number| {
                let keys = format!("targetname=c{number} target=c{}", (number + 1) % 5);
                sketch.point("path_corner", &keys, [100 + 60 * number, 0, 120])
            },
        );
        for (sketch, said) in [
            (high_loop, "Move path_corner #6"),
            (patrol(pocket, 24), "by a new path_corner"),
            (patrol(Sketch::floor(), 120), "Move path_corner #2"),
            (patrol(Sketch::floor().wall(-30), 24), "Nudge it +3 in X"),
        ] {
            let finding = examine(sketch.text().into()).findings.remove(0);
            assert!(
                finding.fix.as_ref().unwrap().summary.to_string().contains(said),
                "{finding:#?}"
            );
            assert_eq!(examine(finding.patches()[0].patched()).findings, []);
        }
    }
}
