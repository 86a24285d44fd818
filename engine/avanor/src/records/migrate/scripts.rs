//! Scripts, edits and the whole simulation, from format version 1 to version 2.

use super::{each, each_value, migrate_struct, rules, v1, v2};

migrate_struct! {
    ScriptState from old: keeps
    sources, is_loading, current_location, start, pattern, default_palette, floors, rooms, ways,
    objects, quests, switched_off, spawn_lines;
    preset_rules: rules(&old.preset_rules),
    dialect: old.dialect.into(),
    dialect_seen: old.dialect_seen.map(Into::into),
    drafts: each(old.drafts),
    loose_items: each_value(old.loose_items),
    remarks: each(old.remarks),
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
    scripts: old.scripts.map(|(state, call_log)| (state.into(), call_log)),
}
