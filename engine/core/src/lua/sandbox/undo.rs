//! Takes back what a watched call wrote to globals, and to the tables that they lead to.
//!
//! A table is copied just before the first function that may write to it starts. Locals that
//! outlive a call cannot be read from outside, so a write to or through one cannot be taken back.

use mlua::{Lua, Table, Value as Raw};

use super::{memory::MAX_LIVE_BYTES, purity::Writes};

/// The registry table that maps each table to its copy.
const COPIES: &str = "copies";
/// The registry table of the tables that the host hands to scripts other than as globals.
pub const HIDDEN_TABLES: &str = "hidden tables";

/// Copies whatever `writes` may change, unless that is done already. False if it cannot.
pub fn prepare(lua: &Lua, writes: Writes) -> mlua::Result<bool> {
    // The copies must not be what takes a script over its limit.
    if writes == Writes::Anything || lua.used_memory() > MAX_LIVE_BYTES / 4 {
        return Ok(false);
    }
    let copies = match lua.named_registry_value::<Option<Table>>(COPIES)? {
        Some(copies) => copies,
        None => lua.create_table()?,
    };
    lua.set_named_registry_value(COPIES, &copies)?;
    let globals = copy_of(lua, &copies, &lua.globals())?;
    if writes == Writes::Globals {
        return Ok(true);
    }
    // These wait in a table, as Rust may hold only a few thousand Lua values at once.
    let pending = lua.create_sequence_from([globals, lua.named_registry_value(HIDDEN_TABLES)?])?;
    let visit = |value: Raw| match value {
        Raw::Table(table) if !copies.contains_key(&table)? => {
            pending.raw_push(copy_of(lua, &copies, &table)?)?;
            table.metatable().map_or(Ok(()), |metatable| pending.raw_push([metatable]))
        }
        _ => Ok(()),
    };
    visit(lua.globals().metatable().map_or(Raw::Nil, Raw::Table))?;
    while let Some(contents) = pending.raw_pop::<Option<Table>>()? {
        contents.for_each(|key, value| visit(key).and_then(|()| visit(value)))?;
    }
    Ok(true)
}

fn copy_of(lua: &Lua, copies: &Table, table: &Table) -> mlua::Result<Table> {
    if let Some(copy) = copies.raw_get(table)? {
        return Ok(copy);
    }
    let copy = lua.create_table()?;
    table.for_each(|key: Raw, value: Raw| copy.raw_set(key, value))?;
    copies.raw_set(table, &copy)?;
    Ok(copy)
}

pub fn forget(lua: &Lua) -> mlua::Result<()> {
    lua.unset_named_registry_value(COPIES)
}

/// Whether the globals were copied, and are still as they were then.
pub fn has_same_globals(lua: &Lua) -> mlua::Result<bool> {
    let Some(copies) = lua.named_registry_value::<Option<Table>>(COPIES)? else { return Ok(false) };
    forget(lua)?;
    let globals = lua.globals();
    let copy: Table = copies.raw_get(&globals)?;
    let mut is_same = true;
    for (one, other) in [(&globals, &copy), (&copy, &globals)] {
        one.for_each(|key: Raw, value: Raw| {
            is_same &= other.raw_get::<Raw>(key)? == value;
            Ok(())
        })?;
    }
    Ok(is_same)
}

/// False if Lua is not as it was.
pub fn restore(lua: &Lua) -> mlua::Result<bool> {
    let Some(copies) = lua.named_registry_value::<Option<Table>>(COPIES)? else { return Ok(false) };
    forget(lua)?;
    // A number that comes or goes as a key changes a table's layout, which `#` can show.
    let mut has_same_numbers = true;
    copies.for_each(|table: Table, copy: Table| {
        table.for_each(|key: Raw, _: Raw| {
            if copy.raw_get::<Raw>(&key)?.is_nil() {
                has_same_numbers &= !key.is_number() && !key.is_integer();
                table.raw_set(key, Raw::Nil)?;
            }
            Ok(())
        })?;
        copy.for_each(|key: Raw, value: Raw| {
            let present: Raw = table.raw_get(&key)?;
            has_same_numbers &= !present.is_nil() || !key.is_number() && !key.is_integer();
            // Zero equals minus zero, so a number is always written.
            let is_same = present == value && !value.is_number() && !value.is_integer();
            if is_same { Ok(()) } else { table.raw_set(key, value) }
        })
    })?;
    Ok(has_same_numbers)
}

#[cfg(test)]
mod tests {
    use crate::lua::{
        Call, Callee, Value,
        sandbox::{Budget, HostApi, Sandbox},
    };

    const START: &str = "
        count, stats, list = 1, { deep = { n = 1 } }, { 1, 2 }
        alias = stats.deep
        setmetatable(stats, { __index = { inherited = 1 } })
        local outer, held = 1, { n = 1 }
        function bump_outer() outer = outer + 1 end
        function bump_held() held.n = held.n + 1 end
        function read_outer() count = outer + 1 end
        function drop_alias() alias = nil end
        function bump_deep() stats.deep.n = 5 end";
    const STATE: &str = "count, fresh, stats, list, alias == stats.deep, stats.inherited";

    fn run(sandbox: &Sandbox, code: &str) -> Vec<Value> {
        let call = Call { callee: Callee::Typed(code.into()), args: Vec::new() };
        sandbox.call(&call, Budget::HOOK, &mut |_| Ok(Vec::new())).unwrap().unwrap()
    }

    #[test]
    fn a_write_is_taken_back_or_else_it_says_so() {
        for (code, can_be_undone) in [
            ("count = count + 1", true),
            ("count, fresh = nil, {}", true),
            ("stats.deep.n, stats.more, list[2] = 7, 8, 9", true),
            ("getmetatable(stats).__index.inherited = 2", true),
            ("drop_alias() bump_deep()", true),
            ("read_outer()", true),
            ("bump_outer()", false),
            ("bump_held()", false),
            ("list[3] = 3", false),
            ("list[2] = nil", false),
            ("count = 2 setmetatable(list, {})", false),
        ] {
            let sandbox = Sandbox::new(HostApi::default(), &Value::Nil).unwrap();
            run(&sandbox, START);
            let before = run(&sandbox, STATE);
            for _ in 0..=usize::from(can_be_undone) {
                sandbox.watch_to_undo();
                run(&sandbox, code);
                assert!(!sandbox.is_untouched(), "{code}");
                assert_eq!(sandbox.undo(), can_be_undone, "{code}");
                assert!(!can_be_undone || run(&sandbox, STATE) == before, "{code}");
            }
        }
    }
}
