//! What is remembered between searches must never change an answer.

use watchpost_core::rng::Rng;

use super::{NoRoute, STANDARD_TEST, cheapest::MOST_CELLS};
use crate::sim::{Cell, FeatureKind, Ground, LocationId, Room, Rules, Slope, TileId, World};

/// A search by a world that remembers nothing.
fn searched_afresh(room: &Room, target: Cell) -> Result<Cell, NoRoute> {
    World::new(room.world.state().clone()).unwrap().next_step(room.id('g'), target, STANDARD_TEST)
}

fn knows_regions(room: &Room) -> bool {
    let walls = room.world.walls_for(&room.world[room.id('g')]);
    room.world.grid(Room::FIRST).regions(walls).is_some()
}

#[test]
fn regions_give_the_searchs_own_answer_as_walls_and_doors_change() {
    let mut rng = Rng::new(1);
    let mut spared = 0;
    for round in 0..40 {
        let mut row =
            || (0..12).map(|_| *rng.pick(&['#', '#', '#', '+', '.', '.']).unwrap()).collect();
        let mut rows: [String; 8] = [(); 8].map(|()| row());
        rows[3].replace_range(5..6, "g");
        let rules = Rules::WIKI.with(crate::sim::Switch::OpenDoors, round % 2 == 0);
        let mut room = Room::new(rules, &rows.join("\n"));
        for _ in 0..60 {
            let [target, changed] =
                [(); 2].map(|()| Cell::new(rng.between(-1, 12), rng.between(-1, 8)));
            let place = Room::FIRST.at(changed);
            match rng.below(20) {
                0 => room.world.set_tile(place, TileId(1)),
                1 => room.world.set_tile(place, room.world.tile_id(room.at('g')).unwrap()),
                2 | 3 => room.world.set_door(place, rng.chance(1, 2)),
                _ => {}
            }
            let (expected, was_known) = (searched_afresh(&room, target), knows_regions(&room));
            assert_eq!(
                room.world.next_step(room.id('g'), target, STANDARD_TEST),
                expected,
                "{rows:#?} {target}"
            );
            spared += usize::from(was_known && expected.is_err());
        }
    }
    assert!(spared > 200, "{spared}");
}

#[test]
fn a_region_of_one_cell_over_the_limit_is_too_far_and_not_blocked() {
    for (corner, expected) in [('#', NoRoute::Blocked), ('.', NoRoute::TooFar)] {
        let mut rows = vec![".".repeat(80); MOST_CELLS / 80];
        rows[0].replace_range(..1, "g");
        rows.extend([format!("{corner}{}", "#".repeat(79)), "#".repeat(80), ".".repeat(80)]);
        let (mut room, target) = (Room::new(Rules::WIKI, &rows.join("\n")), Cell::new(40, 52));
        assert_eq!(room.world.next_step(room.id('g'), target, STANDARD_TEST), Err(expected));
        assert!(knows_regions(&room));
        assert_eq!(room.world.next_step(room.id('g'), target, STANDARD_TEST), Err(expected));
    }
}

#[test]
fn the_way_between_floors_follows_stairs_that_come_and_go() {
    let mut room = Room::with_levels(Rules::V85, &["..>", "<.>", "<.>", "<.."]);
    let [top, second, _, bottom] = [1, 2, 3, 4].map(LocationId);
    let (up, down) = (Cell::new(0, 0), Cell::new(2, 0));
    assert_eq!(room.world.stairs_toward(second, bottom), Some(down));
    assert_eq!(room.world.stairs_toward(second, top), Some(up));

    room.put(top.at(up), FeatureKind::Stairs { slope: Slope::Down, to: bottom.at(down) });
    assert_eq!(room.world.stairs_toward(second, bottom), Some(up), "the first, though longer");
    room.world.set_feature(second.at(up), None);
    assert!(!room.world.ground(second.at(up)).contains(Ground::STAIRS));
    assert_eq!(room.world.stairs_toward(second, top), None);
}
