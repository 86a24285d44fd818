//! The bytes around a save, and the only use of bincode.

use std::io::Read;

use bincode::config::{self, Config};
use serde::{Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::xxh3_64;

use super::{Loaded, WpsaveError};

const MAGIC: &[u8; 8] = b"WPSAVE\r\n";
const MAX_UNPACKED_BYTES: usize = 256 << 20;
const COMPRESSION_LEVEL: i32 = 6;

/// A version of the save format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Version {
    V1 = 1,
    V2 = 2,
    #[default]
    V3 = 3,
}

impl Version {
    /// The one that is written.
    pub(crate) const NEWEST: Self = Self::V3;

    fn from_number(number: u32) -> Loaded<Self> {
        match number {
            0 => Err(WpsaveError::damaged("its version is 0")),
            1 => Ok(Self::V1),
            2 => Ok(Self::V2),
            3 => Ok(Self::V3),
            newer => Err(WpsaveError::Newer(newer)),
        }
    }
}

/// Whether a file that begins like this is meant to be a Watchpost save, sound or not.
pub fn is_save(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC[..6])
}

fn encoding() -> impl Config {
    config::standard().with_little_endian().with_variable_int_encoding()
}

pub(crate) fn encode(record: &impl Serialize) -> Result<Vec<u8>, WpsaveError> {
    bincode::serde::encode_to_vec(record, encoding()).map_err(WpsaveError::unwritable)
}

/// A record, and the bytes after it.
pub(crate) fn decode_first<R: DeserializeOwned>(plain: &[u8]) -> Loaded<(R, &[u8])> {
    let decoded = bincode::serde::borrow_decode_from_slice(plain, encoding());
    let (record, used) = decoded.map_err(|_| WpsaveError::damaged("its records cannot be read"))?;
    Ok((record, &plain[used..]))
}

/// The record, if nothing came after it.
pub(super) fn whole<R>((record, rest): (R, &[u8])) -> Loaded<R> {
    if rest.is_empty() {
        Ok(record)
    } else {
        Err(WpsaveError::damaged("there are bytes after its records"))
    }
}

pub(super) fn pack(plain: &[u8]) -> Result<Vec<u8>, WpsaveError> {
    if plain.len() > MAX_UNPACKED_BYTES {
        return Err(WpsaveError::TooLarge(MAX_UNPACKED_BYTES >> 20));
    }
    let body = zstd::bulk::compress(plain, COMPRESSION_LEVEL).map_err(WpsaveError::unwritable)?;
    Ok([
        MAGIC,
        &(Version::NEWEST as u32).to_le_bytes()[..],
        &(body.len() as u64).to_le_bytes(),
        &xxh3_64(&body).to_le_bytes(),
        &body,
    ]
    .concat())
}

pub(crate) fn unpack(bytes: &[u8]) -> Loaded<(Version, Vec<u8>)> {
    let cut_short = || WpsaveError::damaged("it is cut short");
    let unmarked = || {
        if is_save(bytes) {
            WpsaveError::damaged("its first line was changed, as by a copy in text mode")
        } else {
            WpsaveError::NotASave
        }
    };
    let rest = bytes.strip_prefix(MAGIC).ok_or_else(unmarked)?;
    let (version, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let version = Version::from_number(u32::from_le_bytes(*version))?;
    let (length, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let (checksum, body) = rest.split_first_chunk().ok_or_else(cut_short)?;
    if (body.len() as u64) < u64::from_le_bytes(*length) {
        return Err(cut_short());
    }
    if body.len() as u64 != u64::from_le_bytes(*length)
        || xxh3_64(body) != u64::from_le_bytes(*checksum)
    {
        return Err(WpsaveError::damaged("its checksum does not match"));
    }
    let mut plain = Vec::new();
    zstd::Decoder::with_buffer(body)
        .and_then(|decoder| decoder.take(MAX_UNPACKED_BYTES as u64 + 1).read_to_end(&mut plain))
        .map_err(WpsaveError::damaged)?;
    if plain.len() > MAX_UNPACKED_BYTES {
        return Err(WpsaveError::TooLarge(MAX_UNPACKED_BYTES >> 20));
    }
    Ok((version, plain))
}
