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
//! let fix = stuck.verified_fix.as_deref();
//! assert_eq!(fix, Some("take ALLOW_PICK_UP from the template toll_keeper"));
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
//! | To | Use |
//! |---|---|
//! | Choose a rule set, or give a save its scripts | [`OpenOptions`] |
//! | See positions, posts and figures | [`World::creatures`], [`World::figures`] |
//! | Change a world, and save it | [`World::edit`], [`World::save`] |
//! | Ask how often, and what if | [`Experiment`] |
//!
//! What is documented here keeps working in later releases. The crates behind this one
//! serve the `watchpost` binary and change with it.

mod api;

pub use api::{
    Creature, Difference, Edit, Error, Estimate, Experiment, Figure, Finding, OpenOptions,
    Position, Post, Results, Run, Side, SidesBy, Test, Variant, World,
};
#[doc(inline)]
pub use watchpost_core::{
    findings::Severity,
    hash::StateHash,
    simulation::{ActorId, Turn},
};
