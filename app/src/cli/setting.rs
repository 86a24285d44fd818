//! The values of `edit --set` that are written alike in every game.

use std::ops::{BitAnd, BitOr, Not};

use anyhow::{Context as _, Result, anyhow};

pub fn number(text: &str) -> Result<i32> {
    text.trim().parse().map_err(|_| anyhow!("`{text}` is not a whole number that fits in 32 bits"))
}

/// Reads numbers and names joined by `+` and `-`. A leading sign starts from `current`.
pub fn mask<Bits>(text: &str, current: Bits, named: impl Fn(&str) -> Option<Bits>) -> Result<Bits>
where
    Bits: Copy + From<u32> + BitAnd<Output = Bits> + BitOr<Output = Bits> + Not<Output = Bits>,
{
    let text = text.to_uppercase().replace('|', "+").replace('−', "-").replace('-', "+-");
    let (mut bits, terms) =
        text.strip_prefix('+').map_or((0.into(), &*text), |terms| (current, terms));
    for term in terms.split('+') {
        let word = term.trim_start_matches('-').trim();
        let number = word
            .strip_prefix("0X")
            .map_or_else(|| word.parse(), |hex| u32::from_str_radix(hex, 16));
        let value = number.ok().map(Bits::from).or_else(|| named(word));
        let value = value
            .with_context(|| format!("`{word}` is neither a 32-bit number nor a known name"))?;
        bits = if term.starts_with('-') { bits & !value } else { bits | value };
    }
    Ok(bits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mask_is_absolute_unless_it_starts_with_a_sign() {
        let read = |text| mask(text, 0b0110_u32, |name| (name == "EIGHT").then_some(8)).ok();
        let texts = [
            "0x1400",
            "17",
            "eight + 1",
            "+EIGHT",
            "-2+1",
            "15 - eight",
            "",
            "NINE",
            "0x100000000",
        ];
        let masks = [Some(0x1400), Some(17), Some(9), Some(14), Some(5), Some(7), None, None, None];
        assert_eq!(texts.map(read), masks);
    }
}
