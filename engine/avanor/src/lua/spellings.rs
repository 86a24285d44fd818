//! How scripts that are not in UTF-8 spell their names.
//!
//! The world keeps a name as text. A script must get back the bytes that it gave, or the name would
//! no longer equal the script's own string.

use std::{collections::BTreeMap, sync::Arc};

use watchpost_core::{lua::Value, name::Name};

/// Stops a hook that makes up a name every turn from filling every keyframe.
const MAX_SPELLINGS: usize = 5000;

/// The bytes that a script wrote for each string that was not UTF-8.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spellings(pub BTreeMap<Name, Arc<[u8]>>);

impl Spellings {
    /// `value` with text for all its strings, whose bytes are remembered.
    pub(super) fn read(&mut self, value: &Value) -> Value {
        map_leaves(value, &mut |leaf| {
            let Value::Bytes(bytes) = leaf else { return leaf.clone() };
            let name = Name::from_bytes(bytes);
            if self.0.len() < MAX_SPELLINGS {
                self.0.insert(name.clone(), Arc::clone(bytes));
            }
            name.into()
        })
    }

    /// Gives each name among `values` the bytes that it came with.
    pub(super) fn restore(&self, values: &mut [Value]) {
        if self.0.is_empty() {
            return;
        }
        for value in values {
            *value = map_leaves(value, &mut |leaf| match leaf {
                Value::Text(name) => {
                    self.0.get(name).cloned().map_or_else(|| leaf.clone(), Value::Bytes)
                }
                _ => leaf.clone(),
            });
        }
    }
}

pub(super) fn has_bytes(value: &Value) -> bool {
    matches!(value, Value::Bytes(_))
        || value.entries().iter().any(|(key, value)| has_bytes(key) || has_bytes(value))
}

fn map_leaves(value: &Value, change: &mut impl FnMut(&Value) -> Value) -> Value {
    let Value::Table(entries) = value else { return change(value) };
    let entry =
        |(key, value): &(Value, Value)| (map_leaves(key, change), map_leaves(value, change));
    Value::Table(entries.iter().map(entry).collect())
}

#[cfg(test)]
mod tests {
    use watchpost_core::{lua::Script, wpsave::Stored};

    use crate::{
        AvanorSimulation,
        lua::{
            RemarkKind,
            tests::{first, remarks, shown, sources},
        },
    };

    fn world(body: &[u8]) -> AvanorSimulation {
        let mut sources = sources("", "dofile('./world/case.lua')");
        sources.files.insert("world/case.lua".into(), Script::new(body));
        AvanorSimulation::build(&sources, None, 1).unwrap()
    }

    #[test]
    fn a_stray_byte_in_a_comment_does_not_garble_a_name() {
        let run = world(b"SetName(Creature('man'), 'pr\xC3\xA9vu') -- caf\xE9");
        assert_eq!(first(&run).nature.name.as_str(), "prévu");
    }

    #[test]
    fn a_latin_1_name_is_shown_as_text_and_goes_back_to_lua_as_it_came() {
        let run = world(
            b"local man = Creature('man') SetName(man, 'pr\xE9vu')
              Length, Same = #'pr\xE9vu', AsCreature(man).name == 'pr\xE9vu'",
        );
        let reopened: AvanorSimulation = Stored::load(run.store()).unwrap();
        assert_eq!(reopened.script_state(), run.script_state());
        for run in [run, reopened] {
            assert_eq!(first(&run).nature.name.as_str(), "prévu");
            assert_eq!(shown(&run, "Length, Same"), "5, true");
            assert_eq!(shown(&run, "FindCreature('A', '').name == 'prévu'"), "true");
        }
    }

    #[test]
    fn a_pattern_has_a_cell_for_each_byte() {
        for (glyph, last) in [(&b"\xA7"[..], 3), ("§".as_bytes(), 4)] {
            let run = world(
                &[
                    b"local glyph = '",
                    glyph,
                    b"' local row = '#' .. glyph .. ','
                  SetPattern(#row, 1, row) AddTranslation(glyph, XTileType.ROCK) DrawPattern(1, 1)",
                ]
                .concat(),
            );
            let tiles =
                format!("GetTile(2, 1) == XTileType.ROCK, GetTile({last}, 1) == XTileType.MOSS");
            assert_eq!(shown(&run, &tiles), "true, true");
            assert!(remarks(&run, RemarkKind::PatternOverrun).is_empty());
        }
    }
}
