//! The window, in layers. Each imports only from those after it, and a test holds them to that:
//! `shell`, `games`, `tools`, `session`, `widgets`, `system`.
//!
//! [`App`] holds at most one open document: a session of some game, and the tools that show it.
//! Tools read the session and send it requests, which are carried out after they have run.

mod games;
mod session;
mod shell;
mod system;
mod tools;
mod widgets;

pub use shell::{App, run};
