use crate::{
    AvanorSimulation,
    lua::Sources,
    sim::{Cell, Ground, Rect, World},
};

const PRELUDE: &str = "
    CreatureClass.new('rat'):Register()
    for _, id in ipairs{ 'NONE', 'ROCK', 'POOL' } do DefineTile(id, id, '#', 7, Movability.WALL, Visibility.WALL) end
    for _, id in ipairs{ 'TURF', 'PLANK' } do DefineTile(id, id, '.', 7, Movability.NORMAL, Visibility.NORMAL) end
    T = XTileType
    function Make(id, kind, options) CreateLocation(id, id, id, XLocation[kind], options) end";

fn build(code: &str) -> Result<World, String> {
    let script = format!("{PRELUDE}\nfunction InitWorld() {code} end");
    let run = AvanorSimulation::build(&Sources::from_texts(&[("init.lua", &script)]), None, 1);
    run.map(|run| run.world().clone()).map_err(|error| error.to_string())
}

/// How many cells of the location `A` show this tile.
fn count(world: &World, id: &str) -> usize {
    let location = world.find_location("A").unwrap();
    let tiles = world[location].bounds().cells().filter_map(|cell| world.tile(location.at(cell)));
    tiles.filter(|tile| tile.id.as_str() == id).count()
}

#[test]
fn a_pattern_location_is_its_fill_and_a_callback_cell_gets_its_floor() {
    let world = build(
        "Make('A', 'PATTERN', { fill = T.ROCK, floor = T.PLANK, width = 5, height = 4 })
         SetFloorPriority{ T.TURF } SetPattern(1, 1, 'x') AddTranslation('x', print) DrawPattern(2, 2)",
    );
    assert_eq!(["ROCK", "PLANK"].map(|tile| count(world.as_ref().unwrap(), tile)), [19, 1]);
}

#[test]
fn an_upper_floor_has_the_size_of_the_one_below_and_holds_only_its_window() {
    let world = build(
        "Make('YARD', 'PATTERN', { fill = T.TURF, width = 10, height = 6 })
         Make('A', 'PATTERN', { below = 'YARD', origin = { 4, 2 }, width = 3, height = 2, fill = T.PLANK })",
    )
    .unwrap();
    let upper = world.find_location("A").unwrap();
    assert_eq!(world[upper].window(), Rect::sized(4, 2, 3, 2));
    assert_eq!(["PLANK", "TURF"].map(|tile| count(&world, tile)), [6, 54]);
    assert!(world.ground(upper.at(Cell::new(3, 2))).contains(Ground::UNWALKABLE));
}

#[test]
fn delves_and_chambers_take_their_options() {
    let dug = |kind, options| {
        build(&format!("Make('A', '{kind}', {{ wall = T.ROCK, floor = T.TURF, {options} }})"))
            .unwrap()
    };
    let delve = dug(
        "DELVE",
        "cells = 90, desc = '1:1000 2:1000', pull = XDelve.BOTTOM, store = XDelveStore.CW",
    );
    assert_eq!(count(&delve, "TURF"), 90);
    assert_eq!(count(&dug("CHAMBERS", "gamma = 2.5"), "POOL"), 0);
    assert!(count(&dug("CHAMBERS", "water = T.PLANK, deep_water = T.POOL, scale = 2"), "POOL") > 0);
}

#[test]
fn options_that_cannot_be_met_are_named() {
    for (code, cause) in [
        (
            "Make('A', 'PATTERN', { below = 'B' })",
            "`below` in argument #5 to CreateLocation: \"B\" has to be made first",
        ),
        (
            "Make('B', 'CAVE') Make('A', 'PATTERN', { below = 'B', origin = { x = 1, y = 1 } })",
            "`origin`",
        ),
        ("Make('A', 'DELVE', { desc = '1=1000' })", "`desc`"),
        ("Make('A', 'CHAMBERS', { areas = { 1, 1e9 } })", "over the limit of 500"),
        ("ZigzagRoad(0, 0, 1e9, 0, 30, 0)", "over 2000 cells apart"),
    ] {
        let error = build(code).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}
