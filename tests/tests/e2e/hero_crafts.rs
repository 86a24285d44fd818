//! Tools, alchemy and offerings, in a world of today's dialect.

use tempfile::TempDir;
use watchpost_tests::support::{copy_of_world, failures_of, fixture, rewrite, tidewater};

/// Tidewater's tables, with a workshop in place of its locations.
fn workshop() -> TempDir {
    let root = copy_of_world(&tidewater());
    let world = root.path().join("world");
    std::fs::copy(fixture("workshop.lua"), world.join("trials.lua")).expect("a fixture");
    rewrite(&world.join("init.lua"), "ipairs(CASES)", "ipairs{ BuildWorkshop }");
    root
}

#[track_caller]
fn passes(gear: &str, steps: &str) {
    let fields = format!(
        "hero = {{ profession = 'alchemist', gear = {{ {gear} }}, at = {{ 'WORKSHOP', 1, 1 }} }}, {steps}"
    );
    assert_eq!(failures_of(workshop().path(), &fields, &["--seeds=3"]), [""; 0]);
}

#[test]
fn a_tool_asks_which_way_and_works_for_as_many_actions_as_it_says() {
    passes(
        "'spade'",
        "{ lua = 'Began = CurrentTurn()' }, { use = 'spade', answers = { 'W' } },
         { expect = 'GetTile(0, 1, GetCreatureLocation(hero)) == XTileType.MUD and CurrentTurn() == Began + 4' },
         { use = 'spade', answers = { 'esc' } }, { expect = 'CurrentTurn() == Began + 5' }",
    );
}

#[test]
fn a_tool_takes_one_of_the_stack_that_is_chosen_and_gives_it_back_changed() {
    passes(
        "'smoker', 'cockle', 'cockle'",
        "{ use = 'smoker', answers = { 'cockle' } }, { expect = 'Smoked == 15 and Held == nil' },
         { expect = 'CarriedCount(hero, ItemKind.FOOD) >= 1' }",
    );
}

#[test]
fn recipes_follow_the_grades_and_a_plant_keeps_its_potion() {
    passes(
        "'scroll of method', 'scroll of method'",
        "{ read = 'method' }, { expect = 'Learnt == true and Made == \"elixir\"' },
         { read = 'method' }, { expect = 'Learnt == false and AlchemyRecipeCount() == 1' },
         { lua = 'First = HerbPotion(CreateHerb(\"sorrel\"))' },
         { expect = 'PotionAlchemyPower(First) == 1 and HerbPotion(CreateHerb(\"sorrel\")) == First' }",
    );
}

#[test]
fn a_potion_with_a_function_calls_it_with_its_id() {
    passes("'potion of elixir'", "{ drink = 'elixir' }, { expect = 'Drunk == \"elixir\"' }");
}

#[test]
fn an_offering_earns_its_root_in_favour_and_thrice_that_on_an_altar() {
    passes(
        "",
        "{ lua = 'MoneyOperation(hero, 99 - hero.gold)' }, { sacrifice = 'gold' },
         { expect = 'Favour(hero, \"moon\") == 10 and hero.gold == 0' },
         { walk = { 'WORKSHOP', 3, 1 } }, { lua = 'Sacrifice(hero, CreateObject(\"cockle\"), \"moon\")' },
         { expect = 'Favour(hero, \"sun\") == 6 and Favour(hero, \"moon\") == 10' }",
    );
}
