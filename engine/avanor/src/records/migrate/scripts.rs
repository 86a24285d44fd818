//! Scripts, edits and the whole simulation, from format version 1 to version 2.

use super::{each, each_value, migrate_struct, rules, v1, v2};

migrate_struct! {
    ScriptState from old: keeps
    is_loading, current_location, start, pattern, default_palette, floors, rooms, ways,
    objects, quests, switched_off, spawn_lines;
    preset_rules: rules(&old.preset_rules),
    dialect: old.dialect.into(),
    dialect_seen: old.dialect_seen.map(Into::into),
    drafts: each(old.drafts),
    loose_items: each_value(old.loose_items),
    remarks: each(old.remarks),
    sources: old.sources.into(),
    spellings: Vec::new(),
    scenarios: Vec::new(),
    scenario_run: None,
}

migrate_struct! {
    Remark from old: keeps subject, origin;
    kind: old.kind.into(),
}

impl From<v1::Dialect> for v2::Dialect {
    fn from(old: v1::Dialect) -> Self {
        use v1::Dialect as Old;
        match old {
            Old::Older => Self::Older,
            Old::Later => Self::Later,
        }
    }
}

impl From<v1::RemarkKind> for v2::RemarkKind {
    fn from(old: v1::RemarkKind) -> Self {
        use v1::RemarkKind as Old;
        match old {
            Old::Undefined => Self::Undefined,
            Old::Unknown => Self::Unknown,
            Old::NotSimulated => Self::NotSimulated,
            Old::NotInGame => Self::NotInGame,
            Old::UnknownName => Self::UnknownName,
            Old::OffMap => Self::OffMap,
            Old::CellTaken => Self::CellTaken,
            Old::Strayed => Self::Strayed,
            Old::PatternOverrun => Self::PatternOverrun,
            Old::MissingFunction => Self::MissingFunction,
            Old::NoLocation => Self::NoLocation,
        }
    }
}

impl From<v1::Edit> for v2::Edit {
    fn from(old: v1::Edit) -> Self {
        use v1::Edit as Old;
        match old {
            Old::World(edit) => Self::World(edit.into()),
            Old::Console(text) => Self::Console(text),
            Old::Fire { creature, event, other } => Self::Fire { creature, event, other },
        }
    }
}

impl From<v1::WorldEdit> for v2::WorldEdit {
    fn from(old: v1::WorldEdit) -> Self {
        use v1::WorldEdit as Old;
        match old {
            Old::Flags(actor, flags) => Self::Flags(actor, flags),
            Old::EnemyClasses(actor, classes) => Self::EnemyClasses(actor, classes.into()),
            Old::Stat(actor, stat, amount) => Self::Stat(actor, stat, amount),
            Old::Hp(actor, amount) => Self::Hp(actor, amount),
            Old::Pp(actor, amount) => Self::Pp(actor, amount),
            Old::Tactic(actor, tactic) => Self::Tactic(actor, tactic),
            Old::Post(actor, post) => Self::Post(actor, post),
            Old::Move(actor, place) => Self::Move(actor, place),
            Old::Door(place, is_open) => Self::Door(place, is_open),
            Old::Tile(place, tile) => Self::Tile(place, tile),
            Old::RemoveItem(place, item) => Self::RemoveItem(place, item),
            Old::Rules(text) => Self::Rules(rules(&text)),
            Old::Hero(order) => Self::Hero(order),
        }
    }
}

migrate_struct! {
    Simulation from old: keeps ;
    state: old.state.into(),
    scripts: old.scripts.map(|(state, call_log)| (state.into(), call_log.into())),
}

migrate_struct! {
    Sources from old: keeps entry;
    files: old.files.into_iter().map(|(name, text)| (name, text.0.into_bytes())).collect(),
}

migrate_struct! {
    CallLog from old: keeps order;
    distinct: each(old.distinct),
}

migrate_struct! {
    Call from old: keeps callee;
    args: each(old.args),
}

migrate_struct! {
    Request from old: keeps function, origin;
    args: each(old.args),
}

impl From<v1::Entry> for v2::Entry {
    fn from(old: v1::Entry) -> Self {
        use v1::Entry as Old;
        match old {
            Old::Call(call) => Self::Call(call.into()),
            Old::Request(request) => Self::Request(request.into()),
            Old::Reply(reply) => Self::Reply(reply.map(each)),
            Old::Return(outcome) => Self::Return(outcome.map(|values| values.map(each))),
            Old::Edit(digest) => Self::Edit(digest),
        }
    }
}

impl From<v1::Value> for v2::Value {
    fn from(old: v1::Value) -> Self {
        use v1::Token as Old;
        let token = |old| match old {
            Old::Nil => v2::Token::Nil,
            Old::Bool(value) => v2::Token::Bool(value),
            Old::Number(number) => v2::Token::Number(number),
            Old::Text(text) => v2::Token::Text(text),
            Old::Table(length) => v2::Token::Table(length),
            Old::Handle(handle) => v2::Token::Handle(handle),
            Old::Function(id) => v2::Token::Function(id),
            Old::Elided => v2::Token::Elided,
        };
        Self(old.0.into_iter().map(token).collect())
    }
}
