//! The old name of [`ItemSpec::plain`].

use super::{ItemKind, ItemSpec};

pub fn plain(kind: ItemKind, name: &str) -> ItemSpec {
    ItemSpec::plain(kind, name)
}
