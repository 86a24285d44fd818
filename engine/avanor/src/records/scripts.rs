//! Converts a world's scripts to and from the newest records.

use std::{collections::HashMap, sync::Arc};

use watchpost_core::{
    lua::{Call, Callee, Handle, Request, ScriptError},
    stored_enums, stored_structs,
    wpsave::{Loaded, Stored, WpsaveError},
};

use super::v2;
use crate::lua::{
    Dialect, Pattern, Quests, Remark, RemarkKind, RoomDesign, ScriptState, Sources, SpawnLine,
    Translation,
    call_log::{CallLog, Entry},
};

/// The folder is left out, as it means nothing on another machine.
impl Stored<v2::Sources> for Sources {
    fn store(&self) -> v2::Sources {
        v2::Sources { entry: self.entry.store(), files: self.files.store() }
    }

    fn load(record: v2::Sources) -> Loaded<Self> {
        Ok(Self {
            entry: Stored::load(record.entry)?,
            files: Stored::load(record.files)?,
            folder: None,
        })
    }
}

impl Stored<v2::CallLog> for CallLog {
    fn store(&self) -> v2::CallLog {
        let mut distinct = Vec::new();
        let mut indices = HashMap::new();
        let index_of = |entry| {
            *indices.entry(entry).or_insert_with(|| {
                distinct.push(Arc::store(entry));
                distinct.len() as u64 - 1
            })
        };
        let order = self.entries().map(index_of).collect();
        v2::CallLog { distinct, order }
    }

    fn load(record: v2::CallLog) -> Loaded<Self> {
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
    v2;
    ScriptState {
        sources, preset_rules, dialect, dialect_seen, is_loading, current_location, start, pattern,
        default_palette, floors, rooms, ways, objects, drafts, loose_items, quests, switched_off,
        remarks, spawn_lines,
    }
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
    v2;
    Dialect { Older, Later, Current }
    Translation { Tile(tile), Function(function) }
    RemarkKind {
        Undefined, Unknown, NotSimulated, NotInGame, UnknownName, OffMap, CellTaken, Strayed,
        PatternOverrun, MissingFunction, NoLocation, MissingMember, UndeclaredClass, TooHeavy,
    }
    Entry { Call(call), Request(request), Reply(reply), Return(outcome), Edit(digest) }
    Callee {
        Chunk { name, text }, Typed(code), Global(name), Member { table, name },
        Function(function),
    }
}
