//! The strings and numbers that `LuaJIT` reads and Lua 5.1 does not.

use std::borrow::Cow;

/// Lua 5.1 refuses `[[` inside `[[ ]]`, and allows it inside `[=[ ]=]`.
pub(crate) fn long_bracket(text: &str) -> Cow<'_, str> {
    match text.strip_prefix("[[").and_then(|rest| rest.strip_suffix("]]")) {
        Some(inside) if inside.contains("[[") => {
            let longest = inside.split(|letter| letter != '=').map(str::len).max().unwrap_or(0);
            let level = "=".repeat(longest + 1);
            format!("[{level}[{inside}]{level}]").into()
        }
        _ => text.into(),
    }
}

/// Writes `\x`, `\u` and `\z` with decimal escapes, which are all that Lua 5.1 has.
pub fn quoted(mut text: &str) -> Result<String, String> {
    let mut written = String::new();
    let mut skipped_lines = String::new();
    while let Some((plain, escape)) = text.split_once('\\') {
        written.push_str(plain);
        let mut letters = escape.chars();
        let letter = letters.next().ok_or("unfinished string")?;
        let rest = letters.as_str();
        let (bytes, after) = match letter {
            'x' => hex_escape(rest),
            'u' => unicode_escape(rest),
            'z' => {
                let after = rest.trim_ascii_start();
                skipped_lines.extend(rest[..rest.len() - after.len()].matches('\n'));
                Some((Vec::new(), after))
            }
            '0'..='9' => decimal_escape(escape),
            'a' | 'b' | 'f' | 'n' | 'r' | 't' | 'v' | '\\' | '"' | '\'' | '\n' => {
                written.extend(['\\', letter]);
                Some((Vec::new(), rest))
            }
            _ => None,
        }
        .ok_or_else(|| format!("invalid escape sequence at `\\{letter}`"))?;
        // With all three digits, none that follows can be taken for part of it.
        written.extend(bytes.iter().map(|byte| format!("\\{byte:03}")));
        text = after;
    }
    Ok(written + text + &skipped_lines)
}

/// The bytes that an escape stands for, and the text after it.
type Escape<'a> = Option<(Vec<u8>, &'a str)>;

fn hex(digits: &str) -> Option<u32> {
    if digits.starts_with('+') { None } else { u32::from_str_radix(digits, 16).ok() }
}

fn hex_escape(text: &str) -> Escape<'_> {
    let (digits, rest) = text.split_at_checked(2)?;
    Some((vec![hex(digits)?.try_into().ok()?], rest))
}

fn unicode_escape(text: &str) -> Escape<'_> {
    let (digits, rest) = text.strip_prefix('{')?.split_once('}')?;
    Some((char::from_u32(hex(digits)?)?.to_string().into_bytes(), rest))
}

fn decimal_escape(text: &str) -> Escape<'_> {
    let (digits, rest) = text.split_at(text.bytes().take(3).take_while(u8::is_ascii_digit).count());
    Some((vec![digits.parse().ok()?], rest))
}

/// Writes binary numbers, and hexadecimal ones with a fraction or an exponent, in decimal.
pub fn number(text: &str) -> Result<Cow<'_, str>, String> {
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(text.into());
    }
    let lower = text.to_ascii_lowercase();
    if lower.ends_with("ll") || lower.ends_with('i') {
        return Err(format!("`{text}` needs LuaJIT's FFI, which Watchpost does not have"));
    }
    let value = match lower.split_at_checked(2) {
        Some(("0b", digits)) => whole_number(digits, 2),
        Some(("0x", digits)) if digits.contains(['.', 'p']) => hex_float(digits),
        _ => None,
    };
    Ok(value
        .filter(|value| value.is_finite())
        .map_or(text.into(), |value| format!("{value:e}").into()))
}

fn whole_number(digits: &str, base: u32) -> Option<f64> {
    u128::from_str_radix(digits, base).ok().map(|whole| whole as f64)
}

fn hex_float(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once('p').unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let exponent = i32::from(exponent.parse::<i16>().ok()?)
        - 4 * i32::from(u8::try_from(fraction.len()).ok()?);
    Some(whole_number(&[whole, fraction].concat(), 16)? * 2_f64.powi(exponent))
}
