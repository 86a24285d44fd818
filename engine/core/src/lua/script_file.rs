//! A script's bytes, and the one way that they are read from disk.

use std::{
    fmt,
    fs::File,
    io::Read,
    iter,
    ops::Deref,
    path::Path,
    sync::{Arc, OnceLock},
};

use super::{
    Value,
    syntax::{SyntaxError, SyntaxTree},
};
use crate::{
    files::has_extension,
    name::{Name, is_utf_16},
};

const MAX_FILE_BYTES: u64 = 8 << 20;
pub(super) const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// A script as it is on disk. It derefs to its text for display, which has the same lines.
#[derive(Clone)]
pub struct Script {
    bytes: Arc<[u8]>,
    text: Name,
    syntax: Arc<OnceLock<Result<SyntaxTree, SyntaxError>>>,
}

impl Script {
    pub fn new(bytes: impl Into<Arc<[u8]>>) -> Self {
        let bytes = bytes.into();
        Self { text: Name::from_bytes(&code_of(&bytes)), bytes, syntax: Arc::default() }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The script is parsed when this is first called, on it or on any clone of it.
    pub fn syntax(&self) -> Result<&SyntaxTree, &SyntaxError> {
        self.syntax.get_or_init(|| SyntaxTree::parse_bytes(Arc::clone(&self.bytes))).as_ref()
    }

    /// What Lua is given to compile.
    pub fn code(&self) -> Value {
        Value::string(&code_of(&self.bytes))
    }
}

impl PartialEq for Script {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl Eq for Script {}

impl Deref for Script {
    type Target = Name;

    fn deref(&self) -> &Name {
        &self.text
    }
}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

/// Gives the code with plain line ends, and without what `LuaJIT` passes over: a byte order mark and a
/// `#!` line.
fn code_of(bytes: &[u8]) -> Vec<u8> {
    let bytes = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
    let mut code: Vec<u8> = if bytes.contains(&b'\r') {
        iter::zip(bytes, iter::once(&0).chain(bytes))
            .filter(|&pair| pair != (&b'\n', &b'\r'))
            .map(|(&byte, _)| if byte == b'\r' { b'\n' } else { byte })
            .collect()
    } else {
        bytes.to_vec()
    };
    if code.starts_with(b"#!") {
        code[..2].copy_from_slice(b"--");
    }
    code
}

pub fn has_lua_extension(path: impl AsRef<Path>) -> bool {
    has_extension(path.as_ref(), &["lua"])
}

pub fn read_script(path: &Path) -> Result<Script, String> {
    if !path.metadata().map_err(|error| error.to_string())?.is_file() {
        return Err("it is not a file".to_owned());
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| error.to_string())?;
    match bytes[..] {
        _ if bytes.len() as u64 > MAX_FILE_BYTES => {
            Err(format!("a script may be at most {} MB", MAX_FILE_BYTES >> 20))
        }
        [0x1B, ..] => Err("it is compiled Lua, and only source text is run".to_owned()),
        _ if is_utf_16(&bytes) => Err("it is UTF-16; save it as UTF-8".to_owned()),
        _ => Ok(Script::new(bytes)),
    }
}

/// A script from bytes that were read elsewhere.
pub fn clean_text(bytes: &[u8]) -> Script {
    Script::new(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIXED: &[u8] = b"\xEF\xBB\xBF#!lua\r\na = '\xC3\xA9' -- \xE9\rb = 2\r\n";

    #[test]
    fn the_text_has_plain_line_ends_and_the_code_keeps_its_bytes() {
        let script = Script::new(MIXED);
        assert_eq!(script.bytes(), MIXED);
        assert_eq!(script.as_str(), "--lua\na = 'é' -- é\nb = 2\n");
        assert_eq!(script.code(), Value::string(b"--lua\na = '\xC3\xA9' -- \xE9\nb = 2\n"));
    }
}
