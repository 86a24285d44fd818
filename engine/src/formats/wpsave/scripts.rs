//! The records of a world's scripts: their text, what they have set up, and the tape of what they did.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, VecDeque},
    sync::Arc,
};

use super::{
    WpsaveError,
    stored::{Loaded, RecordOf, Stored, choices, newtypes, records, stored_as},
};
use crate::{
    avanor::{Item, ItemId, LocationId, Place, Rect, Rules, State, Template, TileId, World},
    name::{Name, Origin},
    scripting::{
        Call, Callee, Dialect, FunctionId, Handle, HandleKind, Number, Outcome, Palette, Pattern,
        Quests, Remark, RemarkKind, Reply, Request, RoomDesign, Run, ScriptError, Sources,
        SpawnLine, Stage, Translation, Value,
        tape::{Entry, Tape},
    },
    simulation::ActorId,
};

const MAX_TABLE_DEPTH: usize = 16;

impl Stored for Run {
    type Record = RecordOf<(State, Option<(Stage, Tape)>)>;

    fn store(&self) -> Self::Record {
        (
            self.world().state().store(),
            self.scripts().map(|(stage, tape)| (stage.store(), tape.store())),
        )
    }

    fn load(record: Self::Record) -> Loaded<Self> {
        let (state, scripts): (State, Option<(Stage, Tape)>) = Stored::load(record)?;
        let world = World::new(state).map_err(WpsaveError::damaged)?;
        if scripts.as_ref().is_some_and(|(stage, _)| !stage.fits(&world)) {
            return Err(WpsaveError::damaged("its scripts do not fit its world"));
        }
        Ok(Self::resume(world, scripts))
    }
}

newtypes!(FunctionId(u32), Number(u64));

stored_as! {
    // The folder is left out: it means nothing on another machine.
    Sources as (Name, BTreeMap<Name, Name>): |it| (it.entry.clone(), it.files.clone()), |(entry, files)| Some(Self { entry, files, folder: None });
    Tape as (Vec<Arc<Entry>>, Vec<usize>): index_entries, |(distinct, order)| {
        let mut tape = Self::default();
        order.into_iter().try_for_each(|index| distinct.get(index).map(|entry| tape.push(Arc::clone(entry))))?;
        Some(tape)
    };
    Value as Vec<Token>: |value| {
        let mut tokens = Vec::new();
        flatten(value, &mut tokens);
        tokens
    }, |tokens| assemble(&mut tokens.into_iter(), 0);
}

/// Each different entry once, and their order.
fn index_entries(tape: &Tape) -> (Vec<Arc<Entry>>, Vec<usize>) {
    let (mut distinct, mut known) = (Vec::new(), HashMap::new());
    let index = |entry| {
        *known.entry(entry).or_insert_with(|| {
            distinct.push(Arc::clone(entry));
            distinct.len() - 1
        })
    };
    let order = tape.entries().map(index).collect();
    (distinct, order)
}

/// A value is stored flat, so that reading one cannot recurse without end.
pub enum Token {
    Nil,
    Bool(bool),
    Number(Number),
    Text(Name),
    /// This many keys follow, each with its value.
    Table(usize),
    Handle(Handle),
    Function(FunctionId),
    Elided,
}

fn flatten(value: &Value, tokens: &mut Vec<Token>) {
    tokens.push(match value {
        Value::Nil => Token::Nil,
        Value::Bool(value) => Token::Bool(*value),
        Value::Number(number) => Token::Number(*number),
        Value::Text(text) => Token::Text(text.clone()),
        Value::Table(entries) => Token::Table(entries.len()),
        Value::Handle(handle) => Token::Handle(*handle),
        Value::Function(id) => Token::Function(*id),
        Value::Elided => Token::Elided,
    });
    for (key, value) in value.entries() {
        flatten(key, tokens);
        flatten(value, tokens);
    }
}

fn assemble(tokens: &mut impl Iterator<Item = Token>, depth: usize) -> Option<Value> {
    Some(match tokens.next().filter(|_| depth < MAX_TABLE_DEPTH)? {
        Token::Nil => Value::Nil,
        Token::Bool(value) => Value::Bool(value),
        Token::Number(number) => Value::Number(number),
        Token::Text(text) => Value::Text(text),
        Token::Table(length) => {
            let entries = (0..length)
                .map(|_| Some((assemble(tokens, depth + 1)?, assemble(tokens, depth + 1)?)));
            Value::Table(entries.collect::<Option<_>>()?)
        }
        Token::Handle(handle) => Value::Handle(handle),
        Token::Function(id) => Value::Function(id),
        Token::Elided => Value::Elided,
    })
}

records! {
    Stage {
        sources: Sources, preset_rules: Rules, dialect: Dialect, dialect_seen: Option<Dialect>, is_loading: bool,
        current_location: Option<LocationId>, start: Option<(LocationId, Option<Rect>)>, pattern: Pattern,
        default_palette: Palette, floors: Vec<TileId>, rooms: Vec<RoomDesign>, ways: Vec<Place>,
        objects: Vec<Place>, drafts: Vec<Template>, loose_items: BTreeMap<ItemId, Item>, quests: Quests,
        switched_off: BTreeSet<Name>, remarks: BTreeSet<Remark>, spawn_lines: Vec<SpawnLine>,
    }
    Pattern { width: i32, height: i32, text: Name, palette: Palette }
    RoomDesign { weight: i32, pattern: Pattern, on_drawn: Option<FunctionId> }
    Quests {
        statuses: BTreeMap<Name, i32>, flags: BTreeMap<Name, i32>, creatures: BTreeMap<Name, ActorId>,
        stored: VecDeque<i32>,
    }
    Remark { kind: RemarkKind, subject: Name, origin: Option<Origin> }
    SpawnLine {
        function: Name, origin: Option<Origin>, what: Name, location: LocationId, rect: Rect, made: u32, failed: u32,
    }
    Handle { kind: HandleKind, id: u32 }
    Call { callee: Callee, args: Vec<Value> }
    Request { function: Name, args: Vec<Value>, origin: Option<Origin> }
    ScriptError { origin: Option<Origin>, message: String, is_limit: bool }
}

choices! {
    Dialect { Older, Later }
    Translation { Tile(tile: TileId), Function(function: FunctionId) }
    RemarkKind {
        Undefined, Unknown, NotSimulated, NotInGame, UnknownName, OffMap, CellTaken, Strayed, PatternOverrun,
        MissingFunction, NoLocation,
    }
    Entry { Call(call: Call), Request(request: Request), Reply(reply: Reply), Return(outcome: Outcome), Edit(digest: u64) }
    Callee {
        Chunk { name: Name, text: Name }, Typed(code: Name), Global(name: Name),
        Member { table: Name, name: Name }, Function(function: FunctionId),
    }
    HandleKind { Creature, Mind, Item, Location, Object, Draft }
    Token {
        Nil, Bool(value: bool), Number(number: Number), Text(text: Name), Table(length: usize),
        Handle(handle: Handle), Function(function: FunctionId), Elided,
    }
}
