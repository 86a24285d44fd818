//! Building a world again from changed scripts, with the dice falling as they fell before.
//!
//! A world has one generator, so a change that makes one call throw once more gives every later
//! call other numbers, and the two worlds have little in common. A tape notes the state of the
//! generator around each call that throws. When that call is made again it starts from the same
//! state and leaves the same state, so the worlds differ only where the change makes them differ.

use std::collections::BTreeMap;

use watchpost_core::{name::Name, rng::Rng};

use crate::sim::LocationId;

/// A function, and the location that was being built when it was called.
type CallKind = (Name, Option<LocationId>);

#[derive(Clone, Debug, Default)]
pub(crate) struct DiceTape {
    /// How many calls of each kind have begun.
    counts: BTreeMap<CallKind, usize>,
    /// The generator before and after each call that threw, by its kind and number.
    throws: BTreeMap<(CallKind, usize), (Rng, Rng)>,
}

/// A call that has not returned yet. It may make other calls meanwhile.
pub(super) struct OpenCall {
    key: (CallKind, usize),
    before: Rng,
}

impl DiceTape {
    /// A copy to build another world with.
    pub(crate) fn rewound(&self) -> Self {
        Self { counts: BTreeMap::new(), throws: self.throws.clone() }
    }

    pub(super) fn begin(&mut self, kind: CallKind, rng: &mut Rng) -> OpenCall {
        let count = self.counts.entry(kind.clone()).or_default();
        *count += 1;
        let key = (kind, *count);
        if let Some((before, _)) = self.throws.get(&key) {
            rng.clone_from(before);
        }
        OpenCall { key, before: rng.clone() }
    }

    pub(super) fn end(&mut self, OpenCall { key, before }: OpenCall, rng: &mut Rng) {
        if let Some((_, after)) = self.throws.get(&key) {
            rng.clone_from(after);
        } else if *rng != before {
            self.throws.insert(key, (before, rng.clone()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{AvanorSimulation, lua::Sources};

    fn sources(first_call: &str) -> Sources {
        let script = format!(
            r#"DefineTile("FLOOR", "floor", '.', 7, Movability.NORMAL, Visibility.NORMAL)
            DefineTile("WALL", "wall", '#', 7, Movability.WALL, Visibility.WALL)
            function Cave(id)
                CreateLocation(id, id, id, XLocation.CAVE, {{ wall = XTileType.WALL, floor = XTileType.FLOOR }})
            end
            function InitWorld() Cave("A") {first_call} Cave("B") end"#
        );
        Sources::from_texts(&[("init.lua", &script)])
    }

    #[test]
    fn a_throw_that_is_added_changes_no_other_and_a_blank_tape_changes_nothing() {
        let last_map = |run: &AvanorSimulation| run.world().locations.last().unwrap().tiles.clone();
        let plain = |call| AvanorSimulation::build(&sources(call), None, 7).unwrap();
        let taped = |call, tape| {
            AvanorSimulation::build_with_tape(&sources(call), None, 7, Some(&tape)).unwrap()
        };
        let first = taped("", DiceTape::default());
        assert_eq!(first.world().state_hash(), plain("").world().state_hash());

        let tape = first.making().unwrap().tape.clone().unwrap();
        assert_eq!(last_map(&taped("Rand(6)", tape)), last_map(&first));
        assert_ne!(last_map(&plain("Rand(6)")), last_map(&first));
    }
}
