//! A spawn rectangle with cells that are sealed off from the rest of it.

use watchpost_core::{
    findings::{Cause, Finding, Severity},
    lua::syntax::{Kind, Node},
    name::Origin,
    say,
};

use super::{Hit, Lint, Subject, whereabouts};
use crate::{
    Edit,
    doctor::Placed as _,
    lua::Dialect,
    sim::{Cell, Ground, LocationId, Place, Post, Rect, TileId, World},
};

pub(super) const POCKETS: Lint = Lint {
    cause: Cause::new("sealed-pocket", "A spawn rectangle has sealed pockets"),
    severity: Severity::Warning,
    many: "spawn rectangles have cells that are sealed off",
    advice: "shrink the rectangle, or open or fill the pockets",
};

pub(super) fn lint(subject: &Subject) -> Vec<Finding<Edit>> {
    let world = subject.world;
    let lines = subject.script_state.iter().flat_map(|script_state| &script_state.spawn_lines);
    let mut areas: Vec<_> = lines
        .map(|it| (Post { location: it.location, rect: it.rect }, it.origin.clone()))
        .collect();
    if areas.is_empty() {
        // A save has no spawn lines, but `Guardian` spawns in the post.
        let reported: Vec<_> =
            subject.stuck.iter().filter_map(|&it| Some(world.find(it)?.mind.post)).collect();
        let posts = subject.unstuck().into_iter().map(|it| it.mind.post);
        areas.extend(posts.filter(|post| !reported.contains(post)).map(|post| (post, None)));
    }
    areas.retain(|(Post { location, rect }, _)| {
        world[*location].exists() && *rect != world[*location].window()
    });
    areas.sort_by_key(|(Post { location, rect }, _)| {
        (*location, rect.left, rect.top, rect.right, rect.bottom)
    });

    let mut hits = Vec::new();
    for same_map in areas.chunk_by(|a, b| a.0.location == b.0.location) {
        let parts = Parts::of(world, same_map[0].0.location);
        for same in same_map.chunk_by(|a, b| a.0 == b.0) {
            let origins: Vec<_> = same.iter().filter_map(|(_, origin)| origin.clone()).collect();
            let rect = same[0].0.rect;
            let Some(on_any_tile) = hit(world, &parts, rect, None, origins.clone()) else {
                continue;
            };
            match birth_tiles(subject, &origins) {
                Some(tiles) => hits.extend(hit(world, &parts, rect, Some(&tiles), origins)),
                None => hits.push(on_any_tile),
            }
        }
    }
    let spawn_lines = || subject.script_state.iter().flat_map(|scripts| &scripts.spawn_lines);
    for Hit { finding, .. } in &mut hits {
        let line = spawn_lines().find(|line| line.origin.as_ref() == finding.origins.first());
        finding.subject = line.map(|line| format!("{}(\"{}\")", line.function, line.what));
    }
    POCKETS.report(world, hits)
}

/// Gives the tiles that these lines' creatures were born on, if all of the lines choose the ground with
/// `on`.
fn birth_tiles(subject: &Subject, lines: &[Origin]) -> Option<Vec<TileId>> {
    let scripts = subject.script_state.filter(|scripts| scripts.dialect != Dialect::Older)?;
    for line in lines {
        let tree = scripts.sources.files.get(&line.file)?.syntax().ok()?;
        let calls = tree.nodes().filter_map(Node::as_call).filter(|call| call.line() == line.line);
        calls
            .flat_map(|call| call.arguments.descendants())
            .find(|node| node.kind() == Kind::Key && node.name() == Some("on"))?;
    }
    let spawns = subject.world.living().filter_map(|creature| creature.nature.spawn.as_ref());
    let own = spawns.filter(|spawn| spawn.origin.as_ref().is_some_and(|line| lines.contains(line)));
    Some(own.filter_map(|spawn| subject.world.tile_id(spawn.place)).collect())
}

fn hit(
    world: &World,
    parts: &Parts,
    rect: Rect,
    tiles: Option<&[TileId]>,
    mut origins: Vec<Origin>,
) -> Option<Hit> {
    let location = parts.location;
    let places = rect.intersection(world[location].bounds()).cells().map(|cell| location.at(cell));
    let places = places.filter(|&place| {
        tiles.is_none_or(|tiles| world.tile_id(place).is_some_and(|tile| tiles.contains(&tile)))
    });
    let open =
        places.filter(|&it| !world.ground(it).intersects(Ground::UNWALKABLE | Ground::FEATURE));
    let mut open: Vec<(usize, Place)> =
        open.filter_map(|it| Some((parts.part[world[location].index_of(it.cell)?], it))).collect();
    open.sort_unstable();
    let main = open.chunk_by(|a, b| a.0 == b.0).max_by_key(|part| part.len())?[0].0;
    let sealed: Vec<_> = open.iter().filter(|it| it.0 != main).map(|it| it.1).collect();
    let first = *sealed.first()?;
    let share = format!("{} of {}", sealed.len(), open.len());
    let message = say![
        "The rectangle ",
        rect.to_string(),
        " has ",
        share.as_str(),
        " free cells sealed off from the rest, such as ",
        whereabouts(world, first),
        "."
    ];
    origins.sort();
    origins.dedup();
    let mut hit = POCKETS.hit(say![share, " near ", whereabouts(world, first)], message, origins);
    hit.finding = hit.finding.at(world, first);
    hit.finding.evidence.region = sealed.into_iter().map(Into::into).collect();
    Some(hit)
}

/// A location's cells, numbered alike where one can be walked to from another. Doors count as open.
pub(super) struct Parts {
    location: LocationId,
    part: Vec<usize>,
}

impl Parts {
    pub(super) fn at(&self, world: &World, place: Place) -> Option<usize> {
        Some(self.part[world[self.location].index_of(place.cell)?])
    }

    pub(super) fn of(world: &World, location: LocationId) -> Self {
        let grid = world.grid(location);
        let mut part = vec![0; grid.cell_count()];
        for (number, start) in (1..).zip(world[location].bounds().cells()) {
            let mut pending: Vec<Cell> = vec![start];
            while let Some(cell) = pending.pop() {
                let Some(index) = grid.index(cell) else { continue };
                if part[index] == 0 && !grid.at(cell).contains(Ground::UNWALKABLE) {
                    part[index] = number;
                    pending.extend(cell.neighbours());
                }
            }
        }
        Self { location, part }
    }
}

#[cfg(test)]
mod tests {
    use crate::doctor::{lints::test_support::*, test_support::*};

    #[test]
    fn a_spawn_line_that_takes_in_a_pocket_is_reported() {
        let spawn = |width| {
            of_script(&format!("Beast('a'):Register()\nGuardian('a', 'g', 1, 1, {width}, 1)"))
        };
        assert_begin(
            &spawn(7),
            &["sealed-pocket [world/case.lua:2] The rectangle 7×1 at (1,1) has 1 of 6 free cells"],
        );
        assert_begin(&spawn(6), &[]);
    }

    #[test]
    fn a_pocket_of_other_ground_than_on_names_is_no_risk() {
        let spawn = |options| {
            of_todays_script(&format!(
                "DefineTile('MUD', 'mud', ',', 6, Movability.NORMAL, Visibility.NORMAL)
                 SetTile(7, 1, XTileType.MUD) Beast('a'):Register()
                 Guardian('a', 'g', 1, 1, 7, 1,\n{options})"
            ))
        };
        assert_begin(&spawn("{ on = XTileType.FLOOR }"), &[]);
        assert_begin(&spawn("{}"), &["sealed-pocket"]);
    }

    #[test]
    fn in_a_save_the_post_stands_for_the_rectangle_and_a_door_seals_nothing() {
        assert_begin(
            &of_room(&posted(Rules::V85, "####### #Pg.#.# #######", 5, 1)),
            &["sealed-pocket"],
        );
        assert_begin(&of_room(&posted(Rules::V85, "####### #Pg.+.# #######", 5, 1)), &[]);
    }
}
