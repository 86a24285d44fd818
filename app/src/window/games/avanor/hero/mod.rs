//! Playing the hero: choosing him, giving him orders, and answering what scripts ask him.

pub(super) mod card;
mod choosing;
pub(super) mod orders;
mod question;
mod tool;

pub(super) use tool::HeroTool;
