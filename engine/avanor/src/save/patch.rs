//! Writes a save back for the game, with only the edited values changed.

use std::{
    collections::BTreeMap,
    io::{self, Read as _},
    path::Path,
    sync::Arc,
};

use watchpost_core::{
    explanation::{Phrase, Who},
    name::Name,
    say,
    simulation::ActorId,
};

use super::{AiSpans, ByteSpan, CreatureSpans, SaveSource, relocation};
use crate::sim::{
    Creature, Edit, Feature, FeatureKind, Place, Post, Rect, SaveVersion, TileId, World,
};

/// The two forms in which the game reads its save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    Text,
    Zstd,
}

impl Packing {
    /// The form that a file's name asks for, if it is a name for the game.
    pub fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        let forms = [(".svg.zst", Self::Zstd), (".svg", Self::Text)];
        forms.into_iter().find(|(ending, _)| name.ends_with(ending)).map(|(_, form)| form)
    }
}

/// The error for exporting a save of a version that Watchpost does not write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a save of {0} is never written, as its layout has not been tried on a real file; a .wpsave \
     can keep the edits"
)]
pub struct ReadOnlySave(SaveVersion);

impl SaveSource {
    pub(crate) fn is_writable(&self) -> bool {
        self.version == SaveVersion::TRIED
    }
}

/// New text for some values of a save.
pub struct Patch {
    source: Arc<SaveSource>,
    /// Each change is kept under the byte at which it starts.
    changes: BTreeMap<u32, (ByteSpan, Value)>,
    /// Tiles that the save did not name, which are added to its list.
    new_tiles: Vec<Name>,
    new_flags: BTreeMap<Name, i32>,
    /// This is where each creature that has been moved now stands.
    moved: BTreeMap<ActorId, Place>,
    /// Where the tile is written, for each cell that a move leaves or enters.
    cells: BTreeMap<Place, ByteSpan>,
}

enum Value {
    Number(i64),
    Text(Name),
}

impl Patch {
    pub fn new(source: Arc<SaveSource>) -> Result<Self, ReadOnlySave> {
        if !source.is_writable() {
            return Err(ReadOnlySave(source.version));
        }
        Ok(Self {
            source,
            changes: BTreeMap::new(),
            new_tiles: Vec::new(),
            new_flags: BTreeMap::new(),
            moved: BTreeMap::new(),
            cells: BTreeMap::new(),
        })
    }

    /// Carries over an edit that `world` has accepted, or says why the save cannot hold it.
    pub fn carry(&mut self, edit: &Edit, world: &World) -> Result<(), Phrase> {
        let who = |id| world.find(id).map_or(Who { id, name: "creature".into() }, Creature::who);
        let source = Arc::clone(&self.source);
        let spans = &source.spans;
        let creature = |id: ActorId| -> Result<CreatureSpans, Phrase> {
            let missing =
                || say!["an edit of ", who(id), ", which appeared after the save was made"];
            spans.creatures.get(&id).copied().ok_or_else(missing)
        };
        let ai = |id| {
            creature(id)?
                .ai
                .ok_or_else(|| say!["the AI of ", who(id), ", which was saved without one"])
        };
        match *edit {
            Edit::Flags(id, flags) => self.number(ai(id)?.flags, flags.bits()),
            Edit::EnemyClasses(id, classes) => self.number(ai(id)?.enemy_classes, classes.mask()),
            Edit::Stat(id, stat, points) => {
                self.number(creature(id)?.stats[stat as usize], i64::from(points) * 100);
            }
            Edit::Hp(id, hp) => self.number(creature(id)?.hp, hp),
            Edit::Pp(id, pp) => self.number(creature(id)?.pp, pp),
            Edit::Tactic(id, tactic) => self.number(creature(id)?.tactic, tactic as u8),
            Edit::Post(id, post) => self.post(ai(id)?, post, world),
            Edit::Door(place, open) => {
                let missing = || say!["the door at ", place, ", which is not in the save"];
                let door = spans.doors.get(&place).ok_or_else(missing)?;
                self.number(door.open, open);
                self.number(
                    door.glyph,
                    u32::from(Feature::new(FeatureKind::Door { open }).look.glyph),
                );
            }
            Edit::Tile(place, tile) => {
                let missing = || say!["the tile at ", place, ", which is not in the save"];
                self.tile(place, tile, world).ok_or_else(missing)?;
            }
            Edit::Move(id, to) => {
                let cells = creature(id)?.cells;
                let stands_there = |(other, saved): (&ActorId, &Place)| {
                    *other != id && *self.moved.get(other).unwrap_or(saved) == to
                };
                if spans.places.iter().any(stands_there) || self.tile_span(to, world).is_none() {
                    return Err(say![
                        "moving ",
                        who(id),
                        " to ",
                        to,
                        ", which is not a free cell in the save"
                    ]);
                }
                for [x, y] in cells {
                    self.number(x, to.cell.x);
                    self.number(y, to.cell.y);
                }
                self.moved.insert(id, to);
                self.cells.extend(
                    [spans.places[&id], to]
                        .into_iter()
                        .filter_map(|place| Some((place, self.tile_span(place, world)?)))
                        .collect::<Vec<_>>(),
                );
            }
            Edit::RemoveItem(place, _) => return Err(say!["removing an item at ", place]),
            Edit::Rules(rules) => return Err(say!["the change of rules to ", rules.to_string()]),
        }
        Ok(())
    }

    /// Sets a quest's status. It says whether that changes the save, or is `None` if the save has no such quest.
    pub(crate) fn set_quest(&mut self, id: &Name, status: i32) -> Option<bool> {
        let &(saved, span) = self.source.spans.quests.get(id)?;
        self.number(span, status);
        Some(saved != i64::from(status))
    }

    /// Sets a quest flag, and says whether that changes the save.
    pub(crate) fn set_quest_flag(&mut self, name: &Name, value: i32) -> bool {
        let Some(&(saved, span)) = self.source.spans.quest_flags.get(name) else {
            self.new_flags.insert(name.clone(), value);
            return true;
        };
        self.number(span, value);
        saved != i64::from(value)
    }

    fn tile_span(&self, place: Place, world: &World) -> Option<ByteSpan> {
        self.source
            .spans
            .tiles
            .get(&place.location)?
            .get(world[place.location].index_of(place.cell)?)
            .copied()
    }

    fn number(&mut self, span: ByteSpan, number: impl Into<i64>) {
        self.changes.insert(span.start, (span, Value::Number(number.into())));
    }

    fn post(&mut self, ai: AiSpans, post: Post, world: &World) {
        let Rect { left, top, right, bottom } = post.rect;
        for (span, edge) in ai.post.into_iter().zip([left, right, top, bottom]) {
            self.number(span, edge);
        }
        let location = Value::Text(world[post.location].id.clone());
        self.changes.insert(ai.post_location.start, (ai.post_location, location));
    }

    fn tile(&mut self, place: Place, tile: TileId, world: &World) -> Option<()> {
        let spans = &self.source.spans;
        let span = self.tile_span(place, world)?;
        let name = &world.tiles.get(usize::from(tile.0))?.id;
        let known = spans.tile_names.iter().chain(&self.new_tiles).position(|known| known == name);
        let number = known.unwrap_or_else(|| {
            self.new_tiles.push(name.clone());
            spans.tile_names.len() + self.new_tiles.len() - 1
        });
        self.number(span, i64::try_from(number).ok()?);
        Some(())
    }

    /// The whole file.
    pub fn write(&self, packing: Packing) -> io::Result<Vec<u8>> {
        let mut text = Vec::new();
        self.source.bytes.text()?.read_to_end(&mut text)?;
        let text = self
            .applied_to(&text)
            .ok_or_else(|| io::Error::other("its pointers are not as the game writes them"))?;
        match packing {
            Packing::Text => Ok(text),
            // Unlike a stream, this states the unpacked size, without which the game refuses the file.
            Packing::Zstd => zstd::bulk::compress(&text, zstd::DEFAULT_COMPRESSION_LEVEL),
        }
    }

    fn applied_to(&self, text: &[u8]) -> Option<Vec<u8>> {
        let mut splices: Vec<_> = (self.changes.values())
            .map(|(span, value)| match value {
                Value::Number(number) => (span.range(), number.to_string().into_bytes()),
                Value::Text(name) => (span.range(), quoted(name, text)),
            })
            .collect();
        if !self.new_tiles.is_empty() {
            let list = self.source.spans.tile_names_span.range();
            let names = text[list.start..list.end - 1].trim_ascii_end();
            let indent = names[1..].split(|&byte| byte == b'"').next().unwrap_or_default();
            let added =
                self.new_tiles.iter().flat_map(|name| [b",", indent, &quoted(name, text)].concat());
            let end = list.start + names.len();
            splices.push((end..end, added.collect()));
        }
        let flags = &self.source.spans;
        let end = (flags.quest_flags_span.end as usize).saturating_sub(1);
        for (index, (name, value)) in self.new_flags.iter().enumerate() {
            let comma = if index == 0 && flags.quest_flags.is_empty() { "" } else { "," };
            let entry = [
                comma.as_bytes(),
                b"{ \"key\": ",
                &quoted(name, text),
                format!(", \"value\": {value} }}").as_bytes(),
            ]
            .concat();
            splices.push((end..end, entry));
        }
        splices.sort_by_key(|(range, _)| range.start);
        let shifted = |place: &Place| {
            let at = self.cells.get(place)?.start as usize;
            let earlier = splices.iter().filter(|(range, _)| range.start < at);
            Some(earlier.fold(at, |at, (range, new)| at + new.len() - range.len()))
        };
        let moves = self
            .moved
            .iter()
            .map(|(id, to)| Some([shifted(self.source.spans.places.get(id)?)?, shifted(to)?]));
        let moves: Vec<_> = moves.collect::<Option<_>>()?;
        let (mut patched, mut copied) = (Vec::with_capacity(text.len() + 1024), 0);
        for (range, replacement) in splices {
            patched.extend_from_slice(&text[copied..range.start]);
            patched.extend(replacement);
            copied = range.end;
        }
        patched.extend_from_slice(&text[copied..]);
        if moves.is_empty() { Some(patched) } else { relocation::with_moves(&patched, &moves) }
    }
}

/// A JSON string. The game compares names by their bytes, so one that `save` spells in Latin-1 stays so.
fn quoted(name: &str, save: &[u8]) -> Vec<u8> {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        ..' ' => format!("\\u{:04X}", u32::from(c)),
        _ => c.to_string(),
    };
    let json = format!("\"{}\"", name.chars().map(escape).collect::<String>());
    let latin_1: Option<Vec<u8>> = json.chars().map(|c| u8::try_from(c).ok()).collect();
    let is_in_save =
        |bytes: &Vec<u8>| !name.is_ascii() && save.windows(bytes.len()).any(|it| it == bytes);
    latin_1.filter(is_in_save).unwrap_or_else(|| json.into_bytes())
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use super::*;
    use crate::{
        save::{GameSave, SaveBytes, test_save},
        sim::{AiFlags, Cell, Classes, Rules, Stat, Tactic, Tile},
    };

    const GUARD: ActorId = ActorId(1);

    fn read(file: Vec<u8>) -> GameSave {
        GameSave::read(SaveBytes::new(file), Rules::default(), 1, None).unwrap()
    }

    fn yard() -> GameSave {
        read(test_save::save_text(test_save::YARD).into_bytes())
    }

    fn at(save: &GameSave, x: i32, y: i32) -> Place {
        save.world.maps().next().unwrap().0.at(Cell::new(x, y))
    }

    fn patched(save: &GameSave, edits: &[Edit], packing: Packing) -> Vec<u8> {
        let mut patch = Patch::new(Arc::new(save.source.clone())).unwrap();
        edits.iter().try_for_each(|edit| patch.carry(edit, &save.world)).unwrap();
        patch.write(packing).unwrap()
    }

    #[test]
    fn without_edits_the_text_is_the_same_and_the_frame_states_its_size() {
        let save = yard();
        let (text, packed) = (save.source.bytes.file(), patched(&save, &[], Packing::Zstd));
        assert_eq!(
            zstd::zstd_safe::get_frame_content_size(&packed).unwrap(),
            Some(text.len() as u64)
        );
        assert_eq!(patched(&read(packed), &[], Packing::Text), text);
    }

    #[test]
    fn every_edit_that_is_carried_reads_back() {
        let mut save = yard();
        let water = save.world.define_tile(Tile::stock("WATER").unwrap()).unwrap();
        let post = Post { location: at(&save, 0, 0).location, rect: Rect::sized(1, 2, 3, 5) };
        let edits = [
            Edit::Flags(GUARD, AiFlags::from_bits_retain(0x1400)),
            Edit::EnemyClasses(GUARD, Classes::DEMON),
            Edit::Stat(GUARD, Stat::Perception, 123),
            Edit::Hp(GUARD, 1000),
            Edit::Hp(GUARD, 9),
            Edit::Pp(GUARD, 77),
            Edit::Tactic(GUARD, Tactic::Berserker),
            Edit::Post(GUARD, post),
            Edit::Door(at(&save, 5, 1), true),
            Edit::Tile(at(&save, 3, 3), water),
            Edit::Tile(at(&save, 4, 3), TileId(1)),
        ];
        let world = read(patched(&save, &edits, Packing::Zstd)).world;
        let guard = world.find(GUARD).unwrap();
        assert_eq!((guard.mind.flags.bits(), guard.mind.enemy_classes), (0x1400, Classes::DEMON));
        assert_eq!((guard.hp, guard.pp, guard.stats.get(Stat::Perception)), (9, 77, 123));
        assert_eq!((guard.tactic, guard.mind.post), (Tactic::Berserker, post));
        let door = world.feature(at(&save, 5, 1)).unwrap();
        assert_eq!((&door.kind, door.look.glyph), (&FeatureKind::Door { open: true }, '/'));
        let tiles = [3, 4].map(|x| world.tile(at(&save, x, 3)).unwrap().id.to_string());
        assert_eq!(tiles, ["WATER", "STONE_WALL"]);
    }

    #[test]
    fn one_value_changes_one_line() {
        let save = yard();
        let text = patched(&save, &[Edit::Hp(GUARD, 12345)], Packing::Text);
        let [old, new] =
            [save.source.bytes.file(), &text].map(|it| str::from_utf8(it).unwrap().lines());
        let changed: Vec<_> = old.zip(new).filter(|(old, new)| old != new).collect();
        assert!(matches!(changed[..], [(_, line)] if line.contains("12345")), "{changed:?}");
    }

    #[test]
    fn what_cannot_be_carried_is_named() {
        let save = yard();
        let refusal = |edit| {
            Patch::new(Arc::new(save.source.clone()))
                .unwrap()
                .carry(&edit, &save.world)
                .unwrap_err()
                .to_string()
        };
        assert_snapshot!(
            refusal(Edit::Hp(ActorId(99), 1)),
            @"an edit of creature #99, which appeared after the save was made"
        );
    }

    #[test]
    fn a_name_is_escaped_and_spelt_as_the_save_spells_it() {
        assert_eq!(quoted("a\"\n", b""), br#""a\"\u000A""#);
        assert_eq!(quoted("café", b"[\"caf\xe9\"]"), b"\"caf\xe9\"");
        assert_eq!(quoted("café", b""), "\"café\"".as_bytes());
    }
}
