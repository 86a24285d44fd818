//! A save's file as it was read, kept so that it can be shown raw or written back with edits.

use std::{
    fmt,
    io::{self, Read},
    sync::Arc,
    thread,
};

use super::{
    archive::read_version,
    error::{Parsed, SaveError, SavePlace},
    layout::Layout,
    lexer::{Lexer, MAX_TEXT_BYTES},
};
use crate::sim::SaveVersion;

/// After version 85 a creature may be defined inside its enemy, and that one inside its own, at
/// nine levels each.
const LATER_MAX_DEPTH: usize = 10_000;
const LATER_STACK_BYTES: usize = 128 << 20;

/// The bytes of a save's file, which clones share.
#[derive(Clone, PartialEq, Eq)]
pub struct SaveBytes(Arc<Vec<u8>>);

impl SaveBytes {
    pub fn new(file: Vec<u8>) -> Self {
        Self(Arc::new(file))
    }

    pub fn file(&self) -> &[u8] {
        &self.0
    }

    pub(crate) fn is_compressed(&self) -> bool {
        is_zstd(&self.0)
    }

    /// The unpacked text, which is what a [`super::ByteSpan`] counts in.
    pub fn text(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(if self.is_compressed() {
            // The lexer reports the limit; the margin lets it see that it was passed.
            let limit = 2 * MAX_TEXT_BYTES as u64;
            let mut decoder = zstd::Decoder::with_buffer(self.file())?;
            // `zstd --long` asks for a larger window than a decoder allows unless it is told to.
            decoder.window_log_max(if usize::BITS > 32 { 31 } else { 30 })?;
            Box::new(decoder.take(limit))
        } else {
            Box::new(self.file())
        })
    }

    /// Its version, if that is one which is understood.
    pub fn version(&self) -> Result<SaveVersion, SaveError> {
        self.layout().map(|layout| layout.version)
    }

    pub(super) fn layout(&self) -> Parsed<&'static Layout> {
        let version = read_version(&mut self.lexer()?)?;
        Layout::of(version).ok_or(SaveError::Version(version))
    }

    fn lexer(&self) -> Parsed<Lexer<'_>> {
        self.text().map(Lexer::new).map_err(|error| at_start(format!("unpacking failed ({error})")))
    }

    /// Runs `read`, which may recurse, on a stack that holds the deepest nesting allowed.
    pub(super) fn lex<T: Send>(
        &self,
        layout: Option<&Layout>,
        read: impl FnOnce(Lexer) -> Parsed<T> + Send,
    ) -> Parsed<T> {
        if !layout.is_some_and(Layout::is_untried) {
            return read(self.lexer()?);
        }
        thread::scope(|scope| {
            let reader = thread::Builder::new().stack_size(LATER_STACK_BYTES);
            let reader = reader.spawn_scoped(scope, || {
                let mut lexer = self.lexer()?;
                lexer.max_depth = LATER_MAX_DEPTH;
                read(lexer)
            });
            let reader =
                reader.map_err(|error| at_start(format!("reading cannot start ({error})")))?;
            reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}

fn at_start(cause: String) -> SaveError {
    let place = SavePlace { path: String::new(), line: 1, offset: 0 };
    SaveError::Damaged { cause, place: place.into() }
}

impl fmt::Debug for SaveBytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SaveBytes({} bytes)", self.0.len())
    }
}

fn is_zstd(file: &[u8]) -> bool {
    // A frame, or the skippable frame that `pzstd` puts first.
    matches!(file, [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..])
}

/// Whether a file starts as a save does: compressed, or with cereal's first key.
pub fn is_save(file: &[u8]) -> bool {
    let text = file.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(file).trim_ascii_start();
    let fields = text.strip_prefix(b"{").map(<[u8]>::trim_ascii_start);
    is_zstd(file) || fields.is_some_and(|fields| fields.starts_with(b"\"value0\""))
}
