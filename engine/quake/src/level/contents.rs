//! What a brush in a map source is made of.

use super::drawn::Face;
use crate::sim::space::Contents;

const TRANSLUCENT_SURFACE: u32 = 0x10 | 0x20;
const HINT_OR_SKIP_SURFACE: u32 = 0x100 | 0x200;
const CLIPS: Contents = Contents::PLAYERCLIP.union(Contents::MONSTERCLIP);
const VISIBLE: Contents = Contents::from_bits_retain(0x7F);

/// Whose texture names a map follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Game {
    /// Liquids begin with `*`, and `skip` is solid.
    Quake1,
    Quake2,
}

/// The first face decides.
pub(super) fn of(faces: &[Face<'_>], game: Game) -> Contents {
    let Some(first) = faces.first() else { return Contents::empty() };
    let mut contents = match first.numbers {
        Some((_, surface)) if surface & HINT_OR_SKIP_SURFACE != 0 => return Contents::empty(),
        Some((bits, _)) => Contents::from_bits_retain(bits),
        None => return by_name(first.texture, game),
    };
    if !contents.intersects(VISIBLE | CLIPS | Contents::ORIGIN) {
        contents |= Contents::SOLID;
    }
    let translucent = faces
        .iter()
        .filter_map(|face| face.numbers)
        .any(|(_, surface)| surface & TRANSLUCENT_SURFACE != 0);
    if translucent && contents.contains(Contents::SOLID) {
        contents = (contents - Contents::SOLID) | Contents::WINDOW;
    }
    contents
}

/// Whether zeros make a brush solid that its texture's name says is not, as in id's compiler.
pub(super) fn is_solid_despite_its_name(faces: &[Face<'_>], game: Game) -> bool {
    faces.first().is_some_and(|first| {
        first.numbers == Some((0, 0)) && by_name(first.texture, game) != Contents::SOLID
    })
}

/// The compiler would read the texture's own file, which is not at hand.
fn by_name(texture: &[u8], game: Game) -> Contents {
    let path = String::from_utf8_lossy(texture).to_ascii_lowercase();
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    let is_liquid = match game {
        Game::Quake1 => name.starts_with('*'),
        Game::Quake2 => {
            has(&["wter", "water", "lava", "slime"]) && !has(&["wall", "rock", "floor", "pipe"])
        }
    };
    match name {
        "clip" => CLIPS,
        "clip_mon" => Contents::MONSTERCLIP,
        "origin" => Contents::ORIGIN,
        "hint" | "hintskip" => Contents::empty(),
        "skip" if game == Game::Quake2 => Contents::empty(),
        _ if !is_liquid => Contents::SOLID,
        _ if has(&["lava"]) => Contents::LAVA,
        _ if has(&["slime"]) => Contents::SLIME,
        _ => Contents::WATER,
    }
}
