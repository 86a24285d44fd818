//! Tells from a function's bytecode whether it can change anything that outlives it.

const HEADER_BYTES: usize = 12;
const OPCODE_MASK: u32 = 0x3F;
/// SETGLOBAL, SETUPVAL and SETTABLE in Lua 5.1.
const WRITES: std::ops::RangeInclusive<u32> = 7..=9;

/// Errs on the side of yes. What the function calls is judged when it is called.
pub(crate) fn may_write(dump: &[u8]) -> bool {
    instructions(dump).is_none_or(|code| {
        code.iter().any(|&word| WRITES.contains(&(u32::from_ne_bytes(word) & OPCODE_MASK)))
    })
}

fn instructions(dump: &[u8]) -> Option<&[[u8; 4]]> {
    let (name_length, rest) = dump.get(HEADER_BYTES..)?.split_first_chunk()?;
    // After the name come two line numbers and four counts of a byte each.
    let (count, code) = rest.get(usize::from_ne_bytes(*name_length) + 12..)?.split_first_chunk()?;
    code.as_chunks().0.get(..usize::try_from(u32::from_ne_bytes(*count)).ok()?)
}
