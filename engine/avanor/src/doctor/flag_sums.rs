//! Flags as a script adds them up: `XStandardAI.HUMAN + XStandardAI.NO_SWAP`.

use watchpost_core::lua::syntax::{Kind, Node, Operator, SyntaxTree};

use crate::sim::{AiFlags, Preset};

const ADDITION: Kind = Kind::Operation(Operator::Add);

#[derive(Clone, Copy, Debug)]
pub(super) struct Term<'a> {
    pub node: Node<'a>,
    /// This is empty for anything but the name of a flag or a preset.
    pub flags: AiFlags,
}

/// One or more terms, of which some are flags.
#[derive(Clone, Debug)]
pub(super) struct FlagSum<'a> {
    pub node: Node<'a>,
    pub terms: Vec<Term<'a>>,
}

impl<'a> FlagSum<'a> {
    /// The sum that is the whole of an expression.
    pub(super) fn of(node: Node<'a>, presets: &[Preset]) -> Option<Self> {
        let term = |node| Term { node, flags: value(node, presets).unwrap_or_else(AiFlags::empty) };
        // `a + b + c` is `(a + b) + c`, so the terms come off from the right.
        let mut terms = Vec::new();
        let mut rest = node;
        while rest.kind() == ADDITION {
            terms.push(term(rest.child(1)?));
            rest = rest.child(0)?;
        }
        terms.push(term(rest));
        terms.reverse();
        Some(Self { node, terms }).filter(|sum| !sum.meant().is_empty())
    }

    pub(super) fn all_in(tree: &'a SyntaxTree, presets: &[Preset]) -> Vec<Self> {
        let is_whole = |node: &Node| {
            matches!(node.kind(), ADDITION | Kind::Member | Kind::Variable)
                && !matches!(node.parent().map(Node::kind), Some(ADDITION | Kind::Member))
                && !node.is_target()
        };
        tree.nodes().filter(is_whole).filter_map(|node| Self::of(node, presets)).collect()
    }

    pub(super) fn meant(&self) -> AiFlags {
        self.terms.iter().map(|term| term.flags).collect()
    }

    /// The flags that more than one term has.
    pub(super) fn twice(&self) -> AiFlags {
        let mut seen = AiFlags::empty();
        let repeated = self.terms.iter().map(|term| {
            let again = seen & term.flags;
            seen |= term.flags;
            again
        });
        repeated.collect()
    }

    /// What Lua makes of it.
    pub(super) fn actual(&self) -> AiFlags {
        AiFlags::from_bits_retain(
            self.terms.iter().fold(0, |sum, term| term.flags.bits().wrapping_add(sum)),
        )
    }

    /// What it calls `XStandardAI`, with the dot.
    pub(super) fn table(&self) -> String {
        let flags = self.terms.iter().filter(|term| !term.flags.is_empty());
        let table = flags
            .filter_map(|term| term.node.child(0))
            .find_map(|it| str::from_utf8(it.bytes()).ok());
        format!("{}.", table.unwrap_or("XStandardAI"))
    }
}

fn value(node: Node, presets: &[Preset]) -> Option<AiFlags> {
    // `CreatureClass.HUMAN` is no preset.
    if node.path_start()?.name() == Some("CreatureClass") {
        return None;
    }
    let name = node.name()?;
    AiFlags::from_name(name)
        .or_else(|| Some(presets.iter().find(|preset| preset.name == name)?.flags))
}
