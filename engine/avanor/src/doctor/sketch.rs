//! A finding's evidence as a few rows of text.

use watchpost_core::{
    findings::{Evidence, Role},
    simulation::Spot,
};

use crate::sim::{Cell, Creature, Ground, Place, Rect, World};

pub(super) const LEGEND: &str =
    "G the guard   X in its way   C where it heads   * the way it would go   : its post";

const MOST_MARKS: usize = 4;
const MARGIN: (i32, i32) = (6, 2);
/// The farthest from the guard that it reaches.
const REACH: (i32, i32) = (30, 6);

pub(super) fn sketch(world: &World, guard: &Creature, evidence: &Evidence) -> Vec<String> {
    let Place { location, cell: here } = guard.place;
    let marked =
        evidence.spots.iter().map(|it| Place::from(it.0)).filter(|it| it.location == location);
    let square = |cell: Cell, (across, down)| Rect::around(cell, across, down);
    let frame = marked.map(|it| square(it.cell, (2, 2))).fold(square(here, MARGIN), |a, b| Rect {
        left: a.left.min(b.left),
        top: a.top.min(b.top),
        right: a.right.max(b.right),
        bottom: a.bottom.max(b.bottom),
    });
    let frame = frame.intersection(square(here, REACH)).intersection(world[location].bounds());
    let row = |y| {
        (frame.left..frame.right)
            .map(move |x| glyph(world, guard, evidence, location.at(Cell::new(x, y))))
    };
    (frame.top..frame.bottom).map(|y| row(y).collect()).collect()
}

fn glyph(world: &World, guard: &Creature, evidence: &Evidence, place: Place) -> char {
    let (spot, ground) = (Spot::from(place), world.ground(place));
    let thing = world
        .creature_at(place)
        .map(|it| it.nature.look)
        .or(world.feature(place).map(|it| it.look));
    let is_wall = ground.contains(Ground::UNWALKABLE);
    let look = thing.or(world.tile(place).filter(|_| is_wall).map(|it| it.look));
    let printable = look.map(|look| match look.glyph {
        mark @ ('G' | 'X' | 'C') => mark.to_ascii_lowercase(),
        glyph if glyph.is_ascii_graphic() => glyph,
        _ => '#',
    });
    match printable {
        _ if place == guard.place => 'G',
        // Walls keep their glyphs when there are many, since marks would hide what shuts the guard in.
        Some(glyph) if is_wall && evidence.spots.len() > MOST_MARKS => glyph,
        _ if evidence.spots.contains(&(spot, Role::Blocker)) => 'X',
        _ if evidence.spots.contains(&(spot, Role::Goal)) => 'C',
        Some(glyph) => glyph,
        None if evidence.path.contains(&spot) => '*',
        None if guard.mind.post.contains(place) => ':',
        None => '.',
    }
}
