//! Text that comes from content: cheap to copy, and compared by value.

use std::{borrow::Borrow, fmt, ops::Deref, sync::Arc};

/// A name or id that a save or a script chose.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Name(Arc<str>);

impl Name {
    /// Reads bytes as [`decode_text`] does.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        // Checking for UTF-8 alone is several times as quick.
        str::from_utf8(bytes).map_or_else(|_| decode_text(bytes).into(), Self::from)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// The one place where bytes become text. A byte that is no part of a UTF-8 character stands for
/// itself, as in the Latin-1 that older editors and the games themselves write.
pub fn decode_text(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    text
}

/// Whether a file starts with UTF-16's byte order mark, so that it can be refused for that.
pub fn is_utf_16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
}

/// Whether the user means `name` by `written`. Letter case and the spaces around it do not count.
pub fn is_named(name: &str, written: &str) -> bool {
    let letters = name.chars().flat_map(char::to_lowercase);
    letters.eq(written.trim().chars().flat_map(char::to_lowercase))
}

/// The one of `known` that the user means by `written`, as [`is_named`] judges it. Where two names
/// differ only in case, the one that is spelt exactly so wins.
pub fn find_named<T>(
    written: &str,
    known: impl IntoIterator<Item = T>,
    name_of: impl Fn(&T) -> &str,
) -> Option<T> {
    let alike = known.into_iter().filter(|one| is_named(name_of(one), written));
    alike.min_by_key(|one| name_of(one) != written.trim())
}

/// The nearest of the `known` names, if `written` could be a slip for it. Case does not count.
pub fn meant_by<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let written = written.to_lowercase();
    let with_slips = |name: &'a str| (strsim::osa_distance(&name.to_lowercase(), &written), name);
    let (slips, nearest) = known.into_iter().map(with_slips).min_by_key(|&(slips, _)| slips)?;
    (slips <= (written.len() / 4).clamp(1, 3)).then_some(nearest)
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        Self(text.into())
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// The line of a content file that something came from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Origin {
    pub file: Name,
    pub line: u32,
}

impl Origin {
    /// Its line, given the text of its file.
    pub fn line_of<'a>(&self, text: &'a str) -> Option<&'a str> {
        text.lines().nth(usize::try_from(self.line).ok()?.checked_sub(1)?)
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_in_any_case_and_its_exact_spelling_wins() {
        let find = |written| find_named(written, ["Orc", "orc", "Élan"], |name| name);
        let found = [" orc", "Orc", "ORC", "éLAN ", "or"].map(find);
        assert_eq!(found, [Some("orc"), Some("Orc"), Some("Orc"), Some("Élan"), None]);
    }

    #[test]
    fn latin_1_and_utf_8_spell_the_same_name() {
        assert_eq!(Name::from_bytes(b"caf\xe9"), Name::from_bytes("café".as_bytes()));
    }
}
