//! How a creature came by its flags.

use std::sync::Arc;

use watchpost_core::{
    explanation::Phrase,
    name::{Name, Origin},
    say,
    simulation::Turn,
};

use super::AiFlags;

/// What changed a creature's flags.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FlagCause {
    /// `:AI()` in this template, which replaces whatever was inherited.
    Template(Name),
    /// A call such as `Guardian` or `SetAIFlag`.
    Call(Name),
    Errand,
    Roused,
    Generator,
    Shop,
    Edit,
}

/// One change to a creature's flags, with its cause.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FlagChange {
    pub before: AiFlags,
    pub after: AiFlags,
    pub cause: FlagCause,
    /// `None` in a template.
    pub turn: Option<Turn>,
    pub origin: Option<Origin>,
}

impl FlagChange {
    /// What this change did to `flags`, for a creature made from `template`.
    pub fn describe(&self, flags: AiFlags, template: &str) -> Phrase {
        let set = self.after.intersects(flags);
        let verb = if set { "added" } else { "cleared" };
        let what = match &self.cause {
            FlagCause::Template(id) if !set => {
                say!["dropped when :AI() of ", id, " replaced the inherited flags"]
            }
            FlagCause::Template(id) if id.as_str() != template => {
                say!["inherited from :AI() of ", id]
            }
            FlagCause::Template(id) if self.before.is_empty() => say!["set by :AI() of ", id],
            FlagCause::Template(id) => {
                say!["set when :AI() of ", id, " replaced the inherited flags"]
            }
            FlagCause::Call(function) => say![verb, " by ", function, "()"],
            FlagCause::Errand => say![verb, " by an errand"],
            FlagCause::Roused => say![verb, " when its group was roused"],
            FlagCause::Generator => say![verb, " by the generator that made it"],
            FlagCause::Shop => say![verb, " by its shop"],
            FlagCause::Edit => say![verb, " by your edit"],
        };
        let turn = self.turn.filter(|turn| turn.0 > 0);
        say![
            what,
            turn.map(|turn| say![" on ", turn]),
            self.origin.clone().map(|at| say![" at ", at])
        ]
    }
}

/// The changes to a set of flags, oldest first. A save from the game holds none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct FlagHistory(pub Arc<Vec<FlagChange>>);

impl FlagHistory {
    /// A script may flip a flag every turn, so a long history keeps its two ends.
    const LONGEST: usize = 32;

    pub fn push(&mut self, change: FlagChange) {
        let changes = Arc::make_mut(&mut self.0);
        if changes.len() >= Self::LONGEST {
            changes.remove(Self::LONGEST / 2);
        }
        changes.push(change);
    }

    /// The changes that gave or took any of `flags`.
    pub fn of(&self, flags: AiFlags) -> impl DoubleEndedIterator<Item = &FlagChange> {
        self.0.iter().filter(move |change| match change.cause {
            FlagCause::Template(_) => (change.before | change.after).intersects(flags),
            _ => (change.before ^ change.after).intersects(flags),
        })
    }
}
