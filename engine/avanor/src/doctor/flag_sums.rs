//! Flags as a script adds them up: `XStandardAI.HUMAN + XStandardAI.NO_SWAP`.

use std::ops::Range;

use watchpost_core::lua::TokenKind;

use crate::{
    lua::syntax::Code,
    sim::{AiFlags, Preset},
};

#[derive(Clone, Debug)]
pub struct Term {
    pub tokens: Range<usize>,
    /// Empty for a number, or a name that is no flag or preset.
    pub flags: AiFlags,
}

/// One or more terms, of which some are flags.
#[derive(Clone, Debug)]
pub struct FlagSum(pub Vec<Term>);

/// `table` is what the script calls `XStandardAI`, with its dot.
pub fn spell(flags: AiFlags, table: &str) -> String {
    flags.iter_names().map(|(name, _)| format!("{table}{name}")).collect::<Vec<_>>().join(" + ")
}

impl FlagSum {
    pub fn all_in(code: &Code, tokens: Range<usize>, presets: &[Preset]) -> Vec<Self> {
        let is_operand =
            |index| code.is_name(index) || code.tokens()[index].kind == TokenKind::Number;
        let mut sums = Vec::new();
        let mut terms = Vec::new();
        let mut index = tokens.start;
        while index < tokens.end {
            let start = index;
            index += 1;
            if is_operand(start) {
                while code.text(index) == "." && code.is_name(index + 1) {
                    index += 2;
                }
                terms
                    .push(Term { tokens: start..index, flags: value(code, start..index, presets) });
                if code.text(index) == "+" {
                    index += 1;
                    continue;
                }
            }
            sums.push(Self(std::mem::take(&mut terms)));
        }
        sums.retain(|sum| !sum.meant().is_empty());
        sums
    }

    pub fn tokens(&self) -> Range<usize> {
        let terms = || self.0.iter().map(|term| &term.tokens);
        let start = terms().next().map_or(0, |first| first.start);
        start..terms().next_back().map_or(start, |last| last.end)
    }

    pub fn meant(&self) -> AiFlags {
        self.0.iter().map(|term| term.flags).collect()
    }

    /// The flags that more than one term has.
    pub fn twice(&self) -> AiFlags {
        let mut seen = AiFlags::empty();
        let repeated = self.0.iter().map(|term| {
            let again = seen & term.flags;
            seen |= term.flags;
            again
        });
        repeated.collect()
    }

    /// What Lua makes of it.
    pub fn actual(&self) -> AiFlags {
        AiFlags::from_bits_retain(
            self.0.iter().fold(0, |sum, term| term.flags.bits().wrapping_add(sum)),
        )
    }

    /// What it calls `XStandardAI`, with the dot.
    pub fn table(&self, code: &Code) -> String {
        let term = self.0.iter().find(|term| !term.flags.is_empty() && term.tokens.len() > 1);
        term.map_or("XStandardAI.".to_owned(), |term| {
            (term.tokens.start..term.tokens.end - 1).map(|index| code.text(index)).collect()
        })
    }
}

fn value(code: &Code, tokens: Range<usize>, presets: &[Preset]) -> AiFlags {
    let name = code.text(tokens.end - 1);
    let preset = || Some(presets.iter().find(|preset| preset.name == name)?.flags);
    // `CreatureClass.HUMAN` is no preset.
    if code.text(tokens.start) == "CreatureClass" {
        return AiFlags::empty();
    }
    AiFlags::from_name(name).or_else(preset).unwrap_or_else(AiFlags::empty)
}
