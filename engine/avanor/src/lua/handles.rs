//! The kinds of object that a script can hold.

use watchpost_core::lua::HandleKind;

pub(crate) const CREATURE: HandleKind = HandleKind { tag: 1, name: "creature" };
pub(crate) const MIND: HandleKind = HandleKind { tag: 2, name: "AI" };
pub(crate) const ITEM: HandleKind = HandleKind { tag: 3, name: "item" };
pub(crate) const LOCATION: HandleKind = HandleKind { tag: 4, name: "location" };
pub(crate) const OBJECT: HandleKind = HandleKind { tag: 5, name: "object" };
pub(crate) const DRAFT: HandleKind = HandleKind { tag: 6, name: "template" };
/// What version 85 gives for no creature and for no item. It is true in Lua, and is not nil.
pub(crate) const NULL: HandleKind = HandleKind { tag: 7, name: "null pointer" };

pub(crate) const ALL: &[HandleKind] = &[CREATURE, MIND, ITEM, LOCATION, OBJECT, DRAFT, NULL];
