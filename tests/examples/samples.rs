//! `cargo samples`: remakes the sample saves from their scripts and maps.

use watchpost_tests::{samples::RECIPES, support::repository};

fn main() {
    let [kept, built_in] =
        ["sample-saves/showcase/scenarios/locket.lua", "app/samples/showcase.lua"];
    std::fs::copy(repository().join(kept), repository().join(built_in))
        .expect("the sample's scenario");
    for recipe in RECIPES {
        for destination in recipe.destinations() {
            recipe.make(&destination);
            println!("wrote {}", destination.display());
        }
    }
}
