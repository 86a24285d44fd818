//! `cargo samples`: remakes the sample saves from their scripts and maps.

use watchpost_tests::samples::RECIPES;

fn main() {
    for recipe in RECIPES {
        for destination in recipe.destinations() {
            recipe.make(&destination);
            println!("wrote {}", destination.display());
        }
    }
}
