//! A timeline as a `.wpsave` holds it, after the present state. `docs/wpsave.md` describes it.

use super::{Bookmark, BranchId, Breakpoint, Condition, Filter, Mark, Moment, Scope};
use crate::{
    explanation::Phrase,
    formats::wpsave::{
        Appendix,
        stored::{choices, newtypes, records, stored_as},
    },
    simulation::{ActorId, Choice, Turn},
};

/// Worlds and edits are appendices of their own, so that these records serve every game.
pub(super) struct History {
    /// The version of Watchpost that ran it.
    pub release: String,
    pub origin: Appendix,
    pub interventions: Vec<SavedIntervention>,
    pub branches: Vec<SavedBranch>,
    pub current: usize,
    pub now: Position,
    pub breakpoints: Vec<Breakpoint>,
}

pub(super) struct SavedIntervention {
    /// The one before it on its branch, which comes earlier in the list.
    pub after: Option<usize>,
    pub at: Mark,
    pub edits: Appendix,
    pub description: Phrase,
}

pub(super) struct SavedBranch {
    pub id: BranchId,
    pub name: String,
    pub parent: Option<(BranchId, Mark)>,
    pub bookmarks: Vec<Bookmark>,
    pub last_intervention: Option<usize>,
    pub frontier: Position,
    /// The world at its frontier, unless the file holds that already as the origin or the present.
    pub world: Option<Appendix>,
}

#[derive(Clone, Copy)]
pub(super) struct Position {
    pub at: Mark,
    pub is_fresh: bool,
}

newtypes!(BranchId(u32), Choice(u8));

stored_as! {
    // Far beyond any run, and far from overflowing.
    Moment as u64: |it| it.0, |steps| (steps < 1 << 56).then_some(Self(steps));
}

records! {
    History {
        release: String, origin: Appendix, interventions: Vec<SavedIntervention>, branches: Vec<SavedBranch>,
        current: usize, now: Position, breakpoints: Vec<Breakpoint>,
    }
    SavedIntervention { after: Option<usize>, at: Mark, edits: Appendix, description: Phrase }
    SavedBranch {
        id: BranchId, name: String, parent: Option<(BranchId, Mark)>, bookmarks: Vec<Bookmark>,
        last_intervention: Option<usize>, frontier: Position, world: Option<Appendix>,
    }
    Position { at: Mark, is_fresh: bool }
    Mark { moment: Moment, turn: Turn, actions: u64 }
    Bookmark { at: Mark, name: String }
    Breakpoint { scope: Scope, condition: Condition, enabled: bool }
    Filter { name: String, flags: u32, with_post: bool, map: Option<u16> }
}

choices! {
    Scope { One(actor: ActorId), All(filter: Filter) }
    Condition {
        Acts, Takes(choice: Choice), FlagChanges(mask: u32), LeavesPost, Leashed, Idle(turns: u64), GainsEnemy,
        HpBelow(hp: i64), Dies, Expression(source: String),
    }
}
