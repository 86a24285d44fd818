//! What `edit --set` reads alike in every game: whom it names, `+=` and `-=`, numbers and masks.

use std::ops::{BitAnd, BitOr, Not};

use anyhow::{Context as _, Result, anyhow, bail};
use watchpost_core::sign_hint::sign_hint;

use super::{actor_name::ActorName, game::Game};

/// A setting as a game reads it, with an id for a name and a plain `=`.
pub struct Setting {
    pub text: String,
    /// This is set if it may not mean what its writer thinks.
    pub hint: Option<String>,
}

impl Setting {
    /// What it cannot make sense of, it leaves for the game to refuse.
    pub fn resolve(text: &str, game: &impl Game) -> Result<Self> {
        let parts =
            text.split_once('=').and_then(|(key, value)| Some((key.rsplit_once('.')?, value)));
        let Some(((subject, field), value)) = parts else {
            return Ok(Self { text: text.to_owned(), hint: None });
        };
        let [subject, field, value] = [subject, field, value].map(str::trim);
        let sign = field.chars().next_back().filter(|last| ['+', '-'].contains(last));
        let field = field.trim_end_matches(['+', '-']).trim_end();
        let is_cell = subject.contains(':') && subject.contains(',');
        if is_cell {
            return Ok(Self { text: text.to_owned(), hint: None });
        }
        let actor = subject.parse::<ActorName>()?.resolve(game)?;
        let vitals = game.vitals(actor);
        let current = match field.to_lowercase().as_str() {
            "hp" => vitals.map(|vitals| vitals.hp),
            "pp" => vitals.map(|vitals| vitals.resource),
            _ => game.number_of(actor, field),
        };
        let mut hint = None;
        let value = match (sign, current) {
            (None, Some(_)) => {
                hint = sign_hint(subject, field, value);
                value.to_owned()
            }
            (None, None) => value.to_owned(),
            (Some('+'), Some(current)) => (current + i64::from(number(value)?)).to_string(),
            (Some(_), Some(current)) => (current - i64::from(number(value)?)).to_string(),
            (Some(sign), None) if ["flags", "enemies"].contains(&field.to_lowercase().as_str()) => {
                if value.contains(['-', '−']) {
                    bail!(
                        "join the names after {sign}= with +; to add some and remove others, write =+ONE-OTHER"
                    );
                }
                value
                    .split(['+', '|', ','])
                    .flat_map(|term| [sign.to_string(), term.to_owned()])
                    .collect()
            }
            (Some(_), None) if vitals.is_none() => bail!("there is no living creature {actor}"),
            (Some(sign), None) => {
                bail!("{sign}= is for HP, PP, stats, flags and enemies, and not for `{field}`")
            }
        };
        Ok(Self { text: format!("{}.{field}={value}", actor.0), hint })
    }
}

pub fn number(text: &str) -> Result<i32> {
    text.trim().parse().map_err(|_| anyhow!("`{text}` is not a whole number that fits in 32 bits"))
}

/// Reads numbers and names joined by `+` or a comma, and by `-`. A leading sign starts from `current`.
pub fn mask<Bits>(text: &str, current: Bits, named: impl Fn(&str) -> Option<Bits>) -> Result<Bits>
where
    Bits: Copy + From<u32> + BitAnd<Output = Bits> + BitOr<Output = Bits> + Not<Output = Bits>,
{
    let text = text.to_uppercase().replace(['|', ','], "+").replace('−', "-").replace('-', "+-");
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
