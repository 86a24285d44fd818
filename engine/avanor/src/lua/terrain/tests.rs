use std::collections::BTreeSet;

use watchpost_core::rng::Rng;

use super::{roads::Zigzag, *};

const SURFACES: Surfaces = Surfaces { wall: TileId(0), floor: TileId(1) };
const BOUNDS: Rect = Rect::sized(0, 0, 80, 20);
const CAVE: Cave = Cave { blobs: 150, radius: 3 };
const DUNGEON: Dungeon = Dungeon {
    cells_per_room: 200,
    door_odds: 3,
    widths: 4..=10,
    heights: 4..=6,
    trap_odds: 10,
    max_traps: 5,
    vault: None,
};
const CHAMBERS: Chambers = Chambers {
    rooms: 9..=19,
    blocks_per_room: 11..=14,
    scale: 3,
    roundness: 4,
    passage_percent: 30,
    passage_size_percent: 35,
    loop_percent: 25,
    rough_percent: 40,
    rough_grain: 6,
    smoothing_passes: 1,
};

fn over_seeds<T>(count: u64, make: impl Fn(&mut Rng) -> T) -> Vec<T> {
    (0..count).map(|seed| make(&mut Rng::new(seed))).collect()
}

fn floor_of(plan: &Plan, tiles: &[TileId]) -> Floor {
    Floor::from_fn(plan.tiles.bounds(), |cell| {
        tiles.iter().any(|&tile| plan.tiles.get(cell) == Some(tile))
    })
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

fn size(floor: &Floor) -> f64 {
    floor.cells().count() as f64
}

#[track_caller]
fn assert_near(measured: f64, expected: f64, tolerance: f64) {
    assert!((measured - expected).abs() <= tolerance, "{measured}, and not {expected}");
}

/// Checks that the floor is connected by steps in all eight directions, as creatures walk.
#[track_caller]
fn assert_one_walled_space(floor: &Floor) {
    let mut cells: BTreeSet<_> = floor.cells().collect();
    assert!(!cells.is_empty() && cells.iter().all(|&cell| floor.inside().contains(cell)));
    let mut frontier = Vec::from_iter(cells.pop_first());
    while let Some(cell) = frontier.pop() {
        frontier.extend(cell.neighbours().filter(|next| cells.remove(next)));
    }
    assert!(cells.is_empty(), "cut off: {cells:?}");
}

fn delve(chances: Option<Chances>, cells: i32) -> Delve {
    Delve { chances, cells, pull: Pull::Recent, store: Store::Shuffled }
}

#[test]
fn caves_have_the_games_floor() {
    let caves = over_seeds(100, |rng| CAVE.dig(BOUNDS, rng));
    caves.iter().for_each(assert_one_walled_space);
    let floor = mean(caves.iter().map(size));
    assert_near(floor, 940.0, 10.0);
    assert_near(mean(caves.iter().map(|cave| (size(cave) - floor).powi(2))).sqrt(), 21.0, 5.0);
}

#[test]
fn a_cave_too_sparse_to_connect_is_joined_by_tunnels() {
    let cave = Cave { blobs: 8, radius: 2 }.dig(BOUNDS, &mut Rng::new(1));
    assert!(regions::is_connected(&cave) && size(&cave) > 8.0 * 5.0);
}

#[test]
fn dungeons_have_the_games_floor_doors_and_traps() {
    let plans = over_seeds(300, |rng| DUNGEON.dig(BOUNDS, SURFACES, rng));
    let floors: Vec<_> = plans.iter().map(|plan| floor_of(plan, &[SURFACES.floor])).collect();
    floors.iter().for_each(assert_one_walled_space);
    let doors = mean(plans.iter().map(|plan| plan.doors.len() as f64));
    let traps = mean(plans.iter().map(|plan| plan.traps.len() as f64));
    assert_near(mean(floors.iter().map(size)), 380.0, 10.0);
    assert_near(doors + traps, 11.9, 1.2);
    let is_open = plans.iter().flat_map(|plan| &plan.doors).map(|(_, open)| f64::from(*open));
    assert_near(mean(is_open.collect::<Vec<_>>().into_iter()), 2.0 / 3.0, 0.04);
}

#[test]
fn corridors_go_round_a_vault_and_reach_each_of_its_exits() {
    let exits = vec![Cell::new(0, 3), Cell::new(11, 3), Cell::new(5, 0)];
    let dungeon = Dungeon { vault: Some(Vault { width: 12, height: 7, exits }), ..DUNGEON };
    for plan in over_seeds(20, |rng| dungeon.dig(BOUNDS, SURFACES, rng)) {
        let floor = floor_of(&plan, &[SURFACES.floor]);
        let vault = plan.vault.unwrap();
        assert_one_walled_space(&floor);
        assert!(!vault.cells().any(|cell| floor.has(cell)));
        for porch in [(-1, 3), (12, 3), (5, -1)] {
            assert!(floor.has(Cell::new(vault.left, vault.top).offset(porch)));
        }
    }
}

#[test]
fn a_delve_digs_what_is_asked_or_a_fifth_of_the_map() {
    for pull in [Pull::Recent, Pull::Any, Pull::First] {
        for store in [Store::Shuffled, Store::Clockwise, Store::Anticlockwise] {
            let chances = Some(Chances::by_neighbours(&(1..=3), 20));
            let floor = Delve { chances, cells: 200, pull, store }.dig(BOUNDS, &mut Rng::new(1));
            assert_one_walled_space(&floor);
            assert!(floor.has(BOUNDS.centre()));
            assert_eq!(floor.cells().count(), 200);
        }
    }
    for floor in over_seeds(5, |rng| delve(None, 0).dig(BOUNDS, rng)) {
        assert_one_walled_space(&floor);
        assert_eq!(floor.cells().count(), 320);
    }
}

#[test]
fn a_delve_keeps_to_its_table() {
    let maze = delve("2:1000".parse().ok(), 0).dig(BOUNDS, &mut Rng::new(1));
    assert_one_walled_space(&maze);
    assert!(maze.cells().all(|cell| !sides(cell).any(|side| maze.has(side))), "all is diagonal");
}

#[test]
fn a_table_that_cannot_grow_still_gives_a_level() {
    let floor = delve("255:1000".parse().ok(), 0).dig(BOUNDS, &mut Rng::new(1));
    assert_eq!(floor.cells().count(), 320);
}

#[test]
fn lakes_take_their_share_of_chambers_and_never_cut_them() {
    let shallow = Water { tile: TileId(2), is_walkable: true };
    let deep = Water { tile: TileId(3), is_walkable: false };
    let lakes = Lakes { shallow, deep, flooded_percent: 40, deep_percent: 60, grain: 12 };
    for seed in 0..20 {
        let rng = &mut Rng::new(seed);
        let floor = CHAMBERS.dig(Rect::sized(0, 0, 80, 50), rng);
        let mut plan = SURFACES.cover(&floor);
        lakes.flood(&mut plan, &floor, rng);
        assert_one_walled_space(&floor_of(&plan, &[SURFACES.floor, shallow.tile]));
        assert!((600.0..2200.0).contains(&size(&floor)), "{}", size(&floor));
        let share = |tiles| size(&floor_of(&plan, tiles)) / size(&floor);
        assert_near(share(&[TileId(2), TileId(3)]), 0.4, 0.01);
        assert!((0.12..=0.24).contains(&share(&[TileId(3)])), "some deep water may be a ford");
    }
}

#[test]
fn a_plain_is_ringed_by_its_highest_slope() {
    let valley = Plain {
        ground: SURFACES.floor,
        cover: TileId(2),
        slopes: vec![TileId(3), SURFACES.wall],
        cover_odds: 3,
        border_depth: 4,
        erosion: 2,
    };
    let tiles = valley.grow(BOUNDS, &mut Rng::new(1)).tiles;
    assert!(
        tiles
            .entries()
            .all(|(cell, tile)| inset(BOUNDS, 1).contains(cell) || tile == SURFACES.wall)
    );
    assert!((0..4).all(|id| tiles.entries().any(|(_, tile)| tile == TileId(id))));
}

#[test]
fn a_map_too_small_for_its_options_is_still_made() {
    for side in 1..9 {
        let bounds = Rect::sized(0, 0, side, side);
        let rng = &mut Rng::new(1);
        let floors = [
            floor_of(&DUNGEON.dig(bounds, SURFACES, rng), &[SURFACES.floor]),
            Cave { blobs: 9, radius: 20 }.dig(bounds, rng),
            delve(None, 1000).dig(bounds, rng),
            CHAMBERS.dig(bounds, rng),
        ];
        for floor in floors {
            assert_eq!(floor.bounds(), bounds);
            if side > 2 {
                assert_one_walled_space(&floor);
            }
        }
    }
}

#[test]
fn roads_run_unbroken_from_end_to_end() {
    let inside = inset(BOUNDS, 1);
    for seed in 0..100 {
        let rng = &mut Rng::new(seed);
        let [start, end] = [(); 2].map(|()| Cell::new(rng.between(1, 78), rng.between(1, 18)));
        let zigzag = Zigzag { turn_percent: 30, diagonal_percent: 0 }.lay(start, end, rng);
        let cut = roads::without_corners(&zigzag);
        let winding = roads::winding(start, end, 100, inside, rng);
        for road in [&zigzag, &cut, &winding] {
            assert_eq!((road.first(), road.last()), (Some(&start), Some(&end)));
            assert!(road.windows(2).all(|pair| pair[0].steps_to(pair[1]) == 1), "{road:?}");
            assert!(road.iter().all(|&cell| inside.contains(cell)));
        }
        let straight_steps = start.x.abs_diff(end.x) + start.y.abs_diff(end.y);
        assert_eq!(zigzag.len(), straight_steps as usize + 1);
        assert!(cut.windows(3).all(|cells| cells[0].steps_to(cells[2]) == 2));
    }
}

#[test]
fn a_winding_road_strays_only_if_it_may_wander() {
    let road = |wander, end| {
        roads::winding(Cell::new(2, 10), end, wander, inset(BOUNDS, 1), &mut Rng::new(1))
    };
    assert!(road(0, Cell::new(70, 10)).iter().all(|cell| cell.y == 10));
    assert!(road(10, Cell::new(70, 10)).iter().any(|cell| cell.y != 10));
    assert_eq!(road(10, Cell::new(79, 10)), []);
}
