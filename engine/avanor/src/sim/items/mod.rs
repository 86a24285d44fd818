//! Making items: the tables that describe them, the dice, and what a creature is born with.
//!
//! Version 85 has these tables built in, and today's game fills them from a world's scripts.

mod corpse;
mod holder;
mod lookup;
mod make;
mod outfit;
mod roll;
mod stock;
mod tables;
#[cfg(test)]
mod tests;
mod worth;

pub use corpse::Corpse;
pub use holder::Holder;
pub use make::Wanted;
pub use tables::{
    Base, Design, Enchantment, Figures, FixedItem, Grants, Handler, ItemTables, KindRules,
    Material, Plant, TrapLoad,
};
pub use worth::ItemTerms;
