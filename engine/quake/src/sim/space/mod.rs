//! Points, angles, brushes, and boxes swept against them.
//!
//! Everything here is IEEE arithmetic or `libm`, so every machine gets the same bits.

mod brush;
mod moving_box;
mod swing;
mod tree;
mod vector;
mod yaw;

pub use brush::{Brush, BrushSource, Contents, Plane};
pub use moving_box::{Blocker, MovingBox, Trace};
pub use swing::Swing;
pub(crate) use tree::BoundsTree;
pub use vector::{Bounds, Vec3, WORLD_EXTENT, whole};
pub use yaw::{Yaw, vectoyaw};
