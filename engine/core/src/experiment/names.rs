//! Looking up a name that the user wrote, and what to say of one that is not known.

use super::SetupError;
use crate::name::{find_named, meant_by};

/// With this many names or fewer, it helps to list them all.
const MOST_LISTED: usize = 30;

/// The one of `known` that `written` stands for, in its own spelling.
pub fn known_name<'a>(
    kind: &str,
    written: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Result<&'a str, SetupError> {
    let known: Vec<_> = known.into_iter().collect();
    let found = find_named(written, known.iter().copied(), |name| name);
    found.ok_or_else(|| unknown_name(kind, written.trim(), known))
}

/// Refuses `name`, and suggests the nearest of `known`. `kind` is a noun, such as `template`.
pub fn unknown_name<'a>(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> SetupError {
    let known: Vec<_> = known.into_iter().collect();
    let written = name.to_lowercase();
    let misspelt = meant_by(name, known.iter().copied());
    let shortened = || {
        let longer = known.iter().filter(|known| known.to_lowercase().contains(&written));
        longer.copied().min_by_key(|known| known.len()).filter(|_| written.len() > 2)
    };
    let help = match misspelt.or_else(shortened) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if known.is_empty() => "there are none".to_owned(),
        None if known.len() <= MOST_LISTED => format!("there are: {}", known.join(", ")),
        None => format!("there are {}, such as {}", known.len(), known[..5].join(", ")),
    };
    format!("there is no {kind} `{name}`; {help}").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_and_parts_of_a_name_are_recognised() {
        let help = |name| unknown_name("template", name, ["dwarf_guard", "orc"]).0;
        for name in ["dwarf_gaurd", "DWARF_GUARD", "dwarf"] {
            assert!(help(name).ends_with("did you mean `dwarf_guard`?"), "{name}");
        }
        assert!(help("ork").ends_with("`orc`?"));
        assert!(help("newt").ends_with("there are: dwarf_guard, orc"));
    }
}
