//! Converts a world's scripts to and from the newest records.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use watchpost_core::{
    lua::{Call, Callee, Handle, Request, Script, ScriptError},
    name::Name,
    stored_enums, stored_structs,
    wpsave::{Loaded, Stored, WpsaveError},
};

use super::v3;
use crate::lua::{
    Dialect, EndReason, Ending, Pattern, Quests, Remark, RemarkKind, RoomDesign, Scenario,
    ScenarioRun, ScriptState, Sources, SpawnLine, Spellings, Translation,
    call_log::{CallLog, Entry},
};

/// The folder is left out, as it means nothing on another machine.
impl Stored<v3::Sources> for Sources {
    fn store(&self) -> v3::Sources {
        let files = self.files.iter().map(|(name, script)| (name.store(), script.bytes().to_vec()));
        v3::Sources { entry: self.entry.store(), files: files.collect() }
    }

    fn load(record: v3::Sources) -> Loaded<Self> {
        Ok(Self {
            entry: Stored::load(record.entry)?,
            files: by_name(record.files, Script::new)?,
            folder: None,
        })
    }
}

impl Stored<v3::NamedBytes> for Spellings {
    fn store(&self) -> v3::NamedBytes {
        self.0.iter().map(|(name, bytes)| (name.store(), bytes.to_vec())).collect()
    }

    fn load(record: v3::NamedBytes) -> Loaded<Self> {
        by_name(record, Arc::from).map(Self)
    }
}

fn by_name<T>(record: v3::NamedBytes, make: fn(Vec<u8>) -> T) -> Loaded<BTreeMap<Name, T>> {
    record.into_iter().map(|(name, bytes)| Ok((Stored::load(name)?, make(bytes)))).collect()
}

impl Stored<v3::CallLog> for CallLog {
    fn store(&self) -> v3::CallLog {
        let mut distinct = Vec::new();
        let mut indices = HashMap::new();
        let index_of = |entry| {
            *indices.entry(entry).or_insert_with(|| {
                distinct.push(Arc::store(entry));
                distinct.len() as u64 - 1
            })
        };
        let order = self.entries().map(index_of).collect();
        v3::CallLog { distinct, order }
    }

    fn load(record: v3::CallLog) -> Loaded<Self> {
        let distinct: Vec<Arc<Entry>> = Stored::load(record.distinct)?;
        let mut call_log = Self::default();
        for index in record.order {
            let entry = distinct.get(usize::load(index)?);
            call_log.push(Arc::clone(entry.ok_or_else(|| WpsaveError::impossible("script call"))?));
        }
        Ok(call_log)
    }
}

stored_structs! {
    v3;
    ScriptState {
        sources, preset_rules, dialect, dialect_seen, is_loading, current_location, start, pattern,
        default_palette, floors, rooms, ways, objects, drafts, loose_items, quests, switched_off,
        remarks, spawn_lines, spellings, scenarios, scenario_run,
    }
    Scenario { id, question, setup, finished, report, most_actions, ask_every }
    ScenarioRun { scenario, actions, first_error, ending }
    Ending { reason, actions, report }
    Pattern { width, height, text, palette }
    RoomDesign { weight, pattern, on_drawn }
    Quests { statuses, flags, creatures, stored }
    Remark { kind, subject, origin }
    SpawnLine { function, origin, what, location, rect, made, failed }
    Handle { kind, id }
    Call { callee, args }
    Request { function, args, origin }
    ScriptError { origin, message, is_limit }
}

stored_enums! {
    v3;
    Dialect { Older, Later, Current }
    Translation { Tile(tile), Function(function) }
    RemarkKind {
        Undefined, Unknown, NotSimulated, NotInGame, UnknownName, OffMap, CellTaken, Strayed,
        PatternOverrun, MissingFunction, NoLocation, MissingMember, UndeclaredClass, TooHeavy,
        RefusedScenario, NotATable, BareHandle, EmptyClass, CellTakenByChance, Undeclared,
        TooManyPlaces, PreventsNothing, NumberFromTimer,
    }
    EndReason { Finished, OutOfActions, NobodyLeft }
    Entry { Call(call), Request(request), Reply(reply), Return(outcome), Edit(digest) }
    Callee {
        Chunk { name, text }, Typed(code), Global(name), Member { table, name },
        Function(function),
    }
}
