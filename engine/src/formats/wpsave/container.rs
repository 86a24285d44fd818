//! The bytes around a save, and the only use of bincode.

use std::io::Read;

use bincode::config::{self, Config};
use serde::{Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::xxh3_64;

use super::WpsaveError;

pub const MAGIC: &[u8; 8] = b"WPSAVE\r\n";
pub const VERSION: u32 = 1;
const MAX_UNPACKED_BYTES: usize = 256 << 20;
const COMPRESSION_LEVEL: i32 = 6;

fn encoding() -> impl Config {
    config::standard().with_little_endian().with_variable_int_encoding()
}

fn unwritable(error: impl std::fmt::Display) -> WpsaveError {
    WpsaveError::Unwritable(error.to_string())
}

pub fn encode(record: &impl Serialize) -> Result<Vec<u8>, WpsaveError> {
    bincode::serde::encode_to_vec(record, encoding()).map_err(unwritable)
}

/// A record, and the bytes after it.
pub fn decode<R: DeserializeOwned>(plain: &[u8]) -> Result<(R, &[u8]), WpsaveError> {
    // Borrowing checks each length against the bytes at hand before anything is allocated.
    let decoded = bincode::serde::borrow_decode_from_slice(plain, encoding());
    let (record, used) = decoded.map_err(|_| WpsaveError::damaged("its records cannot be read"))?;
    Ok((record, &plain[used..]))
}

pub fn pack(record: &impl Serialize, appendix: &[u8]) -> Result<Vec<u8>, WpsaveError> {
    let mut plain = encode(record)?;
    plain.extend_from_slice(appendix);
    wrap(&plain)
}

pub fn wrap(plain: &[u8]) -> Result<Vec<u8>, WpsaveError> {
    if plain.len() > MAX_UNPACKED_BYTES {
        return Err(WpsaveError::TooLarge(MAX_UNPACKED_BYTES >> 20));
    }
    let body = zstd::bulk::compress(plain, COMPRESSION_LEVEL).map_err(unwritable)?;
    Ok([
        MAGIC,
        &VERSION.to_le_bytes()[..],
        &(body.len() as u64).to_le_bytes(),
        &xxh3_64(&body).to_le_bytes(),
        &body,
    ]
    .concat())
}

pub fn unpack<R: DeserializeOwned>(bytes: &[u8]) -> Result<(R, Vec<u8>), WpsaveError> {
    let cut_short = || WpsaveError::damaged("it is cut short");
    let unmarked = || {
        if super::is_save(bytes) {
            WpsaveError::damaged("its first line was changed, as by a copy in text mode")
        } else {
            WpsaveError::NotASave
        }
    };
    let (version, rest) = bytes
        .strip_prefix(MAGIC)
        .ok_or_else(unmarked)?
        .split_first_chunk()
        .ok_or_else(cut_short)?;
    match u32::from_le_bytes(*version) {
        VERSION => {}
        0 => return Err(WpsaveError::damaged("its version is 0")),
        newer => return Err(WpsaveError::Newer(newer)),
    }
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
    decode(&plain).map(|(record, appendix)| (record, appendix.to_vec()))
}
