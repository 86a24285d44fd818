//! Files in and out. Their serialised types are their own, not the simulations'.

mod atomic;
pub mod avanor_save;

pub use atomic::write_atomically;
