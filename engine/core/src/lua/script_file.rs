//! The one way that a script is read from disk.

use std::{fs::File, io::Read, path::Path};

use crate::{
    files::has_extension,
    name::{Name, decode_text},
};

const MAX_FILE_BYTES: u64 = 8 << 20;

pub fn has_lua_extension(path: impl AsRef<Path>) -> bool {
    has_extension(path.as_ref(), &["lua"])
}

/// Reads one script, whatever its line endings and encoding.
pub fn read_script(path: &Path) -> Result<Name, String> {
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
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => Err("it is UTF-16; save it as UTF-8".to_owned()),
        _ => Ok(clean_text(&bytes)),
    }
}

/// A script as text with plain line ends.
pub fn clean_text(bytes: &[u8]) -> Name {
    let text = decode_text(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes));
    let shebang = if text.starts_with("#!") { "--" } else { "" };
    format!("{shebang}{}", text.replace("\r\n", "\n").replace('\r', "\n")).into()
}
