//! Levels inside a `.pak` or a `.pk3`. An archive is only ever read.

use std::{
    io::{Cursor, Read as _},
    ops::Range,
    path::Path,
};

use watchpost_core::{files::has_extension, name::Name};
use zip::ZipArchive;

use super::{Companion, LoadError, load_with};
use crate::sim::Level;

const PAK_MARK: &[u8] = b"PACK";
const ZIP_MARK: &[u8] = b"PK\x03\x04";
const PAK_ENTRY_BYTES: usize = 64;
const PAK_NAME_BYTES: usize = 56;
/// A file in an archive may be this large, once it is unpacked.
const MOST_BYTES: u64 = 256 << 20;
/// The doctor holds all of an archive's levels at once, so their number and their size are limited.
const MOST_LEVELS: usize = 500;
const MOST_LEVEL_BYTES: u64 = 2 << 30;

enum Store<'a> {
    /// The whole file, and where each of the names has its bytes.
    Pak(&'a [u8], Vec<Range<usize>>),
    Zip(ZipArchive<Cursor<&'a [u8]>>),
}

/// An opened `.pak` or `.pk3`.
pub struct Archive<'a> {
    names: Vec<Name>,
    store: Store<'a>,
}

/// A zip file counts only under one of the names that mappers give it.
pub fn recognises(path: &Path, bytes: &[u8]) -> bool {
    bytes.starts_with(PAK_MARK)
        || bytes.starts_with(ZIP_MARK) && has_extension(path, &["pk3", "pk2", "pkz", "pak", "zip"])
}

/// An offset and a length, as a `.pak` writes them, if they lie within the file.
fn span_at(fields: &[u8], file: &[u8]) -> Option<Range<usize>> {
    let number = |at: usize| Some(u32::from_le_bytes(*fields.get(at..)?.first_chunk()?) as usize);
    let span = number(0)?..number(0)?.checked_add(number(4)?)?;
    (span.end <= file.len()).then_some(span)
}

fn pak_directory(file: &[u8]) -> Option<(Vec<Name>, Vec<Range<usize>>)> {
    let entry = |entry: &[u8]| {
        let (name, fields) = entry.split_at_checked(PAK_NAME_BYTES)?;
        let name = Name::from_bytes(name.split(|byte| *byte == 0).next()?);
        Some((name, span_at(fields, file)?))
    };
    file[span_at(&file[PAK_MARK.len()..], file)?].chunks(PAK_ENTRY_BYTES).map(entry).collect()
}

impl<'a> Archive<'a> {
    pub fn open(file: &'a [u8]) -> Result<Self, String> {
        let mut archive = Self::read_directory(file)?;
        if archive.levels().len() > MOST_LEVELS {
            return Err(format!("an archive may have {MOST_LEVELS} levels at most"));
        }
        let mut bytes = 0_u64;
        for index in 0..archive.names.len() {
            if has_extension(Path::new(archive.names[index].as_str()), &["bsp", "map", "ent"]) {
                bytes = bytes.saturating_add(archive.size_of(index)?);
            }
        }
        if bytes > MOST_LEVEL_BYTES {
            let most = MOST_LEVEL_BYTES >> 30;
            return Err(format!("an archive's levels may unpack to {most} GiB at most"));
        }
        Ok(archive)
    }

    fn read_directory(file: &'a [u8]) -> Result<Self, String> {
        if file.starts_with(PAK_MARK) {
            let (names, spans) = pak_directory(file)
                .ok_or("its directory points outside the file, which may have been cut short")?;
            return Ok(Self { names, store: Store::Pak(file, spans) });
        }
        let zip = ZipArchive::new(Cursor::new(file)).map_err(|error| error.to_string())?;
        let names = (0..zip.len()).map(|index| {
            zip.name_for_index(index).and_then(Result::ok).as_deref().unwrap_or_default().into()
        });
        Ok(Self { names: names.collect(), store: Store::Zip(zip) })
    }

    /// Its `.bsp` files, or else its `.map` files, in order of name.
    pub fn levels(&self) -> Vec<Name> {
        let of_kind = |extension| {
            let is_level = |name: &&Name| {
                has_extension(Path::new(name.as_str()), &[extension]) && !name.contains("/._")
            };
            self.names.iter().filter(is_level).cloned().collect::<Vec<_>>()
        };
        let mut kinds = ["bsp", "map"].into_iter().map(of_kind);
        let mut levels = kinds.find(|levels| !levels.is_empty()).unwrap_or_default();
        levels.sort();
        levels.dedup();
        levels
    }

    /// The size that the directory states for a file, once it is unpacked.
    fn size_of(&mut self, index: usize) -> Result<u64, String> {
        Ok(match &mut self.store {
            Store::Pak(_, spans) => spans[index].len() as u64,
            Store::Zip(zip) => zip.by_index_raw(index).map_err(|error| error.to_string())?.size(),
        })
    }

    fn read(&mut self, index: usize) -> Result<Vec<u8>, String> {
        let size = self.size_of(index)?;
        if size > MOST_BYTES {
            return Err(format!("a file in an archive may be {} MiB at most", MOST_BYTES >> 20));
        }
        let zip = match &mut self.store {
            Store::Pak(file, spans) => return Ok(file[spans[index].clone()].to_vec()),
            Store::Zip(zip) => zip,
        };
        let member = zip.by_index(index).map_err(|error| error.to_string())?;
        let mut bytes = Vec::new();
        member.take(size + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
        if bytes.len() as u64 == size { Ok(bytes) } else { Err("its size is not as stated".into()) }
    }

    fn member(&mut self, name: &str) -> Option<Companion> {
        let index = self.names.iter().position(|known| known.eq_ignore_ascii_case(name))?;
        Some(Companion { path: self.names[index].as_str().into(), bytes: self.read(index) })
    }

    /// Reads one of [`Self::levels`], with the entity file that lies beside it in the archive.
    pub fn load(&mut self, level: &str) -> Result<Level, LoadError> {
        let unusable = |problem| LoadError::Archived { level: level.to_owned(), problem };
        let bytes =
            self.member(level).map_or_else(|| Err("it is not there".to_owned()), |it| it.bytes);
        let folder = &level[..level.rfind('/').map_or(0, |slash| slash + 1)];
        let beside = |name: &str| self.member(&format!("{folder}{name}"));
        load_with(Path::new(level), &bytes.map_err(unusable)?, beside)
            .map_err(|error| unusable(error.to_string()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A `.pak` whose levels are all the same stretch of `size` bytes.
    fn pak(levels: u32, size: u32) -> Vec<u8> {
        let mut file = [PAK_MARK, &size.to_le_bytes(), &(levels * 64).to_le_bytes()].concat();
        file.resize(size as usize, 0);
        for level in 0..levels {
            file.extend(format!("{:\0<56}", format!("maps/{level}.bsp")).bytes());
            file.extend([0, size].map(u32::to_le_bytes).concat());
        }
        file
    }

    #[test]
    fn too_many_levels_or_too_much_of_them_is_refused_before_any_is_read() {
        let count = |file: &[u8]| Archive::open(file).map(|archive| archive.levels().len());
        assert_eq!(count(&pak(500, 12)), Ok(500));
        assert!(count(&pak(501, 12)).unwrap_err().contains("500 levels"));
        assert_eq!(count(&pak(256, 8 << 20)), Ok(256));
        assert!(count(&pak(257, 8 << 20)).unwrap_err().contains("2 GiB"));
    }
}
