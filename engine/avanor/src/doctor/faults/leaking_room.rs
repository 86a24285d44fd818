//! Creatures that were placed in a shut room can open its door, and nothing keeps them there.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use watchpost_core::{
    findings::{Cause, Finding, Role, Severity},
    say,
};

use super::{Watched, grouped, rooms::Rooms, tracked::Tracked};
use crate::{
    Edit,
    doctor::observation::has_duty,
    sim::{AiFlags, Cell, Creature, LocationId, Place, Rect, TileId, World},
};

const CAUSE: Cause =
    Cause::new("leaves-its-room", "Creatures placed in a shut room let themselves out");

/// An explorer is meant to get out.
fn roams(world: &World, creature: &Creature, tracked: &Tracked) -> bool {
    let mind = &creature.mind;
    (mind.has(AiFlags::RANDOM_MOVE | AiFlags::ALLOW_PACK) || tracked.first_door_opened.is_some())
        && !mind.has(AiFlags::EXPLORER_MOVE)
        && mind.companion.is_none()
        && !has_duty(creature)
        && world.opens_doors(creature)
}

/// Where a creature was placed, and the tiles that it keeps to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Placing<'a> {
    location: LocationId,
    area: Rect,
    room: usize,
    stays_on: &'a [TileId],
}

struct Survey<'a> {
    world: &'a World,
    /// A door that the map's generator made is somewhere else in the game.
    scripted_objects: BTreeSet<Place>,
    hero_start: Option<Place>,
}

impl Survey<'_> {
    /// The door by which they can leave, if they were all placed behind it.
    fn way_out(&self, rooms: &Rooms, placing: Placing) -> Option<Place> {
        let (world, Placing { location, area, stays_on, .. }) = (self.world, placing);
        let room = &rooms.all[placing.room];
        let is_outside =
            |cell| rooms.label(world, location.at(cell)).is_some_and(|other| other != placing.room);
        let may_stand_on = |cell| {
            stays_on.is_empty()
                || world.tile_id(location.at(cell)).is_some_and(|tile| stays_on.contains(&tile))
        };
        // Those that are placed out of doors are not shut in by the doors of the houses.
        let hero_starts_outside = self
            .hero_start
            .is_some_and(|start| start.location == location && is_outside(start.cell));
        let most_quarters = if hero_starts_outside { 3 } else { 2 };
        if 4 * room.cells > most_quarters * rooms.floor || area.cells().any(is_outside) {
            return None;
        }
        let leads_out = |door: &Cell| {
            self.scripted_objects.contains(&location.at(*door))
                && may_stand_on(*door)
                && door.neighbours().any(|cell| is_outside(cell) && may_stand_on(cell))
        };
        room.doors.iter().copied().find(leads_out).map(|door| location.at(door))
    }
}

pub(super) fn find(watched: &Watched) -> Vec<Finding<Edit>> {
    let (start, end) = (watched.start.world(), watched.end.world());
    let Some(script_state) = watched.start.script_state() else { return Vec::new() };
    let survey = Survey {
        world: start,
        scripted_objects: script_state.objects.iter().copied().collect(),
        hero_start: script_state
            .start
            .and_then(|(location, area)| Some(location.at(area?.centre())))
            .filter(|&place| start.has_place(place)),
    };
    let (mut by_location, mut ways_out) = (BTreeMap::new(), HashMap::new());
    let leak = |tracked: &Tracked| {
        let creature = start
            .get(tracked.id)
            .or(end.get(tracked.id))
            .filter(|creature| roams(start, creature, tracked))?;
        let spawn = creature.nature.spawn.as_ref().filter(|spawn| start.has_place(spawn.place))?;
        let location = spawn.place.location;
        let rooms = &*by_location.entry(location).or_insert_with(|| Rooms::of(start, location));
        let room = rooms.label(start, spawn.place)?;
        let area = spawn.rect.intersection(start[location].window());
        let placing = Placing { location, area, room, stays_on: &creature.nature.stays_on };
        let door = (*ways_out.entry(placing).or_insert_with(|| survey.way_out(rooms, placing)))?;
        let is_out = end.get(tracked.id).is_some_and(|now| {
            now.place.location != location
                || rooms.label(start, now.place).is_some_and(|other| other != room)
        });
        Some(finding(watched, tracked, door, is_out))
    };
    let mut leaks: Vec<_> = watched.watch.tracked.values().filter_map(leak).collect();
    // One that was seen to leave speaks for its group.
    leaks.sort_by_key(|finding| (finding.since.is_none(), finding.since));
    grouped(leaks)
}

fn finding(watched: &Watched, tracked: &Tracked, door: Place, is_out: bool) -> Finding<Edit> {
    let world = watched.end.world();
    let location = &world[door.location].id;
    let seen = match (tracked.first_door_opened, is_out) {
        (Some((turn, opened)), _) => {
            Some(say![" It opened the door at ", opened, " on ", turn, "."])
        }
        (None, true) => Some(say![" It was outside by the end of the run."]),
        (None, false) => None,
    };
    let message = say![
        tracked.who(),
        " is placed behind the shut door at ",
        door,
        " in ",
        location,
        ", but it has hands and no post, so it can let itself out.",
        seen,
        " A post or stays_on would keep it in."
    ];
    // Townsfolk are often meant to come and go.
    let severity = if tracked.is_peaceful { Severity::Note } else { Severity::Warning };
    let subject = format!("{} in {location}", tracked.nature.template);
    let mut finding = tracked.finding((severity, CAUSE), (world, door), &subject, message);
    finding.since = tracked.first_door_opened.map(|(turn, _)| turn);
    finding.evidence.spots.push((door.into(), Role::Blocker));
    finding
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use super::super::test_support::*;

    const CRYPT: &str =
        "Draw('A', '##############', '#,,#.........#', '#,,+.........#', '##############')\n";

    #[test]
    fn wanderers_with_hands_are_one_finding_for_their_room() {
        let code = format!("{CRYPT}for _ = 1, 3 do Creature('tramp', 1, 1, 2, 2) end");
        let finding = only(&code, Severity::Warning, "leaves-its-room");
        assert_snapshot!(
            finding.message,
            @"tramp #3 is placed behind the shut door at (3,2) in A, but it has hands and no post, so it can let itself out. It opened the door at (3,2) on turn 6. A post or stays_on would keep it in. The run had 2 more like it."
        );
        assert_eq!(finding.origins[0].line, 2);
    }

    #[test]
    fn those_that_cannot_leave_or_were_never_shut_in_are_no_fault() {
        for spawn in [
            "Guardian('tramp', 'g', 1, 1, 2, 2)",
            "Creature('tramp', 1, 1, 2, 2, { stays_on = XTileType.FLAGS })",
            "Monster.new('worm', 'tramp'):Body('', 0):Register() Creature('worm', 1, 1)",
            "Monster.new('statue', 'tramp'):AI(0):Register() Creature('statue', 1, 1)",
            "Creature('tramp', 8, 1)",
            "for _ = 1, 9 do Creature('tramp') end",
        ] {
            assert_quiet(&format!("{CRYPT}{spawn}"));
        }
    }
}
