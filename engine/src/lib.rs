//! The engine of Watchpost: it loads game worlds, steps them, and explains what their creatures do.
//!
//! A [`World`] is an Avanor save or `world/` folder, a Quake 2 level, or a Watchpost save. Its run
//! is a pure function of the file and the seed.
//!
//! ```
//! use watchpost_engine::{Severity, World};
//!
//! let mut world = World::open("../sample-saves/showcase")?;
//! world.step(20);
//!
//! let findings = world.doctor(500);
//! let stuck = findings.iter().find(|it| it.cause == "stuck-on-item").ok_or("nobody is")?;
//! assert_eq!(stuck.severity, Severity::Stuck);
//! assert_eq!(stuck.verified_fix.as_deref(), Some("take away its ALLOW_PICK_UP"));
//!
//! let guard = world.creatures().into_iter().find(|it| Some(it.id) == stuck.creature);
//! let guard = guard.ok_or("it is alive")?;
//! assert!(guard.flags.contains(&"GUARD_AREA"));
//!
//! let decision = world.why(guard.id).ok_or("it acts")?;
//! assert!(decision.iter().any(|test| test.taken && test.stage == "pick up"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! What is documented here keeps working in later releases. The hidden modules serve the
//! `watchpost` binary, and change with it.

mod api;

pub use api::{Creature, Error, Finding, Test, World};
#[doc(inline)]
pub use {
    doctor::Severity,
    hash::StateHash,
    simulation::{ActorId, Turn},
};

#[doc(hidden)]
pub mod analysis;
#[doc(hidden)]
pub mod avanor;
#[doc(hidden)]
pub mod dice;
#[doc(hidden)]
pub mod doctor;
#[doc(hidden)]
pub mod explanation;
#[doc(hidden)]
pub mod formats;
#[doc(hidden)]
pub mod hash;
#[doc(hidden)]
pub mod name;
#[doc(hidden)]
pub mod open;
#[doc(hidden)]
pub mod progress;
#[doc(hidden)]
pub mod quake;
#[doc(hidden)]
pub mod rng;
#[doc(hidden)]
pub mod scripting;
#[doc(hidden)]
pub mod simulation;
#[doc(hidden)]
pub mod timeline;
