//! From format version 1 to version 2, which stores a level in the same way.

use watchpost_core::wpsave::{Loaded, Migrated};

use super::{v1, v2};

impl Migrated for v2::World {
    type V1 = v1::World;

    fn from_v1(old: v1::World) -> Loaded<Self> {
        Ok(old)
    }
}

impl Migrated for v2::Edit {
    type V1 = v1::Edit;

    fn from_v1(old: v1::Edit) -> Loaded<Self> {
        Ok(old)
    }
}
