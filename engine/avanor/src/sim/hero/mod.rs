//! The hero: how he is made, what he is told to do, and how far he has got with it.
//!
//! What he does in his turn is in `turn/hero`.

mod birth;
mod crafts;
mod kits;
mod order;
mod peoples;
mod play;

pub use birth::HeroPlan;
pub use crafts::{Crafts, ItemUse, Recipe, Uses};
pub use order::{COMPASS, Goal, Handling, Order, Site, Target};
pub use peoples::{Profession, Race};
pub use play::{Bill, Play, PlayStep, Question, Task};
