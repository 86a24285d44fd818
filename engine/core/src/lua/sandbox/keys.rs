//! The one order in which a table's keys are visited: numbers, strings, truths, handles, objects.
//!
//! An object is a table, a function or anything else that Lua knows only by its address. It gets a
//! number when it is first shown or sorted, and goes by that from then on.

use std::cmp::Ordering;

use mlua::{Lua, Table, Value as Raw};

use super::{library::Library, meter};

const STEPS_PER_ENTRY: u64 = 30;
/// How far into an object its contents count for its rank.
const RANKED_DEPTH: usize = 2;

/// Where a value comes among others.
#[derive(Debug, PartialEq, PartialOrd)]
enum Rank {
    Number(f64),
    Text(Vec<u8>),
    Bool(bool),
    Handle(usize),
    Numbered(u64),
    Function(Option<String>, Option<usize>),
    Table(Vec<(Rank, Rank)>),
    Other,
}

fn compare<T: PartialOrd>(a: &T, b: &T) -> Ordering {
    a.partial_cmp(b).unwrap_or(Ordering::Equal)
}

/// The rank of a value that is not an object.
fn plain_rank(value: &Raw) -> Option<Rank> {
    Some(match value {
        Raw::Integer(number) => Rank::Number(*number as f64),
        Raw::Number(number) if !number.is_nan() => Rank::Number(*number),
        Raw::String(text) => Rank::Text(text.as_bytes().to_vec()),
        Raw::Boolean(value) => Rank::Bool(*value),
        Raw::LightUserData(pointer) => Rank::Handle(pointer.0.addr()),
        _ => return None,
    })
}

fn steps_for(rank: Option<&Rank>) -> u64 {
    STEPS_PER_ENTRY + if let Some(Rank::Text(text)) = rank { text.len() as u64 } else { 0 }
}

/// The rank of any value. An object's is by what it holds.
fn rank_by_contents(lua: &Lua, value: &Raw, depth: usize) -> mlua::Result<Rank> {
    let plain = plain_rank(value);
    meter::spend(lua, steps_for(plain.as_ref()))?;
    Ok(match value {
        Raw::Function(function) => {
            Rank::Function(function.info().source, function.info().line_defined)
        }
        Raw::Table(table) if depth > 0 => {
            let mut entries = Vec::new();
            table.for_each(|key: Raw, value: Raw| {
                let [key, value] = [key, value].map(|part| rank_by_contents(lua, &part, depth - 1));
                entries.push((key?, value?));
                Ok(())
            })?;
            entries.sort_by(compare);
            Rank::Table(entries)
        }
        _ => plain.unwrap_or(Rank::Other),
    })
}

/// An object's number, which it is given if it has none.
pub(super) fn number_of(lua: &Lua, object: Raw) -> mlua::Result<u64> {
    let numbers = &Library::of(lua).numbers;
    if let Some(number) = numbers.raw_get(&object)? {
        return Ok(number);
    }
    let number = numbers.raw_get::<u64>("count")? + 1;
    numbers.raw_set("count", number)?;
    numbers.raw_set(object, number)?;
    Ok(number)
}

/// The key that a walk starts from, found without sorting the rest. It is nil if the table is empty,
/// or if all its keys are objects.
pub(super) fn first(lua: &Lua, table: &Table) -> mlua::Result<Raw> {
    let (mut first, mut steps) = (Raw::Nil, 0);
    table.for_each(|key: Raw, _: bool| {
        steps += 1;
        let comes_before = match (&key, &first) {
            (Raw::String(key), Raw::String(first)) => key < first,
            _ => plain_rank(&key).is_some_and(|own| plain_rank(&first).is_none_or(|its| own < its)),
        };
        if comes_before {
            first = key;
        }
        Ok(())
    })?;
    meter::spend(lua, steps)?;
    Ok(first)
}

/// A sorted list of the keys that have an order, and a list of the objects that have none yet.
pub(super) fn split(lua: &Lua, table: &Table) -> mlua::Result<(Table, Table)> {
    // The keys wait in tables, as Rust may hold only a few thousand Lua values at once.
    let (found, unordered, mut ranked) = (lua.create_table()?, lua.create_table()?, Vec::new());
    table.for_each(|key: Raw, _: bool| {
        let rank = match plain_rank(&key) {
            None => Library::of(lua).numbers.raw_get::<Option<u64>>(&key)?.map(Rank::Numbered),
            plain => plain,
        };
        meter::spend(lua, steps_for(rank.as_ref()))?;
        let Some(rank) = rank else { return unordered.raw_push(key) };
        ranked.push((rank, ranked.len() + 1));
        found.raw_set(ranked.len(), key)
    })?;
    ranked.sort_by(compare);
    let sorted = lua.create_table_with_capacity(ranked.len(), 0)?;
    for (_, position) in ranked {
        sorted.raw_push(found.raw_get::<Raw>(position)?)?;
    }
    Ok((sorted, unordered))
}

/// A list of all the table's keys. Objects that are new to the order go by what they hold.
pub(super) fn sorted(lua: &Lua, table: &Table) -> mlua::Result<Table> {
    let (sorted, unordered) = split(lua, table)?;
    let mut ranked = Vec::new();
    for position in 1..=unordered.raw_len() {
        let key: Raw = unordered.raw_get(position)?;
        let value = rank_by_contents(lua, &table.raw_get(&key)?, RANKED_DEPTH)?;
        ranked.push(((rank_by_contents(lua, &key, RANKED_DEPTH)?, value), Rank::Other, position));
    }
    ranked.sort_by(compare);
    if ranked.windows(2).any(|pair| pair[0].0 == pair[1].0) {
        let labels = Library::tell_apart(lua, table, &unordered)?;
        for (_, label, position) in &mut ranked {
            let key: Raw = unordered.raw_get(*position)?;
            *label = plain_rank(&labels.raw_get(key)?).unwrap_or(Rank::Other);
        }
        ranked.sort_by(compare);
    }
    for (_, _, position) in ranked {
        let key: Raw = unordered.raw_get(position)?;
        number_of(lua, key.clone())?;
        sorted.raw_push(key)?;
    }
    Ok(sorted)
}
