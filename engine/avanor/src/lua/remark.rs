//! What the scripts did that their author should hear of.

use watchpost_core::{
    explanation::Phrase,
    name::{Name, Origin},
    say,
};

use super::{ScriptState, dialect_check::Suggestions};
use crate::sim::{LocationId, Rect};

/// What sort of oddity a script showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RemarkKind {
    /// A global or an enum member that was read but never set.
    Undefined,
    /// A function, builder or method that neither the game nor a script defines.
    Unknown,
    /// A call that the game acts on and Watchpost only accepts.
    NotSimulated,
    /// A library, function, field or form of argument that Watchpost offers and the game does not.
    NotInGame,
    /// A class, item, skill or spell that Watchpost has no rules for.
    UnknownName,
    /// An object or a pattern reaches outside its map.
    OffMap,
    /// An object was put on a cell that had one.
    CellTaken,
    /// A pattern's function put an object far from the cell it was called for.
    Strayed,
    /// A pattern's text is longer than its width times its height.
    PatternOverrun,
    /// A handler, timer or CALL names a function that does not exist.
    MissingFunction,
    /// The world made no location.
    NoLocation,
    /// An enum table lacks this member, which in today's game stops the load.
    MissingMember,
    /// A world that declares its classes names one that it has not declared.
    UndeclaredClass,
    /// A creature was given an item that it cannot carry.
    TooHeavy,
    /// A `Simulation` has no `Setup`, or no turns to run.
    RefusedScenario,
    /// What `FindCreatures` gives is used as a table, which in the older game it is not.
    NotATable,
    /// What a spawn gives is indexed without `AsCreature`.
    BareHandle,
    /// A class to draw from has no template.
    EmptyClass,
    /// An object was put on a cell where the map's generator had put one.
    CellTakenByChance,
    /// A spell, effect, quest or the like is named by an id that the world has not declared.
    Undeclared,
    /// A location was given more shops and event places than the game has room for.
    TooManyPlaces,
    /// A modifier's `Prevents` names something that the game never asks about.
    PreventsNothing,
    /// A timer's function returned a number, where today's game wants true or false.
    NumberFromTimer,
}

/// Something that a script did which the doctor or the notes should mention.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Remark {
    pub kind: RemarkKind,
    /// The name or the call that it is about.
    pub subject: Name,
    pub origin: Option<Origin>,
}

impl Remark {
    /// Describes it without its origin.
    pub fn describe(&self) -> Phrase {
        // A member that the older game lacks is nil here, as it is there.
        if self.kind == RemarkKind::NotInGame && self.subject.contains('.') {
            return say![&self.subject, " is not in the game"];
        }
        say![&self.subject, self.kind.predicate()]
    }

    /// A sentence about it, with a guess at the name that was meant if it is about a missing one.
    pub(crate) fn sentence(
        &self,
        place: Option<Phrase>,
        scripts: &ScriptState,
        suggestions: &Suggestions,
    ) -> Phrase {
        let is_missing = matches!(
            self.kind,
            RemarkKind::Unknown | RemarkKind::MissingMember | RemarkKind::MissingFunction
        );
        match is_missing.then(|| suggestions.hint(scripts, &self.subject)).flatten() {
            Some(hint) => say![self.describe(), place, "; ", hint],
            None => say![self.describe(), place, "."],
        }
    }
}

impl RemarkKind {
    fn predicate(self) -> &'static str {
        match self {
            Self::Undefined => " is not defined, so the game's functions get it as 0",
            Self::Unknown => " is not in the game, and no script defines it",
            Self::NotSimulated => " is accepted but not simulated",
            Self::NotInGame => " works in Watchpost, but the game does not have it",
            Self::UnknownName => " names something that is not simulated",
            Self::OffMap => " reaches outside the map",
            Self::CellTaken => " is on a cell that already has an object",
            Self::Strayed => " is far from the cell that the pattern gave; are x and y mixed up?",
            Self::PatternOverrun => " has more bytes of text than its width times its height",
            Self::MissingFunction => " is to be called, but there is no such function",
            Self::MissingMember => " is not in its table, so the game stops with an error there",
            Self::UndeclaredClass => " is a creature class that nothing declares",
            Self::TooHeavy => " is too heavy, and is not received",
            Self::RefusedScenario => {
                " lacks a Setup or any turns to run, so the game leaves it out"
            }
            Self::NotATable => {
                " is given what FindCreatures returns, which in this game is no table"
            }
            Self::BareHandle => " is asked of a creature that has not been through AsCreature()",
            Self::EmptyClass => " is a class that has no template",
            Self::CellTakenByChance => {
                " is on a cell where the map's generator may put a door or a trap"
            }
            Self::Undeclared => " is used, but nothing has declared it",
            Self::TooManyPlaces => " makes a ninth shop or event place in one location",
            Self::PreventsNothing => " stops nothing, as the game knows only \"move\" and \"run\"",
            Self::NumberFromTimer => {
                " returns a number, which ends its timer; only true repeats it"
            }
            Self::NoLocation => " makes no location, so each template is shown in a pen of its own",
        }
    }

    /// What heads a list of subjects, for the kinds that real content has many of.
    fn heading(self) -> Option<&'static str> {
        match self {
            Self::Undefined => Some("Undefined, and so passed to the game's functions as 0: "),
            Self::NotSimulated => Some("Accepted but not simulated: "),
            Self::UnknownName => Some("Names that are not simulated: "),
            _ => None,
        }
    }
}

impl ScriptState {
    /// The remarks in brief, with the first line of each subject, and the spawns that failed.
    pub fn notes(&self) -> Vec<Phrase> {
        let mut firsts: Vec<_> = self.remarks.iter().collect();
        firsts.dedup_by_key(|remark| {
            (
                remark.kind,
                remark.kind.heading().is_none().then_some(&remark.origin),
                &remark.subject,
            )
        });
        let place = |remark: &Remark| bracketed(remark.origin.clone());
        let suggestions = Suggestions::default();
        let mut notes = Vec::new();
        for group in firsts.chunk_by(|a, b| a.kind == b.kind) {
            match group[0].kind.heading() {
                Some(heading) => notes.push(say![
                    heading,
                    Phrase::joined(group.iter().map(|it| say![&it.subject, place(it)]), ", "),
                    "."
                ]),
                None => {
                    notes.extend(group.iter().map(|it| it.sentence(place(it), self, &suggestions)));
                }
            }
        }
        let failed = self.spawn_lines.iter().filter(|line| line.failed > 0);
        notes.extend(failed.map(|line| say![line.describe_failure(), "."]));
        notes
    }
}

/// The spawning calls that one line made with the same arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpawnLine {
    pub function: Name,
    pub origin: Option<Origin>,
    /// A template's id, or the classes to pick from.
    pub what: Name,
    pub location: LocationId,
    pub rect: Rect,
    pub made: u32,
    /// Calls that found no free cell.
    pub failed: u32,
}

impl SpawnLine {
    pub(super) fn describe_failure(&self) -> Phrase {
        let Self { function, rect, failed, what, .. } = self;
        say![
            format!("{function}() found no free cell in {rect} for {failed} × {what}"),
            bracketed(self.origin.clone())
        ]
    }
}

fn bracketed(origin: Option<Origin>) -> Option<Phrase> {
    origin.map(|origin| say![" (", origin, ")"])
}
